"""Tests and benchmarks draw maps in ASCII, and get what the Tiled reader would have returned."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from rhythm_dungeon.content.tiled.model import (
    LayerStyle,
    MapObject,
    MapTile,
    ObjectLayer,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.shapes import MapShape, ShapeKind
from rhythm_dungeon.engine.basics.tiles import Tile

Values = Mapping[str, object]


class AsciiMap:
    """Builds a map from rows of text, in which `#` is a wall and anything else is floor."""

    def __init__(self, rows: Sequence[str]) -> None:
        self._walls = np.array([[letter == "#" for letter in row] for row in rows], np.int32)
        self._objects: list[MapObject] = []
        self._own_layers: dict[int, tuple[str, bool]] = {}

    def place(self, class_name: str, tile: Tile, values: Values, size: Tile = (1, 1)) -> int:
        """Adds a rectangle, and returns its id. The value `named` is the object's name."""
        (left, top), right, bottom = tile, tile[0] + size[0], tile[1] + size[1]
        corners = ((left, top), (left, bottom), (right, bottom), (right, top))
        return self._add(class_name, MapShape(ShapeKind.RECTANGLE, corners), values)

    def give_layer(self, id_: int, name: str, visible: bool) -> None:
        """Moves an object to a layer of its own."""
        self._own_layers[id_] = name, visible

    def route(self, corners: Sequence[Tile], loops: bool) -> int:
        """Adds a route through the corners, and returns its id."""
        points = tuple((x + 0.5, y + 0.5) for x, y in corners)
        return self._add(
            "route", MapShape(ShapeKind.POLYGON if loops else ShapeKind.POLYLINE, points), {}
        )

    def tiled(self, values: Values) -> TiledMap:
        """Returns the finished map, with `values` as its properties."""
        height, width = self._walls.shape
        others = (each for each in self._objects if each.id not in self._own_layers)
        layers = (
            TileLayer(("floor",), {}, LayerStyle(), 1 - self._walls),
            TileLayer(("walls",), {}, LayerStyle(), self._walls),
            ObjectLayer(("objects",), {}, LayerStyle(), tuple(others)),
            *(
                ObjectLayer((name,), {}, LayerStyle(visible=visible), (self._objects[id_ - 1],))
                for id_, (name, visible) in self._own_layers.items()
            ),
        )
        path, tiles = Path("sketch.tmx"), {1: MapTile()}
        return TiledMap(path, (width, height), (16, 16), tiles, layers, _text(values))

    def _add(self, class_name: str, shape: MapShape, values: Values) -> int:
        id_ = len(self._objects) + 1
        properties = _text(values)
        name = properties.pop("named", "")
        self._objects.append(MapObject(id_, name, class_name, shape, properties))
        return id_


def _text(values: Values) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}
