"""Draws a floor's walls, flagstones, shadows and litter with a zone's tiles, which go by name."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.draft import Draft
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.levels.survey import lookup
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.maps import (
    Look,
    MapTile,
    ObjectLayer,
    Properties,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.reading import read_tileset
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.errors import InputError, suggestion

Cells = NDArray[np.int32]

_NEEDED = ("floor_0", "face_0", *(f"top_{edges}" for edges in range(16)))
_NIGHT = (23, 20, 37, 255)
_MARGIN_TILES = 2
_WORN_FLOORS = {"floor_2": 3, "floor_3": 3, "floor_4": 4, "floor_5": 3}
_WORN_FACES = {"face_1": 16, "face_2": 4}
_LITTER = {"bones": 1, "rubble": 1, "puddle": 1}
"""These three are in percent."""
_HANGINGS = ("face_torch", "face_banner")
_HANGING_EVERY_TILES = 3
_TOP_EDGES = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Each adds its bit to the number of a `top_` tile."""
_CORNERS = {"ne": (1, -1), "nw": (-1, -1), "se": (1, 1), "sw": (-1, 1)}


def read_named_tiles(library: Library, zone: str) -> dict[str, MapTile]:
    typed, known = library.zones[zone].tileset, library.packs.named("maps/tiles", ".tsx", ".tsj")
    if (name := match(typed, known)) is None:
        raise InputError(f'zone "{zone}": tileset "{typed}" is unknown; {suggestion(typed, known)}')
    tiles = {lookup(tile.properties, "name") or "": tile for tile in read_tileset(known[name])}
    if lacking := [needed for needed in _NEEDED if needed not in tiles]:
        cause = f'needs a tile whose `name` property is "{lacking[0]}", for the zone "{zone}"'
        raise InputError(f"{shown(known[name])}: {cause}")
    return tiles


def drawn(
    draft: Draft, tiles: Mapping[str, MapTile], path: Path, properties: Properties, draws: Draws
) -> TiledMap:
    bare = Region.of(draft.floor)
    corner = bare.left - _MARGIN_TILES, bare.top - _MARGIN_TILES
    floor = Region(np.pad(bare.mask, _MARGIN_TILES), corner)
    mason = _Mason(tiles, floor, draws)
    layers = [
        TileLayer((name,), {}, Look(), cells) for name, cells in mason.layers(draft) if cells.any()
    ]
    cut, by_key = tiles["floor_0"].cut, dict(enumerate(tiles.values(), 1))
    used = np.unique([layer.cells for layer in layers]).tolist()
    return TiledMap(
        path=path,
        size=(floor.width, floor.height),
        tile_size=(cut and cut.sheet.tile_size) or (16, 16),
        tiles={key: by_key[key] for key in used if key},
        layers=(*layers, ObjectLayer(("Things",), {}, Look(), tuple(draft.objects))),
        properties=properties,
        background=_NIGHT,
        corner=corner,
    )


class _Mason:
    """A tile that the tileset lacks is left out, or a plain one is used."""

    def __init__(self, tiles: Mapping[str, MapTile], floor: Region, draws: Draws) -> None:
        self._keys = dict(zip(tiles, count(1)))
        self._floor, self._draws = floor, draws
        self._ys, self._xs = np.indices(floor.mask.shape)

    def layers(self, draft: Draft) -> Iterator[tuple[str, Cells]]:
        floor = self._floor.mask
        faces = ~floor & _beside(floor, 0, 1)
        yield "Floor", self._flagstones(floor)
        yield "Decor", self._decor(draft)
        yield "Shadows", self._painted({"shadow": floor & _beside(faces, 0, -1)})
        yield "Walls", self._faces(faces) + self._tops(floor | faces)
        seen = floor | faces
        for name, (dx, dy) in _CORNERS.items():
            inner = _beside(seen, dx, dy) & ~(seen | _beside(seen, dx, 0) | _beside(seen, 0, dy))
            yield f"Corners {name}", self._painted({f"corner_{name}": inner})

    def _flagstones(self, floor: Mask) -> Cells:
        odd = (self._xs + self._ys) % 2 == 1
        return self._painted(
            {"floor_0": floor, "floor_1": floor & odd, **self._strewn(_WORN_FLOORS, floor)}
        )

    def _faces(self, faces: Mask) -> Cells:
        step, along = np.divmod(self._xs + self._ys, _HANGING_EVERY_TILES)
        wide = faces & _beside(faces, -1, 0) & _beside(faces, 1, 0)
        hung = wide & (along == 0) & _beside(self._floor.mask, 0, 2)
        hangings = {name: hung & (step % 2 == turn) for turn, name in enumerate(_HANGINGS)}
        return self._painted({"face_0": faces, **self._strewn(_WORN_FACES, faces), **hangings})

    def _tops(self, seen: Mask) -> Cells:
        edges = sum(_beside(seen, *way) << bit for bit, way in enumerate(_TOP_EDGES))
        return self._painted({f"top_{number}": ~seen & (edges == number) for number in range(16)})

    def _decor(self, draft: Draft) -> Cells:
        floor, decor = self._floor.mask, draft.decor
        spots = self._mask([tile for wing in draft.wings for tile in wing.spots])
        nook = spots & ~_beside(floor, 0, -1) & (self._percents() < 50)
        low_nook = spots & ~_beside(floor, 0, 1) & (self._percents() < 25)
        left, right = ~_beside(floor, -1, 0), ~_beside(floor, 1, 0)
        masks = self._strewn(_LITTER, spots)
        masks |= {"cobweb": nook & left & ~right, "cobweb_ne": nook & right & ~left}
        masks["candles"] = low_nook & (left != right)
        # Cobwebs and hems belong to one side, so they cannot simply be turned with the room.
        for name in sorted(set(decor.values())):
            if not name.startswith(("carpet", "cobweb", "corner")):
                own = self._mask([tile for tile in decor if decor[tile] == name])
                masks[name] = own | masks.get(name, False)
        carpet = self._mask([tile for tile in decor if decor[tile].startswith("carpet")])
        return self._painted(masks | dict(_hemmed(carpet)))

    def _mask(self, tiles: list[tuple[int, int]]) -> Mask:
        return Region.of(tiles).cut_to(self._floor)

    def _percents(self) -> NDArray[np.int64]:
        return self._draws.grid_below(100, self._floor.mask.shape)

    def _strewn(self, percents: Mapping[str, int], where: Mask) -> dict[str, Mask]:
        return {name: where & (self._percents() < percent) for name, percent in percents.items()}

    def _painted(self, masks: Mapping[str, Mask]) -> Cells:
        """Later ones go over earlier ones."""
        cells = np.zeros(self._floor.mask.shape, np.int32)
        for name, mask in masks.items():
            if name in self._keys:
                cells[mask] = self._keys[name]
        return cells


def _hemmed(carpet: Mask) -> Iterator[tuple[str, Mask]]:
    def edge(name: str, dx: int, dy: int) -> Mask:
        return carpet & ~_beside(carpet, dx, dy) if name else carpet

    for row, dy in (("", 0), ("n", -1), ("s", 1)):
        for column, dx in (("", 0), ("w", -1), ("e", 1)):
            yield f"carpet_{row + column or 'c'}", edge(row, 0, dy) & edge(column, dx, 0)


def _beside(mask: Mask, dx: int, dy: int) -> Mask:
    """Whether it holds that far from each tile. The margin is what wraps round."""
    return np.roll(mask, (-dy, -dx), axis=(0, 1))
