"""Enemies near the player look, listen and alert each other. Idle ones that are far away sleep."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    squared_distance,
    squared_radius,
    steps_to,
    toward,
)
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Awareness, Enemy
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import fights, is_friend, is_hostile, team_of
from rhythm_dungeon.engine.world.world import World

_FADE_BEATS = 8
"""A full awareness meter empties in this many beats."""

_IGNORE_BEATS = 4
"""An enemy ignores the player for this many beats after it gives up, even if it is home."""

_SUSPICIOUS_BEATS = 24
"""A suspicious enemy that cannot investigate calms down after this many beats."""

_MAX_SEARCH_REFUSALS = 3
"""A search ends after this many steps in a row that could not be taken."""


def raise_alert(world: World, enemy: Enemy) -> None:
    enemy.home = enemy.home or enemy.tile
    enemy.returning, enemy.adrift_at, enemy.dozing = False, None, False
    enemy.suspicion, enemy.last_known = ONE, world.target_tile(enemy)
    enemy.seen_beat = enemy.alert_beat = enemy.cover_beat = world.beat
    _set_awareness(enemy, Awareness.ALERT)
    world.events.append(Event(Moment.ALERT, enemy.id))


def suspect(world: World, enemy: Enemy, place: Tile) -> None:
    """Makes an enemy suspicious of a tile, and turns it that way unless it is busy."""
    enemy.last_known, enemy.seen_beat = place, world.beat
    if enemy.awareness is not Awareness.SUSPICIOUS:
        _set_awareness(enemy, Awareness.SUSPICIOUS)
        world.events.append(Event(Moment.SUSPICIOUS, enemy.id, place))
    if place != enemy.tile and not enemy.busy:
        enemy.facing = toward(enemy.tile, enemy.size, place)


def calm_down(enemy: Enemy) -> None:
    enemy.suspicion, enemy.last_known = 0, None
    _set_awareness(enemy, Awareness.IDLE)


def is_dazed(world: World, enemy: Enemy) -> bool:
    return bool(enemy.statuses) and any(status.dazes for status in world.statuses_of(enemy))


def give_up(world: World, enemy: Enemy) -> None:
    """Makes an enemy walk back to its post. It notices nobody on the way, nor for a few beats."""
    calm_down(enemy)
    enemy.returning = True
    enemy.gave_up_beat = enemy.beyond_beat = world.beat
    enemy.adrift_at = None if world.definition(enemy).leash_tiles else enemy.tile
    world.events.append(Event(Moment.GAVE_UP, enemy.id))


def _is_out_of_range(world: World, enemy: Enemy, margin_tiles: int = 0) -> bool:
    """Tells whether an enemy's target is at its disengagement distance, less a margin."""
    tiles = world.definition(enemy).disengage_tiles
    return bool(tiles) and squared_radius(tiles - margin_tiles) <= squared_distance(
        enemy.tile, enemy.size, world.target_tile(enemy)
    )


def _should_give_up(world: World, enemy: Enemy) -> bool:
    """Tells whether the target is too far away, or the enemy is at the end of its leash."""
    definition = world.definition(enemy)
    if _is_out_of_range(world, enemy):
        return True
    if enemy.home is None or steps_to(enemy.tile, enemy.size, world.target_tile(enemy)) == 1:
        return False  # At the end of its leash it still fights whoever stands beside it.
    return 0 < squared_radius(definition.leash_tiles) <= squared_distance(enemy.tile, 1, enemy.home)


def would_fight(world: World, enemy: Enemy) -> bool:
    """Tells whether an enemy is hostile to its target, and would not give up again at once.

    Without the second test, the "!" over its head would flicker.
    """
    hostile = is_hostile(world, enemy, world.target(enemy))
    return hostile and not is_dazed(world, enemy) and not _should_give_up(world, enemy)


def answers_call(world: World, listener: Enemy, caller: Enemy) -> bool:
    """Tells whether one enemy's call would alert another. Area detection hears only its group."""
    group = caller.links.group
    if not (
        listener.awareness is not Awareness.ALERT
        and listener.links.group == group
        and not listener.returning
        and listener.tile not in world.terrain.hidden
        and (group is not None or world.definition(listener).detection != "area")
        and (listener.target == caller.target or not listener.busy or listener.dozing)
        and not fights(world, team_of(world, listener), team_of(world, caller))
    ):
        return False
    watched, listener.target = listener.target, caller.target
    answers, listener.target = would_fight(world, listener), watched
    return answers


def alert_group(world: World, caller: Enemy, listeners: Iterable[Enemy], tiles: int | None) -> None:
    """Alerts those of the caller's group within `tiles`, if that is given, to its target."""
    alerted = [
        listener
        for listener in listeners
        if (
            tiles is None
            or squared_distance(listener.tile, 1, caller.tile) <= squared_radius(tiles)
        )
        and answers_call(world, listener, caller)
    ]
    # The order in which sleepers are indexed is not kept by a snapshot.
    alerted.sort(key=lambda listener: (listener.asleep, listener.id))
    world.wake(alerted)
    for listener in alerted:
        listener.target = caller.target
        raise_alert(world, listener)


def _set_awareness(enemy: Enemy, awareness: Awareness) -> None:
    enemy.awareness = awareness
    enemy.refusals, enemy.path, enemy.lost_at = 0, [], None


def sense(world: World) -> None:
    """Lets every awake enemy look, listen and alert its allies, and then clears the noises."""
    definitions, alert, beat = world.rules.enemies, Awareness.ALERT, world.beat
    forgetful = {name for name, each in DETECTION_TYPES.of(world).items() if each.hears_and_forgets}
    callers, unaware = [], []
    for enemy in world.awake.values():
        definition = definitions[enemy.definition]
        if enemy.statuses and is_dazed(world, enemy):
            calm_down(enemy)
            continue
        if enemy.awareness is not alert:
            _watch(world, enemy)
        elif (
            definition.disengage_tiles
            or definition.leash_tiles
            or definition.detection in forgetful
        ):
            _track_target(world, enemy)
        if enemy.awareness is not alert:
            unaware.append(enemy)
        elif beat in (enemy.alert_beat, enemy.hit_beat):
            callers.append(enemy)
    for caller in callers:
        _alert_allies(world, caller, unaware)
    world.noises = []


def _suspicion_gain(world: World, enemy: Enemy) -> int:
    """Returns this beat's gain in awareness. A returning enemy notices nothing but a blow."""
    if enemy.hit_beat == world.beat:
        found = ONE
    else:
        detection = DETECTION_TYPES.of(world)[world.definition(enemy).detection]
        blind = enemy.returning or _ignores_target(world, enemy) or _dozes_through(world, enemy)
        found = 0 if blind else detection.gain(world, enemy)
        if found and enemy.target == HERO and world.rules.hero.notice_beats > 1:
            found = min(found, -(-ONE // world.rules.hero.notice_beats))
    return found if found and would_fight(world, enemy) else 0


def _dozes_through(world: World, enemy: Enemy) -> bool:
    """Tells whether the section keeps an enemy dozing, as its target is not close to it."""
    effects = world.level.effects_of(world.section) if world.level.sections else None
    if not (effects and effects.guards_doze and (enemy.asleep or world.dozes(enemy))):
        return False
    distance = squared_distance(enemy.tile, enemy.size, world.target_tile(enemy))
    return world.definition(enemy).dozes and distance > squared_radius(effects.doze_tiles)


def _ignores_target(world: World, enemy: Enemy) -> bool:
    """Tells whether an enemy has just given up, or its target lingers at the edge of its range."""
    if world.beat - enemy.beyond_beat >= _IGNORE_BEATS:
        return False
    just_gave_up = world.beat - enemy.gave_up_beat < _IGNORE_BEATS
    return just_gave_up or _is_out_of_range(world, enemy, margin_tiles=1)


def _watch(world: World, enemy: Enemy) -> None:
    if enemy.gave_up_beat != NEVER and _is_out_of_range(world, enemy):
        enemy.beyond_beat = world.beat
    if found := _suspicion_gain(world, enemy):
        enemy.suspicion += found
        if enemy.suspicion >= ONE:
            raise_alert(world, enemy)
        elif not enemy.dozing:
            suspect(world, enemy, world.target_tile(enemy))
        return
    enemy.suspicion = max(0, enemy.suspicion - ONE // _FADE_BEATS)
    if world.noises and not enemy.returning and not is_friend(world, enemy):
        _listen(world, enemy)
    if enemy.awareness is Awareness.SUSPICIOUS and world.beat - enemy.seen_beat > _SUSPICIOUS_BEATS:
        calm_down(enemy)


def _listen(world: World, enemy: Enemy) -> None:
    if DETECTION_TYPES.of(world)[world.definition(enemy).detection].hears_and_forgets:
        for place in _noises_heard(world, enemy):
            suspect(world, enemy, place)


def _noises_heard(world: World, enemy: Enemy) -> list[Tile]:
    """Returns the places of the noises in an enemy's earshot, which is shorter while it dozes."""
    percent = world.definition(enemy).hearing_percent
    if enemy.dozing or world.dozes(enemy):
        percent = percent * world.rules.combat.dozing_hearing_percent // 100
    return [
        noise.tile
        for noise in world.noises
        if (earshot := noise.radius_tiles * percent // 100)
        and squared_distance(enemy.tile, enemy.size, noise.tile) <= squared_radius(earshot)
    ]


def _track_target(world: World, enemy: Enemy) -> None:
    definition = world.definition(enemy)
    if _should_give_up(world, enemy):
        give_up(world, enemy)
    elif (
        definition.forget_beats
        and DETECTION_TYPES.of(world)[definition.detection].hears_and_forgets
    ):
        if enemy.hit_beat == world.beat or sees_target(world, enemy):
            enemy.last_known, enemy.seen_beat = world.target_tile(enemy), world.beat
            enemy.lost_at = None
        else:
            _search(world, enemy)


def _search(world: World, enemy: Enemy) -> None:
    """Sends an enemy that cannot see its target to where it last saw or heard it.

    It only suspects once it finds nobody there, or has had no sign for `forget_beats`.
    """
    place = enemy.last_known or enemy.tile
    if not enemy.lost_at and world.beat - enemy.seen_beat > world.rules.combat.track_beats:
        enemy.lost_at, enemy.refusals = place, 0
    if enemy.lost_at and (heard := _noises_heard(world, enemy)):
        enemy.lost_at = enemy.last_known = heard[-1]
        enemy.seen_beat, enemy.refusals = world.beat, 0
        return
    beside = steps_to(enemy.tile, enemy.size, place) <= (enemy.size > 1)
    searched = enemy.lost_at and (beside or enemy.refusals >= _MAX_SEARCH_REFUSALS)
    if searched or world.beat - enemy.seen_beat >= world.definition(enemy).forget_beats:
        enemy.suspicion = ONE // 2
        suspect(world, enemy, place)


def _alert_allies(world: World, caller: Enemy, unaware: list[Enemy]) -> None:
    """Alerts the allies in range of a caller. They do not pass the alert on."""
    group = caller.links.group
    tiles = (world.definition(caller) if group is None else world.level.groups[group]).alert_tiles
    if tiles:
        alert_group(world, caller, [*unaware, *world.sleepers.near(caller.tile, tiles)], tiles)


def wake_nearby_enemies(world: World) -> None:
    """Wakes the sleeping enemies that are near the hero, or that detect the hero."""
    level, here = world.level, world.hero.tile
    near = squared_radius(level.wake_tiles)
    waking = [
        enemy
        for enemy in world.sleepers.near(here, level.wake_tiles)
        if squared_distance(enemy.tile, enemy.size, here) <= near
    ]
    waking += [enemy for enemy in world.sleepers.watching(here) if _suspicion_gain(world, enemy)]
    world.wake(enemy for enemy in waking if enemy.tile not in world.terrain.hidden)


def sleep_distant_enemies(world: World) -> None:
    """Puts idle enemies that are far from the hero to sleep.

    They sleep further away than they wake, so that one at the edge does not do both by turns. A
    returning enemy gets home first, or it would wake unable to notice the player.
    """
    here, far, idle = world.hero.tile, squared_radius(world.level.sleep_tiles), Awareness.IDLE
    for enemy in [enemy for enemy in world.awake.values() if enemy.awareness is idle]:
        if (
            not (enemy.returning or enemy.following)
            and squared_distance(enemy.tile, enemy.size, here) > far
            and _can_sleep(world, enemy)
        ):
            world.put_to_sleep(enemy)


def _can_sleep(world: World, enemy: Enemy) -> bool:
    """Tells whether an enemy is dozing, or has finished its last action and is not stunned."""
    return enemy.dozing or (enemy.memory is None and world.beat >= enemy.stunned_until)
