import json
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.columns import print_columns
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.editor.current_pack import open_packs

if TYPE_CHECKING:
    from rhythm_dungeon.editor.catalogue import Found

Word = Annotated[
    str | None,
    Argument(metavar="NAME", help="Such as soldier, or a group: enemies, items, flags, types."),
]
AsJson = Annotated[bool, Option("--json", help="Print a line of JSON for each.")]


def library(
    name: Word = None,
    packs: options.PackFolders = None,
    as_json: AsJson = False,
) -> None:
    """List enemies, actions and considerations, or show one in full.

    It includes the pack that the current folder is in.
    """
    from rhythm_dungeon.editor import descriptions
    from rhythm_dungeon.editor.catalogue import Catalogue, look_up

    found = look_up(Catalogue(Library(open_packs(packs or (), Path.cwd()))), name)
    if as_json:
        for item in (*found.named, *found.listed):
            print(json.dumps(descriptions.as_json(item)))
    else:
        _print(found)


def _print(found: "Found") -> None:
    from rhythm_dungeon.editor import descriptions as words

    for item in found.named:
        print("\n".join(words.introduction(item)), end="\n\n")
        if rows := words.in_full(item):
            print_columns(rows, headed=True)
            print()
    for group, items in groupby(found.listed, words.group_of):
        print(group)
        print_columns([words.marked_name(item), words.summary(item)] for item in items)
        print()
    if any(words.marked_name(item) != item.name for item in found.listed):
        print(words.LEGEND)
    if found.listed:
        print("`rhythm-dungeon library NAME` shows one in full.")
