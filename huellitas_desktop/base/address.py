"""Where a database is. The password travels apart, so that an address can always be shown."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message

DEFAULT_PORT = 5432
_SECRET = re.compile("password|secret|^scram_")
# The password runs to the last "@": people paste passwords without escaping them.
_SERVER = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?:([^:/?]*)(?::(.*))?@)?([^@]*)", re.DOTALL)


@dataclass(frozen=True)
class LocalFile:
    path: Path

    @property
    def url(self) -> str:
        return f"sqlite:///{self.path}"

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Server:
    host: str
    database: str
    user: str = ""
    port: int = DEFAULT_PORT
    options: tuple[tuple[str, str], ...] = ()
    """Further libpq parameters, such as `sslmode`."""
    password: str | None = field(default=None, repr=False, compare=False)

    @property
    def url(self) -> str:
        """Without the password, or any other secret."""
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else quote(self.host, safe="")
        options = [option for option in self.options if not _SECRET.search(option[0])]
        query = f"?{urlencode(options, quote_via=quote)}" if options else ""
        return f"postgresql://{user}{host}:{self.port}/{quote(self.database, safe='')}{query}"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}/{self.database}"


Address = LocalFile | Server


def parse_address(url: str) -> Address:
    url = url.strip()
    try:
        if url.startswith("sqlite:///") and (path := url.removeprefix("sqlite:///")):
            return LocalFile(Path(path).expanduser().absolute())
        if found := _SERVER.fullmatch(url):
            rest = urlsplit(f"//{found[3]}")
            options = dict(parse_qsl(rest.query.replace("+", "%2B")))
            host = rest.netloc.removesuffix(f":{rest.port}").strip("[]")
            password = options.pop("password", None) or unquote(found[2] or "") or None
            return Server(
                host=options.pop("host", unquote(host)),
                port=int(options.pop("port", rest.port or DEFAULT_PORT)),
                database=options.pop("dbname", unquote(rest.path.lstrip("/"))),
                user=options.pop("user", unquote(found[1] or "")),
                password=password,
                options=tuple(options.items()),
            )
    except (ValueError, RuntimeError):  # the second is for the ~ of a user who does not exist
        pass
    # The text is not repeated: it may hold a password.
    raise Refusal(
        "bad-address",
        Message(
            N_(
                "That is not a database address. Write it like sqlite:///shop.db or "
                "postgresql://user@host:5432/shop."
            )
        ),
    )
