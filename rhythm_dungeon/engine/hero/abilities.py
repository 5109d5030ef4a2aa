"""The hero can guard, dodge, heal, set a bomb, and cast a bubble or a tornado."""

from collections.abc import Container
from dataclasses import replace

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, steps_to, toward
from rhythm_dungeon.engine.combat.blows import blow_of, hero_blow, run_throwable_power
from rhythm_dungeon.engine.combat.hits import heal, hit
from rhythm_dungeon.engine.combat.resolution import light_fuse
from rhythm_dungeon.engine.definitions.hero import Ability, HeroDefinition
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.hero.inventory import launch, shot_ahead
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, NEVER
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import NEUTRAL, Noise, Style
from rhythm_dungeon.engine.world.world import World

_MAX_REMEMBERED_DODGES = 8
_MIN_DODGE_BEATS = 2


def guard(world: World) -> bool:
    """The hero turns to the first blow that is coming, so a guard takes a single key."""
    hero = world.hero
    if hero.guard_beat != world.beat - 1:
        hero.guard_raised_beat = world.beat
    hero.guard_beat = world.beat
    for _, tiles, due_beat, blow in threats_to_hero(world):
        if due_beat == world.beat and hero.tile in tiles and not blow.unblockable:
            hero.facing = toward(hero.tile, 1, blow.source)
            break
    world.events.append(Event(Moment.GUARD, HERO, hero.tile))
    return True


def full_guard_points(world: World) -> int:
    return world.rules.hero.guard_points + world.boons.guard_points


def dodge_ready_beat(world: World) -> int:
    usual = world.rules.hero.dodge_beats
    wait = max(min(usual, _MIN_DODGE_BEATS), usual - world.boons.dodge_haste_beats)
    return max(world.hero.dodge_beats, default=NEVER) + wait


def dodge_is_ready(world: World) -> bool:
    return world.beat >= dodge_ready_beat(world)


def dodge_path(
    start: Tile, direction: Direction, tiles: int, air: Container[Tile]
) -> list[Tile] | None:
    """Returns the tiles that a dodge crosses, or None if something is in its way.

    The hero lands on the last tile, which must also be free floor.
    """
    path = [ahead(start, direction, steps + 1) for steps in range(tiles)]
    return path if all(tile in air for tile in path) else None


def dodge(world: World, direction: Direction) -> bool:
    """The hero leaps over floor, pits and enemies. A mark where the leap ends still hurts."""
    hero, definition = world.hero, world.rules.hero
    path = dodge_path(hero.tile, direction, definition.dodge_tiles, world.floor(flies=True))
    if not (path and put_hero(world, path[-1])):
        return False
    hero.facing = direction
    hero.dodge_beats = [*hero.dodge_beats, world.beat][-_MAX_REMEMBERED_DODGES:]
    world.events.append(Event(Moment.DODGE, HERO, hero.tile))
    world.noises.append(Noise(hero.tile, definition.noise_tiles))
    return True


def can_drink(potions: int, wounds: int, healing: bool) -> bool:
    """A hurt hero can drink a potion, unless the last one is still working."""
    return potions > 0 and wounds > 0 and not healing


def potion_is_ready(world: World) -> bool:
    hero = world.hero
    return can_drink(hero.potions, world.full_health - hero.health, hero.healed_beat >= world.beat)


def drink(world: World) -> bool:
    """The hero drinks a potion, which `recover` turns into health some beats later."""
    hero, definition = world.hero, world.rules.hero
    hero.potions -= 1
    hero.healed_beat = world.beat + definition.potion_beats
    world.events.append(Event(Moment.DRINK, HERO, hero.tile))
    return True


def recover(world: World) -> None:
    """After the beat's blows, a potion that is due heals and a lowered guard recovers."""
    hero, definition = world.hero, world.rules.hero
    if hero.healed_beat == world.beat:
        heal(world, hero, items.potion_heals(world.rules, hero))
    lowered_beats = world.beat - hero.guard_beat
    if lowered_beats and lowered_beats % definition.guard_regain_beats == 0:
        hero.guard_points = min(hero.guard_points + 1, full_guard_points(world))


def ability_ready_beat(world: World) -> int:
    return world.hero.ability_beat + world.rules.hero.ability_beats


def can_pop(hero: HeroDefinition, start: Tile, bubble_tile: Tile, size: int) -> bool:
    """Says whether a bubbled enemy is near enough to pop. Walls do not matter."""
    return steps_to(bubble_tile, size, start) <= hero.throw_tiles


def bubble(world: World) -> bool:
    """Traps the first enemy ahead in a bubble or, if a bubbled enemy is in range, pops that one."""
    definition = world.rules.hero
    for enemy in world.awake.values():
        if enemy.bubbled and can_pop(definition, world.hero.tile, enemy.tile, enemy.size):
            hit(world, enemy, hero_blow(world, definition, Style.SHOT))
            return True
    return _cast(world, Ability.BUBBLE)


def tornado(world: World) -> bool:
    """Casts a tornado, which kills every enemy in a line ahead that accepts the ability."""
    return _cast(world, Ability.TORNADO)


def _cast(world: World, ability: Ability) -> bool:
    known = ability in world.rules.abilities_of(world.hero.items)
    if not known or world.beat < ability_ready_beat(world):
        return False
    blow = replace(
        hero_blow(world, world.rules.hero, Style.SHOT), ability=ability, unblockable=True
    )
    shot = shot_ahead(world, ability, blow)
    if shot is not None:
        world.hero.ability_beat = world.beat
        launch(world, shot)
    return shot is not None


def bomb_is_ready(world: World) -> bool:
    """The hero needs a bomb, and a tile that has none on it already."""
    hero = world.hero
    return bool(hero.bombs and world.rules.hero.bomb) and not world.thing_on(hero.tile, Role.BOMB)


def set_bomb(world: World) -> bool:
    """The hero sets a lit bomb underfoot, where it is in nobody's way."""
    hero, own = world.hero, world.rules.hero
    hero.bombs -= 1
    kind = world.rules.throwables[own.bomb]
    bomb = Thing(world.new_id(), Role.BOMB, hero.tile, item=own.bomb, lit=True)
    world.swap_thing(None, bomb)
    blow = replace(
        blow_of(kind, bomb.id, own.bomb, NEUTRAL, Style.BLAST, hero.tile),
        damage=kind.damage + world.boons.bomb_damage,
        hero_damage=own.own_bomb_damage,
        noise_tiles=kind.noise_tiles,
    )
    light_fuse(world, bomb.id, blow, kind.blast_tiles, kind.fuse_beats)
    run_throwable_power(world, own.bomb, hero.tile)
    return True
