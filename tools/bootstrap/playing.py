"""What play.py does."""

from bootstrap.environment import Environment
from bootstrap.handover import hand_over
from bootstrap.parts import FOR_THE_WINDOW
from bootstrap.preparation import prepare
from bootstrap.system import System

COMMANDS = (
    *("play", "simulate", "check", "render", "beats"),
    *("balance", "replay", "library", "new", "allow"),
)


def play(arguments: list[str]) -> int:
    environment = Environment(".venv-play")
    prepare(environment, System.this_one(), FOR_THE_WINDOW, "for the game's window")
    # -P keeps the working directory, which may hold anything, off the game's path.
    game = [str(environment.python), "-P", "-m", "rhythm_dungeon"]
    return hand_over([*game, *with_command(arguments)])


def with_command(arguments: list[str]) -> list[str]:
    """With no arguments at all, the game opens on its title screen."""
    whole = not arguments or arguments[0] in (*COMMANDS, "--help", "--version")
    return arguments if whole else ["play", *arguments]
