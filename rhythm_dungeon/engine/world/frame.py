"""A frozen picture of one beat. The window, the bots and `simulate` read nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.bodies import Awareness, Gait
from rhythm_dungeon.engine.world.field_of_view import Sight as Sight
from rhythm_dungeon.engine.world.reasoning import Mind
from rhythm_dungeon.engine.world.state import Event, Moment, Outcome
from rhythm_dungeon.engine.world.threats import Style


@dataclass(frozen=True, slots=True)
class Traits:
    """What a frame shows of an enemy's definition."""

    kind: str
    sprite: str
    boss: bool
    armed: bool
    """Whether it starts with a weapon."""
    hop_beats: float
    animates_touch: bool
    detection: str
    detection_radius: float
    view_degrees: int
    title: str = ""
    feedback: str = ""
    animates_detection: bool = True
    animates_swing: bool = True
    animates_idle: bool = True
    tint: Hue | None = None


class Stance(StrEnum):
    OPEN = "open"
    GUARDING = "guarding"
    HIDDEN = "hidden"
    INVULNERABLE = "invulnerable"
    STAGGERED = "staggered"
    BUBBLED = "bubbled"
    DOZING = "dozing"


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
    full_health: int
    gait: Gait
    stance: Stance
    phase: int
    disarmed: bool
    carrying: str
    feedback: str = ""
    """The profile of the attack or action in hand."""


@dataclass(frozen=True, slots=True)
class Player:
    tile: Tile
    facing: Direction
    health: int
    full_health: int
    attack_beats: float
    cooldown_beats: int
    """Coming beats on which a strike is not ready."""
    charged: bool
    """Whether a strike on the next beat is heavy."""
    weapon: str
    damage: int
    reach_tiles: int
    carrying: str
    guarding: bool
    guard_points: int
    full_guard_points: int
    dodge_tiles: int
    """0 while a dodge is not ready."""
    potions: int
    healing: bool
    ability_ready: bool
    struggles_left: int
    streak: int
    multiplier: int
    score: int
    items: tuple[str, ...]
    gold: int = 0
    bombs: int = 0
    armour: int = 0
    """Blows that it can still absorb."""
    full_armour: int = 0
    level: int = 1
    experience: int = 0
    """Towards the next level."""
    next_level_experience: int = 0
    """What that takes; 0 where the hero does not grow."""
    skills: tuple[str, ...] = ()
    """Each once for every rank."""
    offer: tuple[str, ...] = ()
    """The skills of which it may take one."""
    rescued: tuple[str, ...] = ()
    at_hand: Thing | None = None
    """What the pick-up command would take or buy."""


@dataclass(frozen=True, slots=True)
class Mark:
    tile: Tile
    by: int
    in_beats: int
    """1 if the blow falls on the next beat."""
    style: Style
    unblockable: bool
    guard_damage: int


@dataclass(frozen=True, slots=True)
class Missile:
    """A shot or a thrown thing, and the stretch that it covers as the next beat falls."""

    id: int
    sprite: str
    tile: Tile
    next: Tile
    lobbed: bool


class TrapStage(StrEnum):
    """In the order of a trap's pictures."""

    REST = "rest"
    WARNING = "warning"
    FIRING = "firing"


class TrapTile(NamedTuple):
    id: int
    kind: str
    tile: Tile
    stage: TrapStage


@dataclass(frozen=True, slots=True)
class Frame:
    beat: int
    outcome: Outcome | None
    player: Player
    awake: tuple[Body, ...]
    asleep: tuple[Body, ...]
    marks: tuple[Mark, ...]
    missiles: tuple[Missile, ...]
    portals: tuple[Tile, ...]
    tokens: tuple[int, ...]
    difficulty: str
    god: bool
    things: tuple[Thing, ...]
    events: tuple[Event, ...]
    minds: Mapping[int, Mind]
    """The reasoning of each awake enemy, by id, if the run is explaining itself."""
    traps: tuple[TrapTile, ...] = ()
    sight: Sight | None = None
    """None where all is lit."""

    @property
    def enemies(self) -> list[Body]:
        """All of them, by id."""
        return sorted(self.awake + self.asleep)

    @property
    def danger(self) -> list[Tile]:
        """The tiles that can hurt the player on the next beat."""
        return sorted({mark.tile for mark in self.marks if mark.in_beats == 1})

    @property
    def faults(self) -> list[str]:
        """A line for each plug-in that failed on this beat, and had not failed so before."""
        return [event.name or "" for event in self.events if event.moment is Moment.FAULT]
