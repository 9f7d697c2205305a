"""Opens a picture, or an archive of them, which is how several are one document."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator

from PIL import Image, ImageOps

from huellitas_desktop.base import limits
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.pages import ocr
from huellitas_desktop.tables.pages import Page

_FORMATS = ("JPEG", "PNG", "WEBP")


def pages(data: bytes) -> Iterator[tuple[Page, int]]:
    """Each with the number of pictures in the file."""
    try:
        files = _members(data) if data.startswith(b"PK") else [data]
        for file in files:  # so that a refusal does not wait for the others to be read
            _opened(file)
        for file in files:
            image = ImageOps.exif_transpose(_opened(file)).convert("RGBA")
            paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
            yield ocr.read(paper.convert("RGB")), len(files)
    except Image.DecompressionBombError as error:
        raise limits.PIXELS.refusal() from error
    except (OSError, SyntaxError, zipfile.BadZipFile, zlib.error) as error:
        sentence = N_("The picture is damaged or cut short. Take it or download it again.")
        raise Refusal("damaged", Message(sentence)) from error


def _members(data: bytes) -> list[bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        limits.PAGES.check(len(members))
        limits.FILE_BYTES.check(sum(member.file_size for member in members))
        return list(map(archive.read, members))


def _opened(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    limits.PIXELS.check(image.width * image.height)
    return image
