"""The choice of a unit of torque, which this computer remembers."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QShowEvent

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.workspace.settings import save_settings
from huellitas_desktop.shop.parts.torque import UNITS
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets.pieces import Picker


class TorquePicker(Picker):
    def __init__(self, shop: Shop, changed: Callable[[], object]) -> None:
        super().__init__(_("Unit of torque"), self._keep)
        self._shop, self._changed = shop, changed
        self.fit().offer([(unit.sign, name) for name, unit in UNITS.items()])

    @property
    def unit(self) -> str:
        name = self._shop.workspace.settings.torque
        return name if name in UNITS else next(iter(UNITS))

    def _keep(self) -> None:
        workspace = self._shop.workspace
        self._shop.workspace = save_settings(
            workspace, replace(workspace.settings, torque=self.value)
        )
        self._changed()

    def showEvent(self, event: QShowEvent) -> None:
        self.setCurrentIndex(list(UNITS).index(self.unit))
        super().showEvent(event)
