"""The start of a large file, while the rest is read."""

from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.table import Table
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import Notice, column
from huellitas_desktop.ui.widgets.theme import Tone


class FirstRows(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._grid, text = (
            Grid(_("The file's lines")),
            _("These are its first rows. The rest are being read and checked."),
        )
        self.setLayout(column(Notice().say(Tone.INFO, text), self._grid, grow=self._grid))

    def show_table(self, table: Table) -> None:
        def fetch(rows: slice) -> list[Row]:
            part = table.cells.iloc[rows]
            return [
                Row(str(line), list(map(Cell, texts)))
                for line, texts in zip(part.index, part.to_numpy(), strict=True)
            ]

        self._grid.show_pages(
            [Heading(table.title(at)) for at in range(len(table.headers))], len(table), fetch
        )
