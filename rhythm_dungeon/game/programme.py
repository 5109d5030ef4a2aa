"""What the window plays to music: a level, a run or a replay."""

from typing import Generic

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.game.conductor import Conductor, Played, R_co
from rhythm_dungeon.rhythm.metronome import Metronome


class Programme(Generic[R_co]):
    stage: Stage
    metronome: Metronome
    conductor: Conductor[R_co]
    faults: list[str]
    """Plug-ins' failures, until someone has told the player."""

    def follow(self, metronome: Metronome, now: float) -> None:
        if metronome != self.metronome:
            self.metronome = metronome
            self.conductor.follow(metronome, now)

    def news(self, now: float) -> list[Played]:
        self.conductor.tick(now)
        news = self.conductor.news()
        for played in news:
            self.faults += played.frame.faults
            self._note(played)
        return news

    def _note(self, played: Played) -> None:
        """A beat has run."""
