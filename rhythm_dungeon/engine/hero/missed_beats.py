"""A hero with `missed_beat_hearts` pays health for breaking a run of kept beats."""

from rhythm_dungeon.engine.combat.hits import survives
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


def must_keep_beat(world: World, beat: int) -> bool:
    """Says whether missing a beat would cost health.

    Only a miss that follows a press counts. So a level waits for its first press, and several
    misses in a row cost no more than one. A held hero owes nothing.
    """
    hero = world.hero
    is_keeping_time = hero.pressed_beat == beat - 1 and not hero.struggles_left
    return is_keeping_time and world.rules.hero.missed_beat_hearts > 0


def pay_for_miss(world: World) -> None:
    """Takes the price of missing this beat. It is no blow, so no guard or armour stops it."""
    if must_keep_beat(world, world.beat):
        hero, hearts = world.hero, world.rules.hero.missed_beat_hearts
        hero.health = hero.health if world.god else max(0, hero.health - hearts)
        world.events.append(Event(Moment.MISSED_BEAT, HERO, hero.tile, amount=hearts))
        survives(world, None, Moment.MISSED_BEAT.value)
