"""The light strike, the heavy one, and their cooldown."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.tiles import (
    Direction,
    Tile,
    abreast,
    ahead,
    footprint,
    neighbours,
)
from rhythm_dungeon.engine.combat.blows import hero_blow, weapon_named
from rhythm_dungeon.engine.combat.hits import hit, victims_on
from rhythm_dungeon.engine.combat.resolution import hit_barrels
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Enemy, Gait
from rhythm_dungeon.engine.world.marks import announced
from rhythm_dungeon.engine.world.sight import flight
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt, team_of
from rhythm_dungeon.engine.world.threats import Blow, Noise, Style
from rhythm_dungeon.engine.world.world import World


def attack_time(world: World) -> int:
    """From one strike to the next, in fixed-point beats."""
    hero, definition = world.hero, world.rules.hero
    extra = (
        weapon_named(world, hero.weapon).attack_beats if hero.weapon else definition.unarmed_beats
    )
    return max(ONE, fixed(definition.attack_beats + extra - world.boons.haste_beats) - hero.haste)


def ready_beat(world: World) -> int:
    return world.hero.strike_ready // ONE


def reach_tiles(world: World) -> int:
    return 1 + weapon_named(world, world.hero.weapon).reach_tiles + world.boons.reach_tiles


def extra_damage(world: World) -> int:
    """What boons add to the next strike."""
    return (world.hero.spare_damage + fixed(world.boons.damage)) // ONE


def strike(world: World, standing: bool = False) -> bool:
    """Strikes the way that the hero faces. Returns whether the press is used up by that."""
    hero, ready = world.hero, world.beat >= ready_beat(world)
    # A long weapon must not stop the hero walking when it is not ready, or walking out of harm.
    reaches = ready and reach_tiles(world) > 1 and (standing or not _escaping(world))
    tile, enemy = _target(world, hero.facing, reach_tiles(world) if reaches else 1)
    barrel = world.thing_on(tile, Role.BARREL) if tile == ahead(hero.tile, hero.facing) else None
    if enemy is None and barrel is None:
        return False
    if not ready:
        world.events.append(Event(Moment.NOT_READY, HERO, tile))
        return True
    definition, is_heavy = world.rules.hero, hero.charged_beat == world.beat - 1
    rest = attack_time(world) + is_heavy * definition.heavy.rest_beats * ONE
    hero.strike_ready = max(hero.strike_ready, world.beat * ONE) + rest
    hero.struck_beat, hero.charged_beat = world.beat, NEVER
    world.events.append(Event(Moment.HEAVY_STRIKE if is_heavy else Moment.STRIKE, HERO, tile))
    world.noises.append(Noise(hero.tile, definition.noise_tiles))
    blow = hero_blow(world, definition.heavy if is_heavy else definition, Style.MELEE, hero.weapon)
    if enemy is None:
        hit_barrels(world, [tile])
    else:
        _land(world, enemy, blow, may_lunge=not standing and tile != ahead(hero.tile, hero.facing))
    return True


def heavy(world: World) -> bool:
    """Raises the weapon, so that the next beat's strike is heavy. Pressed again, it strikes."""
    hero = world.hero
    if hero.charged_beat == world.beat - 1:
        for direction in (hero.facing, *Direction):
            if _target(world, direction, reach_tiles(world))[1]:
                hero.facing = direction
                return strike(world, standing=True)
    if ready_beat(world) > world.beat + 1:
        return False
    hero.charged_beat = world.beat
    world.events.append(Event(Moment.CHARGE, HERO, hero.tile))
    return True


def _land(world: World, target: Enemy, blow: Blow, may_lunge: bool) -> None:
    hero, weapon = world.hero, weapon_named(world, world.hero.weapon)
    damage = blow.damage + extra_damage(world)
    hero.spare_damage = (hero.spare_damage + fixed(world.boons.damage)) % ONE
    if weapon.lunge_damage and may_lunge and put_hero(world, ahead(hero.tile, hero.facing)):
        world.events.append(Event(Moment.STEP, HERO, hero.tile))
        damage += weapon.lunge_damage
    blow = replace(blow, damage=damage, source=hero.tile)
    others = [enemy for enemy in victims_on(world, _swept(world), blow) if enemy is not target]
    if can_hurt(world, blow.team, team_of(world, target)):
        hit(world, target, blow)
    for enemy in others:
        if enemy.id in world.enemies:
            hit(world, enemy, blow)


def _swept(world: World) -> list[Tile]:
    """The weapon's pattern, but for tiles that something shields."""
    here, facing = world.hero.tile, world.hero.facing
    tiles = []
    for spot in weapon_named(world, world.hero.weapon).sweeps:
        tile = abreast(ahead(here, facing, spot.ahead), facing, spot.right)
        if flight(world, here, tile, max(abs(spot.ahead), abs(spot.right)))[-1:] == [tile]:
            tiles.append(tile)
    return tiles


def _escaping(world: World) -> bool:
    """Whether a step ahead would take the hero off a mark, and onto none that falls as soon."""
    here, there = world.hero.tile, ahead(world.hero.tile, world.hero.facing)

    def harm_beat(tile: Tile) -> int:
        return min(
            (beat for _, tiles, beat, _ in announced(world) if tile in tiles), default=-NEVER
        )

    return there in world.floor() and harm_beat(here) < harm_beat(there)


def _target(world: World, direction: Direction, reach: int) -> tuple[Tile, Enemy | None]:
    for steps in range(1, reach + 1):
        tile = ahead(world.hero.tile, direction, steps)
        if enemy := _enemy_on(world, tile):
            return tile, enemy
        if tile not in world.floor(flies=True):
            break
    return ahead(world.hero.tile, direction), None


def _enemy_on(world: World, tile: Tile) -> Enemy | None:
    """The one on it or else, as the player may press mid-hop, the one that just stepped off it."""
    if tile in world.holders:
        return world.holders[tile]
    for enemy in filter(None, map(world.holders.get, neighbours(tile))):
        stepped = enemy.stepped_beat == world.beat and enemy.gait is Gait.WALK
        if stepped and enemy.came_from and tile in footprint(enemy.came_from, enemy.size):
            return enemy
    return None
