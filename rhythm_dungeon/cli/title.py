from pathlib import Path

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.windowed import windowed


def title(packs: list[Path] | None) -> None:
    from rhythm_dungeon.ui.jukebox import TITLE_SONG  # The other commands need no pyglet.

    library = options.load_library(options.recipe_of(None, packs, None))
    song = library.packs.songs()[TITLE_SONG]
    with windowed("", library.packs, song, library=lambda: library) as usher:
        usher.title()
