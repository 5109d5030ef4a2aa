"""Progress is what outlasts a run: rescued prisoners, best scores, and the enemies met."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from rhythm_dungeon import home
from rhythm_dungeon.content.store import Document
from rhythm_dungeon.game.run_config import DESCENT
from rhythm_dungeon.storage.stored import Stored

FIRST_STEPS = "first_steps"
"""This level teaches the game."""
FULL_TEMPO = 100
_MAX_SCORES_PER_TABLE = 10


class Score(BaseModel):
    """Records one finished run in the table of best scores."""

    model_config = ConfigDict(frozen=True, extra="allow")

    points: int
    mode: str
    difficulty: str
    campaign: str
    seed: int
    day: str
    floor: str
    """This is the title of the last floor that the run reached."""
    killer: str
    """The killer is empty for a run that was won."""
    replay: str
    """This is the name of the run's file in replays/."""
    tempo_percent: int = FULL_TEMPO
    """This is the slowest tempo at which tempo assist played the run."""
    packs: tuple[str, ...] = ()
    """These are the names of the packs with which the run was played."""
    campaign_title: str = ""
    retries: int = 0
    """Floors were begun again this many times, as some campaigns allow."""
    hero: str = ""
    """This is blank for the default hero, who played every run of version 0.1.0."""
    rung: int = 0

    @property
    def table(self) -> tuple[tuple[str, ...], str, str, str, str, int]:
        """Scores are ranked against each other only if this key is the same."""
        return self.packs, self.campaign, self.mode, self.difficulty, self.hero, self.rung

    @property
    def opens_rung(self) -> int:
        """Returns the rung of the ladder that this run has opened, or 0."""
        return self.rung + 1 if self.campaign == DESCENT and not self.killer else 0


class EnemyCounts(BaseModel):
    """Counts how many enemies of one kind the player has seen and beaten."""

    model_config = ConfigDict(frozen=True, extra="allow")

    seen: int = 0
    beaten: int = 0


class Unlocks(BaseModel):
    """Holds what the player has earned in the base game, or with one set of packs."""

    model_config = ConfigDict(frozen=True, extra="allow")

    rescued: tuple[str, ...] = ()
    taught: bool = False
    """This is true once First Steps, or a floor of a run, has been won."""
    bestiary: dict[str, EnemyCounts] = Field(default_factory=dict)
    """The bestiary has an entry for each kind of enemy that has been met."""
    endings: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Each campaign that has been won has the names of the endings that were reached."""
    top_rung: int = 0
    """Wins have opened the ladder up to this rung."""

    def plus(self, more: "Unlocks") -> Self:
        bestiary = dict(self.bestiary)
        for kind, new in more.bestiary.items():
            old = bestiary.get(kind) or EnemyCounts()
            sums = {"seen": old.seen + new.seen, "beaten": old.beaten + new.beaten}
            bestiary[kind] = old.model_copy(update=sums)
        rescued = tuple(dict.fromkeys((*self.rescued, *more.rescued)))
        taught = self.taught or more.taught
        endings = dict(self.endings)
        for campaign, names in more.endings.items():
            endings[campaign] = tuple(dict.fromkeys((*endings.get(campaign, ()), *names)))
        both = {"endings": endings, "rescued": rescued, "taught": taught, "bestiary": bestiary}
        return self.model_copy(update={**both, "top_rung": max(self.top_rung, more.top_rung)})


class Progress(Unlocks, Document):
    """Holds the content of progress.json.

    Its own unlocks are the base game's, and play with packs never adds to them.
    """

    FORMAT = 2

    scores: tuple[Score, ...] = ()
    """The best score comes first."""
    pack_unlocks: dict[str, Unlocks] = Field(default_factory=dict)
    """Each key joins with slashes the names of the packs that were played together."""
    hints_read: tuple[str, ...] = ()
    """These hints have been shown in full, oldest first, with whatever packs."""
    last_hero: str = ""
    """The player chose this hero last."""

    def unlocks(self, packs: tuple[str, ...]) -> Unlocks:
        """Returns the unlocks for a game with these packs: the base game's, and their own."""
        return self.plus(self.pack_unlocks.get("/".join(packs), Unlocks())) if packs else self

    def open_rung(self, packs: tuple[str, ...] = ()) -> int:
        """Returns the highest open rung. Version 0.1.0 left only a score to show for a win."""
        opened = (score.opens_rung for score in self.scores if score.packs in ((), packs))
        return max(self.unlocks(packs).top_rung, *opened, 0)

    def with_play(
        self,
        seen: Mapping[str, int],
        beaten: Mapping[str, int],
        taught: bool,
        packs: tuple[str, ...] = (),
    ) -> Self:
        """Returns the progress with more enemies seen and beaten, and perhaps the tutorial won."""
        bestiary = {
            kind: EnemyCounts(seen=seen.get(kind, 0), beaten=beaten.get(kind, 0))
            for kind in (*seen, *beaten)
        }
        return self._with_unlocks(Unlocks(taught=taught, bestiary=bestiary), packs)

    def with_rescued(self, names: Iterable[str], packs: tuple[str, ...] = ()) -> Self:
        return self._with_unlocks(Unlocks(rescued=tuple(names)), packs)

    def with_ending(self, campaign: str, ending: str, packs: tuple[str, ...] = ()) -> Self:
        return self._with_unlocks(Unlocks(endings={campaign: (ending,)}), packs)

    def with_hint_read(self, name: str) -> Self:
        return self.model_copy(
            update={"hints_read": tuple(dict.fromkeys((*self.hints_read, name)))}
        )

    def with_last_hero(self, name: str) -> Self:
        return self.model_copy(update={"last_hero": name})

    def with_hints_unread(self) -> Self:
        return self.model_copy(update={"hints_read": ()})

    def _with_unlocks(self, more: Unlocks, packs: tuple[str, ...]) -> Self:
        if not packs:
            return self.plus(more)
        key = "/".join(packs)
        theirs = self.pack_unlocks.get(key, Unlocks()).plus(more)
        return self.model_copy(update={"pack_unlocks": {**self.pack_unlocks, key: theirs}})

    def with_score(self, score: Score) -> Self:
        ranked = sorted((*self.scores, score), key=lambda each: -each.points)
        beaten = [each for each in ranked if each.table == score.table][_MAX_SCORES_PER_TABLE:]
        progress = self
        for win in (each for each in ranked if each.opens_rung):  # Its score may yet be beaten.
            progress = progress._with_unlocks(Unlocks(top_rung=win.opens_rung), win.packs)
        return progress.model_copy(update={"scores": tuple(s for s in ranked if s not in beaten)})

    def rank_of(self, score: Score) -> int | None:
        """Returns a score's place in its own table, from 1, or None if it is not there."""
        table = [each for each in self.scores if each.table == score.table]
        return table.index(score) + 1 if score in table else None


def pack_names(folders: Iterable[Path]) -> tuple[str, ...]:
    """Returns the packs' folder names, so that scores and unlocks follow a pack that is moved."""
    return tuple(sorted({Path(os.path.realpath(folder)).name for folder in folders}))


def stored_progress(report_error: Callable[[str], None]) -> Stored[Progress]:
    return Stored(home.data_folder() / "progress.json", Progress, report_error)
