"""A direction makes the hero step or strike, and the heavy move charges a stronger strike.

The first functions are the rules of a strike over plain values, which the bots call too.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple, TypeVar

from rhythm_dungeon.engine import things
from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.tiles import (
    STEP_OFFSETS,
    Direction,
    StepShape,
    Tile,
    ahead,
    footprint,
    to_the_right,
)
from rhythm_dungeon.engine.combat.blows import hero_blow, weapon_named
from rhythm_dungeon.engine.combat.hits import has_heavy_downbeats, hit, hold_groove, victims_on
from rhythm_dungeon.engine.combat.resolution import hit_barrels
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.items import WeaponDefinition
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.movement.blocks import push_block
from rhythm_dungeon.engine.movement.footing import holds_hero
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Enemy, Gait
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.sight import shot_path
from rhythm_dungeon.engine.world.signals import pull_lever
from rhythm_dungeon.engine.world.speakers import talk_to
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt, is_friend, team_of
from rhythm_dungeon.engine.world.threats import Noise, Style
from rhythm_dungeon.engine.world.walls import break_walls, breakable_wall
from rhythm_dungeon.engine.world.world import World

T = TypeVar("T")

_HOPS = (*STEP_OFFSETS[StepShape.KING], *STEP_OFFSETS[StepShape.KNIGHT])


class StrikePower(NamedTuple):
    """This is what a strike does to each enemy that it hits, before any guard or armour."""

    damage: int
    knockback_tiles: int


def light_damage(hero: HeroDefinition, weapon: WeaponDefinition, boon_damage: int = 0) -> int:
    """Returns what a plain strike deals. A frame shows it as the player's `damage`."""
    return hero.damage + weapon.damage + boon_damage


def strike_power(
    hero: HeroDefinition, weapon: WeaponDefinition, light: int, is_heavy: bool, lunged: bool
) -> StrikePower:
    """Returns the power of a strike by a hero whose `light_damage` is `light`."""
    blow = hero.heavy if is_heavy else hero
    damage = light - hero.damage + blow.damage + (weapon.lunge_damage if lunged else 0)
    return StrikePower(damage, blow.knockback_tiles + weapon.knockback_tiles)


def strike_period(
    hero: HeroDefinition, weapon: WeaponDefinition | None, haste_beats: Decimal = Decimal(0)
) -> Decimal:
    """Returns the beats from one light strike to the next. A weapon of None is bare hands."""
    extra = hero.unarmed_beats if weapon is None else weapon.attack_beats
    return max(Decimal(1), hero.attack_beats + extra - haste_beats)


def can_charge(cooldown_beats: int) -> bool:
    """The weapon can be raised on the last beat of its cooldown, or later."""
    return cooldown_beats <= 1


def first_in_line(
    start: Tile,
    direction: Direction,
    reach: int,
    enemy_on: Callable[[Tile], T | None],
    air: Container[Tile],
) -> tuple[Tile, T | None]:
    """Returns the tile and the enemy that a strike meets, or else the tile ahead and None."""
    for steps in range(1, reach + 1):
        tile = ahead(start, direction, steps)
        if (enemy := enemy_on(tile)) is not None:
            return tile, enemy
        if tile not in air:
            break
    return ahead(start, direction), None


def swept_tiles(weapon: WeaponDefinition, start: Tile, facing: Direction) -> list[Tile]:
    """Returns the tiles of the weapon's pattern, which a strike hits unless a wall is between."""
    return [
        to_the_right(ahead(start, facing, spot.ahead), facing, spot.right) for spot in weapon.sweeps
    ]


def steps_out_of_harm(
    here: Tile, there: Tile, floor: Container[Tile], marks: Iterable[tuple[Container[Tile], int]]
) -> bool:
    """Says whether a step leaves a mark for a tile that is hit later or never.

    A long weapon does not strike from afar in place of such a step. Each mark is given as its
    tiles and the beat on which it falls.
    """
    if there not in floor:
        return False
    marks = list(marks)

    def harm_beat(tile: Tile) -> int:
        return min((beat for tiles, beat in marks if tile in tiles), default=-NEVER)

    return harm_beat(here) < harm_beat(there)


def attack_time(world: World) -> int:
    """Returns the time from one strike to the next with all haste, in fixed-point beats."""
    hero = world.hero
    weapon = weapon_named(world, hero.weapon) if hero.weapon else None
    period = strike_period(world.rules.hero, weapon, world.boons.haste_beats)
    return max(ONE, fixed(period) - hero.haste)


def ready_beat(world: World) -> int:
    """Returns the first beat on which the hero can strike again."""
    return world.hero.strike_ready // ONE


def reach_tiles(world: World) -> int:
    return 1 + weapon_named(world, world.hero.weapon).reach_tiles + world.boons.reach_tiles


def next_light_damage(world: World) -> int:
    """Returns what the next plain strike deals, with the fractions that boons have built up."""
    boon_damage = (world.hero.spare_damage + fixed(world.boons.damage)) // ONE
    return light_damage(world.rules.hero, weapon_named(world, world.hero.weapon), boon_damage)


def step_or_strike(world: World, direction: Direction) -> bool:
    """The hero turns, and then strikes, steps, pushes or opens what is ahead, or bumps into it."""
    world.hero.facing = direction
    tile = ahead(world.hero.tile, direction)
    if _strike(world):
        return True
    if holds_hero(world, tile):
        return True
    push_block(world, tile, direction)
    if put_hero(world, tile):
        world.events.append(Event(Moment.STEP, HERO, tile))
    elif wall := breakable_wall(world, tile):
        world.events.append(Event(Moment.KNOCK, HERO, tile, name=wall.kind))
    elif not (talk_to(world, tile) or things.try_to_open(world, tile)):
        world.events.append(Event(Moment.BUMP, HERO, tile))
    if world.events[-1].moment in (Moment.BUMP, Moment.KNOCK, Moment.LOCKED):
        hold_groove(world)
    return True


def heavy(world: World) -> bool:
    """Raises the weapon, so that the next beat's strike is heavy. Pressed again, it strikes."""
    hero = world.hero
    if hero.charged_beat == world.beat - 1:
        for direction in (hero.facing, *Direction):
            if _target(world, direction, reach_tiles(world))[1]:
                hero.facing = direction
                return _strike(world, standing=True)
        if breakable_wall(world, ahead(hero.tile, hero.facing)):
            return _strike(world, standing=True)
    if not can_charge(ready_beat(world) - world.beat):
        return False
    hero.charged_beat = world.beat
    world.events.append(Event(Moment.CHARGE, HERO, hero.tile))
    return True


def _strike(world: World, standing: bool = False) -> bool:
    """Strikes the way that the hero faces. Returns whether the press is used up by that."""
    hero, ready = world.hero, world.beat >= ready_beat(world)
    # A long weapon must not stop the hero walking when it is not ready, or walking out of harm.
    reaches = ready and reach_tiles(world) > 1 and (standing or not _is_escaping(world))
    tile, enemy = _target(world, hero.facing, reach_tiles(world) if reaches else 1)
    barrel = world.thing_on(tile, Role.BARREL) if tile == ahead(hero.tile, hero.facing) else None
    definition, charged = world.rules.hero, hero.charged_beat == world.beat - 1
    on_downbeat = not world.song.bar_beat(world.beat) and has_heavy_downbeats(world, hero.streak)
    is_heavy = charged or on_downbeat
    if enemy is None and barrel is None and not (is_heavy and breakable_wall(world, tile)):
        return False
    if not ready:
        world.events.append(Event(Moment.NOT_READY, HERO, tile))
        return True
    rest = attack_time(world) + (definition.heavy.rest_beats * ONE if charged else 0)
    hero.strike_ready = max(hero.strike_ready, world.beat * ONE) + rest
    hero.struck_beat, hero.charged_beat = world.beat, NEVER
    moment = Moment.HEAVY_STRIKE if is_heavy else Moment.STRIKE
    world.events.append(Event(moment, HERO, tile, name="downbeat" if on_downbeat else None))
    if not world.boons.silent:
        world.noises.append(Noise(hero.tile, definition.noise_tiles))
    if enemy is None:
        hit_barrels(world, [tile])
        break_walls(world, [tile] if is_heavy else ())
    else:
        may_lunge = not standing and tile != ahead(hero.tile, hero.facing)
        _land_strike(world, enemy, is_heavy, may_lunge)
    return True


def _land_strike(world: World, target: Enemy, is_heavy: bool, may_lunge: bool) -> None:
    hero, definition = world.hero, world.rules.hero
    weapon, light = weapon_named(world, hero.weapon), next_light_damage(world)
    hero.spare_damage = (hero.spare_damage + fixed(world.boons.damage)) % ONE
    lunges = may_lunge and weapon.lunge_damage > 0
    if lunged := lunges and put_hero(world, ahead(hero.tile, hero.facing)):
        world.events.append(Event(Moment.STEP, HERO, hero.tile))
    power = strike_power(definition, weapon, light, is_heavy, lunged)
    blow = hero_blow(world, definition.heavy if is_heavy else definition, Style.MELEE, hero.weapon)
    blow = replace(
        blow,
        damage=power.damage + (world.boons.heavy_damage if is_heavy else 0),
        poise=blow.poise + world.boons.poise,
        knockback_tiles=power.knockback_tiles,
        heavy=is_heavy,
    )
    others = [
        enemy
        for enemy in victims_on(world, _unshielded_swept_tiles(world), blow)
        if enemy is not target
    ]
    if can_hurt(world, blow.team, team_of(world, target)):
        hit(world, target, blow)
    for enemy in others:
        if enemy.id in world.enemies:
            hit(world, enemy, blow)
    for tile in _unshielded_swept_tiles(world) if world.level.wiring.nodes else ():
        pull_lever(world, tile)


def _unshielded_swept_tiles(world: World) -> list[Tile]:
    """Returns the tiles of the weapon's pattern that nothing shields."""
    hero = world.hero
    x, y = hero.tile
    return [
        tile
        for tile in swept_tiles(weapon_named(world, hero.weapon), hero.tile, hero.facing)
        if shot_path(world, hero.tile, tile, max(abs(tile[0] - x), abs(tile[1] - y)))[-1:] == [tile]
    ]


def _is_escaping(world: World) -> bool:
    here = world.hero.tile
    marks = ((tiles, beat) for _, tiles, beat, _ in threats_to_hero(world))
    return steps_out_of_harm(here, ahead(here, world.hero.facing), world.floor(), marks)


def _target(world: World, direction: Direction, reach: int) -> tuple[Tile, Enemy | None]:
    enemy_on, air = partial(_foe_on, world), world.floor(flies=True)
    return first_in_line(world.hero.tile, direction, reach, enemy_on, air)


def _foe_on(world: World, tile: Tile) -> Enemy | None:
    """Returns the enemy that a strike at a tile meets. A strike passes the hero's friends by."""
    enemy = _enemy_on(world, tile)
    return None if enemy is None or is_friend(world, enemy) else enemy


def _enemy_on(world: World, tile: Tile) -> Enemy | None:
    """Returns the enemy on a tile or, as the player may press mid-hop, one that just left it."""
    if tile in world.holders:
        return world.holders[tile]
    x, y = tile
    for enemy in filter(None, map(world.holders.get, ((x + dx, y + dy) for dx, dy in _HOPS))):
        stepped = enemy.stepped_beat == world.beat and enemy.gait is Gait.WALK
        if stepped and enemy.came_from and tile in footprint(enemy.came_from, enemy.size):
            return enemy
    return None
