"""The Typer app gathers every command, and reads the command line."""

from importlib.metadata import version
from typing import Annotated

from typer import Context, Exit, Option, Typer

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.balance import balance
from rhythm_dungeon.cli.beats import beats
from rhythm_dungeon.cli.library import library
from rhythm_dungeon.cli.packs import allow, check, new
from rhythm_dungeon.cli.play import play, replay
from rhythm_dungeon.cli.render import render
from rhythm_dungeon.cli.simulate import simulate
from rhythm_dungeon.cli.window import open_title_screen
from rhythm_dungeon.errors import InputError

_Version = Annotated[bool, Option("--version", help="Print the game's version.")]

app = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play, replay, simulate, balance, check, render, beats, library, allow):
    app.command()(command)
app.add_typer(new, name="new")


@app.callback(invoke_without_command=True)
def _without_a_command(
    context: Context, packs: options.PackFolders = None, as_version: _Version = False
) -> None:
    """A tile-based rhythm roguelike. Without a command, it opens the title screen."""
    if as_version:
        print(f"rhythm-dungeon {version('rhythm-dungeon')}")
        raise Exit
    if context.invoked_subcommand is None:
        open_title_screen(tuple(packs or ()))
    elif packs:
        raise InputError(
            f"--pack: goes after the command, as in `{context.invoked_subcommand} --pack`"
        )
