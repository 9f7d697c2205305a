"""Leads a new shop to its catalogue, its first supplier's list and its first sales."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.importing.answers import OUR_CATALOGUE
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.data.overview import FirstStep
from huellitas_desktop.ui.home.drop_zone import open_files
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.pieces import (
    Action,
    button,
    card,
    column,
    form,
    label,
    picture,
    refill,
    row,
)
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values.text import tidy


class _Texts(NamedTuple):
    title: str
    about: str
    action: str


_TEXTS = {
    FirstStep.CATALOGUE: _Texts(
        N_("Your catalogue"),
        N_("Your products and their prices, from the till or your own spreadsheet."),
        N_("Choose the catalogue…"),
    ),
    FirstStep.LIST: _Texts(
        N_("A supplier's list"),
        N_("As they sent it: a spreadsheet, a PDF or a photo. It gives you costs and margins."),
        N_("Choose a list…"),
    ),
    FirstStep.SALES: _Texts(
        N_("Your sales"),
        N_("The export of the till or the web shop. It shows how the shop is doing."),
        N_("Choose the sales…"),
    ),
}


def next_step(parent: QWidget, shop: Shop, step: FirstStep) -> tuple[str, Action]:
    texts = _TEXTS[step]
    text = _("Next: {title}. {about}").format(title=_(texts.title).lower(), about=_(texts.about))
    return text, (_(texts.action), partial(_begin, parent, shop, step))


def _begin(parent: QWidget, shop: Shop, step: FirstStep) -> None:
    if step is FirstStep.LIST:
        _WhoseList(parent, shop).open()
    elif step is FirstStep.CATALOGUE:
        _choose(parent, shop, Recipe(kind="products", supplier=OUR_CATALOGUE))
    else:
        _choose(parent, shop, Recipe(kind="sales"))


def _choose(parent: QWidget, shop: Shop, recipe: Recipe) -> bool:
    open_files(parent, shop, paths := dialogs.choose_tables(parent), recipe)
    return bool(paths)


class FirstSteps(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop, self._cards = shop, row(spacing=12)
        self.setLayout(self._cards)

    def show_steps(self, left: Sequence[FirstStep]) -> None:
        refill(self._cards, *(self._card(step, left) for step in FirstStep))
        for at in range(self._cards.count()):
            self._cards.setStretch(at, 1)
        self.setVisible(bool(left))

    def _card(self, step: FirstStep, left: Sequence[FirstStep]) -> QWidget:
        texts = _TEXTS[step]
        if step in left:
            look = "primary" if step is left[0] else ""
            go = partial(_begin, self, self._shop, step)
            state = row(button(_(texts.action), go, "folder-open", look), None)
        else:
            state = row(picture(Tone.GOOD.icon, 20), label(_("Done"), wrap=False), None)
        title = label(f"{step.value}  {_(texts.title)}", "heading")
        return card(column(title, label(_(texts.about), "muted"), None, state, spacing=6), 12)


class _WhoseList(dialogs.FormDialog):
    def __init__(self, parent: QWidget, shop: Shop) -> None:
        self._shop, self._name = shop, QLineEdit()
        about = _("Its prices become your costs. Your shelf prices change only if you say so.")
        content = column(form((_("The supplier's name"), self._name)), label(about, "muted"), None)
        super().__init__(parent, _("A supplier's list"), content, _("Choose the file…"))

    def submit(self) -> None:
        if not (name := tidy(self._name.text())):
            self.notice.say(Tone.WARNING, _("Type the supplier's name."))
        elif _choose(self, self._shop, Recipe(kind="products", supplier=name)):
            self.accept()
