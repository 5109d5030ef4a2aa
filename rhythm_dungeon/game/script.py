from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError

_LETTERS: dict[str, Command | None] = {".": None} | {command.value: command for command in Command}


class Script:
    """A pilot that reads a letter a beat, from beat 1, and then stands still."""

    def __init__(self, moves: str, beats_gone: int = 0) -> None:
        letters = "".join(moves.replace(",", " ").split()).upper()
        for beat, letter in enumerate(letters, start=1):
            if letter not in _LETTERS:
                raise InputError(
                    f'--moves: "{letter}" (beat {beat}) is not a command; use {" ".join(_LETTERS)}'
                )
        self.commands = [_LETTERS[letter] for letter in letters[beats_gone:]]

    def __call__(self, frame: Frame) -> Command | None:
        return self.commands[frame.beat] if frame.beat < len(self.commands) else None
