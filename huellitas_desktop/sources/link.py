"""A file behind a link, or a tab of a Google sheet."""

import hashlib
import re
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, unquote, urlencode, urlsplit, urlunsplit

from huellitas_desktop.core import limits
from huellitas_desktop.core.errors import Failure, Refusal
from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.text import shorten
from huellitas_desktop.sources import Source

SILENT_SECONDS, TOTAL_SECONDS = 20, 300
_SHEET = re.compile(r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)")
_PAGE = re.compile(rb"\s*(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|!--)", re.I)
_SIGN_IN = re.compile(rb"<input[^>]+type=.?(password|email)|<title>[^<]*(sign|log)[ -]?in", re.I)
_PRIVATE = N_(
    "The link leads to a sign-in page or another web page, not to a table. In Google Sheets, "
    "choose "
    "Share, set General access to “Anyone with the link”, and copy the link again. For another "
    "site, use its direct download link."
)
_BAD_LINK = N_(
    "That is not a link that can be opened. Copy it whole from the browser's address bar."
)


def is_link(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)(https?://|docs\.google\.com/)[^\t\r\n]+", text.strip()))


def download_address(link: str) -> str:
    """A sheet's own export, never `gviz`, which blanks the odd cells of a mixed column."""
    link = link.strip()
    try:
        parts = urlsplit(link if "://" in link else f"https://{link}")
        if not is_link(link) or not parts.hostname or parts.port == 0:
            raise ValueError
    except ValueError:
        raise Refusal("bad-link", Message(_BAD_LINK)) from None
    if not (sheet := _SHEET.match(parts.path)):
        return urlunsplit(parts._replace(fragment=""))
    # The fragment follows the tab in view, while the query may be the tab first opened.
    given = parse_qs(parts.query) | parse_qs(parts.fragment)
    query: dict[str, str] = {
        name: given[name][0] for name in ("gid", "resourcekey") if name in given
    }
    if "sheet" in given and "gid" not in given:
        raise Refusal("bad-link", Message(_BAD_LINK))  # the export knows no tab by name
    if sheet[1]:
        action = "pub"
        query |= {"single": "true", "output": "csv"} if "gid" in query else {"output": "csv"}
    else:
        action, query = "export", {"format": "csv", **query}
    path = f"/spreadsheets/d/{sheet[1] or ''}{sheet[2]}/{action}"
    return urlunsplit((parts.scheme, parts.netloc, path, urlencode(query), ""))


@dataclass(frozen=True)
class LinkSource(Source):
    link: str = field(repr=False)

    @property
    def name(self) -> str:
        """A link can be a key, so its secret parts are only a mark that tells links apart."""
        try:
            address = download_address(self.link)
        except Refusal:
            return _("Link")
        parts, mark = urlsplit(address), hashlib.sha256(address.encode()).hexdigest()[:6]
        if _SHEET.match(parts.path):
            return f"Google Sheets {mark}"
        file = shorten(unquote(parts.path.rstrip("/").rpartition("/")[2]), 40)
        return f"{file} ({parts.hostname} {mark})".strip()

    def fetch(self, progress: Progress) -> bytes:
        import httpx

        address = download_address(self.link)
        progress.step(_("Downloading"))
        try:
            with httpx.stream(
                "GET", address, follow_redirects=True, timeout=SILENT_SECONDS
            ) as reply:
                _check_status(reply.status_code)
                data = _body(reply, progress)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
            raise Refusal("bad-link", Message(_BAD_LINK)) from None
        except httpx.TooManyRedirects:  # as a sign-in does with no browser
            raise Refusal("private-link", Message(_PRIVATE)) from None
        except httpx.HTTPError:  # its text may repeat the link
            progress.check()
            raise _unreachable() from None
        if _PAGE.match(data):
            is_sheet = _SHEET.match(urlsplit(address).path)
            if is_sheet or _SIGN_IN.search(data) or not re.search(rb"(?i)<table", data):
                raise Refusal("private-link", Message(_PRIVATE))
        return data


def _check_status(status: int) -> None:
    if status in (401, 403):
        raise Refusal("private-link", Message(_PRIVATE))
    if status in (408, 429) or status >= 500:
        raise _unreachable()
    if status != 200:
        sentence = N_(
            "There is nothing at that link (answer {status}). Check that the file or the tab "
            "still exists and is shared, and copy the link again."
        )
        raise Refusal("missing-link", Message(sentence, status=status))


def _body(reply: Any, progress: Progress) -> bytes:
    declared = reply.headers.get("content-length", "")
    size, data = int(declared) if declared.isdecimal() else 0, bytearray()
    limits.FILE_BYTES.check(size)
    deadline = time.monotonic() + TOTAL_SECONDS
    for chunk in reply.iter_bytes():
        data += chunk
        limits.FILE_BYTES.check(len(data))
        progress.step(_("Downloading"), reply.num_bytes_downloaded / size if size else None)
        if time.monotonic() > deadline:
            sentence = N_("The download took over 5 minutes. Download the file, and import that.")
            raise Failure("slow-link", Message(sentence))
    return bytes(data)


def _unreachable() -> Failure:
    sentence = N_(
        "The link did not answer, or stopped part way. Check the internet connection and try again."
    )
    return Failure("unreachable-link", Message(sentence))
