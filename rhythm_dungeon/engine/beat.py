"""`create_world` starts a level, and `advance` plays the phases of one beat in order."""

from collections.abc import Iterable, Sequence

from rhythm_dungeon.engine import (
    deaths,
    encounters,
    falling_floors,
    loot,
    shops,
    shrines,
    song,
    things,
    wiring,
)
from rhythm_dungeon.engine.actions import runner
from rhythm_dungeon.engine.actions.attack_kinds.kind import steer_shots
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.combat import statuses
from rhythm_dungeon.engine.combat.resolution import (
    mark_contact,
    mark_traps,
    move_shots,
    resolve_threats,
)
from rhythm_dungeon.engine.definitions.effects import EACH_BEAT, LEVEL_START
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import NORMAL, Rules
from rhythm_dungeon.engine.effects.triggers import MAX_ROUNDS, run_timed_triggers, run_triggers
from rhythm_dungeon.engine.hero.abilities import regain_guard
from rhythm_dungeon.engine.hero.commands import Command, perform_command
from rhythm_dungeon.engine.movement.carrying import resume_teleported, run_carriers
from rhythm_dungeon.engine.movement.footing import sound_ground
from rhythm_dungeon.engine.movement.knockback import knock_back
from rhythm_dungeon.engine.movement.reservation import add_enemy, land_steps
from rhythm_dungeon.engine.movement.sliding import slide, start_slides, starting_tiles
from rhythm_dungeon.engine.movement.spawning import create_enemy
from rhythm_dungeon.engine.orders import Order, Tune
from rhythm_dungeon.engine.senses import awareness
from rhythm_dungeon.engine.senses.targeting import choose_targets, newly_free
from rhythm_dungeon.engine.world.equipment import Kit, create_hero, start_floor
from rhythm_dungeon.engine.world.reasoning import ReasoningLog
from rhythm_dungeon.engine.world.sight import update_seen_tiles
from rhythm_dungeon.engine.world.speakers import finish_reading
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.walls import begin_walls
from rhythm_dungeon.engine.world.world import World, notify_listeners


def create_world(
    level: Level,
    rules: Rules,
    seed: int,
    god: bool = False,
    difficulty: str = NORMAL,
    reasoning_log: ReasoningLog | None = None,
    kit: Kit | None = None,
    song_form: SongForm | None = None,
) -> World:
    """Returns a new world after beat 0, on which enemies plan but nobody acts."""
    kit = kit or Kit()
    hero = create_hero(kit, rules, level.start)
    state = State(seed, god, difficulty, hero, level.things, level.first_free_id)
    state.song = song_form or state.song
    state.section = state.song.section(0)
    world = World(level, rules, state)
    world.reasoning_log = reasoning_log
    start_floor(world, kit)
    loot.draw_first_loot(world)
    shops.stock_shops(world)
    shrines.stock_shrines(world)
    for placement in level.placements:
        enemy = create_enemy(world, placement)
        enemy.asleep = True
        admitted = add_enemy(world, enemy, [placement.tile])
        assert admitted, "checked when the level is loaded"
    begin_walls(world)
    resume_teleported(world)
    wiring.settle(world)
    _plan(world)
    update_seen_tiles(world)
    return world


def advance(
    world: World, command: Command | None, orders: Sequence[Order] = (), *, plans: bool = True
) -> None:
    """Runs the next beat. `world.events` then says what happened in it.

    Without `plans`, as in a prediction, nothing decides what to do on the beat after.
    """
    assert world.outcome is None, "the level is over"
    world.next_beat()
    finish_reading(world)
    land_steps(world)
    falling_floors.restore_floors(world)
    _apply_orders(world, (order for order in orders if not isinstance(order, Tune)))
    _act(world, command)
    _apply_orders(world, (order for order in orders if isinstance(order, Tune)))
    notify_listeners(world)
    _react(world)
    wiring.settle(world, sees_all=plans)
    _react(world)
    if world.outcome is None and plans:
        _plan(world)
    if world.outcome is not None:
        world.threats, world.shots = [], []
    update_seen_tiles(world)


def _apply_orders(world: World, orders: Iterable[Order]) -> None:
    for order in orders:
        order.carry_out(world)


def _act(world: World, command: Command | None) -> None:
    starts = starting_tiles(world)
    perform_command(world, command)
    _apply_blow_results(world)
    _react(world, shots_fly=False)
    if world.outcome is None:  # Reaching the exit wins before the swings.
        falls = falling_floors.hurt_fallers(world)
        resolve_threats(world)
        move_shots(world)
        _apply_blow_results(world)
        if falls:
            falling_floors.drop_floors(world, falls)
            _apply_blow_results(world)
        _react(world)
    if world.outcome is None:
        regain_guard(world)
        _react(world, fired=run_timed_triggers(world, EACH_BEAT))
        statuses.expire_statuses(world)
        _react(world)
    if world.outcome is None and slide(world, starts):
        _apply_blow_results(world)
    if world.outcome is None and run_carriers(world):
        _apply_blow_results(world)
        _react(world)
    start_slides(world, starts)
    sound_ground(world)


def _react(world: World, fired: bool = False, shots_fly: bool = True) -> None:
    """Lets triggers answer the new events, round by round, and applies what comes of each round."""
    for _ in range(MAX_ROUNDS):
        fired |= world.outcome is None and run_triggers(world)
        if not (fired or world.stunned or world.pushes or world.fallen or world.dropped):
            return
        if shots_fly:
            move_shots(world)
        _apply_blow_results(world)
        fired = False
    world.events_heard = len(world.events)


def _apply_blow_results(world: World) -> None:
    """Applies the results of a round of blows. Pushing or stunning an enemy stops its swing."""
    pushed = knock_back(world)
    statuses.end_orphaned_statuses(world)
    for enemy in (*pushed, *world.stunned):
        runner.stop_action(world, enemy)
        world.withdraw_threats(enemy)
    world.stunned = []
    deaths.resolve_deaths(world)
    things.collect_underfoot(world)


def _plan(world: World) -> None:
    """Lets spawners, traps and enemies decide and mark what they will do next."""
    song.announce_sections(world)
    song.end_song(world)
    encounters.run_spawners(world)
    encounters.spawn_arrivals(world)
    shrines.run_challenges(world)
    awareness.wake_nearby_enemies(world)
    runner.cancel_attacks(world, choose_targets(world, world.awake.values()))
    awareness.sense(world)
    awareness.sleep_distant_enemies(world)
    mark_traps(world)
    falling_floors.mark_falls(world)
    struck = runner.update_actions(world)
    runner.cancel_attacks(world, choose_targets(world, newly_free(world)))
    song.enter_section(world)
    runner.choose_actions(world, struck)
    steer_shots(world)
    notify_listeners(world)
    _react(world, fired=world.beat == 0 and run_timed_triggers(world, LEVEL_START))
    runner.request_steps(world)
    mark_contact(world)
