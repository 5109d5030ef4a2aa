"""What makes the hero stronger. Gear and skills are both made of boons."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.settings import Hits, Reach, Settings, Share

_Percent = Annotated[int, Field(ge=0, le=10_000)]


class Boons(Settings):
    """Those of all that the hero has are added up."""

    health: Hits = 0
    """Added to full health."""
    damage: Annotated[Decimal, Field(ge=0, le=1000)] = Decimal(0)
    """Added to each strike. Fractions carry over: 0.25 is one more on every fourth."""
    haste_beats: Annotated[Decimal, Field(ge=-100, le=100)] = Decimal(0)
    """Taken off the time between strikes, down to 1."""
    reach_tiles: Reach = 0
    """Added to the reach of strikes, in a straight line."""
    guard_points: Hits = 0
    """Added to the guard."""
    dodge_haste_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Taken off the time between dodges, down to 2."""
    armour: Hits = 0
    """Blows that are absorbed whole. Each floor brings them back."""
    armour_per_kill: Share = Decimal(0)
    """Armour that a kill brings back. Fractions carry over."""
    health_per_kill: Share = Decimal(0)
    """Health that a kill restores. Fractions carry over."""
    healing: Hits = 0
    """Added to what potions and food restore."""
    thorns: Hits = 0
    """Dealt to an enemy whose swing or touch reaches the hero, guarded or not."""
    gold_percent: _Percent = 0
    """Added to the gold that enemies drop."""
    groove_percent: _Percent = 0
    """How much faster the groove builds."""
    steady_groove: bool = False
    """Whether a missed beat or a wound costs one step of the groove, and not all of it."""
    bomb_damage: Hits = 0
    """Added to what the hero's bombs deal to enemies."""
    bombs_per_floor: Hits = 0
    """Given at once, and again on each new floor."""
    sight_tiles: Reach = 0
    """Added to how far the hero sees in the dark."""
    reveals_layout: bool = False
    """Whether the whole floor counts as seen."""


def added_up(boons: Iterable[Boons]) -> Boons:
    totals = dict(Boons())
    for each in boons:
        for name, value in each:
            totals[name] = totals[name] or value if type(value) is bool else totals[name] + value
    return Boons.model_construct(**totals)


class SkillDefinition(Settings):
    """One of the three that a new level offers."""

    description: str = ""
    boons: Boons = Boons()
    """What each rank gives."""
    ranks: Hits = 1
    """How many times it can be taken; with 0 it is never offered."""
