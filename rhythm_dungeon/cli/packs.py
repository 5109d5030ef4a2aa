"""The `new`, `check` and `allow` commands make a pack, check it, and allow its plug-ins."""

import sys
from pathlib import Path
from textwrap import indent
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from rhythm_dungeon.cli import options
from rhythm_dungeon.content import plugin_loader
from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, subfolder
from rhythm_dungeon.content.plugin_loader import PackCode
from rhythm_dungeon.content.tiled.project import projects_in
from rhythm_dungeon.editor.checker import Checker
from rhythm_dungeon.editor.current_pack import open_packs, pack_to_write
from rhythm_dungeon.editor.import_map import ImportReport
from rhythm_dungeon.editor.new_pack import make_pack, refresh_pack
from rhythm_dungeon.errors import InputError, one_line, printable

_MAX_LINES_SHOWN = 50

_NewFolder = Annotated[Path, Argument(metavar="NAME", help="The folder to make.")]
_SourceMap = Annotated[
    str | None,
    Option("--from", metavar="MAP", help="A map to copy in, with its tilesets, as its level."),
]
_ExistingPack = Annotated[
    Path | None, Argument(metavar="PACK", help="By default, the one that you are in.")
]

_EntryName = Annotated[str, Argument(metavar="NAME", help="Such as bog_slime.")]
_Seam = Annotated[str, Argument(metavar="SEAM", help="The class that it extends, such as attack.")]
_PluginName = Annotated[str, Argument(metavar="NAME", help="Its name in data, such as leap_slam.")]
_LikeKind = Annotated[str, Option(metavar="KIND", help="The enemy that it starts from.")]
_LikeEntry = Annotated[str | None, Option(metavar="NAME", help="One that it starts from.")]
_TargetPacks = Annotated[
    list[Path] | None,
    Option("--pack", metavar="DIR", help="The pack to write in; by default, the one you are in."),
]
_PathsToCheck = Annotated[
    list[str],
    Argument(metavar="PATH...", help="Maps, packs, folders, data files, tilesets or songs."),
]


def pack(folder: _NewFolder, source_map: _SourceMap = None) -> None:
    """Write a pack: a level to start from, tilesets, and a Tiled project."""
    report = ImportReport()
    level = make_pack(folder, None if source_map is None else Packs().level(source_map), report)
    print(f"Wrote {display_path(folder)}\n")
    if source_map is not None:
        _print_list("Taken as solid", report.solid or ["nothing"])
        _print_list("Set aside", report.set_aside, _MAX_LINES_SHOWN)
        _print_list("Changed in the copy", report.changed)
        _print_list("Copied from outside the map's folder", list(dict.fromkeys(report.outside)))
    print(
        f"To edit it, open {display_path(projects_in(folder)[0])} in Tiled. F5 plays the open map."
    )
    print(f"To play it now:\n  rhythm-dungeon play {options.shell_quote(display_path(level))}")
    if source_map is not None:
        checker = Checker((), ())
        checker.check(str(level))
        if problems := checker.problems.lines():
            print(f"\nStill to do:\n{InputError(*problems)}")


def _print_list(heading: str, lines: list[str], max_lines: int | None = None) -> None:
    if lines:
        print(f"{heading}:")
        for line in lines[:max_lines]:
            print(f"  {printable(' '.join(line.splitlines()))}")
        print(
            f"  ...and {len(lines) - max_lines} more\n"
            if max_lines and len(lines) > max_lines
            else ""
        )


def project(folder: _ExistingPack = None) -> None:
    """Renew a pack's Tiled project, palette and schemas: for new kinds, or on another computer."""
    packs = open_packs([folder] if folder else (), Path.cwd())
    print(f"Wrote {display_path(refresh_pack(pack_to_write(packs), Library(packs)))}")
    print("If Tiled has it open, open it again.")


def enemy(name: _EntryName, like: _LikeKind = "cultist", packs: _TargetPacks = None) -> None:
    """Write a new kind of enemy into a pack."""
    name, pack_options = _write_entry("enemies", name, like, packs)
    print(f"To place one, give an object the class {name} in one of the pack's maps.")
    print("If Tiled has the pack's project open, open it again to have the class offered.")
    print(f"To see all its settings:\n  rhythm-dungeon library {name} {pack_options}")


def action(name: _EntryName, like: _LikeEntry = None, packs: _TargetPacks = None) -> None:
    """Write a new action into a pack. Without --like, it is an attack."""
    name, pack_options = _write_entry("actions", name, like, packs)
    _print_usage("actions", name, f'{pack_options} --set "enemies.cultist.actions.{name}={name}"')


def consideration(name: _EntryName, like: _LikeEntry = None, packs: _TargetPacks = None) -> None:
    """Write a new consideration into a pack. Without --like, it is a curve over distance."""
    name, pack_options = _write_entry("considerations", name, like, packs)
    change = f"enemies.cultist.actions.pursue.when=[is_alert,{name}]"
    _print_usage("considerations", name, f'{pack_options} --set "{change}"')


def plugin(seam: _Seam, name: _PluginName, packs: _TargetPacks = None) -> None:
    """Write a working Python plug-in into a pack.

    SEAM is action, consideration, batch_consideration, decider, attack, projectile, throwable,
    weapon, interceptor, effect, condition, team_rule, group_rule, spawner, listener, senses,
    movement, idle or feedback_output.
    """
    from rhythm_dungeon.editor.new_plugin import add_plugin, seam_named, usage_of

    seam, opened = seam_named(seam), open_packs(packs or (), Path.cwd())
    folder = pack_to_write(opened)
    path = add_plugin(folder, Library(opened), seam, name)
    print(f"Wrote {display_path(path)}\n")
    _update_editor_files(opened)
    print(usage_of(path.read_text(encoding="utf-8")))
    if not plugin_loader.is_always_allowed(folder):
        print("\nIt may run as it is. To let the pack's code run while you change it:")
        print(f"  rhythm-dungeon allow {options.shell_quote(display_path(folder))} --always")


def _write_entry(
    section: str, name: str, like: str | None, folders: list[Path] | None
) -> tuple[str, str]:
    """Writes a new entry, and returns its name as the data spells it and the options to load it."""
    from rhythm_dungeon.editor.templates import add_entry

    packs = open_packs(folders or (), Path.cwd())
    path = add_entry(pack_to_write(packs), Library(packs), section, name, like)
    print(f"Wrote {display_path(path)}\n")
    _update_editor_files(packs)
    return path.stem, " ".join(
        f"--pack {options.shell_quote(display_path(pack))}" for pack in packs.folders[1:]
    )


def _update_editor_files(packs: Packs) -> None:
    """Updates a pack's Tiled project or schemas, if it has them, to offer a new name."""
    from rhythm_dungeon.editor.schemas import has_schemas, write_schemas

    pack = pack_to_write(packs)
    if projects_in(pack):
        refresh_pack(pack, Library(packs))
    elif has_schemas(pack):
        write_schemas(pack, Library(packs))


def _print_usage(section: str, name: str, arguments: str) -> None:
    from rhythm_dungeon.editor.templates import USAGE_EXAMPLES

    print("To use it, name it in an enemy's file, such as data/enemies.yaml:")
    print(indent(USAGE_EXAMPLES[section].format(name=name), "  "))
    print(f"To try it at once:\n  rhythm-dungeon play {options.FIRST_LEVEL} {arguments}")


new = Typer(help="Write a new pack, enemy, action, consideration or plug-in.", no_args_is_help=True)
for command in (pack, project, enemy, action, consideration, plugin):
    new.command()(command)


def check(
    paths: _PathsToCheck, packs: options.PackFolders = None, changes: options.Changes = None
) -> None:
    """Report every problem in maps, packs, data files and songs. Exits with 2 if there is one."""
    checker = Checker(tuple(packs or ()), tuple(changes or ()))
    for path in paths:
        checker.check(path)
    problems = checker.problems.lines()
    for line in (*checker.warnings, *problems):
        print(one_line(line), file=sys.stderr)
    for line in checker.notes:
        print(one_line(line))
    counts = (_count_text(count, what) for what, count in checker.counts.items())
    print(f"Checked {', '.join(counts) or 'nothing'}: {_findings(checker, len(problems))}.")
    if problems:
        raise Exit(2)


def _findings(checker: Checker, problems: int) -> str:
    found = _count_text(problems, "problem") if problems else "no problems"
    if checker.unproven and not problems:
        found = f"found no way to {_count_text(len(checker.unproven), 'exit')}"
        found += f", with {_count_text(len(checker.warnings), 'warning')}"
    elif checker.warnings:
        found += f", {'and' if problems else 'but'} {_count_text(len(checker.warnings), 'warning')}"
    if checker.notes:
        found += f"; see the {'note' if len(checker.notes) == 1 else 'notes'} above"
    return found


def _count_text(count: int, what: str) -> str:
    return f"{count} {what}" if count == 1 else f"{count} {what}s"


def allow(
    pack: Annotated[Path, Argument(metavar="PACK", help="A folder with plugins/*.py in it.")],
    always: Annotated[
        bool, Option("--always", help="Whatever its code becomes. For a pack of your own.")
    ] = False,
    revoke: Annotated[bool, Option("--revoke", help="Take the permission back.")] = False,
) -> None:
    """Let a pack's Python code run, as it is now.

    A plug-in can do anything that you can, so allow only code that you have read or trust.
    """
    if always and revoke:
        raise InputError("--always and --revoke say opposite things; give one of them")
    if revoke:
        state = "may no longer run" if plugin_loader.revoke_code(pack) else "was not allowed anyway"
        print(f"{display_path(pack)}: its code {state}")
        return
    if not pack.is_dir():
        raise InputError(
            f"{display_path(pack)}: no such folder; give the folder that holds plugins/"
        )
    code = PackCode.read(pack)
    if not code.sources and not (always and subfolder(pack, "data").is_dir()):
        raise InputError(f"{display_path(pack)}: has no code to allow; it goes in plugins/*.py")
    plugin_loader.allow_code(code, always)
    until = "whatever it becomes" if always else "until it changes"
    print(f"{display_path(pack)}: its code may run, {until}")
    for path in code.sources:
        print(f"  {one_line(display_path(path))}")
