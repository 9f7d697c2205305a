"""From the link that a person copies to the address of the file itself."""

import re
from urllib.parse import SplitResult, parse_qs, parse_qsl, urlencode, urlsplit, urlunsplit

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message

_SHEET = re.compile(r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)")
_DRIVE_FILE = re.compile(r"(?:/a/[^/]+)?/file(?:/u/\d+)?/d/([\w-]+)")
_DRIVE_HOSTS = ("drive.google.com", "docs.google.com")
_DROPBOX_FILE = re.compile(r"/(s|scl/fi)/")


class BadLink(Refusal):
    def __init__(self) -> None:
        sentence = N_(
            "That is not a link that can be opened. Copy it whole from the browser's address bar."
        )
        super().__init__("bad-link", Message(sentence))


def is_link(text: str) -> bool:
    start = r"https?://|(docs|drive)\.google\.com/|(www\.)?dropbox\.com/"
    return bool(re.fullmatch(rf"(?i)({start})[^\t\r\n]+", text.strip()))


def is_sheet(address: str) -> bool:
    return bool(_SHEET.match(urlsplit(address).path))


def download_address(link: str, sheet_format: str = "xlsx") -> str:
    link = link.strip()
    try:
        parts = urlsplit(link if "://" in link else f"https://{link}")
        if not is_link(link) or not parts.hostname or parts.port == 0:
            raise ValueError
    except ValueError:
        raise BadLink from None
    if sheet := _SHEET.match(parts.path):
        parts = _sheet_export(parts, sheet, sheet_format)
    else:
        parts = _drive_download(parts) or _dropbox_download(parts) or parts
    return urlunsplit(parts._replace(fragment=""))


def _sheet_export(parts: SplitResult, sheet: re.Match[str], form: str) -> SplitResult:
    """A sheet's own export, never `gviz`, which blanks the odd cells of a mixed column."""
    # The fragment follows the tab in view, while the query may be the tab first opened.
    given = parse_qs(parts.query) | parse_qs(parts.fragment)
    query: dict[str, str] = {
        name: given[name][0] for name in ("gid", "resourcekey") if name in given
    }
    if "sheet" in given and "gid" not in given:
        raise BadLink  # the export knows no tab by name
    if sheet[1]:
        action = "pub"
        query |= {"single": "true", "output": form} if "gid" in query else {"output": form}
    else:
        action, query = "export", {"format": form, **query}
    path = f"/spreadsheets/d/{sheet[1] or ''}{sheet[2]}/{action}"
    return parts._replace(path=path, query=urlencode(query))


def _drive_download(parts: SplitResult) -> SplitResult | None:
    """`confirm` passes the page that a file too large for the virus scan leads to."""
    given, is_drive = dict(parse_qsl(parts.query)), parts.hostname in _DRIVE_HOSTS
    if file := _DRIVE_FILE.match(parts.path):
        given["id"] = file[1]
    elif not (is_drive and parts.path in ("/open", "/uc") and "id" in given):
        return None
    query: dict[str, str] = {name: given[name] for name in ("id", "resourcekey") if name in given}
    return parts._replace(
        netloc="drive.usercontent.google.com" if is_drive else parts.netloc,
        path="/download",
        query=urlencode({**query, "export": "download", "confirm": "t"}),
    )


def _dropbox_download(parts: SplitResult) -> SplitResult | None:
    """The rest of the query stays: `rlkey` is what grants access."""
    given = dict(parse_qsl(parts.query))
    is_dropbox = parts.hostname in ("dropbox.com", "www.dropbox.com") or given.get("dl") == "0"
    if not (is_dropbox and _DROPBOX_FILE.match(parts.path)):
        return None
    return parts._replace(query=urlencode({**given, "dl": "1"}))
