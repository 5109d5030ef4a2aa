"""What happened in a beat."""

from dataclasses import dataclass

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.moments import Moment as Moment


@dataclass(frozen=True, slots=True)
class Event:
    moment: Moment
    who: int
    tile: Tile | None = None
    by: int | None = None
    amount: int | None = None
    name: str | None = None
