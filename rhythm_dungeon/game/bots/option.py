from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.hero.commands import Command


class Option(NamedTuple):
    """A press, and what would come of it. Its merits are in hearts, to be set against its peril."""

    command: Command
    end: Tile
    """Where it leaves the hero."""
    progress: float = 0
    """What it does to get on, which counts for more as patience runs out."""
    prudence: float = 0
    """What it readies or, below 0, uses up."""
    stopped: tuple[int, ...] = ()
    """The enemies whose attacks it ends."""
    guarded: bool = False
    """Whether it stops the blow that falls on the hero."""
    toward: Tile | None = None
    """The door, chest or rack that it presses against."""
