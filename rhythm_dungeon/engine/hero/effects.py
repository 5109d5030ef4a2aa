"""These effects work through the hero, who strikes, shoots, gains things and gets ready again."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine import items, things
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import ahead
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.combat.blows import blow_of, hero_blow, run_throwable_power
from rhythm_dungeon.engine.combat.resolution import light_fuse
from rhythm_dungeon.engine.definitions.action import BlowSettings
from rhythm_dungeon.engine.definitions.effects import EffectSettings, Place, TargetedSettings
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.settings import Amount, Hits, Reach, name_in, one_of
from rhythm_dungeon.engine.effects.effect import EFFECTS, Cause, Effect, TargetedEffect, are_foes
from rhythm_dungeon.engine.hero.abilities import dodge_is_ready, full_guard_points
from rhythm_dungeon.engine.hero.inventory import launch, shot_ahead
from rhythm_dungeon.engine.hero.strikes import next_light_damage
from rhythm_dungeon.engine.world.bodies import HERO, Enemy, Fighter
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import NEUTRAL, Style
from rhythm_dungeon.engine.world.world import World


class StrikeSettings(TargetedSettings):
    places = (Place.HERO, Place.ANYONE)


@EFFECTS.add_class("strike")
class Strike(TargetedEffect[StrikeSettings]):
    """The hero deals a plain strike, at any distance and whether or not the weapon is ready."""

    settings = StrikeSettings

    def suits(self, world: World, target: Fighter, settings: StrikeSettings) -> bool:
        return isinstance(target, Enemy) and are_foes(world, world.hero, target)

    def affect(self, world: World, cause: Cause, target: Fighter, settings: StrikeSettings) -> None:
        if cause.owner is world.hero and self.suits(world, target, settings):
            blow = hero_blow(world, world.rules.hero, Style.MELEE, world.hero.weapon)
            hits.hit(world, target, replace(blow, damage=next_light_damage(world)))


class ShootSettings(BlowSettings, EffectSettings):
    places = (Place.HERO, Place.ANYONE)

    shoot: Annotated[str, name_in("missile")]
    """Its picture: `NAME` or `shot_NAME` in data/sprites/signals, or one in data/sprites/things."""
    damage: Hits = 0
    poise: Hits = 0
    unblockable: bool = True
    range_tiles: Annotated[Reach, Field(ge=1)] | None = None
    """How far it flies; by default, as far as the hero throws."""
    pierces: bool = False
    """Whether it flies on through those that it hits."""
    slays: bool = False
    """Whether it kills outright."""
    accepted_as: Annotated[str, name_in("item")] | None = None
    """It passes by every enemy that does not list this in `accepts`."""


@EFFECTS.add_class("shoot")
class Shoot(Effect[ShootSettings]):
    """The hero shoots straight ahead. The shot flies its whole way after the beat's swings."""

    settings = ShootSettings

    def can_apply(self, world: World, cause: Cause, settings: ShootSettings) -> bool:
        hero = world.hero
        return cause.owner is hero and ahead(hero.tile, hero.facing) in world.terrain.open_tiles

    def apply(self, world: World, cause: Cause, settings: ShootSettings) -> None:
        blow = hero_blow(world, settings, Style.SHOT)
        blow = replace(blow, ability=settings.accepted_as, slays=settings.slays)
        if cause.owner is world.hero and (
            shot := shot_ahead(world, settings.shoot, blow, settings.range_tiles)
        ):
            launch(world, replace(shot, pierces=settings.pierces))


class SetDownSettings(EffectSettings):
    places = (Place.HERO,)
    risky = True

    set_down: Annotated[str, name_in("throwable")]
    """The throwable, whose blast and fuse it has."""


@EFFECTS.add_class("set_down")
class SetDown(Effect[SetDownSettings]):
    """The hero sets a lit explosive underfoot, where it is in nobody's way."""

    settings = SetDownSettings

    def can_apply(self, world: World, cause: Cause, settings: SetDownSettings) -> bool:
        return not world.thing_on(world.hero.tile, Role.BOMB)

    def apply(self, world: World, cause: Cause, settings: SetDownSettings) -> None:
        if not self.can_apply(world, cause, settings):
            return
        name, tile = settings.set_down, world.hero.tile
        kind = world.rules.throwables[name]
        thing = Thing(world.new_id(), Role.BOMB, tile, item=name, lit=True)
        world.swap_thing(None, thing)
        blow = replace(
            blow_of(kind, thing.id, name, NEUTRAL, Style.BLAST, tile),
            damage=kind.damage + world.boons.bomb_damage,
            hero_damage=world.rules.hero.own_bomb_damage,
            noise_tiles=kind.noise_tiles,
        )
        light_fuse(world, thing.id, blow, kind.blast_tiles, kind.fuse_beats)
        run_throwable_power(world, name, tile)


class Readied(StrEnum):
    """The `ready` effect brings back one of these."""

    WEAPON = "weapon"
    HEAVY = "heavy"
    DODGE = "dodge"
    GUARD = "guard"
    ARMOUR = "armour"
    ITEMS = "items"


class ReadySettings(EffectSettings):
    ready: Annotated[Readied, one_of(Readied)]
    """With `heavy` the weapon is also raised. `armour` takes out one dent."""


@EFFECTS.add_class("ready")
class Ready(Effect[ReadySettings]):
    """Makes something of the hero's ready for the next beat."""

    settings = ReadySettings

    def can_apply(self, world: World, cause: Cause, settings: ReadySettings) -> bool:
        hero = world.hero
        match settings.ready:
            case Readied.DODGE:
                return not dodge_is_ready(world)
            case Readied.GUARD:
                return hero.guard_points < full_guard_points(world)
            case Readied.ARMOUR:
                return hero.dents > 0
            case _:
                return True

    def apply(self, world: World, cause: Cause, settings: ReadySettings) -> None:
        hero = world.hero
        match settings.ready:
            case Readied.WEAPON | Readied.HEAVY:
                hero.strike_ready = min(hero.strike_ready, (world.beat + 1) * ONE)
                if settings.ready is Readied.HEAVY:
                    hero.charged_beat = world.beat
            case Readied.DODGE:
                hero.dodge_beats = []
            case Readied.GUARD:
                hero.guard_points = full_guard_points(world)
            case Readied.ARMOUR:
                hero.dents = max(0, hero.dents - 1)
            case Readied.ITEMS:
                for name in items.usable_names(world.rules, hero.items, hero.charges):
                    hero.ready_beats.pop(world.rules.cooldown_key(name), None)


class GainSettings(EffectSettings):
    gain: Annotated[str, name_in("item")]
    """The hero gets this item."""


@EFFECTS.add_class("gain")
class Gain(Effect[GainSettings]):
    """The hero gets an item, as if from a chest."""

    settings = GainSettings

    def apply(self, world: World, cause: Cause, settings: GainSettings) -> None:
        things.give_contents(world, settings.gain, world.hero.tile)


class GoldSettings(EffectSettings):
    gold: Amount
    """The hero gets this much gold."""


@EFFECTS.add_class("gold")
class Gold(Effect[GoldSettings]):
    """The hero gets gold."""

    settings = GoldSettings

    def apply(self, world: World, cause: Cause, settings: GoldSettings) -> None:
        items.gain_gold(world, settings.gold, cause.owner.tile)


class SpendSettings(EffectSettings):
    spend: Amount
    """The hero loses this much gold, or all that there is."""


@EFFECTS.add_class("spend")
class Spend(Effect[SpendSettings]):
    """The hero loses gold."""

    settings = SpendSettings

    def can_apply(self, world: World, cause: Cause, settings: SpendSettings) -> bool:
        return world.hero.gold > 0

    def apply(self, world: World, cause: Cause, settings: SpendSettings) -> None:
        if gold := min(settings.spend, world.hero.gold):
            world.hero.gold -= gold
            world.events.append(Event(Moment.SPEND, HERO, world.hero.tile, amount=gold))


class GrooveSettings(EffectSettings):
    groove: Amount
    """The groove grows by this many beats."""


@EFFECTS.add_class("groove")
class Groove(Effect[GrooveSettings]):
    """The groove grows as if the hero had kept so many more beats."""

    settings = GrooveSettings

    def apply(self, world: World, cause: Cause, settings: GrooveSettings) -> None:
        hits.add_groove(world, settings.groove)
