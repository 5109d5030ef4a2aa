import typer

from rhythm_dungeon.cli.new.definitions import action, consideration, enemy
from rhythm_dungeon.cli.new.pack import pack, project

new = typer.Typer(help="Write a new pack, enemy, action or consideration.", no_args_is_help=True)
for command in (pack, project, enemy, action, consideration):
    new.command()(command)
