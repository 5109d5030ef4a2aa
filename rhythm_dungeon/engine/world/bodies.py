"""The hero and the enemies, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.level import Links, Placement

HERO = 0
"""The hero's id. Tiled numbers its objects from 1."""

NEVER = -1_000_000
"""The beat of something that has not happened yet."""


class Awareness(StrEnum):
    IDLE = "idle"
    SUSPICIOUS = "suspicious"
    ALERT = "alert"


class Gait(StrEnum):
    WALK = "walk"
    DASH = "dash"
    TELEPORT = "teleport"


@dataclass(slots=True)
class Hero:
    id: ClassVar[int] = HERO
    size: ClassVar[int] = 1

    tile: Tile
    health: int
    guard_points: int
    potions: int
    weapon: str
    carrying: str = ""
    """A throwable."""
    facing: Direction = Direction.DOWN
    stepped_beat: int = NEVER
    pressed_beat: int = NEVER
    strike_ready: int = 0
    """When the next strike is ready, in fixed-point beats."""
    struck_beat: int = NEVER
    charged_beat: int = NEVER
    """When it raised its weapon for a heavy strike on the next beat."""
    guard_beat: int = NEVER
    """When its guard was last up."""
    guard_raised_beat: int = NEVER
    dodge_beats: list[int] = field(default_factory=list)
    """When it last dodged, latest last."""
    healed_beat: int = NEVER
    """When the potion that it is drinking will work."""
    ability_beat: int = NEVER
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
    gold: int = 0
    bombs: int = 0
    dents: int = 0
    """Blows absorbed. They stay with the wearer, or changing to and fro would mend armour."""
    level: int = 1
    experience: int = 0
    """Towards the next level."""
    skills: list[str] = field(default_factory=list)
    """Each once for every rank."""
    offer: list[str] = field(default_factory=list)
    """The skills of which it may take one."""
    spare_damage: int = 0
    spare_health: int = 0
    spare_armour: int = 0
    """This and the two above are what boons have left over, in fixed point."""


@dataclass(slots=True, eq=False)
class Enemy:
    id: int
    kind: str
    variant: str
    definition: str
    size: int
    health: int
    full_health: int
    links: Links
    spawn: Tile
    source: int
    """The Tiled object that it is, or descends from."""

    tile: Tile
    next: Tile
    """The tile reserved for the next beat; `tile` if it stays."""
    facing: Direction
    came_from: Tile | None = None
    gait: Gait = Gait.WALK
    """How it gets to `next`."""
    steps: int = 0
    stepped_beat: int = NEVER
    stalled_beat: int = NEVER
    """When it was last in a chaser's way, by standing for long or beside the player."""
    refusals: int = 0
    """How many times in a row it has asked for a step in vain."""
    path: list[Tile] = field(default_factory=list)
    """The rest of a journey, last step first."""
    route_index: int = 0
    route_direction: int = 1

    awareness: Awareness = Awareness.IDLE
    asleep: bool = False
    dozing: bool = False
    """In a bed. Unlike a sleeper it still thinks, and notices slowly."""
    suspicion: int = 0
    """In fixed point; at ONE it is alert."""
    last_known: Tile | None = None
    seen_beat: int = NEVER
    """When it last saw or heard the player."""
    alert_beat: int = NEVER
    home: Tile | None = None
    """Where the chase began: the peg of its leash."""
    returning: bool = False
    """On its way back from a chase, and blind until it is there."""
    gave_up_beat: int = NEVER
    beyond_beat: int = NEVER
    """When the player was last too far off to be worth chasing, once it has given up."""
    adrift_at: Tile | None = None
    """Where it lost the player, if it has no reason to walk back."""

    paused_on: Tile | None = None
    """The corner of its route at which it last waited."""
    paused_until: int = NEVER

    hit_beat: int = NEVER
    poise_lost: int = 0
    stunned_until: int = NEVER
    """The beat on which it next chooses."""
    bubbled: bool = False
    guard_points: int | None = None
    """None with its guard down."""
    blocked_beat: int = NEVER
    """When it last blocked a blow, or had one blocked."""
    counter_beat: int = NEVER
    attack_beat: int = NEVER
    """When its last attack ended."""
    touched_beat: int = NEVER
    invulnerable: bool = False
    risen_beat: int = NEVER
    """When it is out of its portal, and can be hurt."""
    hidden: bool = False
    cover_beat: int = 0
    """When it last hid or emerged."""
    phase: int = 1
    weapon: str = ""
    carrying: str = ""
    loot: list[str] = field(default_factory=list)
    """What the enemies that merged into it would have dropped."""
    respawns: list[Placement] = field(default_factory=list)
    """Those of the enemies that merged into it that come back when it dies."""
    master: int | None = None
    """The enemy that summoned it, or the spawner that it came from."""
    retuned: bool = False
    """Its definition changed in play, which may have left it off its ground."""

    action: str | None = None
    memory: Any = None
    """The dataclass that its action declares."""
    busy: bool = False
    """Its action holds it in place."""
    claim: int | None = None
    """The thing that it is making for, which others leave to it."""
    ready_beats: dict[str, int] = field(default_factory=dict)
    """The beat on which each cooling action can next be chosen."""


Fighter = Hero | Enemy
