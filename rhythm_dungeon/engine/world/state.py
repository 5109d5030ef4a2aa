"""The state is everything that changes. With its level and rules, it makes a whole world."""

from dataclasses import dataclass, field
from enum import StrEnum

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.feedback import Moment as Moment
from rhythm_dungeon.engine.definitions.level import Placement, Thing
from rhythm_dungeon.engine.definitions.terrain import TerrainChange
from rhythm_dungeon.engine.world.bodies import Enemy, Hero
from rhythm_dungeon.engine.world.field_of_view import StoredRegion
from rhythm_dungeon.engine.world.signal_state import Signals
from rhythm_dungeon.engine.world.threats import Noise, Shot, Threat

Note = bool | int | str | tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Event:
    """An event is one thing that happened during a beat, and `who` is the id of its subject."""

    moment: Moment
    who: int
    tile: Tile | None = None
    by: int | None = None
    amount: int | None = None
    name: str | None = None


class Outcome(StrEnum):
    """An outcome is the way in which a level ended."""

    WON = "won"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Arrival:
    """An arrival is an enemy that is due to spawn.

    A portal shows for the last beats before it does.
    """

    placement: Placement
    due_beat: int
    master: int | None = None
    alert: bool = False


@dataclass(slots=True)
class Encounter:
    """An encounter records how far a spawner's fight has got."""

    wave: int = 0
    """This counts the waves begun. It is 0 while the spawner waits for the player."""
    armed_beat: int | None = 0
    """The fight can next begin on this beat. It is None once the fight is over for good."""
    start_asked: bool = False
    reset_asked: bool = False
    """A plug-in has asked for these, and they happen when the spawners next run."""
    awaits_hero: bool = False
    """The fight began with the hero outside, so its barriers stay down until the hero is in."""
    won: bool = False
    """The fight has been cleared at least once."""


@dataclass
class State:
    """The state holds everything that changes during a level, and is what a snapshot stores."""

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
    noises: list[Noise] = field(default_factory=list)
    """Enemies have yet to hear these noises."""
    tokens: list[int] = field(default_factory=list)
    """These are the ids of the enemies that hold an attack token."""
    teams: list[str] = field(default_factory=list)
    """These are the teams that enemies of this level have been on, in order of appearance."""
    arrivals: list[Arrival] = field(default_factory=list)
    encounters: dict[int, Encounter] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    """Plug-ins keep all that they remember in these notes."""
    faults: list[str] = field(default_factory=list)
    """These failures of plug-ins have already been reported."""
    seen: StoredRegion | None = None
    """The player remembers these tiles of a dark level."""
    sprung: list[Threat] = field(default_factory=list)
    """These traps fired on this beat."""
    song: SongForm = field(default_factory=SongForm)
    """This is the form of the song that the level is being played to."""
    section: Section = Section.VERSE
    """Enemies keep to this section. Between beats, it is that of the next beat."""
    ended_beat: int | None = None
    """The song ended on this beat, or else it has not."""
    pursuit_beat: int = 0
    """After the song's end, the next pursuer's portal is due on this beat."""
    teleported: dict[int, Tile] = field(default_factory=dict)
    """A teleporter put the riders with these ids on these tiles, and none sends them from there."""
    terrain_changes: tuple[TerrainChange, ...] = ()
    """These tiles are not as the map drew them. Only `change_terrain` changes this."""
    switched_layers: tuple[int, ...] = ()
    """Signals have hidden, or shown, the layers at these indexes of the map."""
    slides: dict[int, Direction] = field(default_factory=dict)
    """The riders with these ids will slide a tile on the next beat."""
    returning_blocks: tuple[int, ...] = ()
    """These blocks have been signalled, and go back to where they began once they can."""
    signals: Signals = field(default_factory=Signals)
    speaking: tuple[int, ...] = ()
    """These speakers spoke on this beat, and signal on the next."""
    revealed: list[int] = field(default_factory=list)
    """A signal has opened the portals of these hidden enemies."""
