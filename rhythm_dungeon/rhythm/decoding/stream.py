"""Every decoder gives a stream of blocks, which is gathered into stereo samples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.progress import OnProgress

Samples = npt.NDArray[np.float32]
"""Samples have a row for each frame, and columns for left and right. Full scale is 1."""


MAX_SONG_MINUTES = 90
"""Songs are held in memory whole, and one of this length takes 1 GB."""
BLOCK_FRAMES = 1 << 16

_MAX_RATE = 50_000
_MAX_JOINED_RATE = 768_000
_RESAMPLED_SECONDS = 8
_COMPACT_FROM_FRAMES = 10 * 60 * 48_000
_MAX_SAMPLE = 30_000  # Well inside float16, and 90 dB over full scale.
_HALF_BAND = (np.sinc(np.arange(-24, 25) / 2) * np.kaiser(49, 8) / 2).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Audio:
    """Holds a whole decoded sound."""

    samples: npt.NDArray[np.floating[Any]]
    """These are laid out like `Samples`, but are float16 for a long song, to halve its memory.

    So take the stretch that you need, then `.astype(np.float32)`; never convert the whole.
    """
    rate: int
    """The sample rate is in frames per second."""

    @property
    def duration_seconds(self) -> float:
        return len(self.samples) / self.rate

    def blocks(self, frames: int, on_progress: OnProgress | None = None) -> Iterator[Samples]:
        """Yields the whole sound as float32, in blocks of `frames` frames."""
        for start in range(0, len(self.samples), frames):
            if on_progress is not None:
                on_progress(start / len(self.samples))
            yield self.samples[start : start + frames].astype(np.float32, copy=False)


class UnplayableError(Exception):
    """A file cannot be played. The message gives the cause, in words that follow its name."""


class DecoderError(UnplayableError):
    """One decoder could not read a file, though another might."""


class TooLongError(UnplayableError):
    """A song is longer than `MAX_SONG_MINUTES`."""

    def __init__(self) -> None:
        super().__init__(f"longer than the limit of {MAX_SONG_MINUTES} minutes")


@dataclass(frozen=True)
class Stream:
    """Holds a decoder's output, which is decoded as its blocks are read."""

    blocks: Iterable[Samples]
    """The blocks may have any number of channels."""
    rate: int
    expected_seconds: float
    """This length only serves to show progress, as a damaged file's header may claim any."""


def join_streams(parts: Sequence[Stream]) -> Stream:
    """Returns a stream that plays the parts one after another, each at its true speed."""
    rates = {part.rate for part in parts}
    if len(rates) > 1 and max(rates) > _MAX_JOINED_RATE:
        raise UnplayableError(f"the audio is damaged (a part claims a rate of {max(rates)} Hz)")
    rate = min(max(rates), 48_000) if len(rates) > 1 else parts[0].rate
    blocks = (part.blocks if part.rate == rate else _resample_stream(part, rate) for part in parts)
    return Stream(chain.from_iterable(blocks), rate, sum(part.expected_seconds for part in parts))


def _resample_stream(stream: Stream, rate: int) -> Iterator[Samples]:
    """Cuts or pads the spectrum of a few seconds at a time, which delays nothing.

    Whole seconds are whole frames at both rates. A spare one at each end hides the seams.
    """
    old, seconds = stream.rate, _RESAMPLED_SECONDS + 2

    def middle(window: Samples) -> Samples:
        spectrum = np.fft.rfft(window, seconds * old, axis=0, norm="forward")
        samples = np.fft.irfft(spectrum, seconds * rate, axis=0, norm="forward")
        frames = min(round((len(window) - old) * rate / old), _RESAMPLED_SECONDS * rate)
        return samples[rate : rate + frames].astype(np.float32)

    waiting = np.zeros((old, 2), np.float32)
    for block in _to_stereo(stream, lambda _: None):
        waiting = np.concatenate([waiting, block])
        while len(waiting) >= seconds * old:
            yield middle(waiting)
            waiting = waiting[_RESAMPLED_SECONDS * old :]
    while len(waiting) > old:
        yield middle(waiting)
        waiting = waiting[_RESAMPLED_SECONDS * old :]


def gather(stream: Stream, on_progress: OnProgress) -> Audio:
    """Reads a whole stream into memory as stereo, halving a very high sample rate."""
    blocks, rate = _to_stereo(stream, on_progress), stream.rate
    while rate > _MAX_RATE and rate % 2 == 0:
        blocks, rate = _halve_rate(blocks), rate // 2
    kept: list[Samples] = []
    frames = 0
    for block in blocks:
        kept.append(block)
        frames += len(block)
        if frames > _COMPACT_FROM_FRAMES:
            return Audio(_compact(kept, blocks), rate)
    if not frames:
        raise DecoderError("the file holds no sound")
    return Audio(np.concatenate(kept), rate)


def _compact(first: list[Samples], rest: Iterator[Samples]) -> npt.NDArray[np.float16]:
    """Asks for room for the longest song, which costs no memory until it is written to."""
    samples = np.empty((MAX_SONG_MINUTES * 60 * _MAX_RATE, 2), np.float16)
    frames = 0
    while (block := first.pop(0) if first else next(rest, None)) is not None:
        if frames + len(block) > len(samples):
            raise TooLongError
        samples[frames : frames + len(block)] = block
        frames += len(block)
    return samples[:frames]


def _to_stereo(stream: Stream, on_progress: OnProgress) -> Iterator[Samples]:
    seconds = 0.0
    for block in filter(len, stream.blocks):
        on_progress(seconds / max(stream.expected_seconds, 1))
        seconds += len(block) / stream.rate
        if seconds > MAX_SONG_MINUTES * 60:
            raise TooLongError
        if not np.abs(block).max() < _MAX_SAMPLE:
            raise UnplayableError("the audio is damaged (some samples are not numbers in range)")
        if block.shape[1] != 2:
            # Formats disagree on the order of surround channels; their mean at least drops none.
            block = np.repeat(block.mean(axis=1, keepdims=True), 2, axis=1)
        yield block


def _halve_rate(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Drops what nobody can hear. The filter is centred, so it delays nothing."""
    margin = waiting = np.zeros((len(_HALF_BAND) // 2, 2), np.float32)
    for block in chain(blocks, [margin]):
        waiting = np.concatenate([waiting, block])
        if len(waiting) >= len(_HALF_BAND):
            windows = np.lib.stride_tricks.sliding_window_view(waiting, len(_HALF_BAND), axis=0)
            halved = windows[::2] @ _HALF_BAND
            waiting = waiting[2 * len(halved) :]
            yield halved
