"""One beat, top to bottom."""

from collections.abc import Iterable, Sequence

from rhythm_dungeon.engine import aftermath, encounters, shops, things
from rhythm_dungeon.engine.actions import choosing
from rhythm_dungeon.engine.actions.attack_kinds.steering import steer_shots
from rhythm_dungeon.engine.combat import binding
from rhythm_dungeon.engine.combat.contact import mark_contact
from rhythm_dungeon.engine.combat.shots import fly
from rhythm_dungeon.engine.combat.swings import swing
from rhythm_dungeon.engine.combat.traps import mark_traps
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import Command, obey
from rhythm_dungeon.engine.hero.defence import recover
from rhythm_dungeon.engine.movement.knockback import knock_back
from rhythm_dungeon.engine.movement.reservation import admit, land
from rhythm_dungeon.engine.movement.spawning import hatch
from rhythm_dungeon.engine.orders import Order
from rhythm_dungeon.engine.orders.tuning import Tune
from rhythm_dungeon.engine.senses import awareness, sleep
from rhythm_dungeon.engine.world.darkness import look_around
from rhythm_dungeon.engine.world.kit import Kit, arrive, hero_with
from rhythm_dungeon.engine.world.listeners import tell_listeners
from rhythm_dungeon.engine.world.reasoning import Notebook
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.world import World


def begin(
    level: Level,
    rules: Rules,
    seed: int,
    god: bool = False,
    difficulty: str = NORMAL,
    notebook: Notebook | None = None,
    kit: Kit | None = None,
) -> World:
    """The world after beat 0, which only plans."""
    kit = kit or Kit()
    hero = hero_with(kit, rules, level.start)
    state = State(seed, god, difficulty, hero, level.things, level.first_free_id)
    world = World(level, rules, state)
    world.notebook = notebook
    arrive(world, kit)
    shops.stock(world)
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
    _carry_out(world, (order for order in orders if not isinstance(order, Tune)))
    _act(world, command)
    _carry_out(world, (order for order in orders if isinstance(order, Tune)))
    tell_listeners(world)
    if world.outcome is None:
        _plan(world)
    else:
        world.threats, world.shots = [], []
    look_around(world)


def _carry_out(world: World, orders: Iterable[Order]) -> None:
    for order in orders:
        order.carry_out(world)


def _act(world: World, command: Command | None) -> None:
    obey(world, command)
    _settle(world)
    if world.outcome is None:  # Reaching the exit wins before the swings.
        swing(world)
        fly(world)
        _settle(world)
    if world.outcome is None:
        recover(world)


def _settle(world: World) -> None:
    """What follows from a round of blows. Displacing or stunning an enemy stops its swing."""
    for enemy in (*knock_back(world), *world.stunned):
        choosing.stop(world, enemy)
        world.withdraw_threats(enemy)
    world.stunned = []
    aftermath.leave_remains(world)
    if world.hero.bound_by is not None and world.hero.bound_by not in world.enemies:
        binding.release(world)
    things.find_underfoot(world)


def _plan(world: World) -> None:
    encounters.run_spawners(world)
    encounters.let_in(world)
    sleep.wake_the_near(world)
    awareness.sense(world)
    sleep.lull_the_far(world)
    mark_traps(world)
    choosing.choose(world)
    steer_shots(world)
    tell_listeners(world)
    choosing.walk(world)
    mark_contact(world)
