"""A file behind a link, or a tab of a Google sheet."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from huellitas_desktop.base import limits
from huellitas_desktop.base.errors import Failure, Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.sources import Source, google_sheet
from huellitas_desktop.sources.certificates import certificate_fault
from huellitas_desktop.sources.link_addresses import BadLink, download_address, is_sheet
from huellitas_desktop.values.text import shorten

SILENT_SECONDS, TOTAL_SECONDS = 20, 300
_PAGE = re.compile(rb"\s*(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|!--)", re.I)
_SIGN_IN = re.compile(rb"<input[^>]+type=.?(password|email)|<title>[^<]*(sign|log)[ -]?in", re.I)
_PRIVATE = N_(
    "The link leads to a sign-in page or another web page, not to a table. In Google Sheets or "
    "Drive, choose Share, set General access to “Anyone with the link”, and copy the link again. "
    "For another site, use its direct download link."
)


@dataclass(frozen=True)
class LinkSource(Source):
    link: str = field(repr=False)

    @property
    def name(self) -> str:
        """A link can be a key, so its secret parts are only a mark that tells links apart."""
        try:
            address = download_address(self.link, "csv")  # as History has always known a sheet
        except Refusal:
            return _("Link")
        parts, mark = urlsplit(address), hashlib.sha256(address.encode()).hexdigest()[:6]
        if is_sheet(address):
            return f"Google Sheets {mark}"
        if parts.path == "/download" and "export=download" in parts.query:
            return f"Google Drive {mark}"
        file = shorten(unquote(parts.path.rstrip("/").rpartition("/")[2]), 40)
        return f"{file} ({parts.hostname} {mark})".strip()

    def fetch(self, progress: Progress) -> bytes:
        address = download_address(self.link)
        progress.step(_("Downloading"))
        with _asking(address) as reply:
            data = _body(reply, progress)
        if _PAGE.match(data):
            if is_sheet(address) or _SIGN_IN.search(data) or not re.search(rb"(?i)<table", data):
                raise Refusal("private-link", Message(_PRIVATE))
        if is_sheet(address):
            return google_sheet.only_tab(data, self._csv_name if "gid=" in address else None)
        return data

    def _csv_name(self) -> str:
        with _asking(download_address(self.link, "csv")) as reply:
            disposition = reply.headers.get("content-disposition", "")
        # The plain `filename` beside it has lost its spaces and accents.
        found = re.search(r"(?i)filename\*=UTF-8''([^;]+)", disposition)
        return unquote(found[1]) if found else ""


@contextmanager
def _asking(address: str) -> Iterator[Any]:
    import httpx

    try:
        with httpx.stream("GET", address, follow_redirects=True, timeout=SILENT_SECONDS) as reply:
            _check_status(reply.status_code)
            yield reply
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise BadLink from None
    except httpx.TooManyRedirects:  # as a sign-in does with no browser
        raise Refusal("private-link", Message(_PRIVATE)) from None
    except httpx.HTTPError as error:  # its text may repeat the link
        if reason := certificate_fault(error):
            sentence = N_(
                "The site answered, but its certificate is not trusted ({reason}), so nothing was "
                "downloaded. Check this computer's date, or tell whoever runs the site."
            )
            raise Failure("untrusted-link", Message(sentence, reason=reason)) from None
        raise _unreachable() from None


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
