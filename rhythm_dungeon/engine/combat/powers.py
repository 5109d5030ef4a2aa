"""What a weapon or a throwable does beyond its numbers. Plug-ins supply them."""

from abc import ABC, abstractmethod
from typing import Any

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.interceptors import Hit
from rhythm_dungeon.engine.world.bodies import HERO, Fighter
from rhythm_dungeon.engine.world.world import World


class WeaponPower(ABC):
    @abstractmethod
    def strike(self, world: World, wielder: Fighter, hit: Hit, settings: Any) -> None:
        """May change a melee blow that has got past any guard."""


class ThrowablePower(ABC):
    @abstractmethod
    def land(self, world: World, tile: Tile, settings: Any) -> None:
        """It has come down after a throw, or been struck where it stood."""


WEAPON_POWERS: Registry[WeaponPower] = Registry("weapon_power")
THROWABLE_POWERS: Registry[ThrowablePower] = Registry("throwable_power")


def strike_with_weapon(world: World, hit: Hit) -> None:
    wielder = world.hero if hit.blow.by == HERO else world.enemies.get(hit.blow.by)
    if wielder and wielder.weapon and (power := world.rules.weapons[wielder.weapon].power):
        WEAPON_POWERS.of(world)[power.type].strike(world, wielder, hit, power)


def land_throwable(world: World, name: str, tile: Tile) -> None:
    if name and (power := world.rules.throwables[name].power):
        THROWABLE_POWERS.of(world)[power.type].land(world, tile, power)
