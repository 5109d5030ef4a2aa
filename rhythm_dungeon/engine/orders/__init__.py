"""Inputs other than the hero's command. Like it they are recorded, and take effect on a beat."""

from dataclasses import dataclass

from rhythm_dungeon.engine.actions.choosing import stop
from rhythm_dungeon.engine.basics.tiles import neighbours
from rhythm_dungeon.engine.combat import binding
from rhythm_dungeon.engine.combat.tokens import attackers, token_count
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.orders.tuning import Tune, keep_share_of_health
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


@dataclass(frozen=True)
class SetDifficulty:
    name: str

    def carry_out(self, world: World) -> None:
        """Wounds keep their share, and blows already marked fall as they were announced."""
        world.difficulty = self.name
        for enemy in world.enemies.values():
            keep_share_of_health(world, enemy, world.definition(enemy))
        for group in (None, *world.level.groups):
            for enemy in attackers(world, group)[token_count(world, group) :]:
                stop(world, enemy)


@dataclass(frozen=True)
class SetGod:
    on: bool

    def carry_out(self, world: World) -> None:
        world.god = self.on
        if self.on:
            world.hero.health = world.full_health


@dataclass(frozen=True)
class JumpToZone:
    index: int

    def carry_out(self, world: World) -> None:
        zone = world.level.zones[self.index]
        if any(put_hero(world, tile) for tile in (zone.tile, *neighbours(zone.tile))):
            world.events.append(Event(Moment.JUMP, HERO, world.hero.tile, name=zone.name))
            if world.hero.bound_by is not None:
                binding.release(world)


Order = SetDifficulty | SetGod | JumpToZone | Tune
