"""The bindings that are in force, and the device that was used last."""

from collections.abc import Callable

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.errors import printable
from rhythm_dungeon.storage.settings import Settings, settings_path
from rhythm_dungeon.ui.input.bindings import Bindings, read_bindings
from rhythm_dungeon.ui.input.buttons import CONTROLLER
from rhythm_dungeon.ui.input.keyboard import KEYBOARD

DEVICES = (KEYBOARD, CONTROLLER)


class Scheme:
    def __init__(self) -> None:
        self.device = KEYBOARD
        self.bindings = {device: Bindings(device, device.defaults) for device in DEVICES}
        self._settings = Settings()
        self._slips: list[str] = []

    @property
    def in_hand(self) -> Bindings:
        return self.bindings[self.device]

    def follow(self, settings: Settings, complain: Callable[[str], None]) -> None:
        """Slips in the settings make one message, and are not told again."""
        if settings is self._settings:
            return
        slips: list[str] = []
        for device in DEVICES:
            stated = getattr(settings, device.setting)
            self.bindings[device] = read_bindings(device, stated, slips.append)
        if new := [slip for slip in slips if slip not in self._slips]:
            complain(printable(f"{shown(settings_path())}: " + "\n".join(new)))
        self._settings, self._slips = settings, slips


SCHEME = Scheme()
"""There is one player, and any text may name their keys. The screen in view keeps it current."""
