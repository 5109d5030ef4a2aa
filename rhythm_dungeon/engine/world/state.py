"""Everything that changes. A snapshot of this, with its level and rules, is a whole world."""

from dataclasses import dataclass, field
from enum import StrEnum

from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.bodies import Enemy, Hero
from rhythm_dungeon.engine.world.threats import Threat


class Outcome(StrEnum):
    WON = "won"
    DEAD = "dead"


@dataclass
class State:
    seed: int
    god: bool
    hero: Hero
    things: tuple[Thing, ...]
    next_id: int
    beat: int = 0
    outcome: Outcome | None = None
    enemies: dict[int, Enemy] = field(default_factory=dict)
    threats: list[Threat] = field(default_factory=list)
