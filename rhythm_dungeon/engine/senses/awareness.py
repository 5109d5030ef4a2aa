"""Enemies near the player look, listen and alert each other. Idle ones that are far away sleep."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import Tile, span, span_of, steps_to, toward
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import NEVER, Awareness, Enemy
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt, team_of
from rhythm_dungeon.engine.world.world import World

# MERGED alerts: Changes of awareness, and how an alert spreads.


def raise_alert(world: World, enemy: Enemy) -> None:
    enemy.home = enemy.home or enemy.tile
    enemy.returning, enemy.adrift_at, enemy.dozing = False, None, False
    enemy.suspicion, enemy.last_known = ONE, world.target(enemy).tile
    enemy.seen_beat = enemy.alert_beat = enemy.cover_beat = world.beat
    _become(enemy, Awareness.ALERT)
    world.events.append(Event(Moment.ALERT, enemy.id))


def suspect(world: World, enemy: Enemy, place: Tile) -> None:
    enemy.last_known, enemy.seen_beat = place, world.beat
    if enemy.awareness is not Awareness.SUSPICIOUS:
        _become(enemy, Awareness.SUSPICIOUS)
        world.events.append(Event(Moment.SUSPICIOUS, enemy.id, place))
    if place != enemy.tile and not enemy.busy:
        enemy.facing = toward(enemy.tile, enemy.size, place)


def calm(enemy: Enemy) -> None:
    enemy.suspicion, enemy.last_known = 0, None
    _become(enemy, Awareness.IDLE)


def give_up(world: World, enemy: Enemy) -> None:
    calm(enemy)
    enemy.returning = True
    enemy.gave_up_beat = enemy.beyond_beat = world.beat
    enemy.adrift_at = None if world.definition(enemy).leash_tiles else enemy.tile
    world.events.append(Event(Moment.GAVE_UP, enemy.id))


def is_beyond(world: World, enemy: Enemy, margin_tiles: int = 0) -> bool:
    """Tells whether an enemy's target is at its disengagement distance, less a margin."""
    tiles = world.definition(enemy).disengage_tiles
    return bool(tiles) and span_of(tiles - margin_tiles) <= span(
        enemy.tile, enemy.size, world.target(enemy).tile
    )


def out_of_bounds(world: World, enemy: Enemy) -> bool:
    definition = world.definition(enemy)
    if is_beyond(world, enemy):
        return True
    if enemy.home is None or steps_to(enemy.tile, enemy.size, world.target(enemy).tile) == 1:
        return False  # At the end of its leash it still fights whoever stands beside it.
    return 0 < span_of(definition.leash_tiles) <= span(enemy.tile, 1, enemy.home)


def would_fight(world: World, enemy: Enemy) -> bool:
    """Never when it would give up again at once, which would make the "!" flicker."""
    hostile = can_hurt(world, world.definition(enemy).team, team_of(world, world.target(enemy)))
    return hostile and not out_of_bounds(world, enemy)


def heeds(world: World, listener: Enemy, caller: Enemy) -> bool:
    """Whether one enemy's call would alert another. A detection area keeps its own counsel."""
    group = caller.links.group
    return (
        listener.awareness is not Awareness.ALERT
        and listener.links.group == group
        and not listener.returning
        and (group is not None or world.definition(listener).detection != "area")
        and would_fight(world, listener)
    )


def rouse(world: World, caller: Enemy, listeners: Iterable[Enemy], tiles: int | None) -> None:
    """Alerts those of the caller's group that are within `tiles`, if that is given."""
    roused = [
        listener
        for listener in listeners
        if (tiles is None or span(listener.tile, 1, caller.tile) <= span_of(tiles))
        and heeds(world, listener, caller)
    ]
    world.wake(roused)
    for listener in roused:
        raise_alert(world, listener)


def _become(enemy: Enemy, awareness: Awareness) -> None:
    enemy.awareness = awareness
    enemy.refusals, enemy.path = 0, []


# MERGED awareness: Each awake enemy looks and listens.

_FADING_BEATS = 8
"""A full meter would empty in so many."""
_SULKING_BEATS = 4
"""Even one that is already home notices nobody for so many after it gives up."""
_SUSPICIOUS_BEATS = 24
"""One that cannot go and look stops wondering after so many."""


def sense(world: World) -> None:
    definitions, alert, beat = world.rules.enemies, Awareness.ALERT, world.beat
    callers, unaware = [], []
    for enemy in world.awake.values():
        definition = definitions[enemy.definition]
        if enemy.awareness is not alert:
            _watch(world, enemy)
        elif definition.disengage_tiles or definition.leash_tiles or definition.forget_beats:
            _keep_track(world, enemy)
        if enemy.awareness is not alert:
            unaware.append(enemy)
        elif beat in (enemy.alert_beat, enemy.hit_beat):
            callers.append(enemy)
    for caller in callers:
        _call_out(world, caller, unaware)
    world.noises = []


def gain(world: World, enemy: Enemy) -> int:
    """How much nearer to alert it gets. One on its way back is blind, but still feels a blow."""
    if enemy.hit_beat == world.beat:
        found = ONE
    else:
        detection = DETECTION_TYPES.of(world)[world.definition(enemy).detection]
        blind = enemy.returning or _sulks(world, enemy)
        found = 0 if blind else detection.gain(world, enemy)
    return found if found and would_fight(world, enemy) else 0


def _sulks(world: World, enemy: Enemy) -> bool:
    """For a moment after it gives up, and at one who only steps in and out of its range."""
    if world.beat - enemy.beyond_beat >= _SULKING_BEATS:
        return False
    fresh = world.beat - enemy.gave_up_beat < _SULKING_BEATS
    return fresh or is_beyond(world, enemy, margin_tiles=1)


def _watch(world: World, enemy: Enemy) -> None:
    if enemy.gave_up_beat != NEVER and is_beyond(world, enemy):
        enemy.beyond_beat = world.beat
    if found := gain(world, enemy):
        enemy.suspicion += found
        if enemy.suspicion >= ONE:
            raise_alert(world, enemy)
        elif not enemy.dozing:
            suspect(world, enemy, world.target(enemy).tile)
        return
    enemy.suspicion = max(0, enemy.suspicion - ONE // _FADING_BEATS)
    if world.noises and not enemy.returning:
        _listen(world, enemy)
    if enemy.awareness is Awareness.SUSPICIOUS and world.beat - enemy.seen_beat > _SUSPICIOUS_BEATS:
        calm(enemy)


def _listen(world: World, enemy: Enemy) -> None:
    definition = world.definition(enemy)
    if DETECTION_TYPES.of(world)[definition.detection].keen:
        for noise in world.noises:
            earshot = noise.radius_tiles * definition.hearing_percent // 100
            if earshot and span(enemy.tile, enemy.size, noise.tile) <= span_of(earshot):
                suspect(world, enemy, noise.tile)


def _keep_track(world: World, enemy: Enemy) -> None:
    definition = world.definition(enemy)
    if out_of_bounds(world, enemy):
        give_up(world, enemy)
    elif definition.forget_beats and DETECTION_TYPES.of(world)[definition.detection].keen:
        if enemy.hit_beat == world.beat or sees_target(world, enemy):
            enemy.last_known, enemy.seen_beat = world.target(enemy).tile, world.beat
        elif world.beat - enemy.seen_beat >= definition.forget_beats:
            enemy.suspicion = ONE // 2
            suspect(world, enemy, enemy.last_known or enemy.tile)


def _call_out(world: World, caller: Enemy, unaware: list[Enemy]) -> None:
    """One step only: those that it alerts do not pass the call on."""
    group = caller.links.group
    tiles = (world.definition(caller) if group is None else world.level.groups[group]).alert_tiles
    if tiles:
        rouse(world, caller, [*unaware, *world.sleepers.near(caller.tile, tiles)], tiles)


# MERGED sleep: Idle enemies far from the player do not think at all. They wake nearer than they fall asleep, so that one at the edge does not do both by turns.  # noqa: E501


def wake_the_near(world: World) -> None:
    level, here = world.level, world.hero.tile
    near = span_of(level.wake_tiles)
    waking = [
        enemy
        for enemy in world.sleepers.near(here, level.wake_tiles)
        if span(enemy.tile, enemy.size, here) <= near
    ]
    waking += [enemy for enemy in world.sleepers.watching(here) if gain(world, enemy)]
    world.wake(waking)


def lull_the_far(world: World) -> None:
    """One that is walking back gets there first, or it would meet the player blind."""
    here, far, idle = world.hero.tile, span_of(world.level.sleep_tiles), Awareness.IDLE
    for enemy in [enemy for enemy in world.awake.values() if enemy.awareness is idle]:
        if (
            not enemy.returning
            and span(enemy.tile, enemy.size, here) > far
            and _at_rest(world, enemy)
        ):
            world.put_to_sleep(enemy)


def _at_rest(world: World, enemy: Enemy) -> bool:
    """One that has just given up keeps awake for the beat in which its last action ends."""
    return enemy.dozing or (enemy.memory is None and world.beat >= enemy.stunned_until)
