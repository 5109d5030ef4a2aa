"""What can be picked up."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.attack import BlowSettings
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach, Settings, settings_in


class Ability(StrEnum):
    """The hero has one while carrying the item of that name. Each enemy opts into each."""

    BUBBLE = "bubble"
    TORNADO = "tornado"


class ItemDefinition(Settings):
    """It is used at once if it has an effect, and carried otherwise."""

    description: str = ""
    heals: Hits = 0
    """Health that it restores."""
    potions: Hits = 0
    """Potions that it adds."""
    haste_beats: Annotated[Decimal, Field(ge=0, le=100)] = Decimal(0)
    """Taken off the hero's `attack_beats` for the rest of the level, down to 1."""


class PowerSettings(Settings):
    type: str
    """The plug-in."""


class WeaponDefinition(Settings):
    """Added to melee blows. An enemy's attacks allow for its own weapon already."""

    description: str = ""
    damage: Hits = 0
    """Added to each blow's."""
    poise: Hits = 0
    """Added to each blow's."""
    reach_tiles: Reach = 0
    """Added to the reach."""
    attack_beats: Annotated[Decimal, Field(ge=-100, le=100)] = Decimal(0)
    """Added to the hero's."""
    power: Annotated[PowerSettings, settings_in("weapon_power")] | None = None
    """A plug-in that acts whenever a blow of it lands."""


class ThrowableDefinition(BlowSettings):
    blast_tiles: Reach = 0
    """Above 0 it explodes when it lands or is hit, and hurts everyone within this radius."""
    fuse_beats: Annotated[Beats, Field(ge=1)] = 2
    """For which its blast is marked."""
    noise_tiles: Reach = 4
    """How far it is heard."""
    power: Annotated[PowerSettings, settings_in("throwable_power")] | None = None
    """A plug-in that acts where it lands or is struck."""
