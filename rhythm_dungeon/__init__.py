"""Rhythm Dungeon is a tile-based rhythm roguelike.

The names of `api` are offered here. They load on first use, because every command and the mixer's
process import this package too.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "HERO",
    "Body",
    "Command",
    "Event",
    "Frame",
    "Game",
    "InputError",
    "Mark",
    "Mind",
    "Moment",
    "Outcome",
    "Player",
    "Setting",
    "Tile",
    "load",
]

if TYPE_CHECKING:
    from rhythm_dungeon.api import (
        HERO,
        Body,
        Command,
        Event,
        Frame,
        Game,
        InputError,
        Mark,
        Mind,
        Moment,
        Outcome,
        Player,
        Setting,
        Tile,
        load,
    )
else:

    def __dir__():
        return __all__

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("rhythm_dungeon.api"), name)
