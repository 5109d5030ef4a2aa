"""The `play` and `replay` commands open the window on a level, a run or a recording."""

import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated

from typer import Argument, Exit, Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.loading import finish_loading, load_library
from rhythm_dungeon.cli.window import SoundOptions, game_window
from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.heroes import fixed_hero, is_locked
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.privacy import missing_files_message
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.definitions.rules import NORMAL
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.game.attempt import Autopilot
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.recording import Recording
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.replays import first_divergence, missing_packs
from rhythm_dungeon.game.reports import json_line, run_json_line, run_summary
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig, fresh_seed
from rhythm_dungeon.game.sessions import LevelSession, RunOverrides
from rhythm_dungeon.game.soundtrack import resolve_music
from rhythm_dungeon.rhythm.audio_output import DeviceSearch
from rhythm_dungeon.rhythm.calibration import MAX_LATENCY_MS, MIN_LATENCY_MS
from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.progress import pack_names, stored_progress

_DeviceName = Annotated[
    str | None,
    Option(metavar="NAME", help="The sound device for this run. Part of its name will do."),
]
_LatencyMs = Annotated[
    int | None,
    Option(
        metavar="N",
        min=MIN_LATENCY_MS,
        max=MAX_LATENCY_MS,
        help="How late your speakers are, for this run, instead of the calibrated figure.",
    ),
]
_ShowOverlay = Annotated[bool, Option("--overlay", help="Start with the movement overlay (F2) on.")]
_OptionalSeed = Annotated[
    int | None,
    Option(metavar="N", help="The same seed and moves give the same game. A run's is fresh."),
]
_NoBeat = Annotated[bool, Option("--no-beat", help="The world waits for each press.")]
_Continue = Annotated[bool, Option("--continue", help="Go on with the run that was saved last.")]

_RecordingPath = Annotated[
    Path | None, Argument(metavar="FILE", help="A replay or a save; by default, the latest replay.")
]
_Verify = Annotated[
    bool,
    Option(
        "--verify",
        help="Without a window, play its inputs again under today's data, and name the beat at "
        "which they diverge. Exits with 1 if they do.",
    ),
]
_RecordedData = Annotated[
    bool, Option("--recorded-data", help="Verify under the data that it was played with.")
]


@dataclass(frozen=True)
class _PlayOptions:
    """These options of `play` apply to levels and runs alike."""

    music: str | None
    moves: str | None
    bot: str | None
    miss: str
    beats: int | None
    as_json: bool
    device: str | None
    latency_ms: int | None

    def pilot(
        self,
        loaded: LoadedLevel,
        seed: int,
        beats_gone: int = 0,
        sightings: Sightings | None = None,
    ) -> Autopilot | None:
        return options.load_pilot(
            loaded, self.moves, self.bot, self.miss, seed, beats_gone, sightings
        )

    def sound(self, packs: Packs) -> SoundOptions:
        song = resolve_music(self.music, packs) if self.music else None
        device = self.device and find_device(self.device, DeviceSearch(perf_counter()).wait())
        return SoundOptions(song, device or None, self.latency_ms)


def play(
    level: options.LevelOrRun = None,
    music: options.SongName = None,
    moves: options.Moves = None,
    bot: options.BotName = None,
    miss: options.Miss = "0",
    beats: options.BeatLimit = None,
    seed: _OptionalSeed = None,
    difficulty: options.DifficultyName = NORMAL,
    hero: options.HeroName = None,
    rung: options.Rung = 0,
    god: options.God = False,
    daily: options.Daily = False,
    no_beat: _NoBeat = False,
    campaign: options.Campaign = None,
    floor: options.Floor = None,
    resume: _Continue = False,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
    device: _DeviceName = None,
    latency_ms: _LatencyMs = None,
    overlay: _ShowOverlay = False,
) -> None:
    """Play a level, or a whole run, in a window. Saving any file of a level reloads it."""
    request = options.level_request(level, packs, changes, hero)
    common = _PlayOptions(music, moves, bot, miss, beats, as_json, device, latency_ms)
    if overlay and level is None:
        raise InputError("--overlay is for a single level; name one")

    def config_for(library: Library) -> RunConfig:
        config = options.run_config(
            library, level, seed or 0, difficulty, god, bot, daily, campaign, floor, rung
        )
        return replace(config, scripted=moves is not None)

    if resume:
        chosen = (level, bot, seed, campaign, floor, hero, rung or None, changes or None)
        if god or daily or no_beat or difficulty != NORMAL or any(c is not None for c in chosen):
            raise InputError(
                "--continue goes on as the run began; leave out the level, and any --seed, --bot, "
                "--difficulty, --hero, --rung, --god, --daily, --no-beat, --campaign, --floor "
                "or --set"
            )
        run, save = _resume_last_save(load_library(request).packs.folders[1:] if packs else ())
        if moves is not None:
            run.config = replace(run.config, scripted=True)
        _play_run(run, save, common)
    elif level is None:
        library = load_library(request)
        config = _complete_run_config(config_for(library), seed is None, no_beat, library)
        _play_run(Run(library, config), None, common)
    else:
        live_editor = LiveEditor(request)
        config = config_for(finish_loading(live_editor.reloader.first.loaded).library)
        _play_level(live_editor, config, common, no_beat, overlay)


def _play_level(
    live_editor: LiveEditor, config: RunConfig, common: _PlayOptions, no_beat: bool, overlay: bool
) -> None:
    loaded = live_editor.reloader.first.loaded
    common.pilot(loaded, config.seed)  # Bad options are refused before the window opens.
    new_session = partial(
        LevelSession,
        loaded,
        seed=config.seed,
        god=config.god,
        difficulty=config.difficulty,
        last_beat=common.beats,
        new_pilot=partial(common.pilot, seed=config.seed),
        on_frame=_print_frame if common.as_json else None,
        no_beat=no_beat,
    )
    with game_window(
        loaded.level.title, loaded.packs, loaded.music, common.sound(loaded.packs)
    ) as router:
        router.levels.play(live_editor, config, new_session, overlay)
    if (session := router.levels.session) and not common.as_json:
        print(session.tally.summary(loaded.level.title, session.conductor.attempt.frame))


def _play_run(run: Run, save: Path | None, common: _PlayOptions) -> None:
    loaded, played_before = run.attempt.loaded, "." * (run.beats_gone + run.attempt.frame.beat)
    common.pilot(loaded, 0)  # Bad options are refused before the window opens.
    continued = replace(common, moves=common.moves and played_before + common.moves)
    sightings = Sightings()

    def new_pilot(current: Run) -> Autopilot | None:
        asked = continued if current is run else common
        if not current.beats_gone:
            sightings.clear()
        return asked.pilot(
            current.attempt.loaded, current.pilot_seed, current.beats_gone, sightings
        )

    overrides = RunOverrides(new_pilot, common.beats, _print_run_frame if common.as_json else None)
    library = None if save else lambda: run.library  # A save's data may be out of date.
    with game_window("", loaded.packs, loaded.music, common.sound(loaded.packs), library) as router:
        router.runs.play(run, overrides, save)
    if not common.as_json:
        print(run_summary(run))


def _complete_run_config(
    config: RunConfig, unseeded: bool, no_beat: bool, library: Library
) -> RunConfig:
    """Applies `--no-beat` to a run's configuration, and draws a fresh seed if none was given.

    Only a run with a fresh seed has the player's unlocks, and only if no bot plays it. A hero or
    a rung that is still locked can be played, but only as practice.
    """
    if no_beat and config.mode is Mode.DAILY:
        raise InputError("--daily is played on the beat; leave out --no-beat")
    progress, packs = stored_progress(_print_error).value, pack_names(library.packs.folders[1:])
    unlocks = progress.unlocks(packs)
    if config.rung > progress.open_rung(packs):
        config = replace(config, rung_is_locked=True)
        _print_error(f"Rung {config.rung} is not open yet, so this run is practice.")
    if is_locked(library.own_rules, unlocks.rescued) and not fixed_hero(library, config.campaign):
        config = replace(config, hero_is_locked=True)
        _print_error(f'The hero "{config.hero}" is not unlocked yet, so this run is practice.')
    if unseeded and config.mode is not Mode.DAILY:
        unlocked = () if config.bot else unlocks.rescued
        config = replace(config, mode=Mode.NORMAL, seed=fresh_seed(), unlocked=unlocked)
    return replace(config, mode=Mode.NO_BEAT) if no_beat else config


def _resume_last_save(more_packs: tuple[Path, ...]) -> tuple[Run, Path]:
    """Resumes the run that was saved last, and returns it with its save file."""
    saves, errors = run_files.saved_runs(), list[str]()
    if not saves:
        raise InputError(f"--continue: {display_path(run_files.saves_folder())} holds no saved run")
    if run := run_files.resume(saves[0], errors.append, more_packs):
        return run, saves[0]
    raise InputError(*errors)


def find_device(name: str, known: tuple[str, ...]) -> str:
    """Returns the one sound device whose name is or contains `name`, or raises InputError."""
    names, typed = (DEFAULT_DEVICE, *known), name.strip().casefold()
    found = [each for each in names if each.casefold() == typed]
    found = found or [each for each in names if typed in each.casefold()]
    if len(found) != 1:
        cause = "fits more than one device" if found else "is unknown"
        choices = ", ".join(f'"{each}"' for each in found or names)
        raise InputError(f'--device: "{name}" {cause}; choose from {choices}')
    return found[0]


def _print_frame(frame: Frame) -> None:
    print(json_line(frame), flush=True)


def _print_run_frame(run: Run, frame: Frame) -> None:
    print(run_json_line(run, frame), flush=True)


def _print_error(text: str) -> None:
    print(text, file=sys.stderr)


def replay(
    file: _RecordingPath = None,
    verify: _Verify = False,
    recorded_data: _RecordedData = False,
    beats: options.BeatLimit = None,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Play a recorded run back, with its music."""
    path = file or run_files.latest_replay()
    if path is None:
        raise InputError(f"{display_path(run_files.replays_folder())}: holds no replay yet")
    recording = run_files.read_run(path)
    if recorded_data and (packs or changes):
        raise InputError("--recorded-data leaves no room for --pack or --set")
    if verify or recorded_data:
        if beats is not None:
            raise InputError("--beats is for watching; a replay is verified whole")
        if not (packs or recorded_data) and (missing := missing_packs(recording)):
            advice = "; name it with --pack, or verify with --recorded-data"
            print(
                f"{display_path(path)}: {missing_files_message('pack', missing)}{advice}",
                file=sys.stderr,
            )
        with run_files.report_as_damage(path):
            library = recording.recorded_library(alone=recorded_data)
            if not recorded_data:
                today = recording.available_packs(tuple(packs or ()))
                library = Library(today, (*library.changes, *(changes or ())))
            _verify(recording, library, path)
        return
    if packs or changes:
        raise InputError("--pack and --set are for --verify; a replay is shown as it was recorded")
    with run_files.report_as_damage(path):
        session = ReplaySession(recording, beats)
    with game_window("Replay", session.loaded.packs, session.loaded.music) as router:
        router.replays.play(session, path)


def _verify(recording: Recording, library: Library, path: Path) -> None:
    if divergence := first_divergence(recording, library):
        print(one_line(f"{display_path(path)}: {divergence}"))
        raise Exit(1)
    beats = sum(len(floor.moves) for floor in recording.floor_records)
    print(f"{display_path(path)}: all {beats:,} beats play as they were recorded")
