"""The hero and the enemies, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.level import Links

HERO = 0
"""The hero's id. Tiled numbers its objects from 1."""

NEVER = -1_000_000
"""The beat of something that has not happened yet."""


class Awareness(StrEnum):
    IDLE = "idle"
    SUSPICIOUS = "suspicious"
    ALERT = "alert"


@dataclass(slots=True)
class Hero:
    tile: Tile
    health: int
    facing: Direction = Direction.DOWN
    stepped_beat: int = NEVER
    pressed_beat: int = NEVER
    strike_ready: int = 0
    """When the next strike is ready, in fixed-point beats."""
    haste: int = 0
    """Taken off `attack_beats`, in fixed-point beats."""
    streak: int = 0
    """Beats in a row with a command and without damage."""
    score: int = 0
    bound_by: int | None = None
    struggles_left: int = 0
    freed_beat: int = NEVER
    items: list[str] = field(default_factory=list)
    rescued: list[str] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Enemy:
    id: int
    kind: str
    variant: str
    definition: str
    size: int
    health: int
    links: Links
    spawn: Tile

    tile: Tile
    next: Tile
    """The tile reserved for the next beat; `tile` if it stays."""
    facing: Direction
    steps: int = 0
    stepped_beat: int = NEVER
    stalled_beat: int = NEVER
    """When it last walked on after standing for long."""
    refusals: int = 0
    """How many times in a row it has asked for a step in vain."""
    path: list[Tile] = field(default_factory=list)
    """The rest of a journey, last step first."""
    route_index: int = 0
    route_direction: int = 1

    awareness: Awareness = Awareness.IDLE
    asleep: bool = False
    hit_beat: int = NEVER
    home: Tile | None = None
    """Where the chase began: the peg of its leash."""
    returning: bool = False
    """On its way back from a chase, and blind until it is there."""
    adrift_at: Tile | None = None
    """Where it lost the player, if it has no reason to walk back."""

    action: str | None = None
    memory: Any = None
    """The dataclass that its action declares."""
    busy: bool = False
    """In the middle of an action: it neither walks nor chooses again."""
    ready_beats: dict[str, int] = field(default_factory=dict)
    """The beat on which each cooling action can next be chosen."""
