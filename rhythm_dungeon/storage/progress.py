"""What outlasts a run: rescued prisoners, best scores, and the enemies that have been met."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from rhythm_dungeon import home
from rhythm_dungeon.content.store import Document
from rhythm_dungeon.storage.stored import Stored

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
    packs: tuple[str, ...] = ()
    """The names of the packs that it was made with."""

    @property
    def table(self) -> tuple[tuple[str, ...], str, str, str]:
        return self.packs, self.campaign, self.mode, self.difficulty


class Acquaintance(BaseModel):
    """With one kind of enemy."""

    model_config = ConfigDict(frozen=True, extra="allow")

    seen: int = 0
    beaten: int = 0


class Unlocks(BaseModel):
    """What the player has earned in the base game, or with one set of packs."""

    model_config = ConfigDict(frozen=True, extra="allow")

    rescued: tuple[str, ...] = ()
    taught: bool = False
    """Whether First Steps, or a floor of a run, has been won."""
    bestiary: dict[str, Acquaintance] = Field(default_factory=dict)
    """By kind, for those that have been met."""

    def plus(self, more: "Unlocks") -> Self:
        bestiary = dict(self.bestiary)
        for kind, new in more.bestiary.items():
            old = bestiary.get(kind) or Acquaintance()
            sums = {"seen": old.seen + new.seen, "beaten": old.beaten + new.beaten}
            bestiary[kind] = old.model_copy(update=sums)
        rescued = tuple(dict.fromkeys((*self.rescued, *more.rescued)))
        taught = self.taught or more.taught
        return self.model_copy(update={"rescued": rescued, "taught": taught, "bestiary": bestiary})


class Progress(Unlocks, Document):
    """Its own unlocks are the base game's. Play with packs never adds to them."""

    FORMAT = 2

    scores: tuple[Score, ...] = ()
    """The best first."""
    pack_unlocks: dict[str, Unlocks] = Field(default_factory=dict)
    """By the names of the packs that were played together, with slashes between them."""

    def unlocks(self, packs: tuple[str, ...]) -> Unlocks:
        """Returns what holds in a game with these packs: the base game's unlocks, and their own."""
        return self.plus(self.pack_unlocks.get("/".join(packs), Unlocks())) if packs else self

    def with_play(
        self,
        seen: Mapping[str, int],
        beaten: Mapping[str, int],
        taught: bool,
        packs: tuple[str, ...] = (),
    ) -> Self:
        bestiary = {
            kind: Acquaintance(seen=seen.get(kind, 0), beaten=beaten.get(kind, 0))
            for kind in (*seen, *beaten)
        }
        return self._with(Unlocks(taught=taught, bestiary=bestiary), packs)

    def with_rescued(self, names: Iterable[str], packs: tuple[str, ...] = ()) -> Self:
        return self._with(Unlocks(rescued=tuple(names)), packs)

    def _with(self, more: Unlocks, packs: tuple[str, ...]) -> Self:
        if not packs:
            return self.plus(more)
        key = "/".join(packs)
        theirs = self.pack_unlocks.get(key, Unlocks()).plus(more)
        return self.model_copy(update={"pack_unlocks": {**self.pack_unlocks, key: theirs}})

    def with_score(self, score: Score) -> Self:
        ranked = sorted((*self.scores, score), key=lambda each: -each.points)
        beaten = [each for each in ranked if each.table == score.table][_SCORES_A_TABLE:]
        return self.model_copy(update={"scores": tuple(s for s in ranked if s not in beaten)})

    def rank_of(self, score: Score) -> int | None:
        """From 1, in its own table."""
        table = [each for each in self.scores if each.table == score.table]
        return table.index(score) + 1 if score in table else None


def pack_names(folders: Iterable[Path]) -> tuple[str, ...]:
    """A pack goes by its folder's name, so its scores and unlocks follow it when it is moved."""
    return tuple(sorted({Path(os.path.realpath(folder)).name for folder in folders}))


def stored_progress(report_error: Callable[[str], None]) -> Stored[Progress]:
    return Stored(home.data_folder() / "progress.json", Progress, report_error)
