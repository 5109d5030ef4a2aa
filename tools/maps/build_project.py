"""Builds the Tiled project and the palette of maps/ from the game's definitions."""

from pathlib import Path

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.editor.palette import write_palette
from rhythm_dungeon.editor.tiled_project import Launcher, write_project

_PLAY = "%projectpath/../tools/play.py"
_THE_CHECKOUT = (Launcher("python3", _PLAY), Launcher("py", _PLAY, " (Windows)", "Shift+"))
"""One project serves every system, and python.org's Windows installer has `py` but no `python3`."""


def build(maps: Path) -> None:
    library = Library(Packs())
    write_project(maps / "dungeon.tiled-project", maps, library, _THE_CHECKOUT)
    write_palette(maps / "tiles" / "palette.tsx", library)


if __name__ == "__main__":
    build(BUILT_IN / "maps")
