"""Plays Rhythm Dungeon, after setting up whatever it needs: python tools/play.py [ARGS]"""

# Any Python from 2.7 up must be able to read this file, so that it can switch to a suitable one.
# ruff: noqa: PTH120, RUF005
import os
import sys

COMMANDS = "play simulate check render beats balance replay library new allow --help --version"


def play(arguments):
    # type: (list[str]) -> int
    from tools.bootstrap.environment import Environment
    from tools.bootstrap.launcher import replace_process

    environment = Environment(".venv-play")
    environment.prepare(["window"], "for the game's window")
    # -P keeps the working directory, which may hold anything, off the game's path.
    game = [str(environment.python), "-P", "-m", "rhythm_dungeon"]
    return replace_process(game + with_command(arguments))


def with_command(arguments):
    # type: (list[str]) -> list[str]
    """Puts `play` before arguments that name no command. No arguments open the title screen."""
    return arguments if not arguments or arguments[0] in COMMANDS.split() else ["play"] + arguments


if __name__ == "__main__":
    sys.dont_write_bytecode = True  # Python 2 would leave it among the sources.
    sys.path[0] = os.path.dirname(sys.path[0])  # `tools` is imported from the checkout.
    from tools.bootstrap.launcher import main

    main(play)
