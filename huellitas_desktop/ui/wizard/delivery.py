"""A delivery typed or scanned into a blank grid."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt, QTimer
from PySide6.QtWidgets import (
    QCompleter,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data import catalogue
from huellitas_desktop.services.data.catalogue import Listed
from huellitas_desktop.services.imports import typed_delivery
from huellitas_desktop.services.imports.loading import Request
from huellitas_desktop.shop.purchasing.orders import ORDERS
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets.pieces import Notice, button, card, column, form, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.widgets.value_editor import ValueEditor
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import plain_number
from huellitas_desktop.values.typed_numbers import unmistakable

_FIELDS = ("sku", "name", "quantity", "price")
_SKU, _NAME, _QUANTITY = range(3)


def _completer(words: QStringListModel, box: QLineEdit) -> QCompleter:
    completer = QCompleter(words, box)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    box.setCompleter(completer)
    return completer


class _Completing(QStyledItemDelegate):
    def __init__(self, words: QStringListModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._words = words

    def createEditor(
        self,
        parent: QWidget,
        _option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> QWidget:
        box = QLineEdit(parent)
        if index.column() in (_SKU, _NAME):
            _completer(self._words, box)
        return box


class DeliveryForm(QWidget):
    def __init__(
        self, shop: Shop, review: Callable[[Request], None], leave: Callable[[], None]
    ) -> None:
        super().__init__()
        self._shop, self._review = shop, review
        self._finder: catalogue.Finder | None = None
        self._products, self._suppliers = QStringListModel(self), QStringListModel(self)
        self._heading = {name: QLineEdit() for name in ("supplier", "delivery_note", "order_id")}
        _completer(self._suppliers, self._heading["supplier"])
        self._date = ValueEditor(str(ORDERS["shipment_date"].label))
        self._date.edit(FieldType.DATE)
        boxes = [(str(ORDERS[name].label), box) for name, box in self._heading.items()]
        heading = row(form(*boxes[:2]), form(boxes[2], (_("Received on"), self._date)), spacing=24)

        self._scan = QLineEdit()
        self._scan.setAccessibleName(_("Scan or search"))
        self._scan.setPlaceholderText(_("Scan a barcode, or type a code or a name, then Enter"))
        # Enter on a completion reaches the box too; a click does not.
        popup = _completer(self._products, self._scan).popup()
        popup.clicked.connect(lambda: QTimer.singleShot(0, self, self._scanned))
        self._scan.returnPressed.connect(self._scanned)
        self.grid, self._notice = QTableWidget(0, len(_FIELDS)), Notice()
        self.grid.setAccessibleName(_("The delivery's lines"))
        self.grid.setHorizontalHeaderLabels([str(ORDERS[name].label) for name in _FIELDS])
        self.grid.horizontalHeader().setDefaultSectionSize(150)
        self.grid.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.grid.setTabKeyNavigation(False)
        self.grid.setItemDelegate(editor := _Completing(self._products, self.grid))
        editor.closeEditor.connect(self._edited)
        self.grid.itemChanged.connect(self._typed)
        self._add_blank_row()
        remove = button(_("Remove the line"), self._remove, "delete-outline")
        footer = row(
            button(_("Close"), leave),
            remove,
            None,
            button(_("Review the delivery"), self._submit, look="primary"),
        )
        self.setLayout(
            column(card(heading), self._scan, self._notice, self.grid, footer, grow=self.grid)
        )

    def begin(self) -> None:
        work = partial(catalogue.Finder, self._shop.workspace)
        self._shop.tasks.start(
            "delivery",
            _("Looking in the catalogue"),
            work,
            self._learn,
            lambda e: self._notice.say(Tone.BAD, in_words(e)),
        )
        self._scan.setFocus()

    @property
    def has_lines(self) -> bool:
        return self.grid.rowCount() > 1

    def clear(self) -> None:
        for box in self._heading.values():
            box.clear()
        self._date.edit(FieldType.DATE, self._finder.today.isoformat() if self._finder else "")
        self.grid.setRowCount(0)
        self._add_blank_row()
        self._notice.hide()

    def _learn(self, finder: catalogue.Finder) -> None:
        self._finder = finder
        self._products.setStringList(list(finder.completions))
        self._suppliers.setStringList(finder.suppliers)
        if not self.has_lines:
            self._date.edit(FieldType.DATE, finder.today.isoformat())

    def _find(self, text: str) -> Listed | None:
        return (
            self._finder.find(text, self._heading["supplier"].text())
            if self._finder and text
            else None
        )

    def _edited(self, _editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        """After Enter on a figure the next scan must not land on it."""
        by_enter = hint == QStyledItemDelegate.EndEditHint.SubmitModelCache
        if by_enter and self.grid.currentColumn() >= _QUANTITY:
            self._scan.setFocus()

    def _text(self, position: int, column: int) -> str:
        item = self.grid.item(position, column)
        return item.text().strip() if item else ""

    def _set(self, position: int, *texts: str, start: int = 0) -> None:
        self.grid.blockSignals(True)
        for at, text in enumerate(texts, start):
            item = QTableWidgetItem(text)
            if at >= _QUANTITY:
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.grid.setItem(position, at, item)
        self.grid.blockSignals(False)

    def _add_blank_row(self) -> None:
        last = self.grid.rowCount() - 1
        if last < 0 or any(self._text(last, at) for at in range(len(_FIELDS))):
            self.grid.insertRow(last + 1)
            self._set(last + 1, *[""] * len(_FIELDS))

    def _typed(self, cell: QTableWidgetItem) -> None:
        if cell.column() in (_SKU, _NAME) and (item := self._find(cell.text().strip())):
            # Not now: the cell is still delivering this signal.
            QTimer.singleShot(0, self, partial(self._set, cell.row(), item.sku, item.full_name))
        self._add_blank_row()

    def _scanned(self) -> None:
        text = self._scan.text().strip()
        QTimer.singleShot(0, self._scan, self._scan.clear)  # after completion has had its say
        self._scan.clear()
        if not text:
            return
        if item := self._find(text):
            code, name = item.sku, item.full_name
            self._notice.hide()
        else:
            code, name = (
                (text, "") if " " not in text and any(map(str.isdigit, text)) else ("", text)
            )
            self._notice.say(Tone.WARNING, _("“{text}” is not in the catalogue.").format(text=text))
        last = self.grid.rowCount() - 1
        same = (
            at
            for at in range(last)
            if (self._text(at, _SKU) or self._text(at, _NAME)) == (code or name)
        )
        position = next(same, last)
        if position == last:
            self._set(position, code, name)
        so_far = self._text(position, _QUANTITY)
        with suppress(Refusal):  # an unclear figure stays as typed, to be pointed out later
            count = Decimal(plain_number(unmistakable(so_far, FieldType.QUANTITY)) or 0) + 1
            self._set(position, display.as_typed(str(count)), start=_QUANTITY)
        self.grid.setCurrentCell(position, _QUANTITY)
        self._add_blank_row()

    def _remove(self) -> None:
        self.grid.removeRow(self.grid.currentRow())
        self._add_blank_row()
        self._scan.setFocus()  # the Enter that ends a scan must not press this button again

    def _submit(self) -> None:
        heading = {name: box.text().strip() for name, box in self._heading.items()}
        rows = (
            {name: self._text(at, c) for c, name in enumerate(_FIELDS)}
            for at in range(self.grid.rowCount())
        )
        lines = [line for line in rows if any(line.values())]
        if not (heading["delivery_note"] or heading["order_id"]):
            self._notice.say(Tone.WARNING, _("Give the delivery note's number, or the order's."))
        elif not lines:
            self._notice.say(Tone.WARNING, _("Scan or type at least one line."))
        else:
            try:
                request = typed_delivery.delivery(
                    heading | {"shipment_date": self._date.text()}, lines
                )
            except Refusal as refusal:
                self._notice.say(Tone.WARNING, refusal)
            else:
                self._review(request)
