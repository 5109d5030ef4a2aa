"""A beat grid says where a song's beats fall, on a timeline that loops for ever."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

MIN_BPM = 20
MAX_BPM = 400
MIN_LOOP_BEATS = 4

# A track of exactly N beats is cut to whole samples, so its closing beat may lie just past its end.
_OVERHANG_SECONDS = 0.001
_STEADY_SECONDS = 0.0002


@dataclass(frozen=True)
class BeatGrid:
    """Converts between beats and song seconds, which both keep rising as the song repeats.

    The song plays from its start to the last of `times`, which then stands in for the first.
    """

    times: tuple[float, ...]
    """These are the beats' seconds into the audio, from beat 0 to the beat that closes the loop."""
    spare: tuple[float, ...] = ()
    """These are the beats of an unfinished last bar, which the loop leaves out."""
    beats_per_bar: int = 1
    """The loop is a whole number of bars of this length, if it has room for enough beats."""
    last_is_guessed: bool = field(default=False, compare=False)
    """This is true if the very last beat was added only so that the one before it has an end."""

    def __post_init__(self) -> None:
        if self.loop_beats < MIN_LOOP_BEATS:
            raise ValueError(
                f"a song needs at least {MIN_LOOP_BEATS} whole beats, "
                f"and this one has room for {max(self.loop_beats, 0)}"
            )

    @classmethod
    def steady(cls, bpm: float, offset_seconds: float, duration_seconds: float) -> Self:
        """Returns evenly spaced beats from `offset_seconds`, as many as the audio has room for."""
        if not MIN_BPM <= bpm <= MAX_BPM:
            raise ValueError(f"bpm must be from {MIN_BPM} to {MAX_BPM}, not {bpm:g}")
        _check_inside_audio(offset_seconds)
        beats = math.floor((duration_seconds + _OVERHANG_SECONDS - offset_seconds) * bpm / 60)
        return cls(tuple(offset_seconds + beat * 60 / bpm for beat in range(beats + 1)))

    @classmethod
    def from_times(cls, times: Iterable[float], duration_seconds: float) -> Self:
        """Returns beats at the given seconds, leaving out those past the end of the audio."""
        beats = [float(seconds) for seconds in times]
        for seconds in beats:
            _check_inside_audio(seconds)
        for earlier, later in pairwise(beats):
            if later <= earlier:
                raise ValueError(f"beat times must rise, but {later:g} follows {earlier:g}")
        given = len(beats)
        if given >= 2:
            # The last beat belongs in the loop too, if the audio lasts until it is over.
            beats.append(2 * beats[-1] - beats[-2])
        kept = bisect_right(beats, duration_seconds + _OVERHANG_SECONDS)
        return cls(tuple(beats[:kept]), last_is_guessed=kept > given)

    def in_bars(self, beats_per_bar: int, end_seconds: float = math.inf) -> Self:
        """Returns the same beats up to `end_seconds`, looping on the last whole bar."""
        kept = max(bisect_right(self.beats, end_seconds + _OVERHANG_SECONDS), MIN_LOOP_BEATS + 1)
        beats = self.beats[:kept]
        loop_beats = (len(beats) - 1) // beats_per_bar * beats_per_bar
        cut = loop_beats + 1 if loop_beats >= MIN_LOOP_BEATS else len(beats)
        guessed = self.last_is_guessed and kept >= len(self.beats)
        return type(self)(beats[:cut], beats[cut:], beats_per_bar, guessed)

    def sounding_beats(self, duration_seconds: float) -> tuple[float, ...]:
        """Returns `beats`, less a last one that is there only to close the loop."""
        closes = self.last_is_guessed or self.beats[-1] > duration_seconds - _OVERHANG_SECONDS
        return self.beats[:-1] if closes else self.beats

    @property
    def beats(self) -> tuple[float, ...]:
        """Returns every beat in the audio, in the loop or not."""
        return self.times + self.spare

    @property
    def is_steady(self) -> bool:
        """Says whether a tempo and an offset describe every beat."""
        first, beat_seconds = self.times[0], 60 / self.bpm
        return all(
            abs(seconds - first - beat * beat_seconds) < _STEADY_SECONDS
            for beat, seconds in enumerate(self.beats)
        )

    @property
    def loop_start_seconds(self) -> float:
        return self.times[0]

    @property
    def loop_end_seconds(self) -> float:
        return self.times[-1]

    @property
    def loop_seconds(self) -> float:
        return self.loop_end_seconds - self.loop_start_seconds

    @property
    def loop_beats(self) -> int:
        return len(self.times) - 1

    @property
    def bpm(self) -> float:
        """Returns the mean tempo."""
        return 60 * self.loop_beats / self.loop_seconds

    def seconds_at(self, beat: float) -> float:
        """Returns the song seconds of `beat`. Before beat 0, the first beat's tempo holds."""
        laps = max(0, math.floor(beat / self.loop_beats))
        beat -= laps * self.loop_beats
        index = self._nearest_span(math.floor(beat))
        start, end = self.times[index : index + 2]
        return laps * self.loop_seconds + start + (beat - index) * (end - start)

    def beat_at(self, seconds: float) -> float:
        """Returns the beat at those song seconds. It is the inverse of `seconds_at`."""
        laps = max(0, math.floor((seconds - self.loop_start_seconds) / self.loop_seconds))
        seconds -= laps * self.loop_seconds
        index = self._nearest_span(bisect_right(self.times, seconds) - 1)
        start, end = self.times[index : index + 2]
        return laps * self.loop_beats + index + (seconds - start) / (end - start)

    def _nearest_span(self, index: int) -> int:
        return min(max(index, 0), self.loop_beats - 1)


def _check_inside_audio(seconds: float) -> None:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"a beat must be at 0 seconds or later, not at {seconds:g}")
