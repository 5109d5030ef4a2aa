"""What a Tiled map holds, with groups, templates and tilesets all resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.tiled.shapes import Shape

Colour = tuple[int, int, int]

Properties = Mapping[str, str]
"""By their names as typed. Every value is text, whatever its type in Tiled."""


@dataclass(frozen=True)
class Sheet:
    """An image, and how it is cut into tiles."""

    image: Path
    colour_key: Colour | None
    tile_size: tuple[int, int] | None = None
    """None if the whole image is one tile."""
    margin: int = 0
    spacing: int = 0


@dataclass(frozen=True)
class MapTile:
    """A tileset's tile, flipped as the map uses it."""

    sheet: Sheet
    index: int
    flips: tuple[bool, bool, bool]
    """Horizontal, vertical, diagonal."""
    offset: tuple[int, int]
    class_name: str
    properties: Properties
    collides: bool
    """Whether a collision shape lies over its centre."""


@dataclass(frozen=True)
class TileLayer:
    names: tuple[str, ...]
    """Its own, and those of the groups that it is in."""
    cells: NDArray[np.int32]
    """Keys of `TiledMap.tiles` by [y, x]; 0 is empty."""
    visible: bool
    opacity: float
    offset: tuple[int, int]
    properties: Properties


@dataclass(frozen=True)
class MapObject:
    id: int
    name: str
    class_name: str
    layer: int
    shape: Shape
    """In tiles."""
    properties: Properties
    text: str = ""
    """What a text object says."""
    layer_names: tuple[str, ...] = ()
    layer_properties: Properties = field(default_factory=dict)


@dataclass(frozen=True)
class TiledMap:
    path: Path
    size: tuple[int, int]
    tile_size: tuple[int, int]
    tiles: Mapping[int, MapTile]
    layers: tuple[TileLayer, ...]
    objects: tuple[MapObject, ...]
    properties: Properties
    background: Colour | None
