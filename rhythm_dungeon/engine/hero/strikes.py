"""The light strike, the heavy one, and their cooldown."""

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, footprint, neighbours
from rhythm_dungeon.engine.combat.barrels import hit_barrels
from rhythm_dungeon.engine.combat.blows import hero_blow, weapon_named
from rhythm_dungeon.engine.combat.hits import hit
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Enemy, Gait
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt, team_of
from rhythm_dungeon.engine.world.threats import Noise, Style
from rhythm_dungeon.engine.world.world import World


def attack_time(world: World) -> int:
    """From one strike to the next, in fixed-point beats."""
    hero, definition = world.hero, world.rules.hero
    extra = (
        weapon_named(world, hero.weapon).attack_beats if hero.weapon else definition.unarmed_beats
    )
    return max(ONE, fixed(definition.attack_beats + extra) - hero.haste)


def ready_beat(world: World) -> int:
    return world.hero.strike_ready // ONE


def reach_tiles(world: World) -> int:
    return 1 + weapon_named(world, world.hero.weapon).reach_tiles


def strike(world: World) -> bool:
    """Strikes the way that the hero faces. Returns whether the press is used up by that."""
    hero, ready = world.hero, world.beat >= ready_beat(world)
    # A long weapon that is not ready must not stop the hero walking.
    tile, enemy = _target(world, hero.facing, reach_tiles(world) if ready else 1)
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
    elif can_hurt(world, blow.team, team_of(world, enemy)):
        hit(world, enemy, blow)
    return True


def heavy(world: World) -> bool:
    """Raises the weapon, so that the next beat's strike is heavy. Pressed again, it strikes."""
    hero = world.hero
    if hero.charged_beat == world.beat - 1:
        for direction in (hero.facing, *Direction):
            if _target(world, direction, reach_tiles(world))[1]:
                hero.facing = direction
                return strike(world)
    if ready_beat(world) > world.beat + 1:
        return False
    hero.charged_beat = world.beat
    world.events.append(Event(Moment.CHARGE, HERO, hero.tile))
    return True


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
