import sys
from typing import Annotated

from typer import Argument, Exit

from rhythm_dungeon.cli import options
from rhythm_dungeon.errors import one_line
from rhythm_dungeon.game.checking import Checker

Paths = Annotated[
    list[str],
    Argument(metavar="PATH...", help="Maps, packs, folders, data files, tilesets or songs."),
]


def check(paths: Paths, packs: options.PackFolders = None, changes: options.Changes = None) -> None:
    """Report every problem in maps, packs, data files and songs. Exits with 2 if there is one."""
    checker = Checker(tuple(packs or ()), tuple(changes or ()))
    for path in paths:
        checker.check(path)
    problems = checker.problems.lines()
    for line in (*checker.warnings, *problems):
        print(one_line(line), file=sys.stderr)
    counts = (_counted(count, what) for what, count in checker.counts.items())
    found = _counted(len(problems), "problem") if problems else "no problems"
    print(f"Checked {', '.join(counts) or 'nothing'}: {found}.")
    if problems:
        raise Exit(2)


def _counted(count: int, what: str) -> str:
    return f"{count} {what}{'s' * (count != 1)}"
