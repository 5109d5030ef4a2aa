"""What play.py does."""

from pathlib import Path

from bootstrap.environment import Environment
from bootstrap.handover import hand_over
from bootstrap.parts import FOR_THE_WINDOW
from bootstrap.preparation import prepare
from bootstrap.system import System

COMMANDS = (
    *("play", "simulate", "check", "render", "beats"),
    *("balance", "replay", "library", "new", "allow"),
)

_START_GAME = Path(__file__).with_name("start_game.py")


def play(arguments: list[str]) -> int:
    environment = Environment(".venv-play")
    prepare(environment, System.this_one(), FOR_THE_WINDOW, "for the game's window")
    # -P keeps this folder's modules off the game's path.
    return hand_over([str(environment.python), "-P", str(_START_GAME), *with_command(arguments)])


def with_command(arguments: list[str]) -> list[str]:
    """With no arguments at all, the game opens on its title screen."""
    return arguments if not arguments or arguments[0] in COMMANDS else ["play", *arguments]
