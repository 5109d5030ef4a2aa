"""A frame is a frozen picture of one beat. The window, bots and `simulate` read nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rhythm_dungeon.engine.basics.rhythm import EVERY_BEAT, Rhythm
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.basics.tiles import Direction, StepShape, Tile
from rhythm_dungeon.engine.definitions.effects import Shortcut
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.definitions.team import ENEMY_TEAM
from rhythm_dungeon.engine.definitions.terrain import TerrainChange
from rhythm_dungeon.engine.world.bodies import HERO, ActiveStatus, Awareness, Gait, Side
from rhythm_dungeon.engine.world.field_of_view import FieldOfView as FieldOfView
from rhythm_dungeon.engine.world.reasoning import Mind
from rhythm_dungeon.engine.world.signal_state import Signals
from rhythm_dungeon.engine.world.state import Event, Moment, Outcome
from rhythm_dungeon.engine.world.threats import Style


@dataclass(frozen=True, slots=True)
class Traits:
    """Traits are the parts of an enemy's definition that a frame shows."""

    kind: str
    sprite: str
    boss: bool
    armed: bool
    """An armed enemy is one that starts with a weapon."""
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
    rhythm: Rhythm = EVERY_BEAT
    """The enemy walks to this rhythm during its current action."""
    steps: StepShape = StepShape.ORTHOGONAL
    overlay: str = ""
    """The enemy has the settings that it is given `during` this, such as `chorus`."""
    team: str = ENEMY_TEAM
    side: Side = Side.FOE
    flag: Hue | None = None
    """The enemy carries a flag of this colour, which shows its team."""
    difficulty: str | None = None
    """The enemy has this difficulty of its own, in place of the game's."""
    evades: bool = False
    pulses: bool = False
    """The enemy's contact damage comes in a rhythm, so it is seen to wind up for each pulse."""
    poses: tuple[str, ...] = ()
    """The current action asks for the first of these poses that the enemy's sprite has."""
    attack_poses: tuple[str, ...] = ()
    """The current attack asks for these poses, for its wind-up and its blow."""
    performing: Moment | None = None
    """The enemy is in the middle of a `perform` action, which began with this moment."""


class Stance(StrEnum):
    """A stance says how well an enemy is defended, or how it is disabled."""

    OPEN = "open"
    GUARDING = "guarding"
    EVASIVE = "evasive"
    HIDDEN = "hidden"
    INVULNERABLE = "invulnerable"
    STAGGERED = "staggered"
    HELD = "held"
    DOZING = "dozing"


class Body(NamedTuple):
    """A body is an enemy as a frame shows it. It is a tuple because a beat may make thousands."""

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
    """This names the feedback profile of the current attack or action."""
    poised: bool = False
    """A poised enemy will strike as it arrives: it marks its blow on landing, a beat ahead."""
    statuses: tuple[ActiveStatus, ...] = ()
    target: int = HERO
    """This is the id of the fighter that the enemy is after, once it is alert."""

    @property
    def is_stunned(self) -> bool:
        return self.stance in (Stance.STAGGERED, Stance.HELD)

    @property
    def is_friend(self) -> bool:
        return self.traits.side is Side.FRIEND

    @property
    def hunts_player(self) -> bool:
        return self.awareness is Awareness.ALERT and self.target == HERO


@dataclass(frozen=True, slots=True)
class HeldItem:
    """This is an item that the hero can use, as it will stand on the next beat."""

    name: str
    slot: str
    """The hero's move of this name uses it."""
    ready: bool
    charges: int | None = None
    """The hero has this many uses of it. It is None for an item that never runs out."""
    wait_beats: int = 0
    """Its cooldown lasts for this many coming beats."""


@dataclass(frozen=True, slots=True)
class Player:
    """This is the hero as a frame shows it."""

    tile: Tile
    facing: Direction
    health: int
    full_health: int
    attack_beats: float
    cooldown_beats: int
    """A strike is not ready for this many coming beats."""
    charged: bool
    """When the weapon is charged, a strike on the next beat is heavy."""
    weapon: str
    damage: int
    reach_tiles: int
    carrying: str
    guarding: bool
    guard_points: int
    full_guard_points: int
    dodge_tiles: int
    """This is the length of a dodge, or 0 while a dodge is not ready."""
    streak: int
    multiplier: int
    score: int
    items: tuple[str, ...]
    gold: int = 0
    armour: int = 0
    """The armour can still absorb this many blows."""
    full_armour: int = 0
    level: int = 1
    experience: int = 0
    """This experience counts towards the next level."""
    next_level_experience: int = 0
    """The next level takes this much experience. It is 0 where kills give none."""
    skills: tuple[str, ...] = ()
    """Each skill is listed once for every rank."""
    offer: tuple[str, ...] = ()
    """The hero may take one of these skills."""
    rescued: tuple[str, ...] = ()
    at_hand: Thing | None = None
    """The pick-up command would take or buy this thing."""
    heavy_downbeats: bool = False
    """The groove is at its top, or the next press takes it there, so downbeats strike heavily."""
    usable: tuple[HeldItem, ...] = ()
    statuses: tuple[ActiveStatus, ...] = ()
    tallies: tuple[tuple[str, int], ...] = ()
    """This counts towards each trigger that fires only every so many times."""
    ready_beats: tuple[tuple[str, int], ...] = ()
    """This gives the beat on which each item or trigger that is cooling down is ready again."""
    wading: bool = False
    """A step on the next beat will only wade, and the one after it will move."""
    directions_only: bool = False
    """The four directions do everything for this hero, and no button does anything."""
    spin: tuple[Direction, ...] = ()
    """For a hero who has only the directions, these presses would take the thing at hand."""
    must_keep_beat: bool = False
    """Missing the next beat would cost health."""

    @property
    def charges(self) -> dict[str, int]:
        """Returns the uses that are left of each item that runs out."""
        return {item.name: item.charges for item in self.usable if item.charges}

    @property
    def potions(self) -> int:
        """Returns the charges of the item that the heal command uses."""
        return sum(item.charges or 0 for item in self.usable if item.slot == Shortcut.HEAL)

    @property
    def struggles_left(self) -> int:
        """Returns the presses that it takes to get free, which is 0 unless the hero is held."""
        return sum(status.presses for status in self.statuses)


@dataclass(frozen=True, slots=True)
class Mark:
    """A mark warns that a blow will fall on a tile."""

    tile: Tile
    by: int
    in_beats: int
    """This is 1 if the blow falls on the next beat."""
    style: Style
    unblockable: bool
    guard_damage: int


@dataclass(frozen=True, slots=True)
class Missile:
    """A missile is a shot or a thrown thing, which flies from `tile` to `next` by the next beat."""

    id: int
    sprite: str
    tile: Tile
    next: Tile
    lobbed: bool


class TrapState(StrEnum):
    """A trap's states are listed in the order of its pictures."""

    REST = "rest"
    WARNING = "warning"
    FIRING = "firing"


class TrapTile(NamedTuple):
    """This is one tile of a trap as a frame shows it."""

    id: int
    kind: str
    tile: Tile
    stage: TrapState


@dataclass(frozen=True, slots=True)
class Frame:
    """A frame holds all that can be seen of the world after one beat."""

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
    """This maps each awake enemy's id to its reasoning, if the attempt is recording that."""
    traps: tuple[TrapTile, ...] = ()
    sight: FieldOfView | None = None
    """The field of view is None unless the level is dark."""
    coming: tuple[Mark, ...] = field(default=(), compare=False)
    """The next frame will add these marks whatever the command. Replays do not keep them."""
    song: SongForm = field(default_factory=SongForm)
    """The song's form also tells which sections are to come."""
    end_beat: int | None = None
    """The song ends on this beat, if the level has a par."""
    harmless: tuple[Mark, ...] = ()
    """These blows of enemies cannot hurt the hero. They pose their owners, and are not drawn."""
    teleported: tuple[int, ...] = ()
    """Those with these ids stand where a teleporter put them, and must leave to be sent again."""
    terrain_changes: tuple[TerrainChange, ...] = ()
    """`level.terrain.after` turns these into the terrain as it is now."""
    switched_layers: tuple[int, ...] = ()
    """Signals have hidden, or shown, the layers at these indexes of the map."""
    slides: tuple[tuple[int, Direction], ...] = ()
    """The bodies and blocks with these ids will slide a tile on the next beat."""
    returning_blocks: tuple[int, ...] = ()
    """These blocks wait to go back to where they began."""
    signals: Signals = field(default_factory=Signals)
    speaking: tuple[int, ...] = ()
    """These speakers' pages are read, in order, before the next beat."""

    @property
    def bar_beat(self) -> int:
        """Returns the beat's place in its bar, which is 0 on a downbeat."""
        return self.song.bar_beat(self.beat)

    @property
    def section(self) -> Section:
        return self.song.section(self.beat)

    @property
    def next_strike_is_heavy(self) -> bool:
        """Says whether a strike on the next beat would be heavy."""
        player = self.player
        on_downbeat = player.heavy_downbeats and not self.song.bar_beat(self.beat + 1)
        return player.charged or (on_downbeat and not player.cooldown_beats)

    def is_unread(self, speaker: int) -> bool:
        """Says whether the speaker of an id has yet to speak."""
        return speaker not in self.speaking and self.signals.source(speaker).sent_beat is None

    @property
    def song_is_over(self) -> bool:
        """Says whether the par has passed, so that the prize has gone."""
        return self.end_beat is not None and self.beat >= self.end_beat

    @property
    def enemies(self) -> list[Body]:
        """Returns all the enemies, awake or asleep, in order of id."""
        return sorted(self.awake + self.asleep)

    @property
    def danger(self) -> list[Tile]:
        """Returns the tiles that can hurt the player on the next beat."""
        return sorted({mark.tile for mark in self.marks if mark.in_beats == 1})

    @property
    def faults(self) -> list[str]:
        """Returns a line for each plug-in that failed on this beat in a way not reported before."""
        return [event.name or "" for event in self.events if event.moment is Moment.FAULT]
