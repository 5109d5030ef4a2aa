"""A beat grid says where a song's beats, bars and sections fall, on a timeline that loops."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple, Self

MIN_BPM = 20
MAX_BPM = 400
MIN_LOOP_BEATS = 4
USUAL_BEATS_PER_BAR = 4
MAX_BEATS_PER_BAR = 64

SectionKind = Literal["break", "verse", "chorus"]
SECTION_KINDS: tuple[SectionKind, ...] = ("break", "verse", "chorus")
"""These are the kinds of section, from the quietest to the fullest."""

# A track of exactly N beats is cut to whole samples, so its closing beat may lie just past its end.
_OVERHANG_SECONDS = 0.001
_STEADY_SECONDS = 0.0002


class Section(NamedTuple):
    """A section starts on a bar, counted from 0, and lasts until the next one starts."""

    bar: int
    kind: SectionKind


class BarPlace(NamedTuple):
    """Holds a beat's bar within the loop, and its place in that bar. Both count from 0."""

    bar: int
    bar_beat: int


@dataclass(frozen=True)
class BeatGrid:
    """Converts between beats and song seconds, which both keep rising as the song repeats.

    The song plays from its start to the last of `times`, which then stands in for the first.
    Beat 0 is the first downbeat, and every lap starts again with bar 0, or with `repeat_beat`.
    """

    times: tuple[float, ...]
    """These are the beats' seconds into the audio, from beat 0 to the beat that closes the loop."""
    spare: tuple[float, ...] = ()
    """These are the beats of an unfinished last bar, which the loop leaves out."""
    beats_per_bar: int = 1
    """The loop is a whole number of bars of this length, if it has room for enough beats.

    It is 1 if the meter is not known. The loop then closes on any beat, and `bar_beats` is 4.
    """
    last_is_guessed: bool = field(default=False, compare=False)
    """This is true if the very last beat was added only so that the one before it has an end."""
    pickup: tuple[float, ...] = ()
    """These are the beats before the first downbeat, which are heard only on the first lap."""
    sections: tuple[Section, ...] = ()
    """These are in order from bar 0. Every loaded song has some; a grid with none is one verse."""
    repeat_beat: int = 0
    """Each lap after the first starts on this downbeat. Only an arrangement sets it."""
    ending_bar: int = 0
    """The song's closing bars start here, or else this is 0. An arrangement plays them last."""
    overtime_bar: int = 0
    """The bars from here on are meant to repeat after the ending, or else this is 0."""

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

    def in_bars(
        self, beats_per_bar: int, end_seconds: float = math.inf, pickup_beats: int | None = None
    ) -> Self:
        """Returns the same beats up to `end_seconds`, looping on the last whole bar.

        The first downbeat stays where it is, unless `pickup_beats` says how many of `beats` come
        before it. A clip with no room for a loop after that downbeat starts on its first beat.
        Sections keep their bars' numbers.
        """
        first = len(self.pickup) if pickup_beats is None else pickup_beats
        if first + MIN_LOOP_BEATS >= len(self.beats):
            first = 0
        heard = bisect_right(self.beats, end_seconds + _OVERHANG_SECONDS)
        kept = max(heard, first + MIN_LOOP_BEATS + 1)
        pickup, beats = self.beats[:first], self.beats[first:kept]
        loop_beats = (len(beats) - 1) // beats_per_bar * beats_per_bar
        cut = loop_beats + 1 if loop_beats >= MIN_LOOP_BEATS else len(beats)
        guessed = self.last_is_guessed and kept >= len(self.beats)
        grid = type(self)(beats[:cut], beats[cut:], beats_per_bar, guessed, pickup)
        return grid.with_sections(self.sections).with_ending(self.ending_bar, self.overtime_bar)

    def with_sections(self, sections: Iterable[Section]) -> Self:
        """Returns the grid with those of the sections that start inside its loop.

        Of two on one bar the later wins, and any bars before the first are a verse.
        """
        kinds = dict(sections)
        if kinds:
            kinds.setdefault(0, "verse")
        inside = (Section(bar, kinds[bar]) for bar in sorted(kinds) if 0 <= bar < self.loop_bars)
        return replace(self, sections=tuple(inside))

    def with_ending(self, ending_bar: int, overtime_bar: int) -> Self:
        """Returns the grid with those of the two bars that are whole, and in that order."""
        whole_bars = self.loop_beats // self.bar_beats
        overtime_bar = overtime_bar if overtime_bar < whole_bars else 0
        ending_bar = ending_bar if ending_bar < (overtime_bar or whole_bars) else 0
        return replace(self, ending_bar=ending_bar, overtime_bar=overtime_bar)

    def sounding_beats(self, duration_seconds: float) -> tuple[float, ...]:
        """Returns `beats`, less a last one that is there only to close the loop."""
        closes = self.last_is_guessed or self.beats[-1] > duration_seconds - _OVERHANG_SECONDS
        return self.beats[:-1] if closes else self.beats

    @property
    def beats(self) -> tuple[float, ...]:
        """Returns every beat in the audio, in the loop or not."""
        return self.pickup + self.times + self.spare

    @property
    def bar_beats(self) -> int:
        """Returns the length of a bar. A song that does not give its meter is in four."""
        return self.beats_per_bar if self.beats_per_bar > 1 else USUAL_BEATS_PER_BAR

    @property
    def has_bars(self) -> bool:
        """Says whether this is the grid of a song with bars, and not just a pulse."""
        return self.beats_per_bar > 1 or bool(self.sections)

    @property
    def loop_bars(self) -> int:
        """Returns how many bars the loop has. The last may be short if the meter is not known."""
        return math.ceil(self.loop_beats / self.bar_beats)

    @property
    def bar_lines(self) -> tuple[float, ...]:
        """Returns the seconds at which each bar of the loop starts, and then the loop's end."""
        return (*self.times[: -1 : self.bar_beats], self.loop_end_seconds)

    @property
    def bar_kinds(self) -> tuple[SectionKind, ...]:
        """Returns the kind of section of each bar of the loop."""
        return tuple(self.section_at(bar * self.bar_beats).kind for bar in range(self.loop_bars))

    def sounding_downbeats(self, duration_seconds: float) -> tuple[float, ...]:
        """Returns those of `sounding_beats` that start a bar."""
        return self.sounding_beats(duration_seconds)[len(self.pickup) :: self.bar_beats]

    def place_of(self, beat: int) -> BarPlace:
        """Returns the place of a beat of any lap. Beats before beat 0 are in bars before bar 0."""
        return BarPlace(*divmod(beat - self._laps_before(beat) * self.lap_beats, self.bar_beats))

    def section_at(self, beat: int) -> Section:
        """Returns the section of a beat of any lap. A pickup belongs to the first section."""
        bar = max(self.place_of(beat).bar, 0)
        started = bisect_right(self.sections, bar, key=lambda section: section.bar)
        return self.sections[started - 1] if started else Section(0, "verse")

    @property
    def is_steady(self) -> bool:
        """Says whether a tempo and an offset describe every beat."""
        first, beat_seconds = self.beats[0], 60 / self.bpm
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
    def repeat_seconds(self) -> float:
        return self.times[self.repeat_beat]

    @property
    def lap_seconds(self) -> float:
        """Returns the length of the part that repeats."""
        return self.loop_end_seconds - self.repeat_seconds

    @property
    def lap_beats(self) -> int:
        return self.loop_beats - self.repeat_beat

    @property
    def bpm(self) -> float:
        """Returns the mean tempo."""
        return 60 * self.loop_beats / self.loop_seconds

    def seconds_at(self, beat: float) -> float:
        """Returns the song seconds of `beat`. Before the first beat, its tempo holds."""
        if beat < 0 and self.pickup:
            lead_in, beat = (*self.pickup, self.times[0]), beat + len(self.pickup)
            index = min(max(math.floor(beat), 0), len(self.pickup) - 1)
            return lead_in[index] + (beat - index) * (lead_in[index + 1] - lead_in[index])
        laps = self._laps_before(beat)
        beat -= laps * self.lap_beats
        index = self._nearest_span(math.floor(beat))
        start, end = self.times[index : index + 2]
        return laps * self.lap_seconds + start + (beat - index) * (end - start)

    def beat_at(self, seconds: float) -> float:
        """Returns the beat at those song seconds. It is the inverse of `seconds_at`."""
        if seconds < self.times[0] and self.pickup:
            index = max(bisect_right(self.pickup, seconds) - 1, 0)
            start, end = (*self.pickup, self.times[0])[index : index + 2]
            return index - len(self.pickup) + (seconds - start) / (end - start)
        laps = max(0, math.floor((seconds - self.repeat_seconds) / self.lap_seconds))
        seconds -= laps * self.lap_seconds
        index = self._nearest_span(bisect_right(self.times, seconds) - 1)
        start, end = self.times[index : index + 2]
        return laps * self.lap_beats + index + (seconds - start) / (end - start)

    def _laps_before(self, beat: float) -> int:
        return max(0, math.floor((beat - self.repeat_beat) / self.lap_beats))

    def _nearest_span(self, index: int) -> int:
        return min(max(index, 0), self.loop_beats - 1)


def _check_inside_audio(seconds: float) -> None:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"a beat must be at 0 seconds or later, not at {seconds:g}")
