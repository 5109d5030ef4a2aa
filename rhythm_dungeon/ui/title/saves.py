"""This module lists saved runs for the title screen, in the player's words."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.game.run_config import DESCENT, Mode
from rhythm_dungeon.storage.run_index import read_run_summary, release_claim, saved_runs
from rhythm_dungeon.ui.notices import readable_name

MODE_NAMES: dict[str, str] = {
    Mode.NORMAL: "Run",
    Mode.SEEDED: "Seeded run",
    Mode.DAILY: "Daily run",
    Mode.NO_BEAT: "No-beat run",
    Mode.LEVEL: "Single level",
}
_MAX_SAVES = 9


class SaveSummary(NamedTuple):
    """This describes a saved run: its file, its floor, and its mode, difficulty and seed."""

    path: Path
    where: str
    config: str
    campaign: str
    floor: int


def readable_saves(report_error: Callable[[str], None]) -> Iterator[SaveSummary]:
    """Yields the latest few saves. A damaged one is set aside, and one that is too new is left."""
    for path in saved_runs()[:_MAX_SAVES]:
        if (label := read_run_summary(path)) is None:
            from rhythm_dungeon.storage import run_files  # It is slow to import.

            if run_files.resume(path, report_error):  # The file was only briefly locked.
                release_claim(path.name)
                label = read_run_summary(path)
        if label is None:
            continue
        config, floor_records = label.config, label.floor_records
        where = f"Floor {label.floor}: {floor_records[-1].title}"
        mode = "Practice" if config.is_practice else MODE_NAMES[config.mode]
        words = f"{mode}, {config.difficulty}, seed {config.seed}"
        if config.campaign != DESCENT:
            title = label.title or readable_name(config.campaign)
            words = ", ".join(
                (title, *([] if config.mode is Mode.NORMAL else [mode.lower()]), config.difficulty)
            )
        if config.rung:
            words += f", rung {config.rung}"
        if config.hero:
            words = f"{readable_name(config.hero)}: {words}"
        yield SaveSummary(path, where, words, config.campaign, label.floor)
