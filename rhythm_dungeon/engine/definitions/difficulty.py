from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Settings

NORMAL = "normal"


class Difficulty(Settings):
    """It never changes `move_per_beats`."""

    description: str = ""
    health_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    damage_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    awareness_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    dodge_percent: Annotated[int, Field(ge=0, le=100)] = 100
    guard_percent: Annotated[int, Field(ge=0, le=100)] = 100
    reaction_beats: Annotated[Beats, Field(ge=1)] = 1
    """How often an enemy questions the action in hand, unless it is hit or threatened."""
    extra_windup_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    extra_combo_hits: Hits = 0
    extra_attackers: Hits = 0


def scaled(hits: int, percent: int) -> int:
    """To the nearest whole hit, and never down to none."""
    return max(min(hits, 1), (hits * percent + 50) // 100)
