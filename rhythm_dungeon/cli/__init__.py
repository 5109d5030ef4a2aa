"""The `rhythm-dungeon` command. arcade is imported only as a window opens."""

import io
import sys

import typer

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.allow import allow
from rhythm_dungeon.cli.balance import balance
from rhythm_dungeon.cli.beats import beats
from rhythm_dungeon.cli.check import check
from rhythm_dungeon.cli.library import library
from rhythm_dungeon.cli.new import new
from rhythm_dungeon.cli.play import play
from rhythm_dungeon.cli.render import render
from rhythm_dungeon.cli.replay import replay
from rhythm_dungeon.cli.simulate import simulate
from rhythm_dungeon.cli.title import title
from rhythm_dungeon.errors import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play, replay, simulate, balance, check, render, beats, library, allow):
    app.command()(command)
app.add_typer(new, name="new")


@app.callback(invoke_without_command=True)
def _without_a_command(context: typer.Context, packs: options.PackFolders = None) -> None:
    """A tile-based rhythm roguelike. Without a command, it opens the title screen."""
    if context.invoked_subcommand is None:
        title(packs)
    elif packs:
        raise InputError(
            f"--pack: goes after the command, as in `{context.invoked_subcommand} --pack`"
        )


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes on every system, and no crash on a title that the terminal cannot show.
        sys.stdout.reconfigure(newline="\n", errors="backslashreplace")
    try:
        app(prog_name="rhythm-dungeon")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
