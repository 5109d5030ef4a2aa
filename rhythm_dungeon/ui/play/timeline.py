"""The engine runs a beat when the player presses; the picture waits for the beat to be heard."""

from collections import deque
from dataclasses import dataclass, replace

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame, Mark
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import Played

_BEATS_KEPT = 4
SUFFERED = frozenset(
    {Moment.HURT, Moment.PUSHED, Moment.DIED, Moment.BOUND, Moment.ABSORBED, Moment.REVIVED}
    | {Moment.BLOCKED, Moment.PARRIED, Moment.GUARD_BROKEN, Moment.EVADED}
)
"""The moments that come of another's blow."""
_FALLING = (Moment.SWING, Moment.SHOOT, Moment.BLAST, Moment.TOUCH, Moment.TRAP)


@dataclass(frozen=True)
class Happening:
    event: Event
    position: float
    """When it is shown."""


class Timeline:
    def __init__(self) -> None:
        self._played: deque[Played] = deque(maxlen=_BEATS_KEPT)
        self._happenings: list[Happening] = []
        self._swings: dict[int, list[Mark]] = {}

    @property
    def latest(self) -> Played:
        """The hero is drawn from this, and so answers a press within a frame."""
        return self._played[-1]

    def add(self, played: Played) -> None:
        self._played.append(played)
        self._swings = {}
        oldest = self._played[0].frame.beat - 1
        recent = [each for each in self._happenings if each.position >= oldest]
        self._happenings = recent + _happenings_of(played)

    def linger(self, beats: float) -> None:
        """Lets what is showing play out while the world waits."""
        self._happenings = [
            replace(each, position=each.position - beats) for each in self._happenings
        ]

    def heard(self, position: float) -> Played:
        """The last beat that has both run and sounded. Enemies, arrows and marks come from it."""
        return next(
            (p for p in reversed(self._played) if p.frame.beat <= position), self._played[0]
        )

    def before(self, played: Played) -> Played:
        return next((p for p in self._played if p.frame.beat == played.frame.beat - 1), played)

    def happenings(self, position: float) -> list[Happening]:
        """Those of the last few beats that have begun."""
        return [each for each in self._happenings if each.position <= position]

    def frame(self, beat: int) -> Frame | None:
        return next((p.frame for p in reversed(self._played) if p.frame.beat == beat), None)

    def swings(self, beat: int) -> list[Mark]:
        """The blows that fall on `beat`. They are known before it runs, unless it stops them."""
        if beat not in self._swings:
            self._swings[beat] = _swings(self.frame(beat - 1), self.frame(beat))
        return self._swings[beat]


def heard_at(played: Played) -> float:
    return max(played.ran_at, played.frame.beat)


def _happenings_of(played: Played) -> list[Happening]:
    """What the hero does shows at once, and all else on the beat."""
    heard = heard_at(played)
    happenings = [
        Happening(e, played.ran_at if is_heros(e) else heard) for e in played.frame.events
    ]
    return sorted(happenings, key=lambda each: each.position)


def is_heros(event: Event) -> bool:
    return event.moment not in SUFFERED if event.who == HERO else event.by == HERO


def _swings(before: Frame | None, frame: Frame | None) -> list[Mark]:
    if before is None or before.outcome:
        return []
    due = [mark for mark in before.marks if mark.in_beats == 1]
    if frame is None:
        return [mark for mark in due if mark.style is not Style.TOUCH]
    swung = {event.who for event in frame.events if event.moment in _FALLING}
    return [mark for mark in due if mark.by in swung]
