"""Conveyors and teleporters are the parts of a level's floor that move what stands on them."""

from dataclasses import dataclass

from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.tiles import Direction, Tile


@dataclass(frozen=True, slots=True)
class Conveyor:
    """A conveyor carries what stands on it a tile toward `facing`, on the beats of its rhythm."""

    id: int
    """This is the id of its Tiled object, which all of its tiles share."""
    facing: Direction
    rhythm: Rhythm


@dataclass(frozen=True, slots=True)
class Teleporter:
    """A teleporter sends what stands on it to another tile."""

    id: int
    to: Tile
