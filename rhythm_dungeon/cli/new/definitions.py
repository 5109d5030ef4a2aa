from pathlib import Path
from textwrap import indent
from typing import Annotated

from typer import Argument, Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.content.designing.own_pack import open_packs, pack_to_write
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs

Name = Annotated[str, Argument(metavar="NAME", help="Such as bog_slime.")]
LikeKind = Annotated[str, Option(metavar="KIND", help="The enemy that it starts from.")]
Like = Annotated[str | None, Option(metavar="NAME", help="One that it starts from.")]
PackFolders = Annotated[
    list[Path] | None,
    Option("--pack", metavar="DIR", help="The pack to write in; by default, the one you are in."),
]


def enemy(name: Name, like: LikeKind = "cultist", packs: PackFolders = None) -> None:
    """Write a new kind of enemy into a pack."""
    name, pack_options = _add("enemies", name, like, packs)
    print(f"To place one, give an object the class {name} in one of the pack's maps.")
    print("If Tiled has the pack's project open, open it again to have the class offered.")
    print(f"To see all its settings:\n  rhythm-dungeon library {name} {pack_options}")


def action(name: Name, like: Like = None, packs: PackFolders = None) -> None:
    """Write a new action into a pack. Without --like, it is an attack."""
    name, pack_options = _add("actions", name, like, packs)
    _print_use("actions", name, f'{pack_options} --set "enemies.cultist.actions.{name}={name}"')


def consideration(name: Name, like: Like = None, packs: PackFolders = None) -> None:
    """Write a new consideration into a pack. Without --like, it is a curve over distance."""
    name, pack_options = _add("considerations", name, like, packs)
    change = f"enemies.cultist.actions.pursue.when=[is_alert,{name}]"
    _print_use("considerations", name, f'{pack_options} --set "{change}"')


def _add(section: str, name: str, like: str | None, folders: list[Path] | None) -> tuple[str, str]:
    """Returns the name as the data spells it, and the options that load it."""
    from rhythm_dungeon.content.designing.new_entries import add_entry

    packs = open_packs(folders or (), Path.cwd())
    path = add_entry(pack_to_write(packs), Library(packs), section, name, like)
    print(f"Wrote {shown(path)}\n")
    _tell_editors(packs)
    return path.stem, " ".join(
        f"--pack {options.quoted(shown(pack))}" for pack in packs.folders[1:]
    )


def _tell_editors(packs: Packs) -> None:
    """So that Tiled and a text editor offer the new name, if the pack is set up for them."""
    from rhythm_dungeon.content.designing.schemas import has_schemas, write_schemas
    from rhythm_dungeon.content.tiled.project import projects_in
    from rhythm_dungeon.game.packing import refresh_pack

    pack = pack_to_write(packs)
    if projects_in(pack):
        refresh_pack(pack, Library(packs))
    elif has_schemas(pack):
        write_schemas(pack, Library(packs))


def _print_use(section: str, name: str, arguments: str) -> None:
    from rhythm_dungeon.content.designing.templates import USES

    print("To use it, name it in an enemy's file, such as data/enemies.yaml:")
    print(indent(USES[section].format(name=name), "  "))
    print(f"To try it at once:\n  rhythm-dungeon play {options.FIRST_LEVEL} {arguments}")
