"""A frozen picture of one beat. The window, the bots and `simulate` read nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.events import Event
from rhythm_dungeon.engine.world.state import Outcome


@dataclass(frozen=True, slots=True)
class Traits:
    """What a frame shows of an enemy's definition."""

    kind: str
    sprite: str
    full_health: int
    hop_beats: float
    detection: str
    detection_radius: float


class Body(NamedTuple):
    """An enemy. It is a tuple because a beat may make thousands."""

    id: int
    traits: Traits
    tile: Tile
    next: Tile
    size: int
    facing: Direction
    health: int
    awareness: Awareness
    action: str | None


@dataclass(frozen=True, slots=True)
class Player:
    tile: Tile
    facing: Direction
    health: int
    full_health: int
    attack_beats: float
    cooldown_beats: int
    """Coming beats on which a strike is not ready."""
    struggles_left: int
    streak: int
    multiplier: int
    score: int
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mark:
    tile: Tile
    by: int
    in_beats: int
    """1 if the blow falls on the next beat."""


@dataclass(frozen=True, slots=True)
class Frame:
    beat: int
    outcome: Outcome | None
    player: Player
    awake: tuple[Body, ...]
    asleep: tuple[Body, ...]
    marks: tuple[Mark, ...]
    things: tuple[Thing, ...]
    events: tuple[Event, ...]

    @property
    def enemies(self) -> list[Body]:
        """All of them, by id."""
        return sorted(self.awake + self.asleep)

    @property
    def danger(self) -> list[Tile]:
        """The tiles that can hurt the player on the next beat."""
        return sorted({mark.tile for mark in self.marks if mark.in_beats == 1})
