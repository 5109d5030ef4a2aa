from pathlib import Path

from rhythm_dungeon.cli.windowed import windowed
from rhythm_dungeon.content.packs import Packs


def title(folders: tuple[Path, ...] = ()) -> None:
    """The game's own data waits until it is wanted. A pack's faults come before the window."""
    packs, library = Packs.including(folders), None
    if folders:
        from rhythm_dungeon.cli.loading import load_library
        from rhythm_dungeon.content.loading import Recipe

        library = load_library(Recipe(None, folders))
    loaded = (lambda: library) if library else None
    with windowed("", packs, None, library=loaded) as usher:
        usher.title()
