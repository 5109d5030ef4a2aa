"""What a run adds up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Frame


@dataclass(frozen=True)
class Totals:
    beats: int = 0
    kills: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    """Health lost, by what took it."""
    best_streak: int = 0
    killer: str = ""
    presses: int = 0
    presses_on_beat: int = 0

    @property
    def on_beat_percent(self) -> int:
        return 100 * self.presses_on_beat // max(1, self.presses)

    def with_frames(self, frames: Iterable[Frame]) -> Self:
        kills, wounds = Counter(self.kills), Counter(self.wounds)
        beats, best_streak, killer = self.beats, self.best_streak, self.killer
        for frame in frames:
            beats += bool(frame.beat)
            best_streak = max(best_streak, frame.player.streak)
            for event in frame.events:
                if event.moment is Moment.DIED and event.who == HERO:
                    killer = event.name or ""
                elif event.moment is Moment.DIED:
                    kills[event.name or ""] += 1
                elif event.moment is Moment.HURT and event.who == HERO:
                    wounds[event.name or ""] += event.amount or 0
        totals = replace(self, kills=dict(kills), wounds=dict(wounds))
        return replace(totals, beats=beats, best_streak=best_streak, killer=killer)

    def with_presses(self, presses: int, on_beat: int) -> Self:
        return replace(
            self, presses=self.presses + presses, presses_on_beat=self.presses_on_beat + on_beat
        )
