"""Tab follows the layout. Qt's own order is that of creation, which rebuilt parts upset."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMainWindow, QWidget


def move_focus(window: QWidget, forward: bool, home: QWidget) -> bool:
    """For `focusNextPrevChild`. With no focus, it starts from `home`."""
    current = window.focusWidget() or home
    if not (current.isVisibleTo(window) and current.isEnabled()):
        # Qt asks too when a control goes away. The focus waits nearby, on nothing that keys work.
        while current is not window and not (current.isVisibleTo(window) and current.isEnabled()):
            current = current.parentWidget()
        current.setFocus()
        return True
    order = list(_within(window))[:: 1 if forward else -1]
    while current not in order:
        current = current.parentWidget()
    at = order.index(current)
    if stop := next(filter(_is_stop, [*order[at + 1 :], *order[:at]]), None):
        stop.setFocus(
            Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        )
    return stop is not None


def _is_stop(widget: QWidget) -> bool:
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(takes_tab) and widget.isEnabled() and widget.focusProxy() is None


def _within(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    if _is_stop(widget):
        return
    if (layout := widget.layout()) and not isinstance(widget, QMainWindow):
        children = list(_laid_out(layout))
    else:
        children = [one for one in widget.children() if isinstance(one, QWidget)]
        children.sort(key=lambda one: (one.y(), one.x()))
    for child in children:
        if not child.isHidden() and not child.isWindow():
            yield from _within(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)
