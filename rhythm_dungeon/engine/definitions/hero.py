"""These settings describe the hero's own rules, and the heroes that can be played."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.action import AnyInterceptor, BlowSettings
from rhythm_dungeon.engine.definitions.items import (
    BonusPercent,
    Boons,
    Charges,
    ItemName,
    Triggered,
)
from rhythm_dungeon.engine.definitions.settings import (
    ONE_OR_MORE,
    Beats,
    Hits,
    Reach,
    Settings,
    name_in,
)
from rhythm_dungeon.engine.definitions.team import TeamName

DEFAULT_SPRITE = "hero"
_Period = Annotated[Beats, Field(ge=1)]


class HeavyStrike(BlowSettings):
    rest_beats: Beats = 1
    """Added to the cooldown that follows it."""


class LootSettings(Settings):
    """How stand-ins are drawn for the hero, and what shops ask."""

    own_tier_weight: Annotated[Hits, Field(ge=1)] = 3
    """How many times as likely a ware of the level's own `loot_tier` is, unless it is a relic."""
    family_weight: Annotated[Hits, Field(ge=1)] = 2
    """How many times as likely a new relic is if the hero has one of its family."""
    seen_weight: Hits = 6
    """How many times as likely a relic is to come back once the hero has passed it over."""
    tier_price_percent: BonusPercent = 50
    """Added to prices for each `loot_tier` above 1."""
    reroll_price: Hits = 20
    """The price of a shop's first reroll, and how much dearer each further one is."""


class HeroDefinition(Triggered, BlowSettings):
    """Its blow is the light strike, before the weapon adds to it."""

    health: Annotated[Hits, Field(ge=1)] = 6
    """In hits."""
    team: TeamName = "player"
    """Its side, for the team rule."""
    weapon: Annotated[str, name_in("weapon")] = ""
    """The one that it starts with."""
    interceptors: tuple[AnyInterceptor, ...] = ()
    """What a blow passes through, in order, before it lands."""
    attack_beats: Annotated[Decimal, Field(ge=1, le=100)] = Decimal(2)
    """Beats from one strike to the next. Fractions carry over: 1.5 is two strikes and a rest."""
    unarmed_beats: Beats = 1
    """Added to that without a weapon."""
    noise_tiles: Reach = 3
    """How far a strike or a dodge is heard."""
    footstep_tiles: Reach = 0
    """How far a step is heard if the beat before it was missed. Keeping the beat is silent."""
    heavy: HeavyStrike = HeavyStrike()
    """The strike that follows a raised weapon."""
    guard_points: Hits = 3
    """Guard damage that it can take before its guard breaks."""
    guard_break_status: Annotated[str, name_in("status")] | None = None
    """The status that it is given when its guard breaks."""
    parry_guard_points: Annotated[Hits, Field(ge=1)] = 2
    """What a parry costs, whatever the blow. A guard with fewer can still make one."""
    guard_regain_beats: _Period = 4
    """Beats with the guard down that bring back one point."""
    dodge_tiles: Annotated[Reach, Field(ge=1)] = 2
    """The length of a dodge."""
    dodge_beats: _Period = 4
    """From one dodge to the next."""
    items: Annotated[tuple[ItemName, ...], ONE_OR_MORE] = ()
    """The gear that it starts with, and the items whose charges it starts with."""
    charges: Charges = Field(default_factory=dict)
    """Further charges that it starts with, as in `{potion: 2}`."""
    throw_tiles: Reach = 6
    """How far a throw goes. Effects reach as far, unless they say otherwise."""
    groove_beats: tuple[_Period, ...] = ()
    """The unbroken beats at which the multiplier rises by one."""
    heavy_downbeats: bool = False
    """Whether, at the groove's top, a strike on a downbeat is heavy, with no charge or rest."""
    bumps_build_groove: bool = True
    """Whether a press into a wall or a locked door builds the groove. It always keeps it."""
    own_bomb_damage: Annotated[Hits, Field(ge=1)] = 2
    """The most that an explosive which it has set down deals to it."""
    sight_tiles: Annotated[Reach, Field(ge=1)] = 7
    """How far it sees in the dark."""
    loot: LootSettings = LootSettings()
    """How wares are drawn and priced."""
    level_experience: Annotated[Hits, Field(ge=1)] = 9
    """What it takes to reach level 2."""
    level_experience_step: Hits = 4
    """How much more each level takes than the one before."""
    boons: Boons | None = None
    """What it always has, as gear would give it."""
    directions_only: bool = False
    """Whether the four directions do everything, and no button does anything: see heroes.md."""
    missed_beat_hearts: Hits = 0
    """The health that it loses by missing a beat just after one that it kept, even its last."""
    notice_beats: Annotated[Beats, Field(ge=1)] = 1
    """The least that any enemy takes to notice it, unless the enemy is struck or called."""
    never_offered: Annotated[tuple[Annotated[str, name_in("gain")], ...], ONE_OR_MORE] = ()
    """The items, weapons and skills that are of no use to it. One that is found becomes gold."""


class PlayableHero(HeroDefinition):
    """It changes the `hero` section, and adds to its `items` and `triggers`: see heroes.md."""

    title: Annotated[str, Field(max_length=40)] = ""
    """Shown to the player; by default, its name."""
    description: Annotated[str, Field(max_length=200)] = ""
    """Its rule, in one sentence."""
    sprite: Annotated[str, name_in("sprite")] = DEFAULT_SPRITE
    """A sheet in data/sprites; by default, the one of its own name, if there is one."""
    unlocked_by: str = ""
    """The prisoner who must have been rescued before it can be chosen, and who looks like it."""
    held_in: Annotated[str, name_in("zone")] | None = None
    """The zone in whose cells that prisoner waits; by default, any."""
