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


def enemy_blow(world: World, enemy: Enemy, settings: BlowSettings, style: Style) -> Blow:
    source, team = (
        edge_toward(enemy.tile, enemy.size, world.hero.tile),
        world.definition(enemy).team,
    )
    blow = blow_of(settings, enemy.id, enemy.kind, team, style, source)
    if style is Style.MELEE and blow.damage:
        held, own = _held_and_own(world, enemy)
        damage, poise = held.damage - own.damage, held.poise - own.poise
        blow = replace(blow, damage=max(1, blow.damage + damage), poise=max(0, blow.poise + poise))
    return replace(blow, damage=scaled(blow.damage, world.profile.damage_percent))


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
