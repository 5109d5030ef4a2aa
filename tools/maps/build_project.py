"""Builds the Tiled project and the palette of maps/ from the game's definitions."""

from pathlib import Path

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.editor.palette import write_palette
from rhythm_dungeon.editor.tiled_project import write_project

_THE_CHECKOUT = ("python3", "%projectpath/../tools/play.py")


def build(maps: Path) -> None:
    library = Library(Packs())
    write_project(maps / "dungeon.tiled-project", maps, library.vocabulary, _THE_CHECKOUT)
    write_palette(maps / "tiles" / "palette.tsx", library)


if __name__ == "__main__":
    build(BUILT_IN / "maps")
