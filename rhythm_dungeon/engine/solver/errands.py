"""An errand is one thing that the hero does on the way to a goal, and a leg is the walk to it."""

from enum import StrEnum
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.hero.commands import Command


class Task(StrEnum):
    """A task is a kind of errand. Its value begins a sentence that ends with a tile."""

    REACH = "reach"
    PULL = "pull the lever at"
    TREAD = "stand on the plate at"
    ENTER = "enter the trigger at"
    PUSH = "push the block at"
    OPEN = "open the door or chest at"
    TAKE = "take the key at"
    READ = "read the speaker at"
    BREAK = "break the wall at"
    FIGHT = "win the fight at"
    WAIT = "wait at"


class Errand(NamedTuple):
    """An errand is a task at a place."""

    task: Task
    tile: Tile
    direction: Direction | None = None
    """The hero presses this way to do it."""
    id: int = 0
    """A fight is with the enemy, or in the spawner or trigger, that has this id."""

    def __str__(self) -> str:
        way = f" {self.direction}" if self.task is Task.PUSH else ""
        return f"{self.task} {self.tile[0]},{self.tile[1]}{way}"


class Move(NamedTuple):
    """A move is one beat's command, with the tile on which that beat leaves the hero."""

    command: Command
    end: Tile


class Leg(NamedTuple):
    """A leg holds the moves that lead to an errand and do it. A fight itself has none."""

    errand: Errand
    moves: tuple[Move, ...]
