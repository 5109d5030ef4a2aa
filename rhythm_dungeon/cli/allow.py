from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rhythm_dungeon.content.extensions import permissions
from rhythm_dungeon.content.extensions.pack_code import PackCode
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import subfolder
from rhythm_dungeon.errors import InputError, one_line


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
        state = "may no longer run" if permissions.revoke(pack) else "was not allowed anyway"
        print(f"{shown(pack)}: its code {state}")
        return
    if not pack.is_dir():
        raise InputError(f"{shown(pack)}: no such folder; give the folder that holds plugins/")
    code = PackCode.read(pack)
    if not code.sources and not (always and subfolder(pack, "data").is_dir()):
        raise InputError(f"{shown(pack)}: has no code to allow; it goes in plugins/*.py")
    permissions.allow(code, always)
    until = "whatever it becomes" if always else "until it changes"
    print(f"{shown(pack)}: its code may run, {until}")
    for path in code.sources:
        print(f"  {one_line(shown(path))}")
