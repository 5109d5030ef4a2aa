"""This module draws a floor's walls, flagstones, shadows and litter with a zone's named tiles."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.layout import Draft, RngStream
from rhythm_dungeon.content.levels.map_objects import lookup
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import (
    Look,
    MapTile,
    ObjectLayer,
    Properties,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.reader import read_tileset
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.errors import InputError, suggestion

# MERGED site: The grid on which a floor's tiles are laid, as masks by tile name.

Cells = NDArray[np.int32]


class Site:
    def __init__(self, floor: Region, tile_names: Iterable[str], draws: RngStream) -> None:
        self._region, self._draws = floor, draws
        self._keys = dict(zip(tile_names, count(1)))
        self.floor = floor.mask
        self.diagonals: NDArray[np.int64] = np.indices(floor.mask.shape).sum(axis=0)
        """Each tile's column plus its row."""

    def mask(self, tiles: Iterable[Tile]) -> Mask:
        return Region.of(list(tiles)).cut_to(self._region)

    def some(self, percent: int, where: Mask) -> Mask:
        return where & (self._draws.grid_below(100, where.shape) < percent)

    def strewn(self, percents: Mapping[str, int], where: Mask) -> dict[str, Mask]:
        return {name: self.some(percent, where) for name, percent in percents.items()}

    def painted(self, masks: Mapping[str, Mask]) -> Cells:
        """Later ones go over earlier ones. A tile that the tileset lacks is left out."""
        cells = np.zeros(self.floor.shape, np.int32)
        for name, mask in masks.items():
            if name in self._keys:
                cells[mask] = self._keys[name]
        return cells


def beside(mask: Mask, dx: int, dy: int) -> Mask:
    """Whether it holds that far from each tile. The margin is what wraps round."""
    return np.roll(mask, (-dy, -dx), axis=(0, 1))


def grown(mask: Mask, tiles: int) -> Mask:
    for dx, dy in ((1, 0), (0, 1)) * tiles:
        mask = mask | beside(mask, dx, dy) | beside(mask, -dx, -dy)
    return mask


# MERGED paving: The layers that are walked on: flagstones, what lies on them, and the walls' shadows.  # noqa: E501

_WORN_LIGHT_PERCENTS = {"floor_6": 18, "floor_2": 6, "floor_4": 6}
_WORN_DARK_PERCENTS = {"floor_7": 18, "floor_3": 6, "floor_5": 6}
_LITTER_PERCENTS = {"bones": 1, "puddle": 1}
_LITTER_BY_WALLS_PERCENTS = {"weeds": 7, "rubble": 4, "scraps": 2, "grate": 2}
_FILLED_NOOKS_PERCENT = 50
_INLAYS = ("carpet", "emblem")
_SHADOWS = {"shadow_corner": (-1, -1), "shadow_w": (-1, 0), "shadow": (0, -1)}
"""Where the wall that casts each one stands."""


def paving(site: Site, draft: Draft) -> Iterator[tuple[str, Cells]]:
    rooms = site.mask(tile for wing in draft.wings for tile in wing.floor)
    spots = site.mask(tile for wing in draft.wings for tile in wing.spots)
    yield "Floor", site.painted(_flagstones(site) | {"floor_path": site.floor & ~rooms})
    yield "Decor", site.painted(_with_own(site, _litter(site, spots), draft.decor))
    shadows = {name: site.floor & ~beside(site.floor, *way) for name, way in _SHADOWS.items()}
    yield "Shadows", site.painted(shadows | {"shadow_nw": shadows["shadow"] & shadows["shadow_w"]})


def _flagstones(site: Site) -> dict[str, Mask]:
    dark = site.floor & (site.diagonals % 2 == 1)
    return {
        "floor_0": site.floor,
        "floor_1": dark,
        **site.strewn(_WORN_LIGHT_PERCENTS, site.floor & ~dark),
        **site.strewn(_WORN_DARK_PERCENTS, dark),
    }


def _litter(site: Site, spots: Mask) -> dict[str, Mask]:
    wall, filled = ~site.floor, site.some(_FILLED_NOOKS_PERCENT, spots)
    left, right = beside(wall, -1, 0), beside(wall, 1, 0)
    high, low = filled & beside(wall, 0, -1), filled & beside(wall, 0, 1)
    return {
        **site.strewn(_LITTER_PERCENTS, spots),
        **site.strewn(_LITTER_BY_WALLS_PERCENTS, spots & grown(wall, 1)),
        "cobweb": high & left & ~right,
        "cobweb_ne": high & right & ~left,
        "candles": low & (left != right),
    }


def _with_own(site: Site, litter: dict[str, Mask], decor: Mapping[Tile, str]) -> dict[str, Mask]:
    """Cobwebs and hems belong to one side, so they cannot simply be turned with the room."""
    masks = dict(litter)
    for name in sorted(set(decor.values())):
        if not name.startswith((*_INLAYS, "cobweb", "corner")):
            own = site.mask(tile for tile in decor if decor[tile] == name)
            masks[name] = own | masks.get(name, False)
    for inlay in _INLAYS:
        masks |= _hemmed(inlay, site.mask(tile for tile in decor if decor[tile].startswith(inlay)))
    return masks


def _hemmed(inlay: str, laid: Mask) -> Iterator[tuple[str, Mask]]:
    def edge(name: str, dx: int, dy: int) -> Mask:
        return laid & ~beside(laid, dx, dy) if name else laid

    for row, dy in (("", 0), ("n", -1), ("s", 1)):
        for column, dx in (("", 0), ("w", -1), ("e", 1)):
            yield f"{inlay}_{row + column or 'c'}", edge(row, 0, dy) & edge(column, dx, 0)


# MERGED walling: The layers round the floor: the walls' faces and tops, and their fade into the night.  # noqa: E501

_TOP_TILES = 2
DEPTH_TILES = 1 + _TOP_TILES + 1
"""A face, the tops and the fade."""
SPARE_TILES = DEPTH_TILES - 2
"""All but a face and one top, which then carries the fade."""
_WORN_FACE_PERCENT = 15
_ORNAMENT_PERCENTS = {"face_2": 20, "face_3": 20, "face_4": 20, "face_spout": 12, "face_banner": 30}
"""For what the hangings leave bare."""
_WORN_TOP_PERCENTS = {"top_worn_0": 20, "top_worn_1": 8, "top_worn_2": 3, "top_worn_3": 4}
_CENTREPIECES = ("face_banner", "face_spout", "face_2", "face_3", "face_spout", "face_4")
_HANGINGS = ("face_torch", "face_banner", "face_torch", "face_pillar")
"""Outwards from the middle of a wall, on every other tile."""
_SHORT_WALL_TILES = 5
"""Such a wall has only a torch."""
_EDGES = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Each adds its bit to the number of a `top_` tile."""
_CORNERS = {"nw": (-1, -1), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1)}
"""Each adds its bit to the number of a `fade_` tile."""


def walling(site: Site, trim_x: int, trim_y: int) -> Iterator[tuple[str, Cells]]:
    """That many columns and rows are to be cut from the left and the top."""
    faces = ~site.floor & beside(site.floor, 0, 1)
    seen = site.floor | faces
    rock = grown(seen, _TOP_TILES)
    rock[:, : trim_x + 1] = rock[: trim_y + 1] = False
    worn = site.strewn(_WORN_TOP_PERCENTS, rock & ~grown(seen, 1))
    yield "Walls", site.painted(_faces(site, faces) | _tops(seen) | worn)
    yield "Fade", site.painted(_fade(rock))
    for name, (dx, dy) in _CORNERS.items():
        inner = beside(seen, dx, dy) & ~(seen | beside(seen, dx, 0) | beside(seen, 0, dy))
        # A face has no corners, so its two ends can share their layers.
        end = faces & beside(site.floor, dx, 0) & (dy < 0)
        yield f"Corners {name}", site.painted({f"corner_{name}": inner, f"end_{name[1]}": end})


def _faces(site: Site, faces: Mask) -> dict[str, Mask]:
    hangings = list(_hangings(site, faces & beside(site.floor, 0, 2)))
    taken = np.logical_or.reduce([hung for _, hung in hangings])
    bare = faces & ~grown(taken, 1) & (site.diagonals % 2 == 0)
    masks = {"face_0": faces, "face_1": site.some(_WORN_FACE_PERCENT, faces)}
    masks |= site.strewn(_ORNAMENT_PERCENTS, bare)
    for name, hung in hangings:
        masks[name] = hung | masks.pop(name, False)
    # A wall that is one tile thick has no top to carry its rim.
    thin = faces & beside(site.floor, 0, -1)
    return masks | {name.replace("face", "face_low"): mask & thin for name, mask in masks.items()}


def _hangings(site: Site, faces: Mask) -> Iterator[tuple[str, Mask]]:
    before, after = _run_lengths(faces), _run_lengths(faces[:, ::-1])[:, ::-1]
    inner, half_tiles_off_middle = (before > 1) & (after > 1), before - after
    place, between = np.divmod(abs(half_tiles_off_middle) + 1, 4)
    hung = (between < 2) & (place > np.where(inner, 0, 1))
    for turn, name in enumerate(_HANGINGS):
        yield name, hung & ((place - 1) % len(_HANGINGS) == turn)
    middle = inner & (half_tiles_off_middle == 0)
    for turn, name in enumerate(_CENTREPIECES):
        yield name, middle & (site.diagonals % len(_CENTREPIECES) == turn)
    short = before + after - 1 <= _SHORT_WALL_TILES
    yield "face_torch", inner & short & (half_tiles_off_middle // 2 == 0)


def _run_lengths(mask: Mask) -> NDArray[np.int64]:
    """For how many tiles it has held, from the left and up to each tile."""
    xs = np.arange(mask.shape[1])
    lengths: NDArray[np.int64] = xs - np.maximum.accumulate(np.where(mask, -1, xs), axis=1)
    return lengths


def _tops(seen: Mask) -> dict[str, Mask]:
    edges = sum(beside(seen, *way) << bit for bit, way in enumerate(_EDGES))
    return {f"top_{number}": ~seen & (edges == number) for number in range(16)}


def _fade(rock: Mask) -> dict[str, Mask]:
    dark = sum(
        ~(rock | beside(rock, dx, 0) | beside(rock, 0, dy) | beside(rock, dx, dy)) << bit
        for bit, (dx, dy) in enumerate(_CORNERS.values())
    )
    return {f"fade_{number}": np.equal(dark, number) for number in range(1, 16)}


# MERGED masonry: Draws a floor's walls, flagstones, shadows and litter with a zone's tiles, which go by name.  # noqa: E501

_NEEDED = ("floor_0", "face_0", *(f"top_{edges}" for edges in range(16)))
_NIGHT = (23, 20, 37, 255)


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
    draft: Draft, tiles: Mapping[str, MapTile], path: Path, properties: Properties, draws: RngStream
) -> TiledMap:
    bare = Region.of(draft.floor)
    left, top = bare.left - DEPTH_TILES, bare.top - DEPTH_TILES
    site = Site(Region(np.pad(bare.mask, DEPTH_TILES), (left, top)), tiles, draws)
    # A map that Tiled can save starts at 0,0, so the rock is thinner where it would pass that.
    trim_x, trim_y = (min(max(-edge, 0), SPARE_TILES) for edge in (left, top))
    layers = [
        TileLayer((name,), {}, Look(), cells[trim_y:, trim_x:])
        for name, cells in (*paving(site, draft), *walling(site, trim_x, trim_y))
        if cells.any()
    ]
    height, width = layers[0].cells.shape
    cut, by_key = tiles["floor_0"].cut, dict(enumerate(tiles.values(), 1))
    used = np.unique([layer.cells for layer in layers]).tolist()
    return TiledMap(
        path=path,
        size=(width, height),
        tile_size=(cut and cut.sheet.tile_size) or (16, 16),
        tiles={key: by_key[key] for key in used if key},
        layers=(*layers, ObjectLayer(("Things",), {}, Look(), tuple(draft.objects))),
        properties=properties,
        background=_NIGHT,
        corner=(left + trim_x, top + trim_y),
    )
