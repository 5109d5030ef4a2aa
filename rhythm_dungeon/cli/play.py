import sys
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.content.packs import find
from rhythm_dungeon.content.songs import load_song
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.reloading import Reloader
from rhythm_dungeon.game.reports import json_line
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.mixer_playback import open_playback
from rhythm_dungeon.rhythm.playback import SilentPlayback

Music = Annotated[
    str | None,
    Option(metavar="SONG", help="A song with a beat file beside it, instead of the level's own."),
]
LatencyMs = Annotated[
    int,
    Option(metavar="N", min=-200, max=1000, help="How late your speakers are, as over Bluetooth."),
]
Overlay = Annotated[bool, Option("--overlay", help="Start with the movement overlay (F2) on.")]


def play(
    level: options.LevelName = options.FIRST_LEVEL,
    music: Music = None,
    moves: options.Moves = None,
    bot: options.BotName = None,
    beats: options.Beats = None,
    seed: options.Seed = 0,
    difficulty: options.DifficultyName = NORMAL,
    god: options.God = False,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
    latency_ms: LatencyMs = 0,
    overlay: Overlay = False,
) -> None:
    """Play a level in a window, to music. Saving any of its files reloads it."""
    recipe = options.recipe_of(level, packs, changes)
    reloader = Reloader(lambda: Staging.of(recipe.stage()))
    stage = options.settled(reloader.first.stage)
    options.load_pilot(stage, moves, bot)  # Any complaint comes before the window.
    difficulty = options.difficulty_named(stage, difficulty)
    song = load_song(find(music, Path(), stage.packs.songs(), "song") if music else stage.music)
    from rhythm_dungeon.ui.display import open_window  # The other commands need no pyglet.

    with closing(open_window(f"Rhythm Dungeon - {stage.level.title}")) as window:
        from rhythm_dungeon.ui.play.view import PlayView  # It needs the window's arcade.

        view = PlayView(reloader.first, reloader.news, overlay)
        # The first picture is slow to make, so it is made before the music starts.
        view.begin(Sitting(stage, Metronome(song.grid, SilentPlayback(perf_counter())), seed=seed))
        view.on_draw()
        window.flip()
        with closing(open_playback(song, stage.packs.sounds())) as playback:
            if playback.notice:
                print(playback.notice, file=sys.stderr)
            sitting = Sitting(
                stage,
                Metronome(song.grid, playback, latency_ms / 1000),
                seed=seed,
                god=god,
                difficulty=difficulty,
                last_beat=beats,
                new_pilot=lambda stage: options.load_pilot(stage, moves, bot),
                on_frame=_print_frame if as_json else None,
            )
            view.begin(sitting)
            with reloader.looking():
                window.run(view)
    if not as_json:
        print(sitting.tally.summary(stage.level.title, sitting.conductor.run.frame))


def _print_frame(frame: Frame) -> None:
    print(json_line(frame), flush=True)
