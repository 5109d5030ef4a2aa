"""The engine runs a beat when the player presses; the picture waits for the beat to be heard."""

from collections import deque
from dataclasses import dataclass, replace

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.frame import Mark
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import Played

_BEATS_KEPT = 4
_ENEMY_DOING = (
    *(Moment.HURT, Moment.PUSHED, Moment.DIED, Moment.BOUND),
    *(Moment.BLOCKED, Moment.PARRIED, Moment.GUARD_BROKEN),
    *(Moment.ABSORBED, Moment.REVIVED),
)
_FALLING = (Moment.SWING, Moment.SHOOT, Moment.BLAST, Moment.TOUCH, Moment.TRAP)


@dataclass(frozen=True)
class Cue:
    event: Event
    position: float
    """When it is shown."""


class Timeline:
    def __init__(self) -> None:
        self._played: deque[Played] = deque(maxlen=_BEATS_KEPT)
        self._cues: list[Cue] = []

    @property
    def latest(self) -> Played:
        """The hero is drawn from this, and so answers a press within a frame."""
        return self._played[-1]

    def add(self, played: Played) -> None:
        self._played.append(played)
        oldest = self._played[0].frame.beat - 1
        self._cues = [cue for cue in self._cues if cue.position >= oldest] + cues_of(played)

    def linger(self, beats: float) -> None:
        """Lets what is showing play out while the world waits."""
        self._cues = [replace(cue, position=cue.position - beats) for cue in self._cues]

    def heard(self, position: float) -> Played:
        """The last beat that has both run and sounded. Enemies, arrows and marks come from it."""
        return next(
            (p for p in reversed(self._played) if p.frame.beat <= position), self._played[0]
        )

    def before(self, played: Played) -> Played:
        return next((p for p in self._played if p.frame.beat == played.frame.beat - 1), played)

    def cues(self, position: float) -> list[Cue]:
        """Those of the last few beats that have begun."""
        return [cue for cue in self._cues if cue.position <= position]

    def sprite_of(self, who: int) -> str:
        """Of an enemy that was awake lately."""
        bodies = (body for played in reversed(self._played) for body in played.frame.awake)
        return next((body.traits.sprite for body in bodies if body.id == who), "")

    def swings(self, beat: int) -> list[Mark]:
        """The blows that fall on `beat`. They are known before it runs, unless it stops them."""
        frames = {played.frame.beat: played.frame for played in self._played}
        if beat - 1 not in frames:
            return []
        due = [mark for mark in frames[beat - 1].marks if mark.in_beats == 1]
        if beat not in frames:
            return [mark for mark in due if mark.style is not Style.TOUCH]
        swung = {event.who for event in frames[beat].events if event.moment in _FALLING}
        return [mark for mark in due if mark.by in swung]


def heard_at(played: Played) -> float:
    return max(played.ran_at, played.frame.beat)


def cues_of(played: Played) -> list[Cue]:
    """What the hero does shows at once, and all else on the beat."""
    heard = heard_at(played)
    cues = [Cue(e, played.ran_at if _is_heros(e) else heard) for e in played.frame.events]
    return sorted(cues, key=lambda cue: cue.position)


def _is_heros(event: Event) -> bool:
    return event.moment not in _ENEMY_DOING if event.who == HERO else event.by == HERO
