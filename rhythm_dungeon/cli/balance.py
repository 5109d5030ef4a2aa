"""The `balance` command lets a bot play many games, and reports how they went."""

import io
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.columns import print_columns
from rhythm_dungeon.cli.loading import load_level, load_library
from rhythm_dungeon.content.files import display_path, write_bytes
from rhythm_dungeon.engine.definitions.rules import NORMAL
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.game.balance.trials import (
    DEFAULT_MAX_BEATS,
    Conditions,
    SweepSetting,
    expand_sweeps,
)
from rhythm_dungeon.game.bots import parse_miss_share
from rhythm_dungeon.game.run import MAX_RUN_BEATS
from rhythm_dungeon.terminal import unguarded_stderr

if TYPE_CHECKING:
    from PIL.Image import Image

    from rhythm_dungeon.game.balance.report import BalanceReport, SweepStats

_MAX_GAMES = 100_000
_MAX_FAULTS_SHOWN = 20
_MIN_GAMES_PER_WORKER = 4
"""A worker with fewer games than this would not repay the time that it takes to start."""

_GameCount = Annotated[int, Option(metavar="N", min=1, help="Games for each setting.")]
_Bot = Annotated[str, Option(metavar="NAME", help=f"Who plays: {options.BOT_NAMES}.")]
_Sweeps = Annotated[
    list[str] | None,
    Option(
        "--sweep",
        metavar="KEY=V1,V2",
        help="Try each value of a setting, or of bot, miss, music, hero, rung or difficulty. "
        "Several give every combination.",
    ),
]
_ZoneName = Annotated[
    str | None, Option(metavar="NAME", help="Fight in this zone of the level alone.")
]
_TimeoutBeats = Annotated[
    int | None,
    Option(
        metavar="N", min=1, help="A game times out after this many: by default 1000 for a level."
    ),
]
_FirstSeed = Annotated[int, Option(metavar="N", help="The first game's; the rest count up.")]
_FiguresAsJson = Annotated[bool, Option("--json", help="Print a line of JSON for each setting.")]
_ChartPath = Annotated[Path | None, Option(metavar="PNG", help="Draw the win rates and damage.")]
_HeatMapPath = Annotated[Path | None, Option(metavar="PNG", help="Draw where the hero was hurt.")]
_WorkerCount = Annotated[
    int | None, Option(metavar="N", min=1, help="By default, one for each core.")
]


def balance(
    level: options.LevelOrRun = None,
    runs: _GameCount = 50,
    bot: _Bot = "careful",
    miss: options.Miss = "0",
    music: options.SongName = None,
    sweeps: _Sweeps = None,
    zone: _ZoneName = None,
    campaign: options.Campaign = None,
    floor: options.Floor = None,
    beats: _TimeoutBeats = None,
    seed: _FirstSeed = 0,
    difficulty: options.DifficultyName = NORMAL,
    hero: options.HeroName = None,
    rung: options.Rung = 0,
    as_json: _FiguresAsJson = False,
    plot: _ChartPath = None,
    heat_map: _HeatMapPath = None,
    workers: _WorkerCount = None,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Measure a level, or whole runs, by letting a bot play it many times.

    Every setting is played with the same seeds. A level or zone without an exit is won when its
    enemies are dead.
    """
    from rhythm_dungeon.game.balance.report import BalanceReport

    _check_pictures([path for path in (plot, heat_map) if path])
    request = options.level_request(level, packs, changes, hero)
    if level is None and (zone or heat_map):
        raise InputError(f"{'--zone' if zone else '--heat-map'} is for a single level; name one")
    loaded = None if level is None else load_level(request)
    library = loaded.library if loaded else load_library(request)
    config = options.run_config(
        library, level, 0, difficulty, False, bot, False, campaign, floor, rung
    )
    beats = beats or (DEFAULT_MAX_BEATS if loaded else MAX_RUN_BEATS)
    base = Conditions(
        request,
        bot,
        parse_miss_share(miss),
        difficulty,
        zone,
        beats,
        config.campaign,
        config.first_floor,
        music,
        config.first_stop,
        rung,
    )
    with redirect_stdout(sys.stderr):
        settings = expand_sweeps(base, sweeps or ())
    if (games := runs * len(settings)) > _MAX_GAMES:
        raise InputError(f"--runs: that is {games:,} games in all; the limit is {_MAX_GAMES:,}")
    figures = _measure_with_progress(settings, range(seed, seed + runs), workers)
    for fault in sorted({fault for each in figures for fault in each.faults})[:_MAX_FAULTS_SHOWN]:
        print(one_line(fault), file=sys.stderr)
    report = BalanceReport(loaded, figures)
    try:
        _save_picture(report.chart, plot)
        _save_picture(report.heat_map, heat_map)
    finally:  # A picture that cannot be written must not cost the figures.
        if as_json:
            print("\n".join(json.dumps(each.as_json()) for each in figures))
        else:
            _print_report(report)


def _save_picture(draw: "Callable[[], Image]", path: Path | None) -> None:
    if path:
        draw().save(png := io.BytesIO(), "PNG")
        write_bytes(path, png.getvalue())
        print(f"Wrote {display_path(path)}", file=sys.stderr)


def _check_pictures(paths: list[Path]) -> None:
    """Refuses bad names for the pictures, before the games, which may take long."""
    for path in paths:
        if path.suffix.lower() != ".png":
            raise InputError(f"{display_path(path)}: a picture's name should end in .png")
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("--plot and --heat-map name the same file; give each its own")


def _measure_with_progress(
    settings: list[SweepSetting], seeds: range, workers: int | None
) -> "list[SweepStats]":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from rhythm_dungeon.game.balance.report import measure
    from rhythm_dungeon.game.balance.workers import usable_cores

    games = len(settings) * len(seeds)
    min_games = _MIN_GAMES_PER_WORKER if settings[0].conditions.request.level else 1
    workers = min(workers or min(usable_cores(), games // min_games), games)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(file=unguarded_stderr(), quiet=not sys.stderr.isatty()),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,  # rich would act on the escapes in what a plug-in prints.
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task("Playing", total=games)
        return measure(settings, seeds, workers, lambda: progress.advance(task))


def _print_report(report: "BalanceReport") -> None:
    print(one_line(f"{report.title}: {report.method}"), end="\n\n")
    print_columns(report.outcomes(), has_header=True, align_right=True)
    print("\nHealth lost in a game, by source")
    print_columns(report.damage())
    print("\nHealth lost in a game, by cause")
    print_columns(report.causes(), has_header=True, align_right=True)
    if losses := report.losses():
        print("\nRuns lost, by floor")
        print_columns(losses)
    if stalls := report.stalls():
        print("\nWhere games timed out")
        print_columns(stalls, has_header=True)
    print("\nActions never chosen")
    print_columns(report.never_chosen())
    for note in report.notes():
        print()
        print_columns([[note]], indent=0)
