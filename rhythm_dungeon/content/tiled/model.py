"""These classes hold a Tiled map as plain data, with groups, templates and tilesets resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.tiled.shapes import Point, Shape
from rhythm_dungeon.engine.basics.tiles import Tile

# MERGED limits: How large a map may be. docs/levels.md states these.

MOST_MEGABYTES = 128
MOST_TILES = 2048 * 2048
MOST_CELLS = 8 * MOST_TILES
"""Over all of its tile layers."""
MOST_TILE_PIXELS = 4096
MOST_LAYERS = 2000
MOST_OBJECTS = 100_000
MOST_DETAILS = 2_000_000
"""Properties and vertices, counting those that objects inherit."""
FURTHEST_TILES = 1_000_000


# MERGED maps: What a Tiled map holds, with groups, templates and tilesets all resolved.

Colour = tuple[int, int, int, int]
WHITE: Colour = (255, 255, 255, 255)

Properties = Mapping[str, str]
"""By their names as typed. Every value is text, whatever its type in Tiled."""


@dataclass(frozen=True)
class Sheet:
    """An image, and how it is cut into tiles."""

    image: Path
    colour_key: Colour | None = None
    tile_size: tuple[int, int] | None = None
    """None if it has no grid."""
    margin: int = 0
    spacing: int = 0
    embedded: bytes = field(default=b"", repr=False)
    """The image itself, if `image` is the tileset that holds it."""

    def grid(self, image_size: tuple[int, int]) -> tuple[int, int]:
        """How many columns and rows of tiles it has."""
        columns, rows = (
            max(0, (side - self.margin + self.spacing) // (tile + self.spacing))
            for side, tile in zip(image_size, self.tile_size or image_size, strict=True)
        )
        return columns, rows


@dataclass(frozen=True)
class Cut:
    """One picture on a sheet."""

    sheet: Sheet
    index: int = 0
    box: tuple[int, int, int, int] | None = None
    """Left, top, width and height on a sheet without a grid; None for all of it."""


@dataclass(frozen=True)
class MapTile:
    """A tileset's tile, flipped as the map uses it."""

    cut: Cut | None = None
    """None if its picture is missing."""
    frames: tuple[tuple[Cut, int], ...] = ()
    """Its animation, with the milliseconds of each frame."""
    flips: tuple[bool, bool, bool] = (False, False, False)
    """Horizontal, vertical, diagonal."""
    offset: tuple[int, int] = (0, 0)
    fits_grid: bool = False
    """Whether it is scaled to the map's cell."""
    keeps_aspect: bool = False
    class_name: str = ""
    properties: Properties = field(default_factory=dict)
    size: tuple[int, int] = (0, 0)
    """Its picture's width and height in pixels, before any flip."""
    collision: tuple[Shape, ...] = ()
    """Its collision shapes as polygons and polylines, in the pixels of its unflipped picture."""


@dataclass(frozen=True)
class Lettering:
    """What a text object says, and how."""

    text: str
    pixels: int = 16
    colour: Colour = (0, 0, 0, 255)
    wraps: bool = False
    alignment: Point = (0, 0)
    """Where it sits in its box, from 0 to 1 across and down."""


@dataclass(frozen=True)
class MapObject:
    id: int
    name: str
    class_name: str
    shape: Shape
    """In tiles."""
    properties: Properties
    tile: MapTile | None = None
    lettering: Lettering | None = None
    opacity: float = 1
    """0 if it is hidden."""


@dataclass(frozen=True)
class Look:
    """How a layer is drawn, with what its groups pass down."""

    visible: bool = True
    opacity: float = 1
    offset: Point = (0, 0)
    """In pixels."""
    tint: Colour = WHITE
    blend: str = "normal"
    parallax: Point = (1, 1)


@dataclass(frozen=True, eq=False)
class Layer:
    names: tuple[str, ...]
    """The classes and names of the groups that it is in, then its own class, and last its name."""
    properties: Properties
    look: Look


@dataclass(frozen=True, eq=False)
class TileLayer(Layer):
    cells: NDArray[np.int32]
    """Keys of `TiledMap.tiles` by [y, x] from the map's corner; 0 is empty."""


@dataclass(frozen=True, eq=False)
class ImageLayer(Layer):
    sheet: Sheet | None
    repeats: tuple[bool, bool]


@dataclass(frozen=True, eq=False)
class ObjectLayer(Layer):
    objects: tuple[MapObject, ...]
    """Back to front. Their shapes include the layer's offset."""


@dataclass(frozen=True)
class TiledMap:
    path: Path
    size: tuple[int, int]
    tile_size: tuple[int, int]
    tiles: Mapping[int, MapTile]
    layers: tuple[Layer, ...]
    properties: Properties
    background: Colour | None = None
    infinite: bool = False
    corner: Tile = (0, 0)
    """Its top-left tile. An infinite map's may be anywhere."""
    backwards: tuple[bool, bool] = (False, False)
    """Whether tiles are drawn from the right, and from the bottom."""
    parallax_origin: Point = (0, 0)
    next_gid: int = 1
    """Where another tileset could begin."""
    faults: tuple[str, ...] = ()
    """What could not be read, such as a missing file. The rest stands without it."""

    @property
    def tile_layers(self) -> list[TileLayer]:
        return [layer for layer in self.layers if isinstance(layer, TileLayer)]

    @property
    def object_layers(self) -> list[ObjectLayer]:
        return [layer for layer in self.layers if isinstance(layer, ObjectLayer)]


# MERGED colours:


def colour_of(text: str | None) -> Colour | None:
    """From `#rrggbb` or `#aarrggbb`, with or without the `#`."""
    if not text:
        return None
    digits = text.strip().removeprefix("#")
    try:
        alpha, red, green, blue = bytes.fromhex(digits if len(digits) == 8 else f"ff{digits}")
    except ValueError:
        raise ValueError(f'"{text}" is not a colour') from None
    return red, green, blue, alpha
