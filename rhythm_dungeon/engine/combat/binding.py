"""A bound hero can do nothing but struggle, one press a beat."""

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def bind(world: World, by: int, presses: int) -> None:
    hero = world.hero
    # Without a beat of grace, two binders taking turns would never let go.
    if hero.bound_by is None and hero.freed_beat != world.beat:
        hero.bound_by, hero.struggles_left = by, presses
        world.events.append(Event(Moment.BOUND, HERO, hero.tile, by=by, amount=presses))


def struggle(world: World) -> None:
    hero = world.hero
    hero.struggles_left -= 1
    if hero.struggles_left:
        world.events.append(Event(Moment.STRUGGLE, HERO, hero.tile, amount=hero.struggles_left))
    else:
        release(world)


def release(world: World) -> None:
    hero = world.hero
    hero.bound_by, hero.struggles_left, hero.freed_beat = None, 0, world.beat
    world.events.append(Event(Moment.FREED, HERO, hero.tile))
