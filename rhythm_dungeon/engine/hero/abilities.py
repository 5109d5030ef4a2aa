"""The hero can guard, dodge, heal, set a bomb, and cast a bubble or a tornado."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import Direction, ahead, steps_to, toward
from rhythm_dungeon.engine.combat.blows import blow_of, hero_blow, land_throwable
from rhythm_dungeon.engine.combat.hits import heal, hit
from rhythm_dungeon.engine.combat.resolution import light_fuse
from rhythm_dungeon.engine.definitions.hero import Ability
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.hero.inventory import launch, shot_ahead
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, NEVER
from rhythm_dungeon.engine.world.marks import announced
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import NEUTRAL, Noise, Style
from rhythm_dungeon.engine.world.world import World

# MERGED defence: Guarding, dodging and healing.

_DODGES_REMEMBERED = 8
_QUICKEST_DODGE_BEATS = 2


def guard(world: World) -> bool:
    """The hero turns to the first blow that is coming, so a guard takes a single key."""
    hero = world.hero
    if hero.guard_beat != world.beat - 1:
        hero.guard_raised_beat = world.beat
    hero.guard_beat = world.beat
    for _, tiles, due_beat, blow in announced(world):
        if due_beat == world.beat and hero.tile in tiles and not blow.unblockable:
            hero.facing = toward(hero.tile, 1, blow.source)
            break
    world.events.append(Event(Moment.GUARD, HERO, hero.tile))
    return True


def dodge_ready_beat(world: World) -> int:
    usual = world.rules.hero.dodge_beats
    wait = max(min(usual, _QUICKEST_DODGE_BEATS), usual - world.boons.dodge_haste_beats)
    return max(world.hero.dodge_beats, default=NEVER) + wait


def full_guard_points(world: World) -> int:
    return world.rules.hero.guard_points + world.boons.guard_points


def dodge(world: World, direction: Direction) -> bool:
    """A leap over floor, pits and enemies. Only where it ends matters: a mark there still hurts."""
    hero, definition = world.hero, world.rules.hero
    if world.beat < dodge_ready_beat(world):
        return False
    way = [ahead(hero.tile, direction, steps + 1) for steps in range(definition.dodge_tiles)]
    if not (all(tile in world.floor(flies=True) for tile in way) and put_hero(world, way[-1])):
        return False
    hero.facing = direction
    hero.dodge_beats = [*hero.dodge_beats, world.beat][-_DODGES_REMEMBERED:]
    world.events.append(Event(Moment.DODGE, HERO, hero.tile))
    world.noises.append(Noise(hero.tile, definition.noise_tiles))
    return True


def drink(world: World) -> bool:
    hero, definition = world.hero, world.rules.hero
    if not hero.potions or hero.health >= world.full_health or hero.healed_beat >= world.beat:
        return False
    hero.potions -= 1
    hero.healed_beat = world.beat + definition.potion_beats
    world.events.append(Event(Moment.DRINK, HERO, hero.tile))
    return True


def recover(world: World) -> None:
    """After the beat's blows."""
    hero, definition = world.hero, world.rules.hero
    if hero.healed_beat == world.beat:
        heal(world, hero, definition.potion_heals + world.boons.healing)
    lowered_beats = world.beat - hero.guard_beat
    if lowered_beats and lowered_beats % definition.guard_regain_beats == 0:
        hero.guard_points = min(hero.guard_points + 1, full_guard_points(world))


# MERGED abilities: The bubble and the tornado, which share a cooldown.


def ready_beat(world: World) -> int:
    return world.hero.ability_beat + world.rules.hero.ability_beats


def bubble(world: World) -> bool:
    """Traps the first enemy ahead. Pressed again, it homes in on that enemy and pops it."""
    definition = world.rules.hero
    for enemy in world.awake.values():
        near = steps_to(enemy.tile, enemy.size, world.hero.tile) <= definition.throw_tiles
        if enemy.bubbled and near:
            hit(world, enemy, hero_blow(world, definition, Style.SHOT))
            return True
    return _cast(world, Ability.BUBBLE)


def tornado(world: World) -> bool:
    """Kills every enemy in a line ahead."""
    return _cast(world, Ability.TORNADO)


def _cast(world: World, ability: Ability) -> bool:
    if ability not in world.rules.abilities_of(world.hero.items) or world.beat < ready_beat(world):
        return False
    blow = replace(
        hero_blow(world, world.rules.hero, Style.SHOT), ability=ability, unblockable=True
    )
    shot = shot_ahead(world, ability, blow)
    if shot is not None:
        world.hero.ability_beat = world.beat
        launch(world, shot)
    return shot is not None


# MERGED bombs:


def set_bomb(world: World) -> bool:
    """Lit, at the hero's feet. It is in nobody's way."""
    hero, own = world.hero, world.rules.hero
    if not (hero.bombs and own.bomb) or world.thing_on(hero.tile, Role.BOMB):
        return False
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
    land_throwable(world, own.bomb, hero.tile)
    return True
