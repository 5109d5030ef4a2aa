"""The commands that open the window share this set-up. With no command, the title screen opens."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from rhythm_dungeon.cli import gc_frozen
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError, one_line

if TYPE_CHECKING:
    from rhythm_dungeon.content.library import Library
    from rhythm_dungeon.ui.router import Router


_SONG_CHECK_SECONDS = 5
_SIGNAL_EXIT_BASE = 128
"""A process that a signal ends exits with this plus the signal's number, as shells expect."""


@dataclass(frozen=True)
class SoundOptions:
    """The command line may choose the song, the sound device and its latency."""

    own_song: Path | None = None
    """This is a song, or a folder to play as a playlist."""
    device: str | None = None
    latency_ms: int | None = None


@contextmanager
def game_window(
    title: str,
    packs: Packs,
    song: Path | None,
    sound: SoundOptions | None = None,
    library: Callable[[], "Library"] | None = None,
) -> Iterator["Router"]:
    """Opens the window and the sound, and yields the router for showing the first screen.

    After the block, the window runs until it is closed.
    """
    sound = sound or SoundOptions()
    with ExitStack() as stack:
        start_up = stack.enter_context(ExitStack())
        start_up.enter_context(gc_frozen())
        from rhythm_dungeon.ui.context import AppContext
        from rhythm_dungeon.ui.display import open_window  # The other commands need no pyglet.

        context = AppContext(packs.sounds(), sound.device, sound.latency_ms)
        music_player = stack.enter_context(closing(context)).music_player
        if sound.own_song:
            music_player.request(sound.own_song)
        if song:
            music_player.cue(song, perf_counter())  # It is read while the window opens.
        try:
            caption = " - ".join(filter(None, ("Rhythm Dungeon", one_line(title))))
            window = stack.enter_context(closing(open_window(caption)))
        except InputError:
            if sound.own_song:  # A mistake on the command line comes first.
                music_player.check_request(_SONG_CHECK_SECONDS)
            raise
        music_player.update(perf_counter())
        from rhythm_dungeon.ui.display import catch_interrupts  # These need the window's arcade.
        from rhythm_dungeon.ui.router import Router

        signals = stack.enter_context(catch_interrupts())
        router = stack.enter_context(
            closing(Router(context, library or cache(partial(_load_library_of, packs)), packs))
        )
        start_up.close()
        yield router
        window.run()
    if signals:
        sys.exit(_SIGNAL_EXIT_BASE + signals[0])


@gc_frozen()
def _load_library_of(packs: Packs) -> "Library":
    from rhythm_dungeon.cli.loading import load_library
    from rhythm_dungeon.content.loading import LevelRequest

    return load_library(LevelRequest(None, packs.folders[1:]))


def open_title_screen(folders: tuple[Path, ...] = ()) -> None:
    """Opens the title screen, and runs until the window is closed.

    The game's own data is loaded only when it is needed. Packs are loaded first, so that their
    faults are reported before the window opens.
    """
    packs, library = Packs.including(folders), None
    if folders:
        from rhythm_dungeon.cli.loading import load_library
        from rhythm_dungeon.content.loading import LevelRequest

        library = load_library(LevelRequest(None, folders))
    get_library = (lambda: library) if library else None
    with game_window("", packs, None, library=get_library) as router:
        router.title()
