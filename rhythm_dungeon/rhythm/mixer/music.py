"""The song and its alert layer, laid along the stream. Every frame here is one of the stream."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.fader import Fader
from rhythm_dungeon.rhythm.mixer.loop import Loop
from rhythm_dungeon.rhythm.mixer.stretch import read_slowed

_FADE_SECONDS = 0.01
_LAYER_IN_SECONDS = 0.4
_LAYER_OUT_SECONDS = 2.0


class Music:
    """It starts paused."""

    def __init__(self, song: Loop, layer: Loop | None = None) -> None:
        self.rate = song.rate
        self.paused = True
        self._song, self._layer = song, layer
        self._layer_fader = Fader(0)
        self._fade_frames = round(_FADE_SECONDS * song.rate)
        self._origin_frame = 0  # where the song's frame 0 lies
        self._resumed_frame = 0
        self._speed = 1.0

    @property
    def grid(self) -> BeatGrid:
        return self._song.grid

    def resume(self, frame: int, origin_seconds: float, speed: float) -> None:
        self._origin_frame, self._speed = round(origin_seconds * self.rate), speed
        self._resumed_frame, self.paused = frame, False
        self._layer_fader.set(self._layer_fader.target)

    def loop_on(self, grid: BeatGrid, frame: int) -> None:
        self._song = self._song.on(grid)
        self._layer = self._layer.on(grid) if self._layer else None
        self._resumed_frame = frame

    def bring_layer(self, wanted: bool, frame: int) -> None:
        """In or out, from the next beat."""
        frames = round((_LAYER_IN_SECONDS if wanted else _LAYER_OUT_SECONDS) * self.rate)
        self._layer_fader.glide(wanted, frame, next(self.beat_frames(self.grid, frame)), frames)

    def frame_at(self, song_seconds: float) -> int:
        return self._origin_frame + round(song_seconds * self.rate / self._speed)

    def beat_frames(self, grid: BeatGrid, first_frame: int) -> Iterator[int]:
        """Of the beats of that grid from then on, without end."""
        first_frame = max(first_frame, self._origin_frame)
        seconds = (first_frame - self._origin_frame) * self._speed / self.rate
        beats = count(math.floor(grid.beat_at(seconds)))
        frames = (self.frame_at(grid.seconds_at(beat)) for beat in beats)
        return (frame for frame in frames if frame >= first_frame)

    def read(self, first_frame: int, frames: int) -> Samples:
        if self.paused:
            return np.zeros((frames, 2), np.float32)
        span = (self._speed, first_frame - self._origin_frame, frames)
        block = read_slowed(self._song, *span)
        if self._layer and not self._layer_fader.is_shut(first_frame):
            block += self._layer_fader.apply(read_slowed(self._layer, *span), first_frame)
        faded_frames = first_frame - self._resumed_frame
        # A song that is heard from its very start keeps its own opening.
        if faded_frames < self._fade_frames and self._resumed_frame > self._origin_frame:
            fade_in = np.minimum((faded_frames + np.arange(frames)) / self._fade_frames, 1)
            block *= fade_in[:, np.newaxis]
        return block

    def fade_out(self, frame: int) -> Samples:
        """The music as it was going, to be heard briefly after a change so that none clicks."""
        fade = np.linspace(1, 0, self._fade_frames, endpoint=False, dtype=np.float32)
        return self.read(frame, self._fade_frames) * fade[:, np.newaxis]
