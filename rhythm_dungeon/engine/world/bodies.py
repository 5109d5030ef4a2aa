"""The hero and the enemies are plain data, which the rules change."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.level import Links, Placement

HERO = 0
"""This is the hero's id. Tiled numbers its objects from 1."""

NOBODY = -1
"""No fighter has this id. An enemy has it as its target until it has picked a new one."""

NEVER = -1_000_000
"""This stands for the beat of something that has not happened yet."""
FOREVER = 1_000_000_000
"""This stands for the beat on which something without an end would end."""


@dataclass(frozen=True, slots=True)
class ActiveStatus:
    """This is a status that a fighter has now."""

    name: str
    by: int | None = None
    """This is the id of whoever gave it."""
    since_beat: int = NEVER
    until_beat: int | None = None
    """It runs out after this beat's blows. With None, it lasts until something ends it."""
    presses: int = 0
    """A hero whom it holds needs this many more presses to struggle free."""


class Awareness(StrEnum):
    """An enemy's awareness says how far it has noticed the player."""

    IDLE = "idle"
    SUSPICIOUS = "suspicious"
    ALERT = "alert"


class Side(StrEnum):
    """An enemy's side says how its team stands toward the player."""

    FOE = "foe"
    BYSTANDER = "bystander"
    """A bystander starts no fight with the player, but one of the two can hurt the other."""
    FRIEND = "friend"


class Gait(StrEnum):
    """A gait is the way in which an enemy gets to its next tile."""

    WALK = "walk"
    DASH = "dash"
    TELEPORT = "teleport"


@dataclass(slots=True)
class Hero:
    """Holds everything about the hero that changes during a level."""

    id: ClassVar[int] = HERO
    size: ClassVar[int] = 1

    tile: Tile
    health: int
    guard_points: int
    weapon: str
    carrying: str = ""
    """This names the throwable that the hero carries."""
    facing: Direction = Direction.DOWN
    stepped_beat: int = NEVER
    pressed_beat: int = NEVER
    strike_ready: int = 0
    """The next strike is ready at this time, in fixed-point beats."""
    struck_beat: int = NEVER
    charged_beat: int = NEVER
    """On this beat the hero raised the weapon, for a heavy strike on the next."""
    guard_beat: int = NEVER
    """The hero's guard was last up on this beat."""
    guard_raised_beat: int = NEVER
    dodge_beats: list[int] = field(default_factory=list)
    """These are the beats of the hero's recent dodges, oldest first."""
    haste: int = 0
    """Haste is taken off `attack_beats`, and is in fixed-point beats."""
    streak: int = 0
    """The streak counts the beats in a row with a command and without damage."""
    score: int = 0
    items: list[str] = field(default_factory=list)
    rescued: list[str] = field(default_factory=list)
    gold: int = 0
    dents: int = 0
    """Dents count the blows absorbed.

    They stay with the hero, so swapping armour repairs nothing.
    """
    level: int = 1
    experience: int = 0
    """This experience counts towards the next level."""
    skills: list[str] = field(default_factory=list)
    """Each skill is listed once for every rank."""
    offer: list[str] = field(default_factory=list)
    """The hero may take one of these skills."""
    spare_damage: int = 0
    spare_health: int = 0
    spare_armour: int = 0
    """The three spare values are the fractions that boons have left over, in fixed point."""
    charges: dict[str, int] = field(default_factory=dict)
    """This gives the uses that are left of each item that runs out. None of them is 0."""
    ready_beats: dict[str, int] = field(default_factory=dict)
    """This gives the beat on which each item or trigger that has cooled down is ready again."""
    tallies: dict[str, int] = field(default_factory=dict)
    """This counts towards each trigger that fires only every so many times."""
    statuses: tuple[ActiveStatus, ...] = ()
    seen_relics: list[str] = field(default_factory=list)
    """These relics have been drawn for the hero, on this floor or an earlier one."""
    spin_turns: int = 0
    """A hero who has only the directions has made this many quarter turns on a ware."""

    @property
    def struggles_left(self) -> int:
        """Returns the presses that it takes to get free, which is 0 unless the hero is held."""
        return sum(status.presses for status in self.statuses)


@dataclass(slots=True, eq=False)
class Enemy:
    """Holds everything about one enemy that changes during a level."""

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
    """This is the id of the Tiled object that the enemy is, or descends from."""

    tile: Tile
    next: Tile
    """This tile is reserved for the next beat. It equals `tile` if the enemy stays."""
    facing: Direction
    came_from: Tile | None = None
    gait: Gait = Gait.WALK
    """The gait says how the enemy gets to `next`."""
    steps: int = 0
    stepped_beat: int = NEVER
    stalled_beat: int = NEVER
    """On this beat it was last in a chaser's way, by standing for long or beside the player."""
    refusals: int = 0
    """This counts the times in a row that the enemy has asked for a step in vain."""
    path: list[Tile] = field(default_factory=list)
    """These are the steps that the enemy has yet to take, last step first."""
    route_index: int = 0
    route_direction: int = 1

    team: str = ""
    """This team stands in for that of its definition. Read `team_of`, and call `set_team`."""
    target: int = HERO
    """This is the id of the fighter that the enemy fights, or watches for while it is unaware."""
    following: bool = False
    """A following ally walks after the hero instead of idling."""

    awareness: Awareness = Awareness.IDLE
    asleep: bool = False
    dozing: bool = False
    """A dozing enemy is in a bed. Unlike a sleeping one it still thinks, and notices slowly."""
    suspicion: int = 0
    """Suspicion is in fixed point. At `ONE` the enemy becomes alert."""
    last_known: Tile | None = None
    lost_at: Tile | None = None
    """An alert enemy that has lost track of its target is looking for it on this tile."""
    seen_beat: int = NEVER
    """The enemy last saw or heard the player on this beat."""
    alert_beat: int = NEVER
    home: Tile | None = None
    """The chase began on this tile, from which the leash is measured."""
    returning: bool = False
    """A returning enemy is walking back from a chase, and notices nothing until it arrives."""
    gave_up_beat: int = NEVER
    beyond_beat: int = NEVER
    """After the enemy gave up, the player was last too far off to chase on this beat."""
    adrift_at: Tile | None = None
    """The enemy lost the player on this tile, and has no reason to walk back from it."""

    paused_on: Tile | None = None
    """The enemy last waited at this corner of its route."""
    paused_until: int = NEVER

    hit_beat: int = NEVER
    hit_by: int = NOBODY
    """This is the id of the last fighter to hit the enemy."""
    hit_team: str = ""
    """The last blow to hit the enemy was this team's, which has the credit if it kills."""
    poise_lost: int = 0
    stunned_until: int = NEVER
    """A stunned enemy next chooses an action on this beat."""
    guard_points: int | None = None
    """The guard points are None while the enemy's guard is down."""
    blocked_beat: int = NEVER
    """On this beat the enemy last blocked a blow, or had one blocked."""
    counter_beat: int = NEVER
    evade_beat: int = NEVER
    """From this beat on, the enemy is rested enough to evade."""
    attack_beat: int = NEVER
    """The enemy's last attack ended on this beat."""
    touched_beat: int = NEVER
    invulnerable: bool = False
    risen_beat: int = NEVER
    """From this beat the enemy is out of its portal, and can be hurt."""
    hidden: bool = False
    cover_beat: int = 0
    """The enemy last hid or emerged on this beat."""
    phase: int = 1
    weapon: str = ""
    carrying: str = ""
    loot: list[str] = field(default_factory=list)
    """The enemies that merged into this one would have dropped these items."""
    respawns: list[Placement] = field(default_factory=list)
    """These enemies merged into this one, and respawn after it dies."""
    master: int | None = None
    """The master is the enemy that summoned this one, or the spawner that it came from."""
    retuned: bool = False
    """This is set if its definition changed in play, which may have left it off its ground."""
    overlay: str = ""
    """This names the overlay, such as `chorus`, that `definition` stands for."""

    action: str | None = None
    memory: Any = None
    """The memory is an instance of the dataclass that the current action declares."""
    busy: bool = False
    """A busy enemy is held in place by its action."""
    poised: str = ""
    """This names the attack that the enemy has shown it will start as it lands."""
    claim: int | None = None
    """This is the id of the thing that the enemy is heading for, which others leave to it."""
    ready_beats: dict[str, int] = field(default_factory=dict)
    """This gives the beat on which each action or trigger that is cooling down is ready again."""
    tallies: dict[str, int] = field(default_factory=dict)
    """This counts towards each trigger that fires only every so many times."""
    statuses: tuple[ActiveStatus, ...] = ()


Fighter = Hero | Enemy
