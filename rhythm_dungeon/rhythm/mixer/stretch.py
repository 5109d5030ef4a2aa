"""Slows a song down without lowering its pitch, or moving any beat off the slowed grid.

Each quarter of a beat starts on time and plays at its true speed. Just before its end it runs
backwards and then forwards again, for as long as there is to fill. So an attack is heard once and
as it was, and the rest keeps its spectrum. There is no state: any stretch can be read at any time.
"""

import math
from collections.abc import Iterator

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.loop import Loop

_SLICES_A_BEAT = 4
_TURN_SECONDS = 0.012
"""The cross-fade that rounds off each turn."""
_MARGIN_SECONDS = 0.015
"""From the first turn to the next slice, whose attack may be a little early."""


def read_slowed(loop: Loop, speed: float, first_frame: int, frames: int) -> Samples:
    """Like `Loop.read`, where frames are those of the slowed song."""
    if speed == 1:
        return loop.read(first_frame, frames)
    bounds = np.array(list(_slice_bounds(loop.grid, speed / loop.rate, first_frame, frames)))
    sources = np.rint(bounds * loop.rate).astype(np.int64)
    starts = np.rint(bounds * loop.rate / speed).astype(np.int64)
    played = np.arange(first_frame, first_frame + frames)
    slices = np.searchsorted(starts, played, side="right") - 1

    source, into = sources[slices], played - starts[slices]
    length = np.diff(sources)[slices]
    to_fill = np.diff(starts)[slices] - length
    margin = np.clip(length // 4, 1, round(_MARGIN_SECONDS * loop.rate))
    turn, turn_frames = length - margin, margin * _TURN_SECONDS / _MARGIN_SECONDS
    turned_back, turned_again = (
        np.clip((into - at) / turn_frames + 0.5, 0, 1).astype(np.float32)[:, np.newaxis]
        for at in (turn, turn + to_fill / 2)
    )
    block: Samples = (
        loop.take(source + into) * (1 - turned_back)
        + loop.take(source + 2 * turn - into) * (turned_back - turned_again)
        + loop.take(source + into - to_fill) * turned_again
    )
    return block


def _slice_bounds(
    grid: BeatGrid, frame_seconds: float, first_frame: int, frames: int
) -> Iterator[float]:
    """In song seconds, with a slice to spare at each end for the sake of rounding."""
    first, last = (
        math.floor(_SLICES_A_BEAT * grid.beat_at(frame * frame_seconds))
        for frame in (first_frame, first_frame + frames)
    )
    return (grid.seconds_at(index / _SLICES_A_BEAT) for index in range(first - 1, last + 3))
