"""What outlasts a run: the prisoners who were rescued, and the best scores."""

from collections.abc import Callable, Iterable
from typing import Self

from pydantic import BaseModel, ConfigDict

from rhythm_dungeon import home
from rhythm_dungeon.storage.stored import Document, Stored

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

    @property
    def table(self) -> tuple[str, str, str]:
        return self.campaign, self.mode, self.difficulty


class Progress(Document):
    rescued: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    """The best first."""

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
