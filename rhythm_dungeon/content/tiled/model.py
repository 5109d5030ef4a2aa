"""These classes hold a Tiled map as plain data, with groups, templates and tilesets resolved.

The limits on a map's size are here too, and docs/levels.md states them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.tiled.shapes import MapPoint, MapShape
from rhythm_dungeon.engine.basics.tiles import Tile

MAX_MAP_MEGABYTES = 128
MAX_TILES = 2048 * 2048
MAX_CELLS = 8 * MAX_TILES
"""This limit counts the cells of all of a map's tile layers together."""
MAX_TILE_PIXELS = 4096
MAX_LAYERS = 2000
MAX_OBJECTS = 100_000
MAX_DETAILS = 2_000_000
"""This limit counts a map's properties and vertices, including those that objects inherit."""
MAX_DISTANCE_TILES = 1_000_000

TiledColour = tuple[int, int, int, int]
WHITE: TiledColour = (255, 255, 255, 255)

Properties = Mapping[str, str]
"""Properties are keyed by their names as typed. Every value is text, whatever its Tiled type."""


@dataclass(frozen=True)
class Sheet:
    """A sheet is an image, with the grid by which it is cut into tiles."""

    image: Path
    colour_key: TiledColour | None = None
    tile_size: tuple[int, int] | None = None
    """The tile size is in pixels, and is None if the sheet has no grid."""
    margin: int = 0
    spacing: int = 0
    embedded: bytes = field(default=b"", repr=False)
    """These bytes are the image itself, when `image` is the path of the file that embeds it."""

    def grid(self, image_size: tuple[int, int]) -> tuple[int, int]:
        """Returns how many columns and rows of tiles fit in an image of this size."""
        columns, rows = (
            max(0, (side - self.margin + self.spacing) // (tile + self.spacing))
            for side, tile in zip(image_size, self.tile_size or image_size, strict=True)
        )
        return columns, rows


@dataclass(frozen=True)
class SheetRegion:
    """A region is one picture on a sheet, given by its grid index or by a box."""

    sheet: Sheet
    index: int = 0
    box: tuple[int, int, int, int] | None = None
    """The box is left, top, width and height on a sheet without a grid. None is the whole sheet."""


@dataclass(frozen=True)
class MapTile:
    """A map tile is a tileset's tile, flipped as the map uses it."""

    cut: SheetRegion | None = None
    """This is the tile's picture, or None if the picture is missing."""
    frames: tuple[tuple[SheetRegion, int], ...] = ()
    """Each frame of the tile's animation is a picture and its duration in milliseconds."""
    flips: tuple[bool, bool, bool] = (False, False, False)
    """The flips are horizontal, vertical and diagonal, in that order."""
    offset: tuple[int, int] = (0, 0)
    fits_grid: bool = False
    """If true, the picture is scaled to the map's cell."""
    keeps_aspect: bool = False
    class_name: str = ""
    properties: Properties = field(default_factory=dict)
    size: tuple[int, int] = (0, 0)
    """The size is the picture's width and height in pixels, before any flip."""
    collision: tuple[MapShape, ...] = ()
    """The collision shapes are polygons and polylines, in the pixels of the unflipped picture."""


@dataclass(frozen=True)
class ObjectText:
    """This holds the words of a text object, and their style."""

    text: str
    pixels: int = 16
    colour: TiledColour = (0, 0, 0, 255)
    wraps: bool = False
    alignment: MapPoint = (0, 0)
    """The alignment places the text in its box, from 0 to 1 across and down."""


@dataclass(frozen=True)
class MapObject:
    """A map object is one object of an object layer, with all that it inherits filled in."""

    id: int
    name: str
    class_name: str
    shape: MapShape
    """The shape is measured in tiles."""
    properties: Properties
    tile: MapTile | None = None
    lettering: ObjectText | None = None
    opacity: float = 1
    """The opacity is 0 if the object is hidden."""


@dataclass(frozen=True)
class LayerStyle:
    """A style says how a layer is drawn, including what it inherits from its groups."""

    visible: bool = True
    opacity: float = 1
    offset: MapPoint = (0, 0)
    """The offset is in pixels."""
    tint: TiledColour = WHITE
    blend: str = "normal"
    parallax: MapPoint = (1, 1)


@dataclass(frozen=True, eq=False)
class MapLayer:
    """This base class holds what tile, image and object layers have in common."""

    names: tuple[str, ...]
    """The names are those of the layer's groups, outermost first, and last its own.

    Each class that a group or the layer has comes just before its name.
    """
    properties: Properties
    look: LayerStyle


@dataclass(frozen=True, eq=False)
class TileLayer(MapLayer):
    """A tile layer is a grid of tiles as large as its map."""

    cells: NDArray[np.int32]
    """The cells hold keys of `TiledMap.tiles`, by [y, x] from the map's corner. 0 is empty."""


@dataclass(frozen=True, eq=False)
class ImageLayer(MapLayer):
    """An image layer shows one picture, which may repeat across and down."""

    sheet: Sheet | None
    repeats: tuple[bool, bool]


@dataclass(frozen=True, eq=False)
class ObjectLayer(MapLayer):
    """An object layer holds freely placed shapes, tiles and text."""

    objects: tuple[MapObject, ...]
    """The objects are in order from back to front. Their shapes include the layer's offset."""


@dataclass(frozen=True)
class TiledMap:
    """This is a whole map, with its layers in drawing order and the tiles that they use."""

    path: Path
    size: tuple[int, int]
    tile_size: tuple[int, int]
    tiles: Mapping[int, MapTile]
    layers: tuple[MapLayer, ...]
    properties: Properties
    background: TiledColour | None = None
    infinite: bool = False
    corner: Tile = (0, 0)
    """The corner is the map's top-left tile, which in an infinite map may be anywhere."""
    backwards: tuple[bool, bool] = (False, False)
    """The two flags say whether tiles are drawn from the right, and from the bottom."""
    parallax_origin: MapPoint = (0, 0)
    next_gid: int = 1
    """This is the first global tile id (gid) at which another tileset could begin."""
    faults: tuple[str, ...] = ()
    """Each fault names a part that could not be read, such as a missing file.

    The rest of the map is usable without it.
    """

    @property
    def tile_layers(self) -> list[TileLayer]:
        return [layer for layer in self.layers if isinstance(layer, TileLayer)]

    @property
    def object_layers(self) -> list[ObjectLayer]:
        return [layer for layer in self.layers if isinstance(layer, ObjectLayer)]


def parse_tiled_colour(text: str | None) -> TiledColour | None:
    """Parses `#rrggbb` or `#aarrggbb`, with or without the `#`. Empty text gives None."""
    if not text:
        return None
    digits = text.strip().removeprefix("#")
    try:
        alpha, red, green, blue = bytes.fromhex(digits if len(digits) == 8 else f"ff{digits}")
    except ValueError:
        raise ValueError(f'"{text}" is not a colour') from None
    return red, green, blue, alpha
