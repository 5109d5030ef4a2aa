"""A room as its author drew it, in the tiles of its own map."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from rhythm_dungeon.content.levels.survey import lookup
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Direction, Tile

GOLD_KEY = "gold_key"
"""Kept for the way to the stairs, so that no other lock can use it up."""


class Purpose(StrEnum):
    ORDINARY = "ordinary"
    AMBUSH = "ambush"
    START = "start"
    EXIT = "exit"
    SHOP = "shop"
    CELL = "cell"
    VAULT = "vault"
    ARENA = "arena"


SIDE_ROOMS = (Purpose.SHOP, Purpose.CELL, Purpose.VAULT)


@dataclass(frozen=True, eq=False)
class Room:
    path: Path
    purpose: Purpose
    zones: tuple[str, ...]
    """Those in which it turns up; none is all."""
    weight: int
    floor: Region
    """Pits included, in a mask that is no larger than it."""
    pits: Region
    hall: Region
    """Where the player can walk from its doorways, without a key, a leap or lifting anything."""
    spots: tuple[Tile, ...]
    """The tiles of the hall that nothing stands on or patrols."""
    doorways: Mapping[Direction, tuple[Tile, ...]]
    """The tiles from which a corridor may leave by each side, the best first."""
    decor: Mapping[Tile, str]
    """By the names of the tiles that are painted on its floor."""
    objects: tuple[MapObject, ...]
    """Routes run straight between their corners, and each link is an id."""
    warnings: tuple[str, ...] = ()
    """Of the settings in its map that a floor leaves out."""


def setting(entry: MapObject, name: str) -> str:
    return lookup(entry.properties, name) or ""


def with_settings(entry: MapObject, **settings: object) -> MapObject:
    """In place of its own, however those are spelt. An empty one is taken away."""
    kept = {name: text for name, text in entry.properties.items() if not match(name, settings)}
    return replace(entry, properties=kept | {k: str(v) for k, v in settings.items() if v})
