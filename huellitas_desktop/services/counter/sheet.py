"""What has been scanned and typed for one job, which is kept as a draft until it is saved."""

from collections.abc import Callable

import msgspec

from huellitas_desktop.services.workspace import drafts
from huellitas_desktop.services.workspace.drafts import Kept
from huellitas_desktop.shop.editing.scanned import Line

Item = int | str
_LASTING = ("store", "other", "paper")


class _Content(msgspec.Struct):
    heading: dict[str, str]
    lines: list[Line]


class Sheet:
    def __init__(self, kept: Kept | None = None) -> None:
        content = msgspec.json.decode(kept.content, type=_Content) if kept else _Content({}, [])
        self.id, self.heading = kept.id if kept else drafts.new_id(), content.heading
        self.lines: dict[Item, Line] = {line.item: line for line in content.lines}
        self.is_kept = kept is not None
        self._trail: list[dict[Item, Line | None]] = []

    @property
    def content(self) -> _Content:
        return _Content(self.heading, list(self.lines.values()))

    def next(self) -> "Sheet":
        """An empty one, for the same store and paper."""
        (sheet := Sheet()).heading.update(
            {name: value for name, value in self.heading.items() if name in _LASTING}
        )
        return sheet

    def put(self, *lines: Line, remove: Item | None = None) -> None:
        """One step, which `take_back` undoes."""
        changes: dict[Item, Line | None] = {} if remove is None else {remove: None}
        changes |= {line.item: line for line in lines}
        self._trail.append({item: self.lines.get(item) for item in changes})
        self._apply(changes)

    def take_back(self) -> Item | None:
        """Returns an item that it touched."""
        if not self._trail:
            return None
        self._apply(changes := self._trail.pop())
        return next(reversed(changes), None)

    def _apply(self, changes: dict[Item, Line | None]) -> None:
        for item, line in changes.items():
            if line is None:
                self.lines.pop(item, None)
            else:
                self.lines[item] = line

    def identify(self, as_known_now: Callable[[Line], Line]) -> bool:
        """Follows links, merges and deletions. Returns whether any line changed."""
        lines: dict[Item, Line] = {}
        for line in map(as_known_now, self.lines.values()):
            if same := lines.get(line.item):
                line = same._replace(quantity=same.quantity + line.quantity)
            lines[line.item] = line
        if changed := lines != self.lines:
            self.lines, self._trail = lines, []
        return changed
