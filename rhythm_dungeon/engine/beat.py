"""One beat, top to bottom."""

from rhythm_dungeon.engine import things
from rhythm_dungeon.engine.actions import choosing
from rhythm_dungeon.engine.combat import binding
from rhythm_dungeon.engine.combat.swings import swing
from rhythm_dungeon.engine.commands import Command, obey
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.movement.knockback import knock_back
from rhythm_dungeon.engine.movement.reservation import admit, land
from rhythm_dungeon.engine.movement.spawning import hatch
from rhythm_dungeon.engine.senses import awareness, sleep
from rhythm_dungeon.engine.world.bodies import Hero
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.world import World


def begin(level: Level, rules: Rules, seed: int, god: bool = False) -> World:
    """The world after beat 0, which only plans."""
    hero = Hero(level.start, rules.hero.health)
    world = World(level, rules, State(seed, god, hero, level.things, level.first_free_id))
    for placement in level.placements:
        enemy = hatch(world, placement)
        enemy.asleep = True
        admitted = admit(world, enemy, [placement.tile])
        assert admitted, "checked when the level is loaded"
    _plan(world)
    return world


def advance(world: World, command: Command | None) -> None:
    """Runs the next beat. `world.events` then says what happened in it."""
    assert world.outcome is None, "the level is over"
    world.next_beat()
    land(world)
    _act(world, command)
    if world.outcome is None:
        _plan(world)
    else:
        world.threats.clear()


def _act(world: World, command: Command | None) -> None:
    obey(world, command)
    _settle(world)
    if world.outcome is None:  # Reaching the exit wins before the swings.
        swing(world)
        _settle(world)


def _settle(world: World) -> None:
    """What follows from a round of blows. Displacing an enemy stops its swing."""
    for enemy in knock_back(world):
        choosing.stop(world, enemy)
    if world.hero.bound_by is not None and world.hero.bound_by not in world.enemies:
        binding.release(world)
    things.find_underfoot(world)


def _plan(world: World) -> None:
    sleep.wake_the_near(world)
    awareness.sense(world)
    sleep.lull_the_far(world)
    choosing.choose(world)
    choosing.walk(world)
