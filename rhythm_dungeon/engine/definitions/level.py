"""These types describe a level and its objects as they stand before the first beat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.carriers import Conveyor, Teleporter
from rhythm_dungeon.engine.definitions.rules import Pressure
from rhythm_dungeon.engine.definitions.song import SectionDefinition, SongEnd
from rhythm_dungeon.engine.definitions.story import Speech
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.definitions.terrain_areas import ChangingTerrain
from rhythm_dungeon.engine.definitions.wiring import Wiring

_NO_EFFECTS = SectionDefinition()


class Role(StrEnum):
    """A role says what kind of object a `Thing` is."""

    DOOR = "door"
    CHEST = "chest"
    PROP = "prop"
    ITEM = "item"
    SIGN = "sign"
    WEAPON = "weapon"
    RACK = "rack"
    BARREL = "barrel"
    SEAT = "seat"
    BED = "bed"
    BARRIER = "barrier"
    SHOP = "shop"
    GOLD = "gold"
    BOMB = "bomb"
    REROLL = "reroll"
    SHRINE = "shrine"
    TELEPORTER = "teleporter"
    BLOCK = "block"
    LEVER = "lever"
    PLATE = "plate"
    GATE = "gate"
    SPEAKER = "speaker"


@dataclass(frozen=True, slots=True)
class Thing:
    """A thing is an object on a tile that does not act, such as a door, a chest or an item."""

    id: int
    """This is the id of its Tiled object, which the tiles of one wide door share."""
    role: Role
    tile: Tile
    sprite: str = ""
    key: str = ""
    """A door or chest opens only with this item."""
    item: str = ""
    """This names what an item, a weapon or a barrel is, or what a chest, a rack or a shop holds."""
    text: str = ""
    """A sign shows this text."""
    prisoner: str = ""
    """This prisoner waits behind a cell door."""
    opened: bool = False
    """A block counts as opened once it has sunk into a pit, and is floor."""
    """This is also set while a lever is pulled, or a plate is down."""
    lit: bool = False
    """A barrel or a bomb is lit once its blast is marked."""
    spawner: int | None = None
    """This spawner's fight raises the barrier."""
    gold: int = 0
    """This is what coins are worth, or the gold that an item or a chest holds besides."""
    price: int | None = None
    """A shop asks this price. Until the first beat, None stands for its ware's usual price."""
    hearts: int = 0
    """A shop or a shrine asks this much health as well."""
    restocks: bool = False
    """A reroll gives this pedestal a new ware."""
    bargain: str = ""
    """This names a shrine's kind. Until the first beat, "" stands for one drawn by chance."""
    choice: int | None = None
    """The hero may take only one of the items that have the same number here."""

    @property
    def shut(self) -> bool:
        return self.role in (Role.DOOR, Role.CHEST) and not self.opened

    @property
    def blocks(self) -> bool:
        if self.role in (Role.BLOCK, Role.DOOR, Role.BARRIER, Role.GATE):
            return not self.opened
        return self.role in (
            Role.CHEST,
            Role.PROP,
            Role.RACK,
            Role.BARREL,
            Role.LEVER,
            Role.SPEAKER,
        )

    @property
    def is_in_picture(self) -> bool:
        """Says whether the map's own picture shows it, so that the game draws no sprite."""
        return self.role in (Role.PROP, Role.SPEAKER) and not self.sprite


@dataclass(frozen=True, slots=True)
class Route:
    """A route is a patrol path, in which each tile is one step from the last."""

    tiles: tuple[Tile, ...]
    loops: bool


@dataclass(frozen=True, slots=True)
class Links:
    """Links hold the ids of the Tiled objects that an enemy belongs to."""

    route: int | None = None
    boundary: int | None = None
    detection_area: int | None = None
    group: int | None = None

    def over(self, others: "Links") -> "Links":
        """Returns these links, with the missing ones filled in from `others`."""
        return Links(
            self.route or others.route,
            self.boundary or others.boundary,
            self.detection_area or others.detection_area,
            self.group or others.group,
        )


class LinkMap:
    """Finds the route through a tile, and the smallest area of each class that holds it."""

    def __init__(
        self, whole_map: Region, routes: Mapping[int, Route], *areas: Mapping[int, Region]
    ) -> None:
        """Indexes the routes and `areas`, which are the boundaries, detection areas and groups."""
        self._whole_map = whole_map
        self._routes = {tile: id_ for id_, r in [*routes.items()][::-1] for tile in r.tiles}
        self._painted = [self._paint(each) for each in areas]

    def at(self, tile: Tile) -> Links:
        if not self._whole_map.spans(tile):
            return Links()
        x, y = tile[0] - self._whole_map.left, tile[1] - self._whole_map.top
        return Links(self._routes.get(tile), *(ids[owners[y, x]] for ids, owners in self._painted))

    def _paint(self, areas: Mapping[int, Region]) -> tuple[list[int | None], NDArray[np.int32]]:
        """Returns the areas' ids, and for each tile the index of its owner among them."""
        whole = self._whole_map
        ids = sorted(areas, key=lambda id_: (len(areas[id_]), id_), reverse=True)
        owners = np.zeros(whole.mask.shape, np.int32)
        for number, area in enumerate((areas[id_] for id_ in ids), 1):
            if whole.spans(area.corner):
                x, y = area.left - whole.left, area.top - whole.top
                owners[y : y + area.height, x : x + area.width][area.mask] = number
        return [None, *ids], owners


@dataclass(frozen=True, slots=True)
class Placement:
    """A placement says which enemy starts or arrives on which tile."""

    id: int
    kind: str
    tile: Tile
    variant: str = ""
    links: Links = Links()
    source: int | None = None
    """This is the Tiled object that the enemy descends from, if it is not one itself."""


@dataclass(frozen=True, slots=True)
class Group:
    """The enemies of a group share their attack tokens and their alerts."""

    max_attackers: int
    alert_tiles: int


@dataclass(frozen=True, slots=True)
class WaveHeading:
    """A wave's heading holds what it has of its own, besides its enemies."""

    name: str = ""
    delay_beats: int | None = None
    """Its portals open this long after it begins. With None, its spawner's delay counts."""


@dataclass(frozen=True, slots=True)
class SpawnPoint:
    """A spawn point is a place where a spawner's portals open."""

    area: Region
    waves: frozenset[int] = frozenset()
    """It serves the waves of these numbers, from 1, or every wave if there are none."""


@dataclass(frozen=True)
class Spawner:
    """A spawner runs a fight in waves. Its id is also that of the group that its enemies join."""

    id: int
    arena: Region
    centre: Tile
    waves: tuple[tuple[tuple[str, str], ...], ...]
    """Each wave lists the kind and variant of each of its enemies."""
    trigger_tiles: int
    delay_beats: int
    rearm_beats: int
    alert: bool
    rule: str
    links: Links
    """These are its group and the links that it names. Enemies take the rest from their tiles."""
    name: str = ""
    automatic: bool = True
    """If this is false, only a plug-in starts the fight."""
    headings: tuple[WaveHeading, ...] = ()
    points: tuple[SpawnPoint, ...] = ()
    waits_for_placed: bool = False
    """If this is set, the enemies that the map places in the arena count among the first wave."""

    def heading(self, number: int) -> WaveHeading:
        """Returns a wave's heading, which is blank for a wave that a plug-in's rule has added."""
        return self.headings[number - 1] if number <= len(self.headings) else WaveHeading()


@dataclass(frozen=True, slots=True)
class JumpZone:
    """A jump zone is a place to which a number key teleports the hero."""

    name: str
    tile: Tile


@dataclass(frozen=True, slots=True)
class Trap:
    """This is one tile of a trap, with its timing."""

    id: int
    """This is the id of the trap's Tiled object."""
    kind: str
    tile: Tile
    rhythm: Rhythm
    warning_beats: int
    during: Mapping[Section, "Trap | None"] = field(default_factory=dict, compare=False)
    """This holds the tile's timing in each section where that differs, or None where it rests."""

    def timing_in(self, section: Section) -> "Trap | None":
        return self.during.get(section, self)

    def fires_on(self, beat: int, song: SongForm) -> bool:
        timing = self.timing_in(song.section(beat)) if self.during else self
        return timing is not None and timing.rhythm.acts_on(beat)


@dataclass(frozen=True, slots=True)
class Light:
    """A light brightens the tiles around it on a dark level."""

    tile: Tile
    radius_tiles: int
    id: int = 0
    """This is the id of its Tiled object, by which a signal can put it out."""


@dataclass(frozen=True)
class Level:
    """A level holds the terrain and the objects of one map. Playing never changes it."""

    title: str
    terrain: Terrain
    """This is the terrain as the map draws it. A world or a frame has the changes to it."""
    start: Tile
    exits: tuple[Tile, ...]
    placements: tuple[Placement, ...]
    things: tuple[Thing, ...]
    routes: Mapping[int, Route]
    boundaries: Mapping[int, Region]
    detection_areas: Mapping[int, Region]
    groups: Mapping[int, Group]
    link_map: LinkMap
    spawners: Mapping[int, Spawner]
    zones: tuple[JumpZone, ...]
    wake_tiles: int
    sleep_tiles: int
    first_free_id: int
    """This id is above that of every Tiled object."""
    traps: tuple[Trap, ...] = ()
    lights: tuple[Light, ...] = ()
    dark: bool = False
    pressure: Pressure = field(default_factory=Pressure)
    grows: bool = False
    """Kills give experience only if this is set."""
    loot_tier: int = 0
    """Stand-ins are drawn from the wares up to this tier, or of any tier if it is 0."""
    unlocked: frozenset[str] = frozenset()
    """They may be wares that these prisoners unlock."""
    par_beats: int = 0
    """The level's song ends on the first downbeat from this beat on. With 0, it never ends."""
    song_end: SongEnd = field(default_factory=SongEnd)
    sections: Mapping[Section, SectionDefinition] = field(default_factory=dict)
    """This says what each section does to the level. It is empty if sections change nothing."""
    changing_terrain: ChangingTerrain = field(default_factory=ChangingTerrain)
    conveyors: Mapping[Tile, Conveyor] = field(default_factory=dict)
    teleporters: Mapping[Tile, Teleporter] = field(default_factory=dict)
    """This leaves out the teleporters that only receive."""
    begins_teleported: frozenset[int] = frozenset()
    """After a reload the hero and the blocks with these ids stand where a teleporter put them."""
    wiring: Wiring = field(default_factory=Wiring)
    speeches: Mapping[int, Speech] = field(default_factory=dict)
    """This holds what each speaker says, by its id."""
    hidden: tuple[Placement, ...] = ()
    """These enemies are not in the level until a signal brings them through a portal."""

    def effects_of(self, section: Section) -> SectionDefinition:
        return self.sections.get(section, _NO_EFFECTS)
