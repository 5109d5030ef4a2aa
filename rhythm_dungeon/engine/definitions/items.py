"""These settings describe the items, weapons and skills that the hero can gain."""

from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rhythm_dungeon.engine.definitions.action import BlowSettings
from rhythm_dungeon.engine.definitions.effects import (
    ItemUse,
    Place,
    Triggers,
    check_places,
    effects_of,
)
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    Hits,
    ProfileName,
    Reach,
    Settings,
    Share,
    name_in,
    one_of,
    settings_in,
)

BonusPercent = Annotated[int, Field(ge=0, le=10_000)]

_Offset = Annotated[int, Field(ge=-8, le=8)]
_Change = Annotated[int, Field(ge=-1000, le=1_000_000)]
ItemName = Annotated[str, name_in("item")]
Charges = dict[ItemName, Hits]


class Boons(Settings):
    """Those of all that the hero has are added up."""

    health: _Change = 0
    """Added to full health, which is never less than 1."""
    damage: Annotated[Decimal, Field(ge=0, le=1000)] = Decimal(0)
    """Added to each strike. Fractions carry over: 0.25 is one more on every fourth."""
    haste_beats: Annotated[Decimal, Field(ge=-100, le=100)] = Decimal(0)
    """Taken off the time between strikes, down to 1."""
    reach_tiles: Reach = 0
    """Added to the reach of strikes, in a straight line."""
    heavy_damage: Hits = 0
    """Added to each heavy strike."""
    poise: Hits = 0
    """Added to the poise damage of each strike."""
    guard_points: _Change = 0
    """Added to the guard, down to none."""
    dodge_haste_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Taken off the time between dodges, down to 2."""
    armour: Hits = 0
    """Blows that are absorbed whole. Each floor brings them back."""
    least_wound: Hits = 0
    """Every wound takes at least this much health. The highest counts, and not the sum."""
    armour_per_kill: Share = Decimal(0)
    """Armour that a kill brings back. Fractions carry over."""
    health_per_kill: Share = Decimal(0)
    """Health that a kill restores. Fractions carry over."""
    healing: Hits = 0
    """Added to what potions and food restore."""
    thorns: Hits = 0
    """Dealt to an enemy whose swing or touch reaches the hero, guarded or not."""
    gold_percent: BonusPercent = 0
    """Added to the gold that enemies drop."""
    gold_per_kill: Hits = 0
    """Added to the gold that an enemy drops, after any multiplying."""
    silent: bool = False
    """Whether strikes and dodges make no noise."""
    groove_percent: BonusPercent = 0
    """How much faster the groove builds."""
    steady_groove: bool = False
    """Whether a missed beat or a wound costs one step of the groove, and not all of it."""
    bomb_damage: Hits = 0
    """Added to what the explosives that the hero sets down deal to enemies."""
    sight_tiles: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to how far the hero sees in the dark, down to 1."""
    reveals_layout: bool = False
    """Whether the whole floor counts as seen."""


def sum_boons(boons: Iterable[Boons]) -> Boons:
    """Returns the total of several sets of boons. A flag is on if any of them has it on."""
    return _cached_sum(tuple(boons))


@lru_cache(maxsize=64)
def _cached_sum(boons: tuple[Boons, ...]) -> Boons:
    totals = dict(Boons())
    for each in boons:
        for name, value in each:
            totals[name] = totals[name] or value if type(value) is bool else totals[name] + value
    totals["least_wound"] = max((each.least_wound for each in boons), default=0)
    return Boons.model_construct(**totals)


class Triggered(Settings):
    """These settings have triggers, whose effects must make sense in their place."""

    place: ClassVar[Place] = Place.HERO

    triggers: Triggers = ()
    """On this moment, under these conditions, do these effects: see effects.md."""

    @model_validator(mode="after")
    def _check_triggers(self) -> Self:
        check_places("triggers", effects_of(self.triggers), self.place)
        return self


class SkillDefinition(Triggered):
    """One of the three that a new level offers."""

    description: str = ""
    boons: Boons = Boons()
    """What each rank gives."""
    floor_charges: Charges = Field(default_factory=dict)
    """The charges that each rank adds to items, at once and again on each new floor."""
    ranks: Hits = 1
    """How many times it can be taken; with 0 it is never offered."""


class Ware(Triggered):
    """What a shop can sell and a chest can hold."""

    description: str = ""
    price: Hits = 0
    """In gold."""
    tier: Annotated[int, Field(ge=0, le=100)] = 0
    """The first zone in which it turns up by chance; 0 is never."""
    unlocked_by: str = ""
    """The prisoner who must have been rescued before it does."""


class WareSort(StrEnum):
    """A stand-in is drawn from the wares of one of these sorts."""

    RELIC = "relic"
    WEAPON = "weapon"
    GEAR = "gear"
    TREASURE = "treasure"
    SUPPLY = "supply"
    FOOD = "food"
    WARE = "ware"

    def includes(self, ware: Ware) -> bool:
        """Says whether a ware is of this sort. Treasure is a weapon, or gear that is no relic."""
        if not isinstance(ware, ItemDefinition):
            return self in (WareSort.WEAPON, WareSort.TREASURE, WareSort.WARE)
        if ware.draws or self is WareSort.WARE:
            return not ware.draws
        if ware.is_gear and not ware.is_relic:
            return self in (WareSort.GEAR, WareSort.TREASURE)
        if ware.is_relic:
            return self is WareSort.RELIC
        return self is (WareSort.FOOD if ware.is_food else WareSort.SUPPLY)


class ItemDefinition(Ware):
    """Gear is kept for the run, an item with only an effect is used up, and any other is a key."""

    heals: Hits = 0
    """Health that it restores."""
    haste_beats: Annotated[Decimal, Field(ge=0, le=100)] = Decimal(0)
    """Taken off the hero's `attack_beats` for the rest of the level, down to 1."""
    gold: Hits = 0
    """Gold that it adds."""
    charges: Charges = Field(default_factory=dict)
    """The charges that it adds to other items, as in `{potion: 3}`."""
    floor_charges: Charges = Field(default_factory=dict)
    """Those that it adds at once, and again on each new floor."""
    use: ItemUse | None = None
    """What the Item button does with it."""
    boons: Boons | None = None
    """What it gives while the hero has it."""
    revives: Hits = 0
    """The health with which the hero rises from a fatal blow, which uses it up."""
    slot: str = ""
    """The hero wears one item of each slot at a time."""
    most: Annotated[Hits, Field(ge=1)] = 1
    """How many of it the hero can keep. One more that is found turns into half its price."""
    family: Annotated[str, Field(max_length=20)] = ""
    """An item with a family is a relic, which only Use picks up. A stand-in draws from it."""
    draws: Annotated[WareSort, one_of(WareSort)] | None = None
    """The item is a stand-in: in play it becomes a ware of this sort that the hero lacks."""
    choices: Annotated[int, Field(ge=1, le=4)] = 1
    """A stand-in that is not for sale becomes this many wares, of which the hero may take one."""

    @model_validator(mode="after")
    def _check_stand_in(self) -> Self:
        if self.draws and (self.is_gear or self.has_effect or self.tier):
            raise ValueError("has `draws`, so it becomes another item and can do nothing itself")
        if self.choices > 1 and self.draws not in (WareSort.RELIC, WareSort.GEAR):
            raise ValueError("has `choices`, which needs `draws: relic` or `draws: gear`")
        return self

    @model_validator(mode="after")
    def _check_slot(self) -> Self:
        if self.slot and self.own_charges:
            raise ValueError("has a slot and charges, which could not be taken off with it")
        return self

    @property
    def own_charges(self) -> int:
        """Returns the uses of it that finding it adds."""
        return self.use.charges if self.use else 0

    @property
    def gives_charges(self) -> bool:
        return bool(self.own_charges or any(self.charges.values()))

    @property
    def has_effect(self) -> bool:
        return bool(self.heals or self.haste_beats or self.gold or self.gives_charges)

    @property
    def is_gear(self) -> bool:
        """Says whether the hero keeps the item from floor to floor."""
        lasting_use = self.use and not self.use.charges
        rules = self.boons or self.revives or self.triggers or self.floor_charges or lasting_use
        return bool(rules) or self.is_relic

    @property
    def is_relic(self) -> bool:
        return bool(self.family) and not self.draws

    @property
    def is_used_up(self) -> bool:
        """Says whether the item takes effect as it is found, and is then gone."""
        return self.has_effect and not self.is_gear

    @property
    def is_food(self) -> bool:
        return self.is_used_up and self.heals > 0

    @property
    def is_money(self) -> bool:
        """Says whether the item gives gold and nothing else."""
        more = self.is_gear or self.heals or self.haste_beats or self.gives_charges
        return bool(self.gold) and not more


class PowerSettings(Settings):
    type: str
    """The plug-in."""


class Spot(Settings):
    """A tile, as the hero sees it."""

    ahead: _Offset = 0
    """Tiles in front; behind, if negative."""
    right: _Offset = 0
    """Tiles to the right; to the left, if negative."""


class WeaponDefinition(Ware):
    """Added to melee blows. An enemy's attacks allow for its own weapon already."""

    place = Place.ANYONE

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
