"""A run's configuration and its commands together decide all of it.

This module imports nothing of the engine, so that the title screen need not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from secrets import randbelow

from pydantic import ConfigDict

DESCENT = "descent"
_SEED_LIMIT = 1_000_000
"""Fresh seeds are below this number, so that they are easy to read out to a friend."""

_STORED_NAMES = {
    "recording": "run",
    "config": "terms",
    "floor_records": "legs",
    "floor_specs": "stops",
    "encoded_frames": "film",
}
STORED_KEYS = ConfigDict(
    alias_generator=lambda field: _STORED_NAMES.get(field, field),
    validate_by_name=True,
    serialize_by_alias=True,
)
"""A run's file stores a few fields under other keys, which its format has fixed."""


class Mode(StrEnum):
    """The mode says how a run was started, and whether it keeps to the beat."""

    NORMAL = "normal"
    SEEDED = "seeded"
    DAILY = "daily"
    NO_BEAT = "no_beat"
    LEVEL = "level"


@dataclass(frozen=True)
class RunConfig:
    """Holds the choices that are fixed when a run starts, such as its seed and difficulty."""

    mode: Mode = Mode.SEEDED
    seed: int = 0
    difficulty: str = "normal"
    campaign: str = DESCENT
    unlocked: tuple[str, ...] = ()
    """These prisoners were rescued before the run.

    A shared seed has none, to be the same for all.
    """
    god: bool = False
    bot: str = ""
    """This names the bot that played the run, and is empty if a person did."""
    scripted: bool = False
    """This says whether any of the run was played by `--moves`."""
    first_floor: int = 1
    inspected: bool = False
    """This says whether the player has opened the debug view during the run."""
    first_stop: str = ""
    """If this names a zone or a level, the run starts there, and `first_floor` follows from it."""
    hero: str = ""
    """This names the hero, or is blank for the default one."""
    hero_is_locked: bool = False
    """The player had not unlocked that hero, so the run is practice."""
    rung: int = 0
    """The run has the ladder's rules up to this rung."""
    rung_is_locked: bool = False
    """The player had not opened that rung, so the run is practice."""

    @property
    def is_practice(self) -> bool:
        """Says whether the player has seen the debug view, or chosen what was still locked."""
        return self.inspected or self.hero_is_locked or self.rung_is_locked


def floor_numbers(config: RunConfig, stored: Sequence[int]) -> list[int]:
    """Returns the floor of each of a run's records. Version 0.1.0 stored none, and had no retry."""
    return [number or config.first_floor + index for index, number in enumerate(stored)]


def fresh_seed() -> int:
    return randbelow(_SEED_LIMIT)


def daily_seed(day: date) -> int:
    """Returns the seed of a day's daily run, which is its date, such as 20261225."""
    return day.year * 10_000 + day.month * 100 + day.day
