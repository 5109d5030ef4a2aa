"""This module draws any rectangle of a map, so that a large one can be baked a piece at a time."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rhythm_dungeon.content.images import TileCutter
from rhythm_dungeon.content.levels.map_objects import is_set
from rhythm_dungeon.content.tiled.model import (
    ImageLayer,
    MapLayer,
    MapTile,
    ObjectLayer,
    Sheet,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.shapes import MapPoint
from rhythm_dungeon.engine.definitions.terrain_areas import SwitchedLayer
from rhythm_dungeon.errors import Problems
from rhythm_dungeon.picture.layers import (
    ImagePainter,
    ObjectPainter,
    Painter,
    PixelBox,
    TilePainter,
)

Colours = NDArray[np.floating]

_EPSILON = 1e-6

_BAND_PIXELS = 1 << 22


def _hard_light(under: Colours, over: Colours) -> Colours:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: Colours, over: Colours) -> Colours:
    lit = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lit - under)


BLEND_MODES: Mapping[str, Callable[[Colours, Colours], Colours]] = {
    "add": lambda under, over: under + over,
    "multiply": lambda under, over: under * over,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda under, over: np.minimum(1, under / np.maximum(1 - over, _EPSILON)),
    "color-burn": lambda under, over: 1 - np.minimum(1, (1 - under) / np.maximum(over, _EPSILON)),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}
"""Tiled's blend modes are those of SVG. Each takes colours from 0 to 1."""


def _blend(under: Image.Image, over: Image.Image, mode: str) -> Image.Image:
    """Returns one image composited over another in one of Tiled's blend modes."""
    below, above = (np.asarray(image, np.float32) / 255 for image in (under, over))
    (colour_below, alpha_below), (colour_above, alpha_above) = (
        (pixels[..., :3], pixels[..., 3:]) for pixels in (below, above)
    )
    both = alpha_below * alpha_above
    alpha = np.minimum(1, alpha_below + alpha_above - (0 if mode == "add" else both))
    colour = (
        both * BLEND_MODES[mode](colour_below, colour_above)
        + (alpha_below - both) * colour_below
        + (alpha_above - both) * colour_above
    ) / np.maximum(alpha, _EPSILON)
    pixels = np.concatenate([colour, alpha], axis=-1).clip(0, 1)
    return Image.fromarray(np.rint(255 * pixels).astype(np.uint8))


@dataclass(frozen=True, eq=False)
class Plane:
    """A plane is a group of layers that are baked together."""

    painters: Sequence[Painter]
    parallax: MapPoint = (1, 1)
    switch: SwitchedLayer | None = None
    """A layer that signals show and hide is a plane of its own."""

    def is_shown(self, switched_layers: Container[int]) -> bool:
        return self.switch is None or self.switch.is_shown(switched_layers)

    def draw(self, box: PixelBox, at_ms: int = 0) -> Image.Image:
        """Draws a box of the map at its own pixel size, on a transparent background."""
        picture = Image.new("RGBA", box[2:])
        for painter in self.painters:
            if (mode := painter.layer.look.blend) in BLEND_MODES:
                over = Image.new("RGBA", box[2:])
                painter.paint(over, box, at_ms)
                picture = _blend(picture, over, mode)
            else:
                painter.paint(picture, box, at_ms)
        return picture

    def bands(self, box: PixelBox, step_pixels: int = 1) -> Iterator[tuple[int, Image.Image]]:
        """Draws a large box in strips, and yields each after its top: a multiple of the step."""
        rows = step_pixels * max(1, _BAND_PIXELS // (box.width * step_pixels))
        for down in range(0, box.height, rows):
            band = box._replace(top=box.top + down, height=min(rows, box.height - down))
            yield down, self.draw(band)

    def animated(self, box: PixelBox) -> list[MapTile]:
        return [tile for painter in self.painters for tile in painter.animated(box)]


class MapPicture:
    """Holds a map's visible layers, as planes below and above the characters."""

    def __init__(
        self, tiled: TiledMap, actors: Container[int] = (), switches: Iterable[SwitchedLayer] = ()
    ) -> None:
        """`actors` are the ids of the objects that are left for the game to draw."""
        self.tiled = tiled
        self._cutter = TileCutter()
        switched = {tiled.layers[switch.index]: switch for switch in switches}
        layers = [layer for layer in tiled.layers if layer.look.visible or layer in switched]
        self._read_sheets(layers)
        self.painters = list(filter(None, (self._painter(layer, actors) for layer in layers)))
        self.below = _planes([p for p in self.painters if not _is_above(p.layer)], switched)
        self.above = _planes([p for p in self.painters if _is_above(p.layer)], switched)
        """These planes are drawn over the characters."""

    @property
    def grid_box(self) -> PixelBox:
        (left, top), (width, height) = self.tiled.corner, self.tiled.tile_size
        return PixelBox(
            left * width, top * height, self.tiled.size[0] * width, self.tiled.size[1] * height
        )

    @property
    def whole_box(self) -> PixelBox:
        """This box is the grid with room for the layers' offsets, as Tiled exports it."""
        xs, ys = zip((0, 0), *(layer.look.offset for layer in self.tiled.layers), strict=True)
        left, top, grid = math.floor(min(xs)), math.floor(min(ys)), self.grid_box
        width, height = math.ceil(max(xs)) - left, math.ceil(max(ys)) - top
        return PixelBox(grid.left + left, grid.top + top, grid.width + width, grid.height + height)

    def _read_sheets(self, layers: Iterable[MapLayer]) -> None:
        """Reads every image now, so that bad ones are reported together and never in mid-play."""
        sheets: list[Sheet | None] = [each.sheet for each in layers if isinstance(each, ImageLayer)]
        for tile in self.tiled.tiles.values():
            sheets += [cut.sheet for cut in (tile.cut, *(cut for cut, _ in tile.frames)) if cut]
        problems = Problems()
        for sheet in dict.fromkeys(filter(None, sheets)):
            with problems.collect():
                self._cutter.sheet(sheet)
        problems.raise_any()

    def _painter(self, layer: MapLayer, actors: Container[int]) -> Painter | None:
        if isinstance(layer, TileLayer):
            return TilePainter(layer, self.tiled, self._cutter)
        if isinstance(layer, ImageLayer) and layer.sheet:
            return ImagePainter(layer, self._cutter.sheet(layer.sheet))
        if isinstance(layer, ObjectLayer):
            seen = (entry for entry in layer.objects if entry.opacity and entry.id not in actors)
            if drawn := [entry for entry in seen if entry.tile or entry.lettering]:
                return ObjectPainter(layer, drawn, self.tiled, self._cutter)
        return None


def _is_above(layer: MapLayer) -> bool:
    """Returns whether a layer is drawn over the characters.

    A layer that blends never is, as it needs the ones under it in its own picture.
    """
    return is_set(layer.properties, "above") and layer.look.blend not in BLEND_MODES


def _planes(painters: Iterable[Painter], switched: Mapping[MapLayer, SwitchedLayer]) -> list[Plane]:
    groups = groupby(
        painters, key=lambda each: (each.layer.look.parallax, switched.get(each.layer))
    )
    return [Plane(list(group), *key) for key, group in groups]
