"""The choices above a report."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data.reporting import kinds_for
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.parts import part_reports
from huellitas_desktop.shop.parts.parts import PARTS
from huellitas_desktop.shop.reporting import coverage
from huellitas_desktop.shop.reports import Entry
from huellitas_desktop.tables.report import Ask, Period
from huellitas_desktop.ui.widgets.day_range import DayRange
from huellitas_desktop.ui.widgets.pieces import Picker, row


class Options(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._changed = changed
        self._kind = Picker(_("Kind"), self._kind_chosen).fit()
        self._kind.offer([(kind.label, kind.name) for kind in KINDS.values()])
        self._split, self._currency = (
            Picker(name, changed).fit() for name in (_("Split"), _("Currency"))
        )
        periods = zip((_("By day"), _("By week"), _("By month")), Period, strict=True)
        self._period = Picker(_("Period"), changed).fit().offer(list(periods))
        scales = [(_("Scale to suit"), None), (_("Even scale"), False), (_("Log scale"), True)]
        self._log = Picker(_("Scale"), changed).fit().offer(scales)
        specs = [(field.label, field.name) for field in part_reports.specs(PARTS)]
        self._spec = Picker(_("Spec"), changed).fit().offer(specs, Ask.spec)
        self._product, self._days = QLineEdit(), DayRange(changed)
        self._product.setAccessibleName(_("Product"))
        self._product.setPlaceholderText(_("A product's code or name, then Enter"))
        self._product.setMinimumWidth(280)
        self._product.returnPressed.connect(changed)
        self._fine = QCheckBox(_("Show those marked as fine"))
        self._fine.clicked.connect(lambda: changed())
        self._field = Picker(_("Field to chart"), changed).fit().offer([("", Ask.split_field)])
        self._split.activated.connect(self._show_field)
        self._store = Picker(_("Store"), changed).fit()
        self._controls: dict[str, QWidget] = {
            "kind": self._kind,
            "split": self._split,
            "period": self._period,
            "spec": self._spec,
            "product": self._product,
            "since": self._days,
            "log": self._log,
            "with_fine": self._fine,
        }
        self.setLayout(
            row(*self._controls.values(), self._field, self._store, self._currency, None)
        )
        self._split.offer([("", None)])
        self.offer_currencies(())
        self.offer_stores(())

    def suit(self, entry: Entry, kind: str | None = None) -> None:
        self._kind.offer(
            [(one.label, one.name) for one in kinds_for(entry)], kind or self._kind.value
        )
        self._offer_splits()
        for name, control in self._controls.items():
            control.setVisible(name in entry.heeds)
        self._show_field()

    def _show_field(self) -> None:
        self._field.setVisible(bool(self._split.value) and not self._split.isHidden())

    def offer_currencies(self, currencies: Sequence[str]) -> None:
        """The first is the one shown."""
        codes: list[tuple[str, str | None]] = [(code, code) for code in sorted(currencies)] or [
            ("", None)
        ]
        self._currency.offer(codes, "".join(currencies[:1])).setVisible(len(currencies) > 1)

    def offer_stores(self, stores: Sequence[str]) -> None:
        options = [(_("All stores"), None), *((store or _("No store"), store) for store in stores)]
        if stores or not self._store.count():  # the choice outlasts a report that has no stores
            self._store.offer(options, self._store.value if self._store.count() else None)
        self._store.setVisible(len(stores) > 1)

    @property
    def value(self) -> Ask:
        return Ask(
            self._kind.value,
            self._currency.value,
            *self._days.value,
            period=self._period.value,
            split=self._split.value,
            split_field=self._field.value,
            spec=self._spec.value,
            product=self._product.text(),
            log=self._log.value,
            with_fine=self._fine.isChecked(),
            store=self._store.value,
        )

    def _offer_splits(self) -> None:
        kind = KINDS[self._kind.value]
        fields, charted = coverage.splits(kind), self._field.value
        offered = [(field.label, field.name) for field in kind.fields if field.default is None]
        self._field.offer(offered, charted if charted in kind.names else Ask.split_field)
        splits = ((_("By {field}").format(field=str(f.label).lower()), f.name) for f in fields)
        self._split.offer([(_("All together"), None), *splits], self._split.value)

    def _kind_chosen(self) -> None:
        self._offer_splits()
        self._show_field()
        self._changed()
