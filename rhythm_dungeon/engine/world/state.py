"""The state is everything that changes. With its level and rules, it makes a whole world."""

from dataclasses import dataclass, field
from enum import StrEnum

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.feedback import Moment as Moment
from rhythm_dungeon.engine.definitions.level import Placement, Thing
from rhythm_dungeon.engine.world.bodies import Enemy, Hero
from rhythm_dungeon.engine.world.field_of_view import StoredRegion
from rhythm_dungeon.engine.world.threats import Shot, Threat

# MERGED events: What happened in a beat.


@dataclass(frozen=True, slots=True)
class Event:
    moment: Moment
    who: int
    tile: Tile | None = None
    by: int | None = None
    amount: int | None = None
    name: str | None = None


# MERGED state: Everything that changes. A snapshot of this, with its level and rules, is a whole world.  # noqa: E501

Note = bool | int | str | tuple[int, ...]


class Outcome(StrEnum):
    WON = "won"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Arrival:
    """An enemy on its way. A portal shows for the last beats before it comes."""

    placement: Placement
    due_beat: int
    master: int | None = None
    alert: bool = False


@dataclass(slots=True)
class Encounter:
    """How far a spawner's fight has got."""

    wave: int = 0
    """Waves begun; 0 while it waits for the player."""
    armed_beat: int | None = 0
    """When it can next begin; None once it is over for good."""


@dataclass
class State:
    seed: int
    god: bool
    difficulty: str
    hero: Hero
    things: tuple[Thing, ...]
    next_id: int
    beat: int = 0
    outcome: Outcome | None = None
    enemies: dict[int, Enemy] = field(default_factory=dict)
    threats: list[Threat] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    """Who holds an attack token."""
    arrivals: list[Arrival] = field(default_factory=list)
    encounters: dict[int, Encounter] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    """All that plug-ins remember."""
    faults: list[str] = field(default_factory=list)
    """The plug-ins' lines that have been reported."""
    seen: StoredRegion | None = None
    """What the player remembers of a dark level."""
    sprung: list[Threat] = field(default_factory=list)
    """The traps that fired on this beat."""
