from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.action import AnyInterceptor
from rhythm_dungeon.engine.definitions.attack import BlowSettings
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach, name_in

_Period = Annotated[Beats, Field(ge=1)]


class HeavyStrike(BlowSettings):
    rest_beats: Beats = 1
    """Added to the cooldown that follows it."""


class HeroDefinition(BlowSettings):
    """Its blow is the light strike, before the weapon adds to it."""

    health: Annotated[Hits, Field(ge=1)] = 6
    """In hits."""
    team: str = "player"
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
    """How far a strike or a dodge is heard. Steps are silent."""
    heavy: HeavyStrike = HeavyStrike()
    """The strike that follows a raised weapon."""
    guard_points: Hits = 3
    """Guard damage that it can take before its guard breaks."""
    parry_guard_points: Annotated[Hits, Field(ge=1)] = 2
    """What a parry costs, whatever the blow. A guard with fewer can still make one."""
    guard_regain_beats: _Period = 4
    """Beats with the guard down that bring back one point."""
    dodge_tiles: Annotated[Reach, Field(ge=1)] = 2
    """The length of a dodge."""
    dodge_beats: _Period = 4
    """From one dodge to the next."""
    potions: Hits = 0
    """Those that it starts with."""
    potion_heals: Hits = 2
    """Health that one restores."""
    potion_beats: Beats = 2
    """Until it works. A wound in that time wastes it."""
    throw_tiles: Reach = 6
    """How far a throw or an ability goes, and from how far a bubble can be popped."""
    ability_beats: Beats = 16
    """From one bubble or tornado to the next."""
    bubble_beats: Beats = 8
    """For which a bubble holds an enemy."""
    pop_damage: Hits = 3
    """What popping a bubble deals."""
    groove_beats: tuple[_Period, ...] = ()
    """The unbroken beats at which the multiplier rises by one."""
    bomb: Annotated[str, name_in("throwable")] = ""
    """The throwable that it sets as a bomb."""
    bombs: Hits = 0
    """Those that it starts with."""
    own_bomb_damage: Annotated[Hits, Field(ge=1)] = 2
    """The most that its own bomb deals to it."""
    sight_tiles: Annotated[Reach, Field(ge=1)] = 7
    """How far it sees in the dark."""
    level_experience: Annotated[Hits, Field(ge=1)] = 9
    """What it takes to reach level 2."""
    level_experience_step: Hits = 4
    """How much more each level takes than the one before."""
