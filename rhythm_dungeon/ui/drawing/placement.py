"""These functions keep text and notices off what the player must see, such as marks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.ui.drawing.quads import Box

_SEE_THROUGH_OPACITY, _BACKGROUND_OPACITY = 0.48, 0.2
_OVERLAP_COST = 1e9
"""Covering one pixel is worse than moving any distance."""


def is_clear(box: Box, obstacles: Sequence[Box]) -> bool:
    """Returns whether a box overlaps none of the obstacles."""
    left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
    return not any(
        x < right and y < bottom and left < x + width and top < y + height
        for x, y, width, height in obstacles
    )


def place_clear(box: Box, obstacles: Sequence[Box], bounds: Box) -> Box:
    """Returns the box, moved the least distance within `bounds` that clears every obstacle.

    If no place is clear, it goes where it covers least.
    """
    if is_clear(box, obstacles):
        return box
    edges = np.array(obstacles, dtype=float)
    (xs, across), (ys, down) = (
        _stops(box[axis::2], edges[:, axis], edges[:, axis + 2], bounds[axis::2]) for axis in (0, 1)
    )
    distances = np.add.outer((xs - box[0]) ** 2, (ys - box[1]) ** 2)
    costs = _OVERLAP_COST * (across @ down.T) + distances
    column, row = np.unravel_index(costs.argmin(), costs.shape)
    return float(xs[column]), float(ys[row]), box[2], box[3]


def _stops(
    span: Sequence[float],
    starts: NDArray[np.float64],
    lengths: NDArray[np.float64],
    limits: Sequence[float],
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Returns the places worth trying along one axis, and how far each overlaps each obstacle."""
    (at, size), (low, room), ends = span, limits, starts + lengths
    beside = np.concatenate(([at], np.floor(starts - size), np.ceil(ends)))
    stops = np.unique(beside.clip(low, max(low, low + room - size)))[:, np.newaxis]
    return stops[:, 0], (np.minimum(stops + size, ends) - np.maximum(stops, starts)).clip(0)


def fade_quads_over(quads: list[bytes], boxes: Sequence[Box], panel_area: float) -> None:
    """Makes each packed quad that overlaps one of the boxes faint enough to see through.

    A quad that is larger than `panel_area` is a background, and all but vanishes.
    """
    if not (quads and boxes):
        return
    rows = np.frombuffer(b"".join(quads), np.float32).reshape(len(quads), -1)
    left, top, width, height = rows[:, :4].T[..., np.newaxis]
    x, y, wide, high = np.array(boxes, np.float32).T
    over = (left < x + wide) & (x < left + width) & (top < y + high) & (y < top + height)
    indexes = np.flatnonzero(over.any(axis=1))
    faint = rows[indexes]
    is_background = faint[:, 2] * faint[:, 3] > panel_area
    faint[:, -1] *= np.where(is_background, _BACKGROUND_OPACITY, _SEE_THROUGH_OPACITY)
    for index, row in zip(indexes.tolist(), faint, strict=True):
        quads[index] = row.tobytes()
