"""How long work says where it is, and learns that it should stop."""

import threading
from collections.abc import Callable, Iterator

from huellitas_desktop.core.errors import Cancelled

CHUNK_ROWS = 20_000


class Progress:
    def __init__(self, report: Callable[[str, float | None], None] | None = None) -> None:
        self._report = report
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Safe from any thread; the work stops at its next check."""
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def step(self, label: str, done: float | None = None) -> None:
        """Names the current step, with the share of it that is done where that is known."""
        self.check()
        if self._report:
            self._report(label, done)

    def wait(self, seconds: float) -> None:
        self._cancelled.wait(seconds)
        self.check()

    def chunks(self, label: str, rows: int) -> Iterator[slice]:
        """Splits a long job into slices, reporting and checking for Cancel between them."""
        for start in range(0, rows, CHUNK_ROWS):
            self.step(label, start / rows)
            yield slice(start, start + CHUNK_ROWS)
