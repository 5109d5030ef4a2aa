"""An enemy that will strike as it arrives is poised, which is the first beat of its blow's sign.

An attack is marked for at least the difficulty's `min_warning_beats`. A poised enemy has shown one
of those beats as it walked up, so a quick attack costs it no more time than it would without the
rule.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.brain.batch import Batch
from rhythm_dungeon.engine.brain.deciders import DECIDERS
from rhythm_dungeon.engine.brain.scoring import score
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.step_shapes import attack_distance
from rhythm_dungeon.engine.world.bodies import HERO, Awareness, Enemy, Gait
from rhythm_dungeon.engine.world.world import World


def poise_enemies(world: World) -> None:
    """Poises each stepping enemy that would choose a quick attack on landing, if the hero stayed.

    It must run after the steps are reserved.
    """
    arriving = sorted(_arriving_in_range(world), key=attrgetter("attack_beat"))
    if not arriving:
        return
    with _after_landing(world, arriving):
        for enemy in arriving:
            name = _choice(world, enemy)
            action = world.definition(enemy).actions.get(name)
            # The sign is part of the attack, so it cannot begin during the cooldown.
            if (
                action
                and _is_quick(world, enemy, action)
                and enemy.ready_beats.get(name, 0) < world.beat
            ):
                enemy.poised = name
                if action.own_attack and action.own_attack.token:
                    world.tokens.append(enemy.id)


def _is_quick(world: World, enemy: Enemy, action: ActionSettings) -> bool:
    """Tells whether an action is an attack whose own wind-up is a beat short of a full sign."""
    attack, profile = action.own_attack, world.profile_of(enemy)
    return (
        attack is not None
        and attack.bar_beats == 1
        and profile.windup_beats(attack, poised=True) < profile.windup_beats(attack)
    )


def _arriving_in_range(world: World) -> Iterator[Enemy]:
    """Yields the enemies that will land within the range of one of their quick attacks.

    Only one that is after the hero is poised. A blow at anybody else is marked for the whole sign.
    """
    ranges: dict[str, int] = world.plans.setdefault(f"quick ranges on {world.difficulty}", {})
    alert, target = Awareness.ALERT, world.hero.tile
    for enemy in world.awake.values() if world.profile.min_warning_beats > 1 else ():
        if enemy.next == enemy.tile or enemy.awareness is not alert:
            continue
        if enemy.target != HERO or enemy.lost_at:
            continue
        if enemy.definition not in ranges:
            ranges[enemy.definition] = _quick_range_tiles(world, enemy)
        range_tiles, (x, y) = ranges[enemy.definition], enemy.next
        if abs(target[0] - x) + abs(target[1] - y) > range_tiles + 2 * enemy.size:
            continue  # Most of a crowd is out of range at any size and step shape.
        near = attack_distance(world, enemy, enemy.next, target) <= range_tiles
        if near and enemy.gait is not Gait.TELEPORT and not enemy.busy:
            action = world.definition(enemy).actions.get(enemy.action or "")
            if action and action.interruptible:
                yield enemy


def _quick_range_tiles(world: World, enemy: Enemy) -> int:
    """Returns a range that none of an enemy's quick attacks exceeds, with any weapon or height."""
    actions = (
        each for each in world.definition(enemy).actions.values() if _is_quick(world, enemy, each)
    )
    height_tiles = world.rules.combat.high_ground_tiles
    return max(
        (
            attack.range_tiles
            + (world.longest_reach_tiles if attack.uses_weapon else 0)
            + (height_tiles if attack.gains_from_height else 0)
            for action in actions
            if (attack := action.own_attack)
        ),
        default=0,
    )


@contextmanager
def _after_landing(world: World, enemies: Iterable[Enemy]) -> Iterator[None]:
    """Shows the world as these enemies will find it on the next beat, and then puts it back."""
    places = [(enemy, enemy.tile) for enemy in enemies]
    tokens = list(world.tokens)
    with world.on_next_beat():
        for enemy, _ in places:
            enemy.tile = enemy.next
        yield
        for enemy, tile in places:
            enemy.tile = tile
    world.tokens = tokens  # The poised are the first to start on that beat, so they get theirs.


def _choice(world: World, enemy: Enemy) -> str:
    """Returns the name of the action that an enemy would start now, or "" if it would not."""
    definition = world.definition(enemy)
    (scores,) = score(Batch(world, definition, [enemy]))
    for name in DECIDERS.of(world)[definition.decider](world, enemy, scores):
        if name == enemy.action:
            break
        settings = definition.actions[name]
        action = ACTIONS.of(world)[settings.type]
        if action.check_rules(world, enemy, settings) or action.fumbles(world, enemy, name):
            continue
        enemy.poised = name if _is_quick(world, enemy, settings) else ""  # It times the blow.
        on_beat, enemy.poised = action.is_on_beat(world, enemy, settings), ""
        if on_beat and action.prepare(world, enemy, settings) is not None:
            return name
    return ""
