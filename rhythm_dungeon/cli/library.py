"""The `library` command lists what data may name, or shows one entry in full."""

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
    from rhythm_dungeon.editor.catalogue import SearchResult

_SearchWord = Annotated[
    str | None,
    Argument(metavar="NAME", help="Such as soldier, or a group: enemies, items, flags, types."),
]
_ItemsAsJson = Annotated[bool, Option("--json", help="Print a line of JSON for each.")]


def library(
    name: _SearchWord = None,
    packs: options.PackFolders = None,
    as_json: _ItemsAsJson = False,
) -> None:
    """List enemies, actions and considerations, or show one in full.

    It includes the pack that the current folder is in.
    """
    from rhythm_dungeon.editor import descriptions
    from rhythm_dungeon.editor.catalogue import LibraryCatalogue, look_up

    found = look_up(LibraryCatalogue(Library(open_packs(packs or (), Path.cwd()))), name)
    if as_json:
        for item in (*found.named, *found.listed):
            print(json.dumps(descriptions.as_json(item)))
    else:
        _print_result(found)


def _print_result(found: "SearchResult") -> None:
    from rhythm_dungeon.editor import descriptions

    for item in found.named:
        print("\n".join(descriptions.introduction(item)), end="\n\n")
        if rows := descriptions.settings_table(item):
            print_columns(rows, has_header=True)
            print()
    for group, items in groupby(found.listed, descriptions.group_heading):
        print(group)
        print_columns(
            [descriptions.marked_name(item), descriptions.summary(item)] for item in items
        )
        print()
    if any(descriptions.marked_name(item) != item.name for item in found.listed):
        print(descriptions.LEGEND)
    if found.listed:
        print("`rhythm-dungeon library NAME` shows one in full.")
