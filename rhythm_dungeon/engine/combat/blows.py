"""This module works out a blow's damage and range from settings, and runs weapons' powers."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward
from rhythm_dungeon.engine.combat.interceptors import Hit
from rhythm_dungeon.engine.definitions.action import AttackDefinition, BlowSettings
from rhythm_dungeon.engine.definitions.items import WeaponDefinition
from rhythm_dungeon.engine.definitions.rules import scale_hits
from rhythm_dungeon.engine.world.bodies import HERO, Enemy, Fighter
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.threats import Blow, Style
from rhythm_dungeon.engine.world.world import World

_UNARMED = WeaponDefinition()


def weapon_named(world: World, name: str) -> WeaponDefinition:
    return world.rules.weapons[name] if name else _UNARMED


def _extra_reach(world: World, enemy: Enemy) -> int:
    """Returns the reach that an enemy's held weapon adds beyond that of the one it starts with."""
    held, own = _held_and_starting_weapons(world, enemy)
    return max(0, held.reach_tiles - own.reach_tiles)


def blow_of(
    settings: BlowSettings, by: int, name: str, team: str, style: Style, source: Tile
) -> Blow:
    return Blow(
        by=by,
        name=name,
        team=team,
        style=style,
        source=source,
        damage=settings.damage,
        poise=settings.poise,
        guard_damage=settings.guard_damage,
        knockback_tiles=settings.knockback_tiles,
        status=settings.status,
        status_beats=settings.status_beats,
        unblockable=settings.unblockable,
    )


def enemy_blow(
    world: World, enemy: Enemy, settings: BlowSettings, style: Style, noise_tiles: int = 0
) -> Blow:
    source = edge_toward(enemy.tile, enemy.size, world.target_tile(enemy))
    blow = blow_of(settings, enemy.id, enemy.kind, team_of(world, enemy), style, source)
    damage, poise = blow.damage, blow.poise
    if style is Style.MELEE and damage:
        held, own = _held_and_starting_weapons(world, enemy)
        damage = max(1, damage + held.damage - own.damage)
        poise = max(0, poise + held.poise - own.poise)
    damage = scale_hits(damage, world.profile_of(enemy).damage_percent)
    return replace(blow, damage=damage, poise=poise, noise_tiles=noise_tiles)


def hero_blow(world: World, settings: BlowSettings, style: Style, weapon: str = "") -> Blow:
    blow = blow_of(settings, HERO, "hero", world.rules.hero.team, style, world.hero.tile)
    held = weapon_named(world, weapon)
    return replace(
        blow,
        damage=blow.damage + held.damage,
        poise=blow.poise + held.poise,
        guard_damage=blow.guard_damage + held.guard_damage,
        knockback_tiles=blow.knockback_tiles + held.knockback_tiles,
    )


def _held_and_starting_weapons(
    world: World, enemy: Enemy
) -> tuple[WeaponDefinition, WeaponDefinition]:
    own = world.definition(enemy).weapon
    return weapon_named(world, enemy.weapon or own), weapon_named(world, own)


def range_tiles(world: World, enemy: Enemy, attack: AttackDefinition) -> int:
    """Returns the range of an enemy's attack, with its held weapon or high ground."""
    if attack.uses_weapon:
        return attack.range_tiles + _extra_reach(world, enemy)
    raised = attack.gains_from_height and enemy.tile in world.terrain.raised
    return attack.range_tiles + (world.rules.combat.high_ground_tiles if raised else 0)


def max_extra_range(world: World, attack: AttackDefinition) -> int:
    """Returns the most range that any weapon or high ground could add to an attack."""
    if attack.uses_weapon:
        return world.longest_reach_tiles
    return world.rules.combat.high_ground_tiles if attack.gains_from_height else 0


class WeaponPower(ABC):
    """A weapon power is a plug-in's code that runs when a weapon's blow lands."""

    @abstractmethod
    def strike(self, world: World, wielder: Fighter, hit: Hit, settings: Any) -> None:
        """Acts on a melee hit that has got past any guard, and may change its blow."""


class ThrowablePower(ABC):
    """A throwable power is a plug-in's code that runs where a throwable lands."""

    @abstractmethod
    def land(self, world: World, tile: Tile, settings: Any) -> None:
        """Acts on the tile where the throwable came down, or was struck as it stood."""


WEAPON_POWERS: Registry[WeaponPower] = Registry("weapon_power")
THROWABLE_POWERS: Registry[ThrowablePower] = Registry("throwable_power")


def run_weapon_power(world: World, hit: Hit) -> None:
    """Runs the power of the attacker's weapon, if it has one."""
    wielder = world.fighter(hit.blow.by)
    if wielder and wielder.weapon and (power := world.rules.weapons[wielder.weapon].power):
        WEAPON_POWERS.of(world)[power.type].strike(world, wielder, hit, power)


def run_throwable_power(world: World, name: str, tile: Tile) -> None:
    """Runs the power of the named throwable, if it has one."""
    if name and (power := world.rules.throwables[name].power):
        THROWABLE_POWERS.of(world)[power.type].land(world, tile, power)
