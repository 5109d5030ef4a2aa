"""What outlasts a run: rescued prisoners, best scores, and the enemies that have been met."""

from collections.abc import Callable, Iterable, Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from rhythm_dungeon import home
from rhythm_dungeon.storage.stored import Document, Stored

FIRST_STEPS = "first_steps"
"""The level that teaches the game."""
FULL_TEMPO = 100
_SCORES_A_TABLE = 10


class Score(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    points: int
    mode: str
    difficulty: str
    campaign: str
    seed: int
    day: str
    floor: str
    """The title of the last."""
    killer: str
    """Empty for a run that was won."""
    replay: str
    """Its file in replays/."""
    tempo_percent: int = FULL_TEMPO
    """The slowest that tempo assist made it."""

    @property
    def table(self) -> tuple[str, str, str]:
        return self.campaign, self.mode, self.difficulty


class Acquaintance(BaseModel):
    """With one kind of enemy."""

    model_config = ConfigDict(frozen=True, extra="allow")

    seen: int = 0
    beaten: int = 0


class Progress(Document):
    rescued: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    """The best first."""
    taught: bool = False
    """Whether First Steps, or a floor of a run, has been won."""
    bestiary: dict[str, Acquaintance] = Field(default_factory=dict)
    """By kind, for those that have been met."""

    def with_play(self, seen: Mapping[str, int], beaten: Mapping[str, int], taught: bool) -> Self:
        bestiary = dict(self.bestiary)
        for kind in dict.fromkeys((*seen, *beaten)):
            old = bestiary.get(kind) or Acquaintance()
            sums = {
                "seen": old.seen + seen.get(kind, 0),
                "beaten": old.beaten + beaten.get(kind, 0),
            }
            bestiary[kind] = old.model_copy(update=sums)
        return self.model_copy(update={"bestiary": bestiary, "taught": self.taught or taught})

    def with_rescued(self, names: Iterable[str]) -> Self:
        return self.model_copy(update={"rescued": tuple(dict.fromkeys((*self.rescued, *names)))})

    def with_score(self, score: Score) -> Self:
        ranked = sorted((*self.scores, score), key=lambda each: -each.points)
        beaten = [each for each in ranked if each.table == score.table][_SCORES_A_TABLE:]
        return self.model_copy(update={"scores": tuple(s for s in ranked if s not in beaten)})

    def rank_of(self, score: Score) -> int | None:
        """From 1, in its own table."""
        table = [each for each in self.scores if each.table == score.table]
        return table.index(score) + 1 if score in table else None


def stored_progress(complain: Callable[[str], None]) -> Stored[Progress]:
    return Stored(home.data_folder() / "progress.json", Progress, complain)
