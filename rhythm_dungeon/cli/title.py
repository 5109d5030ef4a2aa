from pathlib import Path

from rhythm_dungeon.cli.loading import load_library
from rhythm_dungeon.cli.windowed import windowed
from rhythm_dungeon.content.loading import Recipe


def title(packs: tuple[Path, ...] = ()) -> None:
    from rhythm_dungeon.ui.jukebox import TITLE_SONG  # The other commands need no pyglet.

    library = load_library(Recipe(None, packs))
    song = library.packs.songs()[TITLE_SONG]
    with windowed("", library.packs, song, library=lambda: library) as usher:
        usher.title()
