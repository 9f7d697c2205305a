"""An edit that needs no review, since it changes no stored figure."""

from functools import partial

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data import by_hand
from huellitas_desktop.shop.editing.edit import Editor
from huellitas_desktop.tables.run import Run, Status
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets.pieces import Notice
from huellitas_desktop.ui.widgets.theme import Tone


def save_now(shop: Shop, editor: Editor, notice: Notice, said: str = "") -> None:
    def done(run: Run) -> None:
        shop.data_changed.emit()
        is_saved = run.status is Status.LOADED
        notice.say(Tone.GOOD if is_saved else Tone.BAD, said if is_saved else run.message)
        notice.setVisible(bool(said) or not is_saved)

    work = partial(by_hand.edit_now, shop.workspace, editor)
    shop.tasks.start(
        f"edit {id(editor)}",
        _("Saving"),
        work,
        done,
        lambda e: notice.say(Tone.WARNING, in_words(e)),
    )
