from contextlib import ExitStack, closing
from pathlib import Path
from time import perf_counter
from typing import Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.content.packs import find
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.reports import json_line
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.game.workshop import Workshop
from rhythm_dungeon.rhythm.calibration import LEAST_LATENCY_MS, MOST_LATENCY_MS
from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE
from rhythm_dungeon.rhythm.opening import DeviceSearch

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

_SONG_CHECK_SECONDS = 5


def play(
    level: options.LevelName = options.FIRST_LEVEL,
    music: Music = None,
    moves: options.Moves = None,
    bot: options.BotName = None,
    miss: options.Miss = "0",
    beats: options.Beats = None,
    seed: options.Seed = 0,
    difficulty: options.DifficultyName = NORMAL,
    god: options.God = False,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
    device: Device = None,
    latency_ms: LatencyMs = None,
    overlay: Overlay = False,
) -> None:
    """Play a level in a window, to music. Saving any of its files reloads it."""
    workshop = Workshop(options.recipe_of(level, packs, changes))
    stage = options.settled(workshop.reloader.first.stage)
    options.load_pilot(stage, moves, bot, miss, seed)  # Any complaint comes before the window.
    difficulty = options.difficulty_named(stage, difficulty)
    song = find(music, Path(), stage.packs.songs(), "song") if music else stage.music
    device = device_named(device, DeviceSearch(perf_counter()).wait()) if device else None
    from rhythm_dungeon.ui.display import open_window  # The other commands need no pyglet.
    from rhythm_dungeon.ui.jukebox import Jukebox

    sitting = None
    with ExitStack() as stack:
        jukebox = stack.enter_context(closing(Jukebox(stage.packs.sounds(), device, latency_ms)))
        jukebox.request(song)  # It is read while the window opens.
        try:
            window = stack.enter_context(
                closing(open_window(f"Rhythm Dungeon - {stage.level.title}"))
            )
        except InputError:
            jukebox.check_request(_SONG_CHECK_SECONDS)
            raise
        jukebox.update(perf_counter())
        from rhythm_dungeon.ui.opening import OpeningScreen  # These need the window's arcade.
        from rhythm_dungeon.ui.play.view import PlayView

        view = PlayView(jukebox, workshop, overlay)

        def begin() -> None:
            nonlocal sitting
            sitting = Sitting(
                stage,
                jukebox.metronome,
                seed=seed,
                god=god,
                difficulty=difficulty,
                last_beat=beats,
                new_pilot=lambda stage: options.load_pilot(stage, moves, bot, miss, seed),
                on_frame=_print_frame if as_json else None,
            )
            view.begin(sitting)
            window.show_view(view)

        with workshop.reloader.looking():
            window.run(OpeningScreen(jukebox, begin))
    if sitting and not as_json:
        print(sitting.tally.summary(stage.level.title, sitting.conductor.run.frame))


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
