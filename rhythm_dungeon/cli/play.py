import sys
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.windowed import SoundOptions, windowed
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import Packs, find
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError, printable
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.terms import Mode, Terms, fresh_seed
from rhythm_dungeon.game.journey.words import journey_line, journey_summary
from rhythm_dungeon.game.outing import Steering
from rhythm_dungeon.game.reports import json_line
from rhythm_dungeon.game.run import Pilot
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.game.workshop import Workshop
from rhythm_dungeon.rhythm.calibration import LEAST_LATENCY_MS, MOST_LATENCY_MS
from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE
from rhythm_dungeon.rhythm.opening import DeviceSearch
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.progress import stored_progress

Music = Annotated[
    str | None,
    Option(metavar="SONG", help="Any song, or a name under music/, instead of the level's own."),
]
Device = Annotated[
    str | None,
    Option(metavar="NAME", help="The sound device for this run. Part of its name will do."),
]
LatencyMs = Annotated[
    int | None,
    Option(
        metavar="N",
        min=LEAST_LATENCY_MS,
        max=MOST_LATENCY_MS,
        help="How late your speakers are, for this run, instead of the calibrated figure.",
    ),
]
Overlay = Annotated[bool, Option("--overlay", help="Start with the movement overlay (F2) on.")]
Seed = Annotated[
    int | None,
    Option(metavar="N", help="The same seed and moves give the same game. A run's is fresh."),
]
NoBeat = Annotated[bool, Option("--no-beat", help="The world waits for each press.")]
Continue = Annotated[bool, Option("--continue", help="Go on with the run that was saved last.")]


def play(
    level: options.LevelOrRun = None,
    music: Music = None,
    moves: options.Moves = None,
    bot: options.BotName = None,
    miss: options.Miss = "0",
    beats: options.Beats = None,
    seed: Seed = None,
    difficulty: options.DifficultyName = NORMAL,
    god: options.God = False,
    daily: options.Daily = False,
    no_beat: NoBeat = False,
    campaign: options.Campaign = None,
    floor: options.Floor = None,
    go_on: Continue = False,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
    device: Device = None,
    latency_ms: LatencyMs = None,
    overlay: Overlay = False,
) -> None:
    """Play a level, or a whole run, in a window. Saving any file of a level reloads it."""
    recipe = options.recipe_of(level, packs, changes)
    if overlay and level is None:
        raise InputError("--overlay is for a single level; name one")

    def sound(known: Packs) -> SoundOptions:
        song = find(music, Path(), known.songs(), "song") if music else None
        chosen = device_named(device, DeviceSearch(perf_counter()).wait()) if device else None
        return SoundOptions(song, chosen, latency_ms)

    def play_run(journey: Journey, save: Path | None = None) -> None:
        before = journey.beats_gone + journey.run.frame.beat

        def new_pilot(now: Journey) -> Pilot | None:
            typed = moves and "." * before * (now is journey) + moves
            run = now.run
            return options.load_pilot(run.stage, typed, bot, miss, run.world.seed, now.beats_gone)

        options.load_pilot(journey.run.stage, moves, bot, miss, 0)  # Any complaint comes first.
        steering = Steering(new_pilot, beats, _print_journey_frame if as_json else None)
        _play_run(journey, steering, save, sound(journey.library.packs))

    if go_on:
        chosen = (level, bot, seed, campaign, floor, packs or None, changes or None)
        if god or daily or no_beat or difficulty != NORMAL or any(c is not None for c in chosen):
            raise InputError(
                "--continue goes on as the run began; leave out the level, and any --seed, --bot, "
                "--difficulty, --god, --daily, --no-beat, --campaign, --floor, --pack or --set"
            )
        play_run(*_last_saved())
    elif level is None:
        library = options.load_library(recipe)
        terms = options.terms_of(
            library, None, seed or 0, difficulty, god, bot, daily, campaign, floor
        )
        play_run(Journey(library, _run_terms(terms, seed is None, no_beat)))
    else:
        workshop = Workshop(recipe)
        stage = options.settled(workshop.reloader.first.stage)
        terms = options.terms_of(
            stage.library, level, seed or 0, difficulty, god, bot, daily, campaign, floor
        )
        options.load_pilot(stage, moves, bot, miss, terms.seed)
        with windowed(stage.level.title, stage.packs, stage.music, sound(stage.packs)) as usher:
            sittings: list[Sitting] = []

            def sit() -> Sitting:
                sitting = Sitting(
                    stage,
                    usher.jukebox.metronome,
                    seed=terms.seed,
                    god=god,
                    difficulty=terms.difficulty,
                    last_beat=beats,
                    new_pilot=lambda new: options.load_pilot(new, moves, bot, miss, terms.seed),
                    on_frame=_print_frame if as_json else None,
                    no_beat=no_beat,
                )
                sittings.append(sitting)
                return sitting

            usher.level(workshop, terms, sit, overlay)
        for sitting in () if as_json else sittings:
            print(sitting.tally.summary(stage.level.title, sitting.conductor.run.frame))


def _run_terms(terms: Terms, unseeded: bool, no_beat: bool) -> Terms:
    """Only a run with a fresh seed has the player's unlocks, and only if the player plays it."""
    if no_beat and terms.mode is Mode.DAILY:
        raise InputError("--daily is played on the beat; leave out --no-beat")
    if unseeded and terms.mode is not Mode.DAILY:
        unlocked = () if terms.bot else stored_progress(_complain).value.rescued
        terms = replace(terms, mode=Mode.NORMAL, seed=fresh_seed(), unlocked=unlocked)
    return replace(terms, mode=Mode.NO_BEAT) if no_beat else terms


def _last_saved() -> tuple[Journey, Path]:
    saves, complaints = runs.saved_runs(), list[str]()
    if not saves:
        raise InputError(f"--continue: {shown(runs.saves_folder())} holds no saved run")
    if journey := runs.resume(saves[0], complaints.append):
        return journey, saves[0]
    raise InputError(*complaints)


def _play_run(journey: Journey, steering: Steering, save: Path | None, sound: SoundOptions) -> None:
    packs, song = journey.library.packs, journey.run.stage.music
    library = None if save else lambda: journey.library  # A save's data may be out of date.
    with windowed("", packs, song, sound, library) as usher:
        usher.run(journey, steering, save)
    if steering.on_frame is None:
        print(printable(journey_summary(journey)))


def device_named(name: str, known: tuple[str, ...]) -> str:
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


def _print_journey_frame(journey: Journey, frame: Frame) -> None:
    print(journey_line(journey, frame), flush=True)


def _complain(text: str) -> None:
    print(text, file=sys.stderr)
