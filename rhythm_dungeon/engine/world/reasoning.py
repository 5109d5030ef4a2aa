"""Why each enemy does what it does, as frozen data. Scores are from 0 to 1, before weights."""

from dataclasses import dataclass, field
from enum import StrEnum

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import Awareness

Points = tuple[tuple[int, float], ...]
"""Of (input, score), joined by straight lines and level beyond the ends."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One consideration."""

    name: str
    score: float | None = None
    """None if it was not asked, because an earlier one had vetoed the action."""
    subject: str = ""
    """The flag or value that is its input, if it has one."""
    input: int | None = None
    curve: Points = ()
    parts: tuple["Reading", ...] = ()


class Fate(StrEnum):
    """What became of an action in a decision."""

    STARTED = "started"
    KEPT = "kept"
    OUTRANKED = "outranked"
    NO_WEIGHT = "no_weight"
    VETOED = "vetoed"
    COOLING = "cooling"
    NO_TOKEN = "no_token"
    MOVEMENT_TYPE = "movement_type"
    FUMBLED = "fumbled"
    COULD_NOT_START = "could_not_start"


@dataclass(frozen=True, slots=True)
class Option:
    action: str
    weight: float
    score: float
    """The one by which it was ranked."""
    commitment: float
    """The part of that which it had for being in hand."""
    fate: Fate
    readings: tuple[Reading, ...]
    veto: int | None = None
    """The index of the reading that brought it to 0."""
    ready_beat: int | None = None
    """When its cooldown ends, if it is cooling."""


@dataclass(frozen=True, slots=True)
class Decision:
    beat: int
    options: tuple[Option, ...]
    """In the order of its definition."""

    @property
    def ranked(self) -> list[Option]:
        return sorted(self.options, key=lambda option: -option.score)


class Hold(StrEnum):
    """Why an enemy has the action in hand that it has, or none."""

    CHOSEN = "chosen"
    """It decided on this beat."""
    BUSY = "busy"
    COMMITTED = "committed"
    NOT_DUE = "not_due"
    STUNNED = "stunned"
    NOTHING_TO_DO = "nothing_to_do"


class Bar(StrEnum):
    """What keeps an enemy off a tile."""

    WALL = "wall"
    PIT = "pit"
    THING = "thing"
    OFF_GROUND = "off_ground"
    PLAYER = "player"
    OCCUPIED = "occupied"
    RESERVED = "reserved"
    LAST_FREE_SIDE = "last_free_side"


@dataclass(frozen=True, slots=True)
class Obstacle:
    tile: Tile
    bar: Bar
    by: int | None = None
    """The enemy or the thing that is in the way."""


@dataclass(frozen=True, slots=True)
class Refusal:
    beat: int
    obstacles: tuple[Obstacle, ...]
    """One for each step that it asked for. With none, it found no step that would help."""


class Stride(StrEnum):
    """What an enemy's feet do on the next beat."""

    STEPS = "steps"
    REFUSED = "refused"
    HELD = "held"
    NOT_ITS_BEAT = "not_its_beat"
    CONTENT = "content"
    """It asked for no step."""


@dataclass(frozen=True, slots=True)
class Mind:
    id: int
    state: Awareness
    awareness: float
    """Its meter: at 1 it is alert."""
    token: bool
    action: str | None
    hold: Hold
    decision: Decision | None
    """Its latest."""
    stride: Stride
    refusal: Refusal | None
    """Its latest."""


@dataclass
class Notebook:
    """Where the rules write down their reasons, by enemy, while someone is looking."""

    decisions: dict[int, Decision] = field(default_factory=dict)
    refusals: dict[int, Refusal] = field(default_factory=dict)
