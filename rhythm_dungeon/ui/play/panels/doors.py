"""Where a panel's menu can lead."""

from collections.abc import Callable
from dataclasses import dataclass

from arcade import key

from rhythm_dungeon.ui.menus.menu import Item


@dataclass(frozen=True)
class Exits:
    """The ways out of a level. None is one that there is not."""

    quit: Callable[[], None]
    title: Callable[[], None] | None = None
    start_again: Callable[[], None] | None = None

    def items(self, saving: bool = False) -> list[Item]:
        hint = "Continue, on the title screen, goes on from this very beat" * saving
        title = "Save and go to the title" if saving else "Back to the title"
        return [
            *([Item(title, self.title, hint=hint)] if self.title else []),
            Item("Save and quit" if saving else "Quit", self.quit, shortcut=key.Q, hint=hint),
        ]


@dataclass(frozen=True)
class Doors:
    go_on: Callable[[], None]
    songs: Callable[[], None]
    devices: Callable[[], None]
    settings: Callable[[], None]
    calibration: Callable[[], None]
    exits: Exits
