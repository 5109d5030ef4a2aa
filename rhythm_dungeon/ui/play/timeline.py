"""The engine runs a beat when the player presses; the picture waits for the beat to be heard."""

from collections import deque
from dataclasses import dataclass, replace

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame, Mark
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.game.visible import heard_beat, is_overdue, visible_frame

_BEATS_KEPT = 4
REACTION_MOMENTS = frozenset(
    {Moment.HURT, Moment.PUSHED, Moment.DIED, Moment.BOUND, Moment.ABSORBED, Moment.REVIVED}
    | {Moment.BLOCKED, Moment.PARRIED, Moment.GUARD_BROKEN, Moment.EVADED}
    | {Moment.STATUS, Moment.STATUS_ENDED, Moment.RESISTED}
    | {Moment.CARRIED, Moment.TELEPORTED}
)
"""These moments happen to a character as the result of another's attack, or of the floor."""
_SONG_MOMENTS = (Moment.SECTION_COMING, Moment.SECTION, Moment.SONG_ENDING, Moment.SONG_END)
_ATTACK_MOMENTS = (Moment.SWING, Moment.SHOOT, Moment.BLAST, Moment.TOUCH, Moment.TRAP)


@dataclass(frozen=True)
class TimedEvent:
    """A timed event is an event of the engine's, with the time at which it is shown."""

    event: Event
    position: float
    """The event is shown from this time, in beats."""


class Timeline:
    """Keeps the last few beats that have run, and when each of their events is shown."""

    def __init__(self) -> None:
        self._played: deque[PlayedBeat] = deque(maxlen=_BEATS_KEPT)
        self._events: list[TimedEvent] = []
        self._swings: dict[int, list[Mark]] = {}
        self._forecast: Frame | None = None

    @property
    def latest(self) -> PlayedBeat:
        """Returns the last beat to run. The hero is drawn from it, so a press shows at once."""
        return self._played[-1]

    def add(self, played: PlayedBeat) -> None:
        self._played.append(played)
        self._swings, self._forecast = {}, None
        oldest = self._played[0].frame.beat - 1
        recent = [each for each in self._events if each.position >= oldest]
        self._events = recent + _time_events(played)

    def linger(self, beats: float) -> None:
        """Ages the events by `beats`, so that their animations end while the world waits."""
        self._events = [replace(each, position=each.position - beats) for each in self._events]

    def heard(self, position: float) -> PlayedBeat:
        """Returns the last beat that has both run and sounded. Enemies come from it."""
        return heard_beat(self._played, position)

    def visible(self, position: float) -> Frame:
        """Returns `visible_frame` for the beats kept. Marks are drawn from it."""
        heard = self.heard(position).frame
        if not is_overdue(heard, position):
            return heard
        self._forecast = self._forecast or visible_frame(self._played, position)
        return self._forecast

    def before(self, played: PlayedBeat) -> PlayedBeat:
        """Returns the beat before `played`, or `played` itself if that one is not kept."""
        return next((p for p in self._played if p.frame.beat == played.frame.beat - 1), played)

    def events_begun(self, position: float) -> list[TimedEvent]:
        """Returns the events of the last few beats that have begun to show by `position`."""
        return [each for each in self._events if each.position <= position]

    def frame(self, beat: int) -> Frame | None:
        return next((p.frame for p in reversed(self._played) if p.frame.beat == beat), None)

    def swings(self, beat: int) -> list[Mark]:
        """Returns the marks of the attacks that land on `beat`.

        Before the beat has run, they are predicted from the one before it.
        """
        if beat not in self._swings:
            self._swings[beat] = _swings(self.frame(beat - 1), self.frame(beat))
        return self._swings[beat]


def heard_at(played: PlayedBeat) -> float:
    """Returns when a beat is heard: on the music's beat, or when it ran if that was later."""
    return max(played.ran_at, played.frame.beat)


def _time_events(played: PlayedBeat) -> list[TimedEvent]:
    """Times a beat's events. The hero's actions show at once, and all else on the beat."""
    heard = heard_at(played)
    timed_events = [
        TimedEvent(e, played.ran_at if is_hero_action(e) else heard) for e in played.frame.events
    ]
    return sorted(timed_events, key=lambda each: each.position)


def is_hero_action(event: Event) -> bool:
    """Returns whether the hero caused an event."""
    if event.moment in _SONG_MOMENTS:
        return False
    return event.moment not in REACTION_MOMENTS if event.who == HERO else event.by == HERO


def _swings(before: Frame | None, frame: Frame | None) -> list[Mark]:
    if before is None or before.outcome:
        return []
    due = [mark for mark in (*before.marks, *before.harmless) if mark.in_beats == 1]
    if frame is None:
        return [mark for mark in due if mark.style is not Style.TOUCH]
    swung = {event.who for event in frame.events if event.moment in _ATTACK_MOMENTS}
    return [mark for mark in due if mark.by in swung]
