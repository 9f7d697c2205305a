"""Prints shelf labels, or the price list."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QSpinBox

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.counter import labels
from huellitas_desktop.services.counter.labels import label_of
from huellitas_desktop.services.counter.shelves import Shelves
from huellitas_desktop.services.data import by_hand
from huellitas_desktop.services.data.catalogue import Listed
from huellitas_desktop.services.workspace import drafts
from huellitas_desktop.shop.editing.printing import mark_printed
from huellitas_desktop.shop.editing.scanned import Line
from huellitas_desktop.shop.labels.printed import Paper
from huellitas_desktop.tables.run import Run, Status
from huellitas_desktop.ui.counter import columns
from huellitas_desktop.ui.counter.columns import Column
from huellitas_desktop.ui.counter.controls import titled
from huellitas_desktop.ui.counter.review import say_saved
from huellitas_desktop.ui.counter.sheet_view import SheetView
from huellitas_desktop.ui.paper import output
from huellitas_desktop.ui.paper.labels import STATIONERY, LabelSheets, Stationery, module_width
from huellitas_desktop.ui.paper.price_list import price_list
from huellitas_desktop.ui.shared.jobs import Job
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.grid_model import Cell
from huellitas_desktop.ui.widgets.pieces import Action, Picker, button, column, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import UNIT

_PAUSE_MS, _PREVIEW_HEIGHT, _ON_A_PAGE, _MOST_COPIES = 250, 380, 70, 1000


class LabelsView(SheetView):
    job = Job.LABELS

    def __init__(self, shop: Shop) -> None:
        super().__init__(shop, _("Print…"))
        self._due: dict[Paper, tuple[list[int], list[int]]] = {}
        self._asked: Shelves | None = None
        self._paper = Picker(_("Paper"), lambda: self.set(paper=self._paper.value))
        self._more = Picker(_("More products"), lambda: self._add(self._more.value()))
        self._changed_ids: list[int] = []
        self._repriced = button("", lambda: self._add(self._changed_ids), "tag-arrow-up-outline")
        self._used = QSpinBox()
        self._used_frame = titled(self._used, _("Labels already used"))
        self.preview, self._pause = QLabel(), QTimer(self)
        self.preview.setAccessibleName(_("The first page"))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview.setFixedWidth(_PREVIEW_HEIGHT * output.WIDTH // output.HEIGHT)
        self.preview.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._show_preview)
        self._used.valueChanged.connect(lambda used: self.set(used=str(used)))
        self.grid.rows.modelReset.connect(lambda: self._pause.start(_PAUSE_MS))
        heading = row(
            column(None, self._repriced), titled(self._more), titled(self._paper), self._used_frame
        )
        heading.setStretch(1, 2)
        heading.setStretch(2, 3)
        self.lay_out(
            heading, button(_("Save as PDF…"), self._save_pdf, "file-pdf-box"), beside=self.preview
        )

    @property
    def _stationery(self) -> Stationery | None:
        return next((one for one in STATIONERY if one.code == self._paper.value), None)

    @property
    def _kind(self) -> Paper:
        return Paper.LABELS if self._stationery else Paper.PRICE_LIST

    def show_heading(self, shelves: Shelves) -> None:
        sentence = _("{count} labels of {width} × {height} mm ({code})")
        papers = [
            (
                sentence.format(
                    count=one.per_sheet,
                    width=display.number(one.width / 10),
                    height=display.number(one.height / 10),
                    code=one.code,
                ),
                one.code,
            )
            for one in STATIONERY
        ]
        self._paper.offer([*papers, (_("Price list"), Paper.PRICE_LIST.value)], self.get("paper"))
        self._used.setMaximum(self._stationery.per_sheet - 1 if self._stationery else 0)
        self._used.setValue(int(self.get("used") or 0))
        self._used_frame.setVisible(bool(self._stationery))
        self._offer_more(shelves)
        if self._asked is not shelves:
            self._asked, work = shelves, partial(labels.due, self.shop.workspace)
            self.shop.tasks.start(
                "due", _("Looking in the catalogue"), work, self._learn, self.failed
            )

    def _learn(self, due: dict[Paper, tuple[list[int], list[int]]]) -> None:
        self._due = due
        if self.shelves:
            self._offer_more(self.shelves)

    def _offer_more(self, shelves: Shelves) -> None:
        changed, never = self._due.get(self._kind, ([], []))

        def having(name: str, value: object) -> list[int]:
            ours = shelves.products.values()
            return [one.product_id for one in ours if one.active and getattr(one, name) == value]

        sentence = _("Prices changed since the last printing ({count})")
        self._repriced.setText(sentence.format(count=display.number(len(changed))))
        self._repriced.setEnabled(bool(changed))
        self._changed_ids = changed
        options: list[tuple[str, Callable[[], list[int]]]] = [
            (_("Add several…"), list),
            (_("Never printed ({count})").format(count=display.number(len(never))), never.copy),
            (_("All products"), partial(having, "active", 1)),
            *(
                (f"{_('Category')}: {one}", partial(having, "category", one))
                for one in shelves.categories
            ),
            *((f"{_('Brand')}: {one}", partial(having, "brand", one)) for one in shelves.brands),
        ]
        self._more.offer(options)

    def _add(self, product_ids: Sequence[int]) -> None:
        assert self.shelves is not None
        products = self.shelves.products
        wanted = (products[one] for one in product_ids if one in products)
        self.add([one.product_id for one in sorted(wanted, key=labels.shelf_order)])
        self._more.setCurrentIndex(0)
        self.scan.setFocus()

    def _printable(self, line: Line, shelves: Shelves) -> Listed | None:
        product = shelves.products.get(line.product_id or 0)
        return product if product and product.price > 0 and not product.price_estimated else None

    def columns(self, shelves: Shelves) -> list[Column]:
        def said(name: str, line: Line) -> str:
            product = self._printable(line, shelves)
            return (
                str(getattr(label_of(product, shelves.settings.currency), name)) if product else ""
            )

        copies = columns.quantity_column(_("Copies"), lambda _line: True)
        return [
            columns.figures(_("Price"), partial(said, "price")),
            *([copies] if self._stationery else []),
        ]

    def remark(self, line: Line, shelves: Shelves) -> Cell:
        if (product := self._printable(line, shelves)) is None:
            return Cell(_("No real price: left out"), Tone.WARNING)
        label = label_of(product, shelves.settings.currency)
        if self._stationery and not module_width(label.code, self._stationery):
            return Cell(_("Printed without bars"), Tone.WARNING)
        return Cell(label.unit_price)

    def summary(self, shelves: Shelves) -> list[str]:
        left_out = sum(not self._printable(line, shelves) for line in self.sheet.lines.values())
        return (
            [_("With no real price: {count}").format(count=display.number(left_out))]
            if left_out
            else []
        )

    def _chosen(self, shelves: Shelves, most: int | None = None) -> list[tuple[Listed, int]]:
        """Each with its copies."""
        lines = ((self._printable(line, shelves), line) for line in self.sheet.lines.values())
        wanted = ((one, -(-line.quantity // UNIT)) for one, line in lines if one and line.quantity)
        return list(islice(wanted, most))

    def _drawing(
        self, chosen: Sequence[tuple[Listed, int]], shelves: Shelves
    ) -> Callable[[], output.Drawing]:
        """It is made when called, which may be on another thread."""
        stationery, used, currency = self._stationery, self._used.value(), shelves.settings.currency

        def make() -> output.Drawing:
            if stationery is None:
                ordered = sorted((product for product, _copies in chosen), key=labels.shelf_order)
                return price_list(
                    [label_of(one, currency) for one in ordered], shelves.settings.now.date()
                )
            each = ([label_of(one, currency)] * min(copies, _MOST_COPIES) for one, copies in chosen)
            return LabelSheets([label for copies in each for label in copies], stationery, used)

        return make

    def _show_preview(self) -> None:
        self.preview.clear()
        if self.shelves and (chosen := self._chosen(self.shelves, _ON_A_PAGE)):
            height = min(_PREVIEW_HEIGHT, self.grid.height())
            image = output.first_page(self._drawing(chosen, self.shelves)(), height * 2)
            image.setDevicePixelRatio(2)
            self.preview.setPixmap(QPixmap.fromImage(image))

    def _is_ready(self) -> bool:
        chosen = self._chosen(self.shelves) if self.shelves else []
        if not chosen:
            self.complain(_("Scan or choose a product that has a price."))
        elif self._stationery and any(copies > _MOST_COPIES for _product, copies in chosen):
            self.complain(
                _("Print at most {count} copies of a label.").format(
                    count=display.number(_MOST_COPIES)
                )
            )
            return False
        return bool(chosen)

    def finish(self, shelves: Shelves) -> None:
        if self._is_ready() and (printer := output.choose_printer(self)):
            self._put_out(lambda drawing, progress: output.print_on(drawing, printer, progress))

    def _save_pdf(self) -> None:
        stem = _("Labels") if self.shelves and self._stationery else _("Price list")
        if self._is_ready() and (path := dialogs.choose_export(self, stem, "pdf")):
            open_it = _("Open it"), partial(dialogs.open_outside, self, path)
            self._put_out(
                lambda drawing, progress: output.save_pdf(drawing, path, progress), open_it
            )

    def _put_out(self, write: Callable[[output.Drawing, Progress], None], *more: Action) -> None:
        assert self.shelves is not None
        workspace, sheet, chosen = self.shop.workspace, self.sheet, self._chosen(self.shelves)
        make, kind, printed = self._drawing(chosen, self.shelves), self._kind, dict(sheet.lines)

        def work(progress: Progress) -> Run:
            write(make(), progress)
            products = [product._asdict() for product, _copies in chosen]
            run = by_hand.edit_now(workspace, partial(mark_printed, kind, products), progress)
            if run.status is not Status.LOADED:
                raise Refusal("not-recorded", Message("{text}", text=run.message))
            return run

        def done(run: Run) -> None:
            if self.sheet is sheet and sheet.lines == printed:  # nothing was scanned meanwhile
                drafts.discard(workspace, sheet.id)
                self.take_up(sheet.next())
            self.shop.data_changed.emit()
            say_saved(self, run, sheet, *more)

        self.shop.tasks.start(f"print {sheet.id}", _("Drawing the pages"), work, done, self.failed)
