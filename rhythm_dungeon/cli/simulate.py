import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.explaining import Subject
from rhythm_dungeon.cli.loading import load_library, load_stage
from rhythm_dungeon.content.files import is_file, shown, write_bytes
from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.privacy import Boundary
from rhythm_dungeon.content.tiled.writing.export import exported_tmx
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.game.journey.journey import MOST_BEATS, Journey
from rhythm_dungeon.game.journey.recording import level_recording
from rhythm_dungeon.game.journey.terms import Terms
from rhythm_dungeon.game.journey.totals import Totals
from rhythm_dungeon.game.journey.words import journey_line, journey_summary
from rhythm_dungeon.game.reports import Tally, json_line
from rhythm_dungeon.game.run import Pilot, Run
from rhythm_dungeon.game.script import Script
from rhythm_dungeon.storage.runs import read_run, write_run

_DEFAULT_BEATS = 1000

Explained = Annotated[
    int | None,
    Option(metavar="ID", help="Say why this enemy acts, and where its settings came from."),
]
Export = Annotated[
    Path | None, Option(metavar="TMX", help="Write the floor that it starts on as a Tiled map.")
]
Record = Annotated[Path | None, Option(metavar="FILE", help="Write the game as a replay.")]


def simulate(
    level: options.LevelOrRun = None,
    moves: options.Moves = None,
    bot: options.BotName = None,
    miss: options.Miss = "0",
    beats: options.Beats = None,
    seed: options.Seed = 0,
    difficulty: options.DifficultyName = NORMAL,
    god: options.God = False,
    daily: options.Daily = False,
    campaign: options.Campaign = None,
    floor: options.Floor = None,
    explain: Explained = None,
    export: Export = None,
    record: Record = None,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Play a level, or a whole run, without a window or sound.

    Without --beats it stops at the end, or after 1000 beats or the last of --moves, whichever is
    later. A bot has 20,000 beats for a whole run.
    """
    if record:
        _check_replaceable(record)
    recipe = options.recipe_of(level, packs, changes)
    stage = None if level is None else load_stage(recipe)
    library = stage.library if stage else load_library(recipe)
    terms = options.terms_of(library, level, seed, difficulty, god, bot, daily, campaign, floor)
    journey, run = _begun(stage, library, terms, recorded=bool(record) or not (as_json or stage))

    def new_pilot(run: Run, beats_gone: int) -> Pilot:
        pilot = options.load_pilot(run.stage, moves, bot, miss, run.world.seed, beats_gone)
        return pilot or Script("")

    pilot = new_pilot(run, 0)
    if beats is None:
        typed = len(pilot.commands) if isinstance(pilot, Script) else 0
        beats = MOST_BEATS if journey and bot else max(_DEFAULT_BEATS, typed)
    if export:
        _export(run.stage, export, alone=journey is None)
    frames = journey.play_out(new_pilot, beats) if journey else run.play_out(pilot, beats)
    tally = _print_frames(_quietly(frames), run, journey, explain, as_json)
    if record:
        totals = Totals().with_frames(run.frames)
        write_run(record, journey.recording() if journey else level_recording(run, terms, totals))
    if not as_json:
        title = run.stage.level.title
        print(journey_summary(journey) if journey else tally.summary(title, run.frame))


def _begun(
    stage: Stage | None, library: Library, terms: Terms, recorded: bool
) -> tuple[Journey | None, Run]:
    with redirect_stdout(sys.stderr):
        if stage:
            return None, Run(stage, terms.seed, terms.god, terms.difficulty, recorded=recorded)
        journey = Journey(library, terms, recorded)
        return journey, journey.run


def _quietly(frames: Iterator[Frame]) -> Iterator[Frame]:
    """What a plug-in prints must not land among the lines of JSON."""
    while True:
        with redirect_stdout(sys.stderr):
            frame = next(frames, None)
        if frame is None:
            return
        yield frame


def _print_frames(
    frames: Iterable[Frame], run: Run, journey: Journey | None, explain: int | None, as_json: bool
) -> Tally:
    """An enemy is explained on the floor that it starts on."""
    tally, subject = Tally(), None if explain is None else Subject(run, explain)
    for frame in frames:
        tally.add(frame)
        for fault in frame.faults:
            print(one_line(f"{fault} (beat {frame.beat})"), file=sys.stderr)
        present = subject if frame is run.frame else None
        more = present.fields(frame) if present and as_json else {}
        if as_json:
            print(journey_line(journey, frame, **more) if journey else json_line(frame, **more))
        elif present:
            for line in present.lines(frame):
                print(one_line(line))
    if subject and not subject.seen:
        raise subject.missing()
    return tally


def _check_replaceable(path: Path) -> None:
    """In `simulate --record a.tmx`, the level has taken the place of the replay's name."""
    if is_file(path) and path.stat().st_size:
        try:
            read_run(path)
        except InputError:
            cause = "is not a replay that this version reads, so it is not written over"
            raise InputError(f"{shown(path)}: {cause}") from None


def _export(stage: Stage, path: Path, alone: bool) -> None:
    if path.suffix.lower() != ".tmx":
        raise InputError(f"{shown(path)}: a map's name should end in .tmx")
    if path.exists():
        raise InputError(f"{shown(path)}: already exists, and may have been edited since")
    boundary = Boundary.of(stage.packs, stage.tiled.path if alone else None)
    write_bytes(path, exported_tmx(stage.tiled, boundary, stage.music).encode())
