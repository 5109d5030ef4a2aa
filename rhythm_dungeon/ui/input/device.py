from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rhythm_dungeon.ui.input.controls import Control


@dataclass(frozen=True, eq=False)
class Device:
    """The keyboard, or any controller."""

    name: str
    noun: str
    """For one of the things on it that are pressed."""
    setting: str
    """The field of `Settings` that holds the player's changes."""
    names: frozenset[str]
    spelling: Callable[[str], str | None]
    """The proper name for one that was typed by hand, if there is one."""
    defaults: Mapping[Control, tuple[str, ...]]
    menu_names: Mapping[str, str]
    """What works the menus. These are never rebound, so no player can be locked out."""

    @property
    def way_out(self) -> str:
        """It always pauses."""
        return self.defaults[Control.PAUSE][0]
