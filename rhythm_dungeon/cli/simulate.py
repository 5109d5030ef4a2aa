"""The `simulate` command plays a level or a run without a window."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.loading import load_level, load_library
from rhythm_dungeon.content.files import display_path, is_file, write_bytes
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.privacy import ShareableFolders
from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.content.tiled.export import exported_tmx
from rhythm_dungeon.editor.explanations import beat_lines, setting_lines
from rhythm_dungeon.engine.definitions.rules import NORMAL
from rhythm_dungeon.engine.definitions.story import Speech
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.bots import Script, play_out
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.recording import RunTotals, level_recording
from rhythm_dungeon.game.reports import (
    Tally,
    explanation_json,
    json_line,
    run_json_line,
    run_summary,
)
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.soundtrack import Soundtrack, resolve_music
from rhythm_dungeon.storage.run_files import read_run, write_run

_MAX_IDS_LISTED = 20
_DEFAULT_BEATS = 1000

_ExplainedId = Annotated[
    int | None,
    Option(metavar="ID", help="Say why this enemy acts, and where its settings came from."),
]
_ExportPath = Annotated[
    Path | None, Option(metavar="TMX", help="Write the floor that it starts on as a Tiled map.")
]
_RecordPath = Annotated[Path | None, Option(metavar="FILE", help="Write the game as a replay.")]


def simulate(
    level: options.LevelOrRun = None,
    moves: options.Moves = None,
    bot: options.BotName = None,
    miss: options.Miss = "0",
    music: options.SongName = None,
    beats: options.BeatLimit = None,
    seed: options.Seed = 0,
    difficulty: options.DifficultyName = NORMAL,
    hero: options.HeroName = None,
    rung: options.Rung = 0,
    god: options.God = False,
    daily: options.Daily = False,
    campaign: options.Campaign = None,
    floor: options.Floor = None,
    explain: _ExplainedId = None,
    export: _ExportPath = None,
    record: _RecordPath = None,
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
    request = options.level_request(level, packs, changes, hero)
    loaded = None if level is None else load_level(request)
    library = loaded.library if loaded else load_library(request)
    config = options.run_config(
        library, level, seed, difficulty, god, bot, daily, campaign, floor, rung
    )
    run, attempt = _start_game(
        loaded, library, config, recorded=bool(record) or not (as_json or loaded)
    )
    soundtrack = Soundtrack(resolve_music(music, library.packs)) if music else None
    song, sightings = soundtrack.song(0) if soundtrack else None, Sightings()

    def new_pilot(attempt: Attempt, beats_gone: int) -> Autopilot:
        pilot_seed = run.pilot_seed if run else attempt.world.seed
        pilot = options.load_pilot(
            attempt.loaded, moves, bot, miss, pilot_seed, beats_gone, sightings
        )
        return pilot or Script("")

    pilot = new_pilot(attempt, 0)
    if beats is None:
        typed = len(pilot.commands) if isinstance(pilot, Script) else 0
        beats = MAX_RUN_BEATS if run and bot else max(_DEFAULT_BEATS, typed)
    if export:
        _export(attempt.loaded, export, is_single_level=run is None)
    frames = (
        run.play_out(new_pilot, beats, soundtrack) if run else play_out(attempt, pilot, beats, song)
    )
    if run and not as_json:
        _print_story("opening", run.opening)
    tally = _print_frames(_redirect_plugin_output(frames), attempt, run, explain, as_json)
    for warning in soundtrack.warnings if soundtrack else ():
        print(one_line(warning), file=sys.stderr)
    if record:
        path = song.path if song else None
        totals = RunTotals().with_frames(attempt.frames)
        write_run(
            record, run.recording() if run else level_recording(attempt, config, totals, path)
        )
    if not as_json:
        _print_story("ending", run.ending if run else ())
        title = attempt.loaded.level.title
        print(run_summary(run) if run else tally.summary(title, attempt.frame))


def _start_game(
    loaded: LoadedLevel | None, library: Library, config: RunConfig, recorded: bool
) -> tuple[Run | None, Attempt]:
    """Starts an attempt at the loaded level or, without a level, a whole run."""
    with redirect_stdout(sys.stderr):
        if loaded:
            return None, Attempt(
                loaded, config.seed, config.god, config.difficulty, recorded=recorded
            )
        run = Run(library, config, recorded)
        return run, run.attempt


def _redirect_plugin_output(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Yields the frames, sending what plug-ins print to stderr so that the JSON stays clean."""
    while True:
        with redirect_stdout(sys.stderr):
            frame = next(frames, None)
        if frame is None:
            return
        yield frame


def _print_frames(
    frames: Iterable[Frame], attempt: Attempt, run: Run | None, explain: int | None, as_json: bool
) -> Tally:
    """Prints the frames as the options ask, and returns their tally.

    An enemy is explained only on the floor that the game starts on.
    """
    tally, explainer = Tally(), None if explain is None else _EnemyExplainer(attempt, explain)
    for frame in frames:
        tally.add(frame)
        for fault in frame.faults:
            print(one_line(f"{fault} (beat {frame.beat})"), file=sys.stderr)
        active_explainer = explainer if frame is attempt.frame else None
        more = active_explainer.fields(frame) if active_explainer and as_json else {}
        speeches = (run.attempt if run else attempt).loaded.level.speeches
        spoken = [speeches[id_] for id_ in frame.speaking]
        if not as_json:
            _print_story(f"beat {frame.beat}", spoken)
        elif spoken:
            more["speech"] = [{"name": each.name, "pages": each.pages} for each in spoken]
        if as_json:
            print(run_json_line(run, frame, **more) if run else json_line(frame, **more))
        elif active_explainer:
            for line in active_explainer.lines(frame):
                print(one_line(line))
    if explainer and not explainer.seen:
        raise explainer.no_such_enemy()
    return tally


def _print_story(when: str, speeches: Iterable[Speech]) -> None:
    """Prints a line for each page."""
    for speech in speeches:
        for page in speech.pages:
            print(one_line(": ".join(filter(None, (when, speech.name, " ".join(page.split()))))))


class _EnemyExplainer:
    """Explains one enemy for `simulate --explain`. The enemy may not be spawned until later."""

    def __init__(self, attempt: Attempt, id_: int) -> None:
        attempt.explain()
        self._attempt = attempt
        self._id = id_
        self.seen = False
        if id_ < attempt.loaded.level.first_free_id and id_ not in attempt.world.enemies:
            raise self.no_such_enemy()

    def fields(self, frame: Frame) -> dict[str, object]:
        """Returns the explanation of one frame, as the fields to add to its JSON."""
        return {"explain": explanation_json(frame.minds.get(self._id), self._settings_once())}

    def lines(self, frame: Frame) -> Iterator[str]:
        """Yields the explanation of one frame, as lines of text."""
        if settings := self._settings_once():
            yield f"settings of enemy {self._id}"
            yield from setting_lines(settings)
        for body in frame.enemies:
            if body.id == self._id:
                yield from beat_lines(frame.beat, body, frame.minds.get(self._id))
        for event in frame.events:
            if event.who == self._id and event.moment in ("died", "merge"):
                end = "died" if event.moment == "died" else f"merged into enemy {event.by}"
                yield f"beat {frame.beat}: enemy {self._id} {end}"

    def no_such_enemy(self) -> InputError:
        placed = [f"{each.id} ({each.kind})" for each in self._attempt.loaded.level.placements]
        more = ", ..." if len(placed) > _MAX_IDS_LISTED else ""
        known = ", ".join(placed[:_MAX_IDS_LISTED]) or "none"
        return InputError(f"--explain: there is no enemy {self._id}; the map has {known}{more}")

    def _settings_once(self) -> dict[str, Setting]:
        """Returns the enemy's settings the first time that it exists, and otherwise nothing."""
        if self.seen or self._id not in self._attempt.world.enemies:
            return {}
        self.seen = True
        return self._attempt.settings(self._id)


def _check_replaceable(path: Path) -> None:
    """Refuses to record over a file that is not a replay.

    In `simulate --record a.tmx`, for example, the level has taken the place of the replay's name.
    """
    if is_file(path) and path.stat().st_size:
        try:
            read_run(path)
        except InputError:
            cause = "is not a replay that this version reads, so it is not written over"
            raise InputError(f"{display_path(path)}: {cause}") from None


def _export(loaded: LoadedLevel, path: Path, is_single_level: bool) -> None:
    if path.suffix.lower() != ".tmx":
        raise InputError(f"{display_path(path)}: a map's name should end in .tmx")
    if path.exists():
        raise InputError(f"{display_path(path)}: already exists, and may have been edited since")
    boundary = ShareableFolders.of(loaded.packs, loaded.tiled.path if is_single_level else None)
    write_bytes(path, exported_tmx(loaded.tiled, boundary, loaded.music).encode())
