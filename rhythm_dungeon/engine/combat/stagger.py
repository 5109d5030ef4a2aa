"""The ways in which an enemy loses its action and its next beats."""

from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def shake(world: World, enemy: Enemy, poise: int, rested: bool, guard_broken: bool) -> None:
    definition = world.definition(enemy)
    enemy.poise_lost = poise + (0 if rested else enemy.poise_lost)
    if guard_broken or 0 < definition.poise <= enemy.poise_lost:
        _stagger(world, enemy, definition.stagger_beats)


def parry(world: World, enemy: Enemy) -> None:
    """Half as long again as a stagger."""
    definition = world.definition(enemy)
    _stagger(world, enemy, definition.stagger_beats * 3 // 2)
    if definition.disarmable:
        world.disarmed.append(enemy)


def bubble(world: World, enemy: Enemy) -> None:
    _stun(world, enemy, world.rules.hero.bubble_beats)
    enemy.bubbled = True
    world.events.append(Event(Moment.BUBBLED, enemy.id, enemy.tile, by=HERO))


def pop(world: World, enemy: Enemy) -> int:
    """Returns the damage."""
    enemy.bubbled, enemy.stunned_until = False, world.beat
    world.events.append(Event(Moment.POP, enemy.id, enemy.tile, by=HERO))
    return world.rules.hero.pop_damage


def _stagger(world: World, enemy: Enemy, beats: int) -> None:
    _stun(world, enemy, beats)
    enemy.poise_lost = 0
    world.events.append(Event(Moment.STAGGERED, enemy.id, enemy.tile, amount=beats))


def _stun(world: World, enemy: Enemy, beats: int) -> None:
    enemy.stunned_until = max(enemy.stunned_until, world.beat + beats)
    world.withdraw_threats(enemy)
    world.stunned.append(enemy)
