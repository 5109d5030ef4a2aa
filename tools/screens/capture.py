"""Walks through every screen in the real window. Menus are worked by a controller's keys alone.

    python -m tools.screens.capture [FOLDER] [--size 1280x720]...

It writes a picture of each screen at each size to FOLDER, with contact sheets. With no folder it
only checks. It exits with 1 if any text leaves the window or overlaps other text, or if two of the
HUD's frames overlap. It needs Linux and Xvfb.
"""

import argparse
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from tools.harness.scripted_window import ScriptedWindow, scripted_window
from tools.screens.stress_pack import write_pack

Size = tuple[int, int]

_SIZES = [(1280, 720), (1920, 1080), (640, 400), (480, 320)]
_SHEET_PIXELS = (2560, 2160)


def walk(
    game: ScriptedWindow, library: Library, sizes: list[Size], folder: Path | None
) -> list[str]:
    """Visits every screen at every size, saves any pictures in `folder`, and returns the faults."""
    from rhythm_dungeon.ui.router import Router  # These need the window's arcade.
    from tools.screens.layout_checks import collisions_in, faults_in, text_boxes_of
    from tools.screens.navigator import Navigator
    from tools.screens.route import visit_screens

    navigator, faults, pictures = Navigator(game), list[str](), defaultdict(list)
    game.router = Router(game.context, lambda: library)
    with closing(game.router):
        for number, name in enumerate(visit_screens(navigator, list(library.kinds)), 1):
            for size in sizes:
                resize(game, size)
                navigator.settle()
                words = text_boxes_of(navigator.lay_out)
                found = [*faults_in(words, size), *collisions_in(navigator.lay_out)]
                faults += (f"{name}, {size}: {fault}" for fault in found)
                if folder:
                    path = folder / "x".join(map(str, size)) / f"{number:02} {name}.png"
                    path.parent.mkdir(parents=True, exist_ok=True)
                    navigator.screen.on_draw()
                    game.screenshot().save(path, compress_level=1)
                    pictures[size].append(path)
    for size, paths in pictures.items():
        write_contact_sheets(paths, size)
    print(f"{number} screens, {len(faults)} faults")
    return faults


def resize(game: ScriptedWindow, size: Size) -> None:
    if game.window.get_size() != size:
        game.window.set_size(*size)
        game.present()
        game.window.dispatch_events()
        game.window.on_resize(*size)


def write_contact_sheets(paths: list[Path], size: Size) -> None:
    """Writes sheets of the pictures, at their true size, beside their folder."""
    columns, rows = (
        max(sheet_side // side, 1) for sheet_side, side in zip(_SHEET_PIXELS, size, strict=True)
    )
    for number, first in enumerate(range(0, len(paths), columns * rows), 1):
        sheet = Image.new("RGB", (columns * size[0], rows * size[1]))
        for place, path in enumerate(paths[first : first + columns * rows]):
            with Image.open(path) as picture:
                sheet.paste(picture, (place % columns * size[0], place // columns * size[1]))
        sheet.save(f"{paths[0].parent}-{number}.png", compress_level=1)


def size_of(text: str) -> Size:
    width, height = text.lower().split("x")
    return int(width), int(height)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--size", type=size_of, action="append")
    arguments = parser.parse_args()
    sizes = arguments.size or _SIZES
    largest = max(width for width, _ in sizes), max(height for _, height in sizes)
    with TemporaryDirectory() as scratch, scripted_window(largest) as game:
        write_pack(pack := Path(scratch, "odd"))
        faults = walk(game, Library(Packs.including([pack])), sizes, arguments.folder)
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
