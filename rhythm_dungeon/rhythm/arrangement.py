"""An arrangement plays phrases of a song in a new order and at a new tempo, with no new audio."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rhythm_dungeon.rhythm.grid import MAX_BEATS_PER_BAR, BeatGrid, Section, SectionKind

MIN_TEMPO_PERCENT = 94
MAX_TEMPO_PERCENT = 106
"""Beyond these limits, the piece that is cut from each beat or added to it is plainly heard."""
MAX_BEATS = 50_000
LEAD_IN_BARS = 2


class Phrase(NamedTuple):
    """A phrase is some bars of a song that are played in a row."""

    first_bar: int
    bars: int
    kind: SectionKind


class Span(NamedTuple):
    """A span is the stretch of a song's audio that sounds for one beat of an arrangement."""

    start_seconds: float
    end_seconds: float


@dataclass(frozen=True)
class Arrangement:
    """An arrangement is plain data, which a save or a replay stores."""

    phrases: tuple[Phrase, ...]
    """These are played once, from bar 0 to the song's end."""
    overtime: Phrase
    """This phrase then repeats for ever."""
    beats_per_bar: int
    tempo_percent: int = 100
    loops: bool = False
    """If this is true, the overtime is only the last phrase, and all of them repeat for ever."""

    def __post_init__(self) -> None:
        every = (*self.phrases, self.overtime)
        if not self.phrases or any(each.first_bar < 0 or each.bars < 1 for each in every):
            raise ValueError("an arrangement needs phrases, each of one bar or more")
        if not 2 <= self.beats_per_bar <= MAX_BEATS_PER_BAR:
            raise ValueError(f"an arrangement's bars need from 2 to {MAX_BEATS_PER_BAR} beats")
        if self.beats > MAX_BEATS:
            raise ValueError(f"an arrangement may have up to {MAX_BEATS} beats")
        if not MIN_TEMPO_PERCENT <= self.tempo_percent <= MAX_TEMPO_PERCENT:
            raise ValueError(
                f"an arrangement's tempo must be from {MIN_TEMPO_PERCENT} to {MAX_TEMPO_PERCENT}%"
            )

    @property
    def end_beat(self) -> int:
        """Returns the beat on which the song has ended, and the overtime begins."""
        return sum(phrase.bars for phrase in self.phrases) * self.beats_per_bar

    @property
    def repeat_beat(self) -> int:
        """Returns the beat from which every lap but the first begins."""
        return 0 if self.loops else self.end_beat

    @property
    def beats(self) -> int:
        """Returns the length of the phrases and one lap of the overtime."""
        return self.end_beat + self.overtime.bars * self.beats_per_bar

    @property
    def sections(self) -> tuple[Section, ...]:
        sections: list[Section] = []
        bar = 0
        for phrase in (*self.phrases, self.overtime):
            if not sections or sections[-1].kind != phrase.kind:
                sections.append(Section(bar, phrase.kind))
            bar += phrase.bars
        return tuple(sections)

    def spans(self, source: BeatGrid) -> tuple[Span, ...]:
        """Returns the audio for each beat of `grid`, with the pickup's first.

        Bars past the song's last start from its first again, as a saved game's song may have been
        shortened since.
        """
        first = self.phrases[0]
        lead_in = [first.first_bar + bar % first.bars for bar in range(-LEAD_IN_BARS, 0)]
        every = (*self.phrases, self.overtime)
        bars = (*lead_in, *(each.first_bar + bar for each in every for bar in range(each.bars)))
        beats = (
            (bar * self.beats_per_bar + bar_beat) % source.loop_beats
            for bar in bars
            for bar_beat in range(self.beats_per_bar)
        )
        return tuple(Span(source.times[beat], source.times[beat + 1]) for beat in beats)

    def grid(self, source: BeatGrid) -> BeatGrid:
        """Returns the beats as they are heard. Its pickup gives a count-in some music."""
        lengths = ((end - start) * 100 / self.tempo_percent for start, end in self.spans(source))
        times, pickup_beats = (0.0, *accumulate(lengths)), LEAD_IN_BARS * self.beats_per_bar
        return BeatGrid(
            times[pickup_beats:],
            beats_per_bar=self.beats_per_bar,
            pickup=times[:pickup_beats],
            sections=self.sections,
            repeat_beat=self.repeat_beat,
        )
