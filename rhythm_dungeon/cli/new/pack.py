from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.content.authoring.adoption import ImportReport
from rhythm_dungeon.content.designing.own_pack import open_packs, pack_to_write
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.tiled.project import projects_in
from rhythm_dungeon.errors import InputError, printable
from rhythm_dungeon.game.checking import Checker
from rhythm_dungeon.game.packing import make_pack, refresh_pack

_MOST_LINES = 50

Folder = Annotated[Path, Argument(metavar="NAME", help="The folder to make.")]
Adopted = Annotated[
    str | None,
    Option("--from", metavar="MAP", help="A map to copy in, with its tilesets, as its level."),
]
Existing = Annotated[
    Path | None, Argument(metavar="PACK", help="By default, the one that you are in.")
]


def pack(folder: Folder, adopted: Adopted = None) -> None:
    """Write a pack: a level to start from, tilesets, and a Tiled project."""
    report = ImportReport()
    level = make_pack(folder, None if adopted is None else Packs().level(adopted), report)
    print(f"Wrote {shown(folder)}\n")
    if adopted is not None:
        _print_list("Taken as solid", report.solid or ["nothing"])
        _print_list("Set aside", report.set_aside, _MOST_LINES)
        _print_list("Changed in the copy", report.changed)
        _print_list("Copied from outside the map's folder", list(dict.fromkeys(report.outside)))
    print(f"To edit it, open {shown(projects_in(folder)[0])} in Tiled. F5 plays the open map.")
    print(f"To play it now:\n  rhythm-dungeon play {options.quoted(shown(level))}")
    if adopted is not None:
        checker = Checker((), ())
        checker.check(str(level))
        if problems := checker.problems.lines():
            print(f"\nStill to do:\n{InputError(*problems)}")


def _print_list(heading: str, lines: list[str], most: int | None = None) -> None:
    if lines:
        print(f"{heading}:")
        for line in lines[:most]:
            print(f"  {printable(' '.join(line.splitlines()))}")
        print(f"  ...and {len(lines) - most} more\n" if most and len(lines) > most else "")


def project(folder: Existing = None) -> None:
    """Renew a pack's Tiled project, palette and schemas: for new kinds, or on another computer."""
    packs = open_packs([folder] if folder else (), Path.cwd())
    print(f"Wrote {shown(refresh_pack(pack_to_write(packs), Library(packs)))}")
    print("If Tiled has it open, open it again.")
