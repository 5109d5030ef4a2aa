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

# MERGED windowed: What every command that opens the window does.

_SONG_CHECK_SECONDS = 5
_SIGNALLED = 128
"""Shells add the signal's number to this."""


@dataclass(frozen=True)
class SoundOptions:
    own_song: Path | None = None
    device: str | None = None
    latency_ms: int | None = None


@contextmanager
def windowed(
    title: str,
    packs: Packs,
    song: Path | None,
    sound: SoundOptions | None = None,
    library: Callable[[], "Library"] | None = None,
) -> Iterator["Router"]:
    """The block shows the first screen. Then the window runs until it is closed."""
    sound = sound or SoundOptions()
    with ExitStack() as stack:
        starting = stack.enter_context(ExitStack())
        starting.enter_context(gc_frozen())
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
        from rhythm_dungeon.ui.display import interrupts_noted  # These need the window's arcade.
        from rhythm_dungeon.ui.router import Router

        signals = stack.enter_context(interrupts_noted())
        router = stack.enter_context(
            closing(Router(context, library or cache(partial(_library_of, packs)), packs))
        )
        starting.close()
        yield router
        window.run()
    if signals:
        sys.exit(_SIGNALLED + signals[0])


@gc_frozen()
def _library_of(packs: Packs) -> "Library":
    from rhythm_dungeon.cli.loading import load_library
    from rhythm_dungeon.content.loading import LevelRequest

    return load_library(LevelRequest(None, packs.folders[1:]))


# MERGED title:


def title(folders: tuple[Path, ...] = ()) -> None:
    """The game's own data waits until it is wanted. A pack's faults come before the window."""
    packs, library = Packs.including(folders), None
    if folders:
        from rhythm_dungeon.cli.loading import load_library
        from rhythm_dungeon.content.loading import LevelRequest

        library = load_library(LevelRequest(None, folders))
    loaded = (lambda: library) if library else None
    with windowed("", packs, None, library=loaded) as router:
        router.title()
