"""Writing a file so that it is either whole or not there."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from huellitas_desktop.core.errors import Failure, reason_for
from huellitas_desktop.core.i18n import N_, Message


@contextmanager
def writing(path: Path, *, make_folder: bool = False) -> Iterator[Path]:
    """Yields a temporary path, which takes the place of `path` once the block ends well."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    except OSError as error:
        sentence = N_(
            "“{path}” could not be written: {reason}. Check that the folder exists and has free "
            "space, and that the file is not open in another program."
        )
        raise Failure(
            "cannot-write", Message(sentence, path=path, reason=reason_for(error))
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
