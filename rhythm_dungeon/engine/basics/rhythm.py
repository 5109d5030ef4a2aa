"""A rhythm says on which beats something acts. Enemies, traps and actions all keep time by one."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd

ACT, REST = "x", "."


@dataclass(frozen=True)
class Rhythm:
    """A rhythm is a repeating pattern with a letter for each beat, which may be delayed."""

    pattern: str = ACT
    """The first letter falls on beat 0, or as many beats later as `offset_beats` says."""
    offset_beats: int = 0

    def __post_init__(self) -> None:
        if ACT not in self.pattern:
            raise ValueError("a rhythm needs a beat on which it acts")

    @classmethod
    def every(cls, beats: int) -> "Rhythm":
        """Returns the rhythm that acts on the beats that `beats` divides."""
        return cls(ACT + REST * (beats - 1))

    def acts_on(self, beat: int) -> bool:
        return self.pattern[(beat - self.offset_beats) % len(self.pattern)] == ACT

    def next_beat(self, earliest: int) -> int:
        """Returns the first beat on which the rhythm acts, from `earliest` on."""
        at = (earliest - self.offset_beats) % len(self.pattern)
        return earliest + (self.pattern * 2).index(ACT, at) - at

    def delayed(self, beats: int) -> "Rhythm":
        return Rhythm(self.pattern, (self.offset_beats + beats) % len(self.pattern))

    def quickened(self, percent: int) -> "Rhythm":
        """Returns the rhythm with this share of its rests, spread evenly, turned into acts.

        Rhythms that act on the same beats still do so afterwards, however they were written.
        """
        return _quickened(self, percent) if percent else self

    def filling(self, beats: int) -> "Rhythm":
        """Returns the same rhythm written out for so many beats, if its length divides them."""
        times, left = divmod(beats, len(self.pattern))
        return self if left else Rhythm(self.pattern * times, self.offset_beats)

    def slowed(self, percent: int) -> "Rhythm":
        """Returns the rhythm with this share of its acts, spread evenly, turned into rests."""
        return _slowed(self, percent) if percent else self

    def beats_for(self, steps: int) -> int:
        """Returns the beats that so many steps take on average, rounded up."""
        return -(-steps * len(self.pattern) // self.pattern.count(ACT))

    @property
    def rests(self) -> bool:
        """Says whether there is any beat on which the rhythm does not act."""
        return REST in self.pattern

    @cached_property
    def period_beats(self) -> int:
        """Returns the beats after which the rhythm repeats, which is 2 for `x.x.`."""
        return (self.pattern * 2).index(self.pattern, 1)

    @cached_property
    def longest_gap_beats(self) -> int:
        """Returns the most beats from one act to the next."""
        return 1 + max(map(len, (self.pattern * 2).split(ACT)))

    @property
    def is_regular(self) -> bool:
        """Says whether the rhythm acts at equal intervals."""
        return self.period_beats == self.longest_gap_beats


@lru_cache(maxsize=1024)
def _quickened(rhythm: Rhythm, percent: int) -> Rhythm:
    letters, rests = [], 0
    for beat in range(rhythm.period_beats * 100 // gcd(percent, 100)):
        if rhythm.acts_on(beat):
            letters.append(ACT)
        else:
            rests += 1
            letters.append(ACT if rests * percent % 100 < percent else REST)
    whole = Rhythm("".join(letters))
    return Rhythm(whole.pattern[: whole.period_beats])


@lru_cache(maxsize=1024)
def _slowed(rhythm: Rhythm, percent: int) -> Rhythm:
    letters, acts = [], 0
    for beat in range(rhythm.period_beats * 100 // gcd(percent, 100)):
        acts += rhythm.acts_on(beat)
        letters.append(ACT if rhythm.acts_on(beat) and acts * percent % 100 >= percent else REST)
    whole = Rhythm("".join(letters))
    return Rhythm(whole.pattern[: whole.period_beats])


EVERY_BEAT = Rhythm()
