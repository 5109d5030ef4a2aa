"""The layers round the floor: the walls' faces and tops, and their fade into the night."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.floors.site import Cells, Site, beside, grown
from rhythm_dungeon.engine.basics.region import Mask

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
