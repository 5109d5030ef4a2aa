from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.feedback import ColourName
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Settings

NORMAL = "normal"


class Difficulty(Settings):
    """It never changes `move_per_beats`."""

    description: str = ""
    tint: ColourName | None = None
    """A colour washed over every enemy's sprite."""
    health_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of each enemy's health."""
    damage_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of enemies' damage."""
    awareness_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of the speed at which `sight` enemies notice."""
    dodge_percent: Annotated[int, Field(ge=0, le=100)] = 100
    """Of each dodge's skill."""
    guard_percent: Annotated[int, Field(ge=0, le=100)] = 100
    """Of each guard's skill."""
    reaction_beats: Annotated[Beats, Field(ge=1)] = 1
    """How often an enemy questions the action in hand, unless it is hit or threatened."""
    extra_windup_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to wind-ups, which still leave time to walk off the marks."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to attacks' cooldowns."""
    extra_combo_hits: Hits = 0
    """Added to each `max_combo`."""
    extra_attackers: Hits = 0
    """Added to each group's attack tokens."""


class Pressure(Settings):
    """How much harder one level is, on top of the difficulty. Wind-ups stay as learned."""

    health_percent: Annotated[int, Field(ge=1, le=1000)] = 100
    """Of each enemy's health."""
    damage_percent: Annotated[int, Field(ge=1, le=1000)] = 100
    """Of enemies' damage."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to attacks' cooldowns."""
    extra_attackers: Hits = 0
    """Added to each group's attack tokens."""

    def on(self, base: Difficulty) -> Difficulty:
        return base.model_copy(
            update={
                "health_percent": max(1, base.health_percent * self.health_percent // 100),
                "damage_percent": max(1, base.damage_percent * self.damage_percent // 100),
                "extra_cooldown_beats": base.extra_cooldown_beats + self.extra_cooldown_beats,
                "extra_attackers": base.extra_attackers + self.extra_attackers,
            }
        )


def scaled(hits: int, percent: int) -> int:
    """To the nearest whole hit, and never down to none."""
    return max(min(hits, 1), (hits * percent + 50) // 100)
