"""Saves, best scores and replays, as rows of a menu."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.terms import DESCENT, Mode
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.progress import Score
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import Item
from rhythm_dungeon.ui.play.wares import titled

MODE_NAMES: dict[str, str] = {
    Mode.NORMAL: "Run",
    Mode.SEEDED: "Seeded run",
    Mode.DAILY: "Daily run",
    Mode.NO_BEAT: "No-beat run",
    Mode.LEVEL: "Single level",
}
_MOST_SAVES = 5
_REPLAY_NAME = re.compile(r"([\d-]{10})_(\d\d)-(\d\d)-\d\d_([a-z_]*[a-z])(_\d+)?")


class Save(NamedTuple):
    path: Path
    where: str
    details: str


def readable_saves(complain: Callable[[str], None]) -> list[Save]:
    """The latest few. A damaged one is set aside, and one that is too new is left."""
    saves = []
    for path in runs.saved_runs()[:_MOST_SAVES]:
        try:
            recording = runs.read_run(path)
        except InputError:
            runs.resume(path, complain)
            continue
        terms, leg = recording.terms, recording.legs[-1]
        where = f"Floor {terms.first_floor + len(recording.legs) - 1}, {terms.difficulty}"
        details = f"{MODE_NAMES[terms.mode]}, seed {terms.seed}: {leg.title}, beat {len(leg.moves)}"
        saves.append(Save(path, where, details))
    return saves


def score_items(scores: Iterable[Score], watch: Callable[[Path], None]) -> list[Item]:
    """Each is ranked among those of its own campaign, mode and difficulty."""
    ranks: Counter[tuple[str, str, str]] = Counter()
    items = []
    for score in sorted(scores, key=lambda score: score.table):
        ranks[score.table] += 1
        campaign = "" if score.campaign == DESCENT else f"{titled(score.campaign)}, "
        table = f"{campaign}{MODE_NAMES.get(score.mode, score.mode)}, {score.difficulty}"
        end = f"Slain by {score.killer} in {score.floor}" if score.killer else "Won"
        items.append(
            Item(
                f"{ranks[score.table]}.  {score.points:,}",
                partial(watch, runs.replays_folder() / Path(score.replay).name),
                table,
                hint=f"{end.replace('_', ' ')}  ·  seed {score.seed}  ·  {score.day}",
                colour=palette.WHITE if score.killer else palette.GREEN,
            )
        )
    return items


def replay_items(watch: Callable[[Path], None]) -> list[Item]:
    """By their names alone, as there may be thousands."""
    items = []
    for path in sorted(runs.replays_folder().glob("*.json"), reverse=True):
        found = _REPLAY_NAME.fullmatch(path.stem)
        label = f"{found[1]}  {found[2]}:{found[3]}" if found else path.stem
        mode = MODE_NAMES.get(found[4], "") if found else ""
        items.append(Item(label, partial(watch, path), mode, hint=path.name))
    return items
