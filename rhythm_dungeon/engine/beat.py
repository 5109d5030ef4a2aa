"""`create_world` starts a level, and `advance` plays the phases of one beat in order."""

from collections.abc import Iterable, Sequence

from rhythm_dungeon.engine import deaths, encounters, items, things
from rhythm_dungeon.engine.actions import runner
from rhythm_dungeon.engine.actions.attack_kinds.kind import steer_shots
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.combat.resolution import fly, mark_contact, mark_traps, swing
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import NORMAL, Rules
from rhythm_dungeon.engine.hero.abilities import recover
from rhythm_dungeon.engine.hero.commands import Command, obey
from rhythm_dungeon.engine.movement.reservation import admit, knock_back, land
from rhythm_dungeon.engine.movement.spawning import hatch
from rhythm_dungeon.engine.orders import Order, Tune
from rhythm_dungeon.engine.senses import awareness
from rhythm_dungeon.engine.world.equipment import Kit, arrive, hero_with
from rhythm_dungeon.engine.world.reasoning import Notebook
from rhythm_dungeon.engine.world.sight import look_around
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.world import World, tell_listeners


def begin(
    level: Level,
    rules: Rules,
    seed: int,
    god: bool = False,
    difficulty: str = NORMAL,
    notebook: Notebook | None = None,
    kit: Kit | None = None,
) -> World:
    """Returns a new world after beat 0, on which enemies plan but nobody acts."""
    kit = kit or Kit()
    hero = hero_with(kit, rules, level.start)
    state = State(seed, god, difficulty, hero, level.things, level.first_free_id)
    world = World(level, rules, state)
    world.notebook = notebook
    arrive(world, kit)
    items.stock(world)
    for placement in level.placements:
        enemy = hatch(world, placement)
        enemy.asleep = True
        admitted = admit(world, enemy, [placement.tile])
        assert admitted, "checked when the level is loaded"
    _plan(world)
    look_around(world)
    return world


def advance(world: World, command: Command | None, orders: Sequence[Order] = ()) -> None:
    """Runs the next beat. `world.events` then says what happened in it."""
    assert world.outcome is None, "the level is over"
    world.next_beat()
    land(world)
    _apply_orders(world, (order for order in orders if not isinstance(order, Tune)))
    _act(world, command)
    _apply_orders(world, (order for order in orders if isinstance(order, Tune)))
    tell_listeners(world)
    if world.outcome is None:
        _plan(world)
    else:
        world.threats, world.shots = [], []
    look_around(world)


def _apply_orders(world: World, orders: Iterable[Order]) -> None:
    for order in orders:
        order.carry_out(world)


def _act(world: World, command: Command | None) -> None:
    obey(world, command)
    _apply_blow_results(world)
    if world.outcome is None:  # Reaching the exit wins before the swings.
        swing(world)
        fly(world)
        _apply_blow_results(world)
    if world.outcome is None:
        recover(world)


def _apply_blow_results(world: World) -> None:
    """Applies the results of a round of blows. Pushing or stunning an enemy stops its swing."""
    for enemy in (*knock_back(world), *world.stunned):
        runner.stop(world, enemy)
        world.withdraw_threats(enemy)
    world.stunned = []
    deaths.leave_remains(world)
    if world.hero.bound_by is not None and world.hero.bound_by not in world.enemies:
        hits.release(world)
    things.find_underfoot(world)


def _plan(world: World) -> None:
    """Lets spawners, traps and enemies decide and mark what they will do next."""
    encounters.run_spawners(world)
    encounters.let_in(world)
    awareness.wake_the_near(world)
    awareness.sense(world)
    awareness.lull_the_far(world)
    mark_traps(world)
    runner.choose(world)
    steer_shots(world)
    tell_listeners(world)
    runner.walk(world)
    mark_contact(world)
