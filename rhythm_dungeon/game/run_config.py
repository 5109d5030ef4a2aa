"""What a run is played under. With its commands, this decides all of it.

It imports nothing of the engine, so that the title screen need not.
"""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from secrets import randbelow

from pydantic import ConfigDict

DESCENT = "descent"
_SEEDS = 1_000_000
"""Few enough to read out to a friend."""

_KEYS = {
    "recording": "run",
    "config": "terms",
    "floor_records": "legs",
    "floor_specs": "stops",
    "encoded_frames": "film",
}
STORED_KEYS = ConfigDict(
    alias_generator=lambda field: _KEYS.get(field, field),
    validate_by_name=True,
    serialize_by_alias=True,
)
"""A run's file stores a few fields under other keys, which its format has fixed."""


class Mode(StrEnum):
    NORMAL = "normal"
    SEEDED = "seeded"
    DAILY = "daily"
    NO_BEAT = "no_beat"
    LEVEL = "level"


@dataclass(frozen=True)
class RunConfig:
    mode: Mode = Mode.SEEDED
    seed: int = 0
    difficulty: str = "normal"
    campaign: str = DESCENT
    unlocked: tuple[str, ...] = ()
    """Prisoners who were rescued before it. A shared seed has none, to be the same for all."""
    god: bool = False
    bot: str = ""
    """Who played it, if no person did."""
    scripted: bool = False
    """Whether any of it was played by `--moves`."""
    first_floor: int = 1


def fresh_seed() -> int:
    return randbelow(_SEEDS)


def daily_seed(day: date) -> int:
    """Such as 20261225."""
    return day.year * 10_000 + day.month * 100 + day.day
