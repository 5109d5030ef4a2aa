"""A song's form says where its bars and sections fall among a level's beats. It needs no audio."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter


class Section(StrEnum):
    """These are the kinds of section, from the quietest to the fullest."""

    BREAK = "break"
    VERSE = "verse"
    CHORUS = "chorus"


@dataclass(frozen=True, slots=True)
class SongForm:
    """A form is a song's bars and sections, laid over a level's beats. The default is one verse."""

    beats_per_bar: int = 4
    loop_beats: int = 4
    """The song starts again from bar 0 after this many beats, even if that cuts a bar short."""
    sections: tuple[tuple[int, Section], ...] = ()
    """Each is the bar on which a section starts, and its kind. Bars before the first are verse."""
    start_beat: int = 0
    """The level's beat 0 is this beat of the song, which is a downbeat.

    It is negative for a song that was put on after the level began.
    """
    repeat_beat: int = 0
    """After its first lap, the song starts again from this downbeat instead of from bar 0."""

    def __post_init__(self) -> None:
        if self.beats_per_bar < 1 or self.loop_beats < 1:
            raise ValueError("a song's bar and its loop each need at least one beat")
        if self.repeat_beat not in range(0, self.loop_beats, self.beats_per_bar):
            raise ValueError("a song must repeat from one of its downbeats")
        if self.bar_beat(0):
            raise ValueError("a level must start on a downbeat of its song")
        bars = [bar for bar, _ in self.sections]
        if bars != sorted(set(bars)):
            raise ValueError("a song's sections must be in the order of their bars")

    def bar_beat(self, beat: int) -> int:
        """Returns the place of a level's beat in its bar, which is 0 on a downbeat."""
        return self._song_beat(beat) % self.beats_per_bar

    def section(self, beat: int) -> Section:
        """Returns the section of a level's beat. Beats before the song's first are in its bar 0."""
        bar = max(self._song_beat(beat), 0) // self.beats_per_bar
        started = bisect_right(self.sections, bar, key=itemgetter(0))
        return self.sections[started - 1][1] if started else Section.VERSE

    def next_downbeat(self, earliest: int) -> int:
        """Returns the level's first downbeat from the beat `earliest` on."""
        return next(
            b for b in range(earliest, earliest + self.beats_per_bar) if not self.bar_beat(b)
        )

    def changes(self, after: int, last: int) -> Iterator[tuple[int, Section]]:
        """Yields each beat after `after`, up to `last`, on which another kind of section begins."""
        section, beat = self.section(after), self.next_downbeat(after + 1)
        while beat <= last:
            if self.section(beat) is not section:
                section = self.section(beat)
                yield beat, section
            beat = self.next_downbeat(beat + 1)

    def _song_beat(self, beat: int) -> int:
        beat += self.start_beat
        if beat < self.loop_beats:
            return beat
        return self.repeat_beat + (beat - self.repeat_beat) % (self.loop_beats - self.repeat_beat)
