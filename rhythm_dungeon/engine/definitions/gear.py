"""What can be picked up."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.attack import BlowSettings
from rhythm_dungeon.engine.definitions.growth import Boons
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    Hits,
    ProfileName,
    Reach,
    Settings,
    one_of,
    settings_in,
)


class Ability(StrEnum):
    """The hero has one while carrying an item that gives it. Each enemy opts into each."""

    BUBBLE = "bubble"
    TORNADO = "tornado"


class Ware(Settings):
    """What a shop can sell and a chest can hold."""

    description: str = ""
    price: Hits = 0
    """In gold."""
    tier: Annotated[int, Field(ge=0, le=100)] = 0
    """The first zone in which it turns up by chance; 0 is never."""
    unlocked_by: str = ""
    """The prisoner who must have been rescued before it does."""


class ItemDefinition(Ware):
    """Gear is kept for the run, an item with only an effect is used up, and any other is a key."""

    heals: Hits = 0
    """Health that it restores."""
    potions: Hits = 0
    """Potions that it adds."""
    haste_beats: Annotated[Decimal, Field(ge=0, le=100)] = Decimal(0)
    """Taken off the hero's `attack_beats` for the rest of the level, down to 1."""
    gold: Hits = 0
    """Gold that it adds."""
    bombs: Hits = 0
    """Bombs that it adds."""
    boons: Boons | None = None
    """What it gives while the hero has it."""
    revives: Hits = 0
    """The health with which the hero rises from a fatal blow, which uses it up."""
    ability: Annotated[Ability, one_of(Ability)] | None = None
    """What the hero can cast while carrying it."""
    slot: str = ""
    """The hero wears one item of each slot at a time."""
    most: Annotated[Hits, Field(ge=1)] = 1
    """How many of it the hero can keep. One more that is found turns into half its price."""

    @property
    def has_effect(self) -> bool:
        return bool(self.heals or self.potions or self.haste_beats or self.gold or self.bombs)

    @property
    def is_gear(self) -> bool:
        """Whether the hero keeps it from floor to floor."""
        return bool(self.boons or self.revives or self.ability)

    @property
    def is_used_up(self) -> bool:
        """Whether it takes effect as it is found, and is then gone."""
        return self.has_effect and not self.is_gear

    @property
    def is_food(self) -> bool:
        return self.is_used_up and self.heals > 0

    @property
    def is_money(self) -> bool:
        """Whether it gives gold and nothing else."""
        more = self.is_gear or self.heals or self.potions or self.haste_beats or self.bombs
        return bool(self.gold) and not more


class PowerSettings(Settings):
    type: str
    """The plug-in."""


_Offset = Annotated[int, Field(ge=-8, le=8)]


class Spot(Settings):
    """A tile, as the hero sees it."""

    ahead: _Offset = 0
    """Tiles in front; behind, if negative."""
    right: _Offset = 0
    """Tiles to the right; to the left, if negative."""


class WeaponDefinition(Ware):
    """Added to melee blows. An enemy's attacks allow for its own weapon already."""

    damage: Hits = 0
    """Added to each blow's."""
    poise: Hits = 0
    """Added to each blow's."""
    reach_tiles: Reach = 0
    """Added to the reach."""
    attack_beats: Annotated[Decimal, Field(ge=-100, le=100)] = Decimal(0)
    """Added to the hero's."""
    guard_damage: Hits = 0
    """Added to the hero's blows."""
    knockback_tiles: Reach = 0
    """Added to the hero's blows."""
    sweeps: tuple[Spot, ...] = ()
    """The other tiles that the hero's strike hits. An enemy on one does not set a strike off."""
    lunge_damage: Hits = 0
    """Above 0 the hero steps towards an enemy that is struck from afar, and deals this more."""
    feedback: ProfileName = ""
    """The profile of how the hero's strikes with it look and sound."""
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
