"""These records say why each enemy does what it does. Scores are from 0 to 1, before weights."""

from dataclasses import dataclass, field
from enum import StrEnum

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import Awareness

Points = tuple[tuple[int, float], ...]
"""A curve's points are (input, score), joined by straight lines and level beyond the ends."""


@dataclass(frozen=True, slots=True)
class ConsiderationScore:
    """Records how one consideration scored in a decision."""

    name: str
    score: float | None = None
    """The score is None if an earlier consideration had already vetoed the action."""
    subject: str = ""
    """This names the flag or value that is the consideration's input, if it has one."""
    input: int | None = None
    curve: Points = ()
    parts: tuple["ConsiderationScore", ...] = ()


class ActionOutcome(StrEnum):
    """Says what became of an action in a decision."""

    STARTED = "started"
    KEPT = "kept"
    OUTRANKED = "outranked"
    NO_WEIGHT = "no_weight"
    VETOED = "vetoed"
    COOLING = "cooling"
    OFF_BEAT = "off_beat"
    NO_TOKEN = "no_token"
    MOVEMENT_TYPE = "movement_type"
    FUMBLED = "fumbled"
    COULD_NOT_START = "could_not_start"


@dataclass(frozen=True, slots=True)
class ActionScore:
    """Records how one action scored in a decision, and what became of it."""

    action: str
    weight: float
    score: float
    """The action was ranked by this score."""
    commitment: float
    """This part of the score is the bonus for being the current action."""
    fate: ActionOutcome
    readings: tuple[ConsiderationScore, ...]
    veto: int | None = None
    """This is the index of the consideration that brought the score to 0."""
    ready_beat: int | None = None
    """The action's cooldown ends on this beat, if it is cooling down."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A decision records how an enemy scored all of its actions on one beat."""

    beat: int
    options: tuple[ActionScore, ...]
    """The options are in the order of the enemy's definition."""

    @property
    def ranked(self) -> list[ActionScore]:
        return sorted(self.options, key=lambda option: -option.score)


class ActionStatus(StrEnum):
    """Says why an enemy has its current action, or has none."""

    CHOSEN = "chosen"
    """The enemy decided on this beat."""
    BUSY = "busy"
    COMMITTED = "committed"
    NOT_DUE = "not_due"
    STUNNED = "stunned"
    NOTHING_TO_DO = "nothing_to_do"


class BlockReason(StrEnum):
    """Says what keeps an enemy off a tile."""

    WALL = "wall"
    PIT = "pit"
    THING = "thing"
    CROSSING = "crossing"
    OFF_GROUND = "off_ground"
    PLAYER = "player"
    OCCUPIED = "occupied"
    RESERVED = "reserved"
    LAST_FREE_SIDE = "last_free_side"


@dataclass(frozen=True, slots=True)
class Obstacle:
    """An obstacle is a tile that an enemy could not step on, with the reason."""

    tile: Tile
    bar: BlockReason
    by: int | None = None
    """This is the id of the enemy or the thing that is in the way."""


@dataclass(frozen=True, slots=True)
class RefusedStep:
    """Records a beat on which an enemy wanted to move and could not."""

    beat: int
    obstacles: tuple[Obstacle, ...]
    """Each step that it asked for has an obstacle. With none, it found no step that would help."""


class StepStatus(StrEnum):
    """Says whether an enemy steps on the next beat and, if not, why not."""

    STEPS = "steps"
    REFUSED = "refused"
    HELD = "held"
    NOT_ITS_BEAT = "not_its_beat"
    CONTENT = "content"
    """The enemy asked for no step."""


@dataclass(frozen=True, slots=True)
class ScoredPlace:
    """Records one position that an enemy weighed going to."""

    tile: Tile
    points: int
    """These are the query's bonuses less its penalties."""
    suits_sight: bool
    """This is false if the place has a clear line to the target but should not, or the reverse."""


@dataclass(frozen=True, slots=True)
class PlaceSearch:
    """Records the positions that an action scored on one beat, and the one that it chose."""

    beat: int
    action: str
    places: tuple[ScoredPlace, ...]
    """The place with the most points comes first."""
    chosen: Tile | None


@dataclass(frozen=True, slots=True)
class Mind:
    """A mind is one enemy's reasoning, as the inspector shows it."""

    id: int
    state: Awareness
    awareness: float
    """This is the enemy's suspicion meter. At 1 it is alert."""
    token: bool
    action: str | None
    hold: ActionStatus
    decision: Decision | None
    """This is the enemy's latest decision."""
    stride: StepStatus
    refusal: RefusedStep | None
    """This is the latest step that the enemy was refused."""
    guard_points: int | None = None
    """The enemy's guard can take this much more, if it is up."""
    search: PlaceSearch | None = None
    """This is the enemy's latest search for a position."""


@dataclass
class ReasoningLog:
    """The rules log each enemy's latest decision, refusal and search here, for the inspector."""

    decisions: dict[int, Decision] = field(default_factory=dict)
    refusals: dict[int, RefusedStep] = field(default_factory=dict)
    searches: dict[int, PlaceSearch] = field(default_factory=dict)
