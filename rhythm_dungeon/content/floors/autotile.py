"""A floor's walls, flagstones, shadows and litter are drawn with a zone's named tiles."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.levels.map_objects import lookup
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import (
    LayerStyle,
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

_Cells = NDArray[np.int32]

_WORN_LIGHT_PERCENTS = {"floor_6": 18, "floor_2": 6, "floor_4": 6}
_WORN_DARK_PERCENTS = {"floor_7": 18, "floor_3": 6, "floor_5": 6}
_LITTER_PERCENTS = {"bones": 1, "puddle": 1}
_LITTER_BY_WALLS_PERCENTS = {"weeds": 7, "rubble": 4, "scraps": 2, "grate": 2}
_FILLED_CORNERS_PERCENT = 50
_INLAYS = ("carpet", "emblem")
_SHADOWS = {"shadow_corner": (-1, -1), "shadow_w": (-1, 0), "shadow": (0, -1)}
"""This maps each shadow tile to the offset of the wall that casts it."""

_TOP_TILES = 2
_WALL_DEPTH_TILES = 1 + _TOP_TILES + 1
"""A wall is this deep: its face, its top tiles and the fade to the background."""
_MAX_TRIM_TILES = _WALL_DEPTH_TILES - 2
"""A wall can lose all but its face and one top tile, which then carries the fade."""
_WORN_FACE_PERCENT = 15
_ORNAMENT_PERCENTS = {"face_2": 20, "face_3": 20, "face_4": 20, "face_spout": 12, "face_banner": 30}
"""These ornaments go at random on the wall faces that have no hanging."""
_WORN_TOP_PERCENTS = {"top_worn_0": 20, "top_worn_1": 8, "top_worn_2": 3, "top_worn_3": 4}
_CENTREPIECES = ("face_banner", "face_spout", "face_2", "face_3", "face_spout", "face_4")
_HANGINGS = ("face_torch", "face_banner", "face_torch", "face_pillar")
"""These hangings go on every other tile, outwards from the middle of a wall."""
_SHORT_WALL_TILES = 5
"""A wall up to this long has only a torch."""
_EDGES = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Each of these sides adds its bit to the number of a `top_` tile."""
_CORNERS = {"nw": (-1, -1), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1)}
"""Each of these corners adds its bit to the number of a `fade_` tile."""

_REQUIRED_TILES = ("floor_0", "face_0", *(f"top_{edges}" for edges in range(16)))
_BACKGROUND = (23, 20, 37, 255)


def read_named_tiles(library: Library, zone: str) -> dict[str, MapTile]:
    """Reads a zone's tileset by its tiles' `name` properties, and checks for the essential ones."""
    typed, known = library.zones[zone].tileset, library.packs.named("maps/tiles", ".tsx", ".tsj")
    if (name := match(typed, known)) is None:
        raise InputError(f'zone "{zone}": tileset "{typed}" is unknown; {suggestion(typed, known)}')
    tiles = {lookup(tile.properties, "name") or "": tile for tile in read_tileset(known[name])}
    if missing := [needed for needed in _REQUIRED_TILES if needed not in tiles]:
        cause = f'needs a tile whose `name` property is "{missing[0]}", for the zone "{zone}"'
        raise InputError(f"{display_path(known[name])}: {cause}")
    return tiles


def without_lamps(tiles: Mapping[str, MapTile]) -> dict[str, MapTile]:
    """Returns a zone's tiles but for those that glow, as far as a floor can do without them."""
    return {
        name: tile
        for name, tile in tiles.items()
        if name in _REQUIRED_TILES or not lookup(tile.properties, "light")
    }


def autotile_floor(
    draft: FloorDraft,
    tiles: Mapping[str, MapTile],
    path: Path,
    properties: Properties,
    rng: RngStream,
) -> TiledMap:
    """Returns a draft as a map, with tile layers drawn for its floor and walls."""
    bare = Region.of(draft.floor)
    left, top = bare.left - _WALL_DEPTH_TILES, bare.top - _WALL_DEPTH_TILES
    grid = _TileGrid(Region(np.pad(bare.mask, _WALL_DEPTH_TILES), (left, top)), tiles, rng)
    # A map that Tiled can save starts at 0,0, so the rock is thinner where it would pass that.
    trim_x, trim_y = (min(max(-edge, 0), _MAX_TRIM_TILES) for edge in (left, top))
    layers = [
        TileLayer((name,), {}, LayerStyle(), cells[trim_y:, trim_x:])
        for name, cells in (*_ground_layers(grid, draft), *_wall_layers(grid, trim_x, trim_y))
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
        layers=(*layers, ObjectLayer(("Things",), {}, LayerStyle(), tuple(draft.objects))),
        properties=properties,
        background=_BACKGROUND,
        corner=(left + trim_x, top + trim_y),
    )


class _TileGrid:
    """This is the grid on which a floor's tiles are laid.

    Layers are built as masks by tile name.
    """

    def __init__(self, floor: Region, tile_names: Iterable[str], rng: RngStream) -> None:
        self._region, self._rng = floor, rng
        self._keys = dict(zip(tile_names, count(1)))
        self.floor = floor.mask
        self.diagonals: NDArray[np.int64] = np.indices(floor.mask.shape).sum(axis=0)
        """Each entry is its tile's column plus its row."""

    def mask(self, tiles: Iterable[Tile]) -> Mask:
        return Region.of(list(tiles)).cut_to(self._region)

    def random_part(self, percent: int, where: Mask) -> Mask:
        """Returns a random `percent` of the tiles in a mask."""
        return where & (self._rng.grid_below(100, where.shape) < percent)

    def scatter(self, percents: Mapping[str, int], where: Mask) -> dict[str, Mask]:
        """Returns a random part of `where` for each tile name, by its percentage."""
        return {name: self.random_part(percent, where) for name, percent in percents.items()}

    def paint(self, masks: Mapping[str, Mask]) -> _Cells:
        """Returns a layer's cells, with later masks over earlier ones.

        Unknown tiles are left out.
        """
        cells = np.zeros(self.floor.shape, np.int32)
        for name, mask in masks.items():
            if name in self._keys:
                cells[mask] = self._keys[name]
        return cells


def _shift(mask: Mask, dx: int, dy: int) -> Mask:
    """Returns whether the mask is set at (dx, dy) from each tile. Only the margin wraps round."""
    return np.roll(mask, (-dy, -dx), axis=(0, 1))


def _dilate(mask: Mask, tiles: int) -> Mask:
    """Returns a mask that is widened by this many tiles in all eight directions."""
    for dx, dy in ((1, 0), (0, 1)) * tiles:
        mask = mask | _shift(mask, dx, dy) | _shift(mask, -dx, -dy)
    return mask


def _ground_layers(grid: _TileGrid, draft: FloorDraft) -> Iterator[tuple[str, _Cells]]:
    """Yields the layers that are walked on: flagstones, decor, and the walls' shadows."""
    rooms = grid.mask(tile for placed in draft.placed_rooms for tile in placed.floor)
    free_tiles = grid.mask(tile for placed in draft.placed_rooms for tile in placed.free_tiles)
    yield "Floor", grid.paint(_flagstones(grid) | {"floor_path": grid.floor & ~rooms})
    yield "Decor", grid.paint(_add_room_decor(grid, _litter(grid, free_tiles), draft.decor))
    shadows = {name: grid.floor & ~_shift(grid.floor, *offset) for name, offset in _SHADOWS.items()}
    yield "Shadows", grid.paint(shadows | {"shadow_nw": shadows["shadow"] & shadows["shadow_w"]})


def _flagstones(grid: _TileGrid) -> dict[str, Mask]:
    dark = grid.floor & (grid.diagonals % 2 == 1)
    return {
        "floor_0": grid.floor,
        "floor_1": dark,
        **grid.scatter(_WORN_LIGHT_PERCENTS, grid.floor & ~dark),
        **grid.scatter(_WORN_DARK_PERCENTS, dark),
    }


def _litter(grid: _TileGrid, free_tiles: Mask) -> dict[str, Mask]:
    wall, filled = ~grid.floor, grid.random_part(_FILLED_CORNERS_PERCENT, free_tiles)
    left, right = _shift(wall, -1, 0), _shift(wall, 1, 0)
    high, low = filled & _shift(wall, 0, -1), filled & _shift(wall, 0, 1)
    return {
        **grid.scatter(_LITTER_PERCENTS, free_tiles),
        **grid.scatter(_LITTER_BY_WALLS_PERCENTS, free_tiles & _dilate(wall, 1)),
        "cobweb": high & left & ~right,
        "cobweb_ne": high & right & ~left,
        "candles": low & (left != right),
    }


def _add_room_decor(
    grid: _TileGrid, litter: dict[str, Mask], decor: Mapping[Tile, str]
) -> dict[str, Mask]:
    """Adds the rooms' own decor to the litter.

    Cobwebs and the borders of inlays face one way, so they are worked out afresh and not rotated
    with the room.
    """
    masks = dict(litter)
    for name in sorted(set(decor.values())):
        if not name.startswith((*_INLAYS, "cobweb", "corner")):
            own = grid.mask(tile for tile in decor if decor[tile] == name)
            masks[name] = own | masks.get(name, False)
    for inlay in _INLAYS:
        masks |= _inlay_masks(
            inlay, grid.mask(tile for tile in decor if decor[tile].startswith(inlay))
        )
    return masks


def _inlay_masks(inlay: str, laid: Mask) -> Iterator[tuple[str, Mask]]:
    """Yields the masks for the centre, edges and corners of an inlay, such as a carpet."""

    def edge(name: str, dx: int, dy: int) -> Mask:
        return laid & ~_shift(laid, dx, dy) if name else laid

    for row, dy in (("", 0), ("n", -1), ("s", 1)):
        for column, dx in (("", 0), ("w", -1), ("e", 1)):
            yield f"{inlay}_{row + column or 'c'}", edge(row, 0, dy) & edge(column, dx, 0)


def _wall_layers(grid: _TileGrid, trim_x: int, trim_y: int) -> Iterator[tuple[str, _Cells]]:
    """Yields the layers round the floor: the walls' faces and tops, their fade, and corners.

    The caller will cut `trim_x` columns from the left and `trim_y` rows from the top.
    """
    faces = ~grid.floor & _shift(grid.floor, 0, 1)
    seen = grid.floor | faces
    rock = _dilate(seen, _TOP_TILES)
    rock[:, : trim_x + 1] = rock[: trim_y + 1] = False
    worn = grid.scatter(_WORN_TOP_PERCENTS, rock & ~_dilate(seen, 1))
    yield "Walls", grid.paint(_faces(grid, faces) | _tops(seen) | worn)
    yield "Fade", grid.paint(_fade(rock))
    for name, (dx, dy) in _CORNERS.items():
        inner = _shift(seen, dx, dy) & ~(seen | _shift(seen, dx, 0) | _shift(seen, 0, dy))
        # A face has no corners, so its two ends can share their layers.
        end = faces & _shift(grid.floor, dx, 0) & (dy < 0)
        yield f"Corners {name}", grid.paint({f"corner_{name}": inner, f"end_{name[1]}": end})


def _faces(grid: _TileGrid, faces: Mask) -> dict[str, Mask]:
    hangings = list(_hangings(grid, faces & _shift(grid.floor, 0, 2)))
    taken = np.logical_or.reduce([hung for _, hung in hangings])
    bare = faces & ~_dilate(taken, 1) & (grid.diagonals % 2 == 0)
    masks = {"face_0": faces, "face_1": grid.random_part(_WORN_FACE_PERCENT, faces)}
    masks |= grid.scatter(_ORNAMENT_PERCENTS, bare)
    for name, hung in hangings:
        masks[name] = hung | masks.pop(name, False)
    # A wall that is one tile thick has no top to carry its rim.
    thin = faces & _shift(grid.floor, 0, -1)
    return masks | {name.replace("face", "face_low"): mask & thin for name, mask in masks.items()}


def _hangings(grid: _TileGrid, faces: Mask) -> Iterator[tuple[str, Mask]]:
    before, after = _run_lengths(faces), _run_lengths(faces[:, ::-1])[:, ::-1]
    inner, half_tiles_off_middle = (before > 1) & (after > 1), before - after
    place, between = np.divmod(abs(half_tiles_off_middle) + 1, 4)
    hung = (between < 2) & (place > np.where(inner, 0, 1))
    for index, name in enumerate(_HANGINGS):
        yield name, hung & ((place - 1) % len(_HANGINGS) == index)
    middle = inner & (half_tiles_off_middle == 0)
    for index, name in enumerate(_CENTREPIECES):
        yield name, middle & (grid.diagonals % len(_CENTREPIECES) == index)
    short = before + after - 1 <= _SHORT_WALL_TILES
    yield "face_torch", inner & short & (half_tiles_off_middle // 2 == 0)


def _run_lengths(mask: Mask) -> NDArray[np.int64]:
    """Returns, for each tile, the length of the unbroken row of set tiles that ends at it."""
    xs = np.arange(mask.shape[1])
    lengths: NDArray[np.int64] = xs - np.maximum.accumulate(np.where(mask, -1, xs), axis=1)
    return lengths


def _tops(seen: Mask) -> dict[str, Mask]:
    edges = sum(_shift(seen, *offset) << bit for bit, offset in enumerate(_EDGES))
    return {f"top_{number}": ~seen & (edges == number) for number in range(16)}


def _fade(rock: Mask) -> dict[str, Mask]:
    dark = sum(
        ~(rock | _shift(rock, dx, 0) | _shift(rock, 0, dy) | _shift(rock, dx, dy)) << bit
        for bit, (dx, dy) in enumerate(_CORNERS.values())
    )
    return {f"fade_{number}": np.equal(dark, number) for number in range(1, 16)}
