"""The hero, the items, and the whole set of definitions that a world refers to by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Settings


class HeroDefinition(Settings):
    health: Annotated[int, Field(ge=1, le=1_000_000)] = 6
    damage: Hits = 1
    attack_beats: Annotated[Decimal, Field(ge=1, le=100)] = Decimal(2)
    """Beats from one strike to the next. Fractions carry over: 1.5 is two strikes and a rest."""
    knockback_tiles: Annotated[int, Field(ge=0, le=16)] = 0
    groove_beats: tuple[Annotated[Beats, Field(ge=1)], ...] = ()
    """The unbroken beats at which the multiplier rises by one."""


class ItemDefinition(Settings):
    """Something to pick up. It is used at once if it has an effect, and carried otherwise."""

    description: str = ""
    heals: Hits = 0
    haste_beats: Annotated[Decimal, Field(ge=0, le=100)] = Decimal(0)
    """Taken off the hero's `attack_beats` for the rest of the level, down to 1."""


@dataclass(frozen=True)
class Rules:
    hero: HeroDefinition
    enemies: Mapping[str, EnemyDefinition]
    """By `definition_name`."""
    items: Mapping[str, ItemDefinition]


def definition_name(kind: str, variant: str) -> str:
    """Enemies of one kind with the same overrides share a definition, and so a scoring batch."""
    return f"{kind}({variant})" if variant else kind
