"""The mixer loops a song and its alert layer, and can splice, slow and muffle them."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Self

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.arrangement import Span
from rhythm_dungeon.rhythm.decoding import Audio, Samples
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.dsp import Fader, Muffler

_SEAM_SECONDS = 0.005
_SPLICE_SECONDS = 0.012
_SPLICE_LEAD_SECONDS = 0.003
"""A splice's cross-fade is over this long before the beat, which is then heard as recorded."""


_SLICES_PER_BEAT = 4
_TURN_SECONDS = 0.012
"""A cross-fade of this length rounds off each change of direction in a slowed slice."""
_MARGIN_SECONDS = 0.015
"""A slowed slice turns back this long before the next, whose attack may be a little early."""


_FADE_SECONDS = 0.01
_LAYER_IN_SECONDS = 0.4
_LAYER_OUT_SECONDS = 2.0
_OPEN_SECONDS = 0.05
_CLOSE_SECONDS = 0.3


class _Splicer:
    """Reads an arrangement's frames from its song's audio, a beat at a time.

    Each beat starts on time and plays at its true speed. Just before its end, it fades into the
    audio that leads up to the next beat's span. That joins two phrases, and it changes the tempo
    by dropping or repeating a few milliseconds where the coming beat hides them.
    """

    def __init__(self, audio: Audio, grid: BeatGrid, spans: tuple[Span, ...]) -> None:
        self._samples = audio.samples
        starts = np.rint(np.array(grid.beats) * audio.rate).astype(np.int64)
        sources, ends = np.rint(np.array(spans).T * audio.rate).astype(np.int64)
        following = np.append(sources[1:], sources[len(grid.pickup) + grid.repeat_beat])
        self._starts, self._last_frame = starts[:-1], starts[-1] - 1
        self._shifts, self._next_shifts = sources - starts[:-1], following - starts[1:]
        self._fade_frames = _SPLICE_SECONDS * audio.rate
        lead_frames = self._fade_frames + _SPLICE_LEAD_SECONDS * audio.rate
        self._fade_starts = self._starts + np.minimum(np.diff(starts), ends - sources) - lead_frames

    def take(self, positions: npt.NDArray[np.int64]) -> Samples:
        positions = np.minimum(positions, self._last_frame)
        beats = np.maximum(np.searchsorted(self._starts, positions, side="right") - 1, 0)
        block = self._read(positions + self._shifts[beats])
        shares = np.minimum((positions - self._fade_starts[beats]) / self._fade_frames, 1)
        if (fading := shares > 0).any():
            coming = self._read(positions[fading] + self._next_shifts[beats[fading]])
            block[fading] += shares[fading, np.newaxis] * (coming - block[fading])
        return block

    def _read(self, frames: npt.NDArray[np.int64]) -> Samples:
        """Returns frames of the audio. Its end leads up to its start, as when it loops."""
        return self._samples.take(frames, axis=0, mode="wrap").astype(np.float32, copy=False)


class Loop:
    """Repeats a song's samples without end, from the grid's first beat to its last."""

    def __init__(
        self, audio: Audio, grid: BeatGrid, gain: float = 1.0, spans: tuple[Span, ...] = ()
    ) -> None:
        """With `spans`, the grid is an arrangement's, and they give the audio of its beats."""
        self.rate = audio.rate
        self.grid, self.spans = grid, spans
        self._splicer = _Splicer(audio, grid, spans) if spans else None
        self._audio = audio
        self._gain = gain
        self._start_frame = round(grid.repeat_seconds * audio.rate)
        # Left fractional, and rounded afresh for each lap, so that no error adds up.
        self._lap_frames = grid.lap_seconds * audio.rate
        self._overhang = np.zeros((0, 2), np.float32) if spans else self._overhang_of(grid)

    def on(self, grid: BeatGrid, spans: tuple[Span, ...] = ()) -> Self:
        """Returns the same audio, looped on another grid."""
        return type(self)(self._audio, grid, self._gain, spans)

    def read(self, first_frame: int, frames: int) -> Samples:
        """Returns a copy of that stretch of the unrolled song, which is silent before frame 0."""
        return self.take(np.arange(first_frame, first_frame + frames))

    def take(self, unrolled: npt.NDArray[np.int64]) -> Samples:
        """Returns any frames of the unrolled song, in any order."""
        laps = np.maximum(np.floor((unrolled - self._start_frame + 0.5) / self._lap_frames), 0)
        positions = unrolled - np.ceil(laps * self._lap_frames - 0.5).astype(np.int64)
        # A lap that is rounded up may end just past the audio, and then holds its last frame.
        block = self._splicer.take(positions) if self._splicer else self._from_audio(positions)

        into_lap = positions - self._start_frame
        seam = (laps > 0) & (into_lap < len(self._overhang))
        if seam.any():
            overhang_gain = 1 - into_lap[seam, np.newaxis] / len(self._overhang)
            block[seam] += overhang_gain * (self._overhang[into_lap[seam]] - block[seam])
        block[unrolled < 0] = 0
        block *= self._gain
        return block

    def _overhang_of(self, grid: BeatGrid) -> Samples:
        """Returns what follows the loop's end. It fades into the next lap, to hide the seam."""
        end_frame = round(grid.loop_end_seconds * self.rate)
        overhang = self._from_audio(end_frame + np.arange(round(_SEAM_SECONDS * self.rate)))
        if end_frame < len(self._audio.samples):
            return overhang
        # Nothing follows, so the last frame is held, unless the song was made to loop: then the
        # step across its seam is no greater than others in its first beat.
        first_beat = self._audio.samples[self._start_frame : round(grid.times[1] * self.rate)]
        seam_step = np.abs(first_beat[0] - overhang[0]).max()
        return overhang[:0] if seam_step <= np.abs(np.diff(first_beat, axis=0)).max() else overhang

    def _from_audio(self, positions: npt.NDArray[np.int64]) -> Samples:
        taken = self._audio.samples.take(positions, axis=0, mode="clip")
        return taken.astype(np.float32, copy=False)


def read_slowed(loop: Loop, speed: float, first_frame: int, frames: int) -> Samples:
    """Returns frames of the slowed song, at its true pitch and with every beat on the slowed grid.

    Each quarter of a beat starts on time and plays at its true speed. Just before its end it runs
    backwards and then forwards again, for as long as there is to fill. So an attack is heard once
    and as it was, and the rest keeps its spectrum. There is no state, so any stretch can be read at
    any time.
    """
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
    """Yields the slices' edges in song seconds, with a slice to spare at each end for rounding."""
    first, last = (
        math.floor(_SLICES_PER_BEAT * grid.beat_at(frame * frame_seconds))
        for frame in (first_frame, first_frame + frames)
    )
    return (grid.seconds_at(index / _SLICES_PER_BEAT) for index in range(first - 1, last + 3))


class MusicTrack:
    """Lays a song and its alert layer along the stream, whose frames it counts.

    It starts paused.
    """

    def __init__(self, song: Loop, layer: Loop | None = None) -> None:
        self.rate = song.rate
        self.paused = True
        self._song, self._layer = song, layer
        self._layer_fader = Fader(0)
        self._muffler, self._closed_fader = Muffler(song.rate), Fader(0)
        self._fade_frames = round(_FADE_SECONDS * song.rate)
        self._origin_frame = 0  # where the song's frame 0 lies
        self._resumed_frame = 0
        self._speed = 1.0

    @property
    def grid(self) -> BeatGrid:
        return self._song.grid

    def plays(self, grid: BeatGrid, spans: tuple[Span, ...]) -> bool:
        """Says whether the song would sound the same on that grid, whatever its sections."""
        return (grid.beats, grid.times, spans) == (
            self.grid.beats,
            self.grid.times,
            self._song.spans,
        )

    def resume(self, frame: int, origin_seconds: float, speed: float) -> None:
        self._origin_frame, self._speed = round(origin_seconds * self.rate), speed
        self._resumed_frame, self.paused = frame, False
        for fader in (self._layer_fader, self._closed_fader):
            fader.set(fader.target)

    def loop_on(self, grid: BeatGrid, frame: int, spans: tuple[Span, ...] = ()) -> None:
        self._song = self._song.on(grid, spans)
        self._layer = self._layer.on(grid, spans) if self._layer else None
        self._resumed_frame = frame

    def fade_layer(self, wanted: bool, frame: int) -> None:
        """Fades the alert layer in or out, starting on the next beat."""
        frames = round((_LAYER_IN_SECONDS if wanted else _LAYER_OUT_SECONDS) * self.rate)
        _, beat_frame = next(self.beat_frames(self.grid, frame))
        self._layer_fader.glide(wanted, frame, beat_frame, frames)

    def open_to(self, openness: float, frame: int) -> None:
        """Opens the mix quickly, or closes it slowly, starting on the next beat."""
        seconds = _CLOSE_SECONDS if 1 - openness > self._closed_fader.target else _OPEN_SECONDS
        _, beat_frame = next(self.beat_frames(self.grid, frame))
        self._closed_fader.glide(1 - openness, frame, beat_frame, round(seconds * self.rate))

    def frame_at(self, song_seconds: float) -> int:
        return self._origin_frame + round(song_seconds * self.rate / self._speed)

    def beat_frames(self, grid: BeatGrid, first_frame: int) -> Iterator[tuple[int, int]]:
        """Yields a grid's beats with their stream frames, from `first_frame` on, without end."""
        first_frame = max(first_frame, self._origin_frame)
        seconds = (first_frame - self._origin_frame) * self._speed / self.rate
        beats = count(math.floor(grid.beat_at(seconds)))
        frames = ((beat, self.frame_at(grid.seconds_at(beat))) for beat in beats)
        return ((beat, frame) for beat, frame in frames if frame >= first_frame)

    def read(self, first_frame: int, frames: int) -> Samples:
        if self.paused:
            return np.zeros((frames, 2), np.float32)
        if self._closed_fader.is_silent(first_frame):
            block = self._read_layers(first_frame, frames)
        else:
            margin = self._muffler.margin_frames
            closed = self._closed_fader.apply(np.ones((frames, 1), np.float32), first_frame)
            padded = self._read_layers(first_frame - margin, frames + 2 * margin)
            block = self._muffler.apply(padded, closed)
        faded_frames = first_frame - self._resumed_frame
        # A song that is heard from its very start keeps its own opening.
        if faded_frames < self._fade_frames and self._resumed_frame > self._origin_frame:
            fade_in = np.minimum((faded_frames + np.arange(frames)) / self._fade_frames, 1)
            block *= fade_in[:, np.newaxis]
        return block

    def fade_out(self, frame: int) -> Samples:
        """Returns a brief fade of the music as it was going, so that a change does not click."""
        fade = np.linspace(1, 0, self._fade_frames, endpoint=False, dtype=np.float32)
        return self.read(frame, self._fade_frames) * fade[:, np.newaxis]

    def _read_layers(self, first_frame: int, frames: int) -> Samples:
        stretch = (self._speed, first_frame - self._origin_frame, frames)
        block = read_slowed(self._song, *stretch)
        if self._layer and not self._layer_fader.is_silent(first_frame):
            block += self._layer_fader.apply(read_slowed(self._layer, *stretch), first_frame)
        return block
