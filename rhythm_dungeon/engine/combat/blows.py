"""From settings to the blow that a threat or a shot carries."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.patterns import edge_toward
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.attack import BlowSettings
from rhythm_dungeon.engine.definitions.difficulty import scaled
from rhythm_dungeon.engine.definitions.gear import WeaponDefinition
from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.threats import Blow, Style
from rhythm_dungeon.engine.world.world import World

_BARE_HANDS = WeaponDefinition()


def weapon_named(world: World, name: str) -> WeaponDefinition:
    return world.rules.weapons[name] if name else _BARE_HANDS


def extra_reach(world: World, enemy: Enemy) -> int:
    held, own = _held_and_own(world, enemy)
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
        bind_presses=settings.bind_presses,
        unblockable=settings.unblockable,
    )


def enemy_blow(
    world: World, enemy: Enemy, settings: BlowSettings, style: Style, noise_tiles: int = 0
) -> Blow:
    source = edge_toward(enemy.tile, enemy.size, world.hero.tile)
    blow = blow_of(settings, enemy.id, enemy.kind, world.definition(enemy).team, style, source)
    damage, poise = blow.damage, blow.poise
    if style is Style.MELEE and damage:
        held, own = _held_and_own(world, enemy)
        damage = max(1, damage + held.damage - own.damage)
        poise = max(0, poise + held.poise - own.poise)
    damage = scaled(damage, world.profile.damage_percent)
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


def _held_and_own(world: World, enemy: Enemy) -> tuple[WeaponDefinition, WeaponDefinition]:
    own = world.definition(enemy).weapon
    return weapon_named(world, enemy.weapon or own), weapon_named(world, own)
