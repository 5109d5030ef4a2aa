"""The public API loads a level, steps it and reads its frames. docs/api.md is its manual."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path

from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.rules import NORMAL
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Player
from rhythm_dungeon.engine.world.reasoning import Mind
from rhythm_dungeon.engine.world.state import Event, Moment, Outcome
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt, match_option
from rhythm_dungeon.game.bots import Script

__all__ = [
    "HERO",
    "Body",
    "Command",
    "Event",
    "Frame",
    "Game",
    "InputError",
    "Mark",
    "Mind",
    "Moment",
    "Outcome",
    "Player",
    "Setting",
    "Tile",
    "load",
]


class Game:
    """Plays one attempt at a level, without a window, sound or clock. `load` makes one."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt

    @property
    def frame(self) -> Frame:
        """Returns the frame of the latest beat."""
        return self._attempt.frame

    @property
    def warnings(self) -> list[str]:
        """Returns the warnings about doubtful data, and about plug-ins that were left out."""
        return [*library_warnings(self._attempt.loaded.library), *self._attempt.loaded.warnings]

    @property
    def exits(self) -> tuple[Tile, ...]:
        """Returns the tiles of the level's stairs."""
        return self._attempt.loaded.level.exits

    def is_floor(self, tile: Tile) -> bool:
        """Tells whether the player could stand on a tile now, ignoring enemies."""
        return tile in self._attempt.world.floor()

    def step(self, command: Command | str | None = None) -> Frame:
        """Runs a beat with a command, its letter, or none."""
        if isinstance(command, str):
            commands = Script(command).commands
            if len(commands) != 1:
                raise InputError(f'"{command}" should be one letter; `play` takes several')
            command = commands[0]
        if self.frame.outcome is not None:
            raise InputError(f"the level ended on beat {self.frame.beat}")
        return self._attempt.step(command if command is None else Command(command))

    def play(self, moves: str) -> list[Frame]:
        """Runs a beat for each letter, until the letters run out or the level ends."""
        return [self.step(each) for each in Script(moves).commands if self.frame.outcome is None]

    def step_back(self) -> Frame:
        """Takes back the last beat, and any tuning since the one before."""
        return self._attempt.step_back()

    def tune(self, scope: int | str, setting: str, value: object) -> None:
        """Changes a setting of one enemy, by id, or of a kind, from the next beat."""
        self._attempt.tune(setting, _to_yaml(value), scope)

    def settings(self, scope: int | str) -> Mapping[str, Setting]:
        """Returns an enemy's or a kind's settings by dotted key, each with `value` and `source`."""
        return self._attempt.settings(scope)


def load(
    level: str | PathLike[str],
    *,
    packs: Iterable[str | PathLike[str]] = (),
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    difficulty: str = NORMAL,
    hero: str = "",
    god: bool = False,
    explain: bool = False,
) -> Game:
    """Loads a level by path or by name, at beat 0. The options are those of `simulate`."""
    folders = [packs] if isinstance(packs, str | PathLike) else packs
    changes = tuple(f"{key}={_to_yaml(value)}" for key, value in (settings or {}).items())
    loaded = LevelRequest(fspath(level), tuple(map(Path, folders)), changes, hero).load()
    difficulty = match_option("difficulty", difficulty, loaded.rules.difficulties)
    return Game(Attempt(loaded, seed, god, difficulty, explain))


def _to_yaml(value: object) -> str:
    """Returns a value as YAML text. A string is taken to be YAML already, as after `--set`."""
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False)
