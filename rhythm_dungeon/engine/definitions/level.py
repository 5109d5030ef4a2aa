"""A level as it stands before the first beat."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile


class Role(StrEnum):
    DOOR = "door"
    CHEST = "chest"
    PROP = "prop"
    ITEM = "item"
    SIGN = "sign"


@dataclass(frozen=True, slots=True)
class Thing:
    """Whatever stands on a tile without a mind of its own."""

    id: int
    """Its Tiled object. The tiles of one wide door share it."""
    role: Role
    tile: Tile
    sprite: str = ""
    key: str = ""
    """The item that it takes to open a door or chest."""
    item: str = ""
    """What an item is, or what a chest holds."""
    text: str = ""
    """What a sign says."""
    prisoner: str = ""
    """Who waits behind a cell door."""
    opened: bool = False

    @property
    def shut(self) -> bool:
        return self.role in (Role.DOOR, Role.CHEST) and not self.opened

    @property
    def blocks(self) -> bool:
        return self.shut or self.role in (Role.CHEST, Role.PROP)


@dataclass(frozen=True, slots=True)
class Route:
    """A patrol. Each tile is one step from the last."""

    tiles: tuple[Tile, ...]
    loops: bool


@dataclass(frozen=True, slots=True)
class Links:
    """The Tiled objects that an enemy belongs to, by id."""

    route: int | None = None
    boundary: int | None = None
    detection_area: int | None = None


@dataclass(frozen=True, slots=True)
class Placement:
    """An enemy as the author placed it."""

    id: int
    kind: str
    tile: Tile
    variant: str = ""
    links: Links = Links()


@dataclass(frozen=True)
class Level:
    title: str
    open_tiles: Region
    """Every tile that is not solid, in a mask as large as the map."""
    pits: Region
    start: Tile
    exits: tuple[Tile, ...]
    placements: tuple[Placement, ...]
    things: tuple[Thing, ...]
    routes: Mapping[int, Route]
    boundaries: Mapping[int, Region]
    detection_areas: Mapping[int, Region]
    wake_tiles: int
    sleep_tiles: int
    first_free_id: int
    """Above the id of every Tiled object."""
