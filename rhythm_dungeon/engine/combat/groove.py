"""The multiplier that a command on every beat builds, and that a miss or a wound resets."""

from bisect import bisect_right

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def multiplier(world: World) -> int:
    return 1 + bisect_right(_steps(world), world.hero.streak)


def keep(world: World) -> None:
    before = multiplier(world)
    world.hero.streak += 1
    world.hero.pressed_beat = world.beat
    if multiplier(world) > before:
        world.events.append(Event(Moment.GROOVE, HERO, amount=multiplier(world)))


def lose(world: World) -> None:
    before = multiplier(world)
    if before > 1:
        world.events.append(Event(Moment.GROOVE_LOST, HERO))
    steady = world.boons.steady_groove and before > 2
    world.hero.streak = _steps(world)[before - 3] if steady else 0


def _steps(world: World) -> list[int]:
    pace = 100 + world.boons.groove_percent
    return sorted(max(1, beats * 100 // pace) for beats in world.rules.hero.groove_beats)
