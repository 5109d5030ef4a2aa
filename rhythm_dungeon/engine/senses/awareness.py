"""Each awake enemy looks and listens."""

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import span, span_of
from rhythm_dungeon.engine.senses import alerts
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import NEVER, Awareness, Enemy
from rhythm_dungeon.engine.world.sight import sees_hero
from rhythm_dungeon.engine.world.world import World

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
    return found if found and alerts.would_fight(world, enemy) else 0


def _sulks(world: World, enemy: Enemy) -> bool:
    """For a moment after it gives up, and at one who only steps in and out of its range."""
    if world.beat - enemy.beyond_beat >= _SULKING_BEATS:
        return False
    fresh = world.beat - enemy.gave_up_beat < _SULKING_BEATS
    return fresh or alerts.is_beyond(world, enemy, margin_tiles=1)


def _watch(world: World, enemy: Enemy) -> None:
    if enemy.gave_up_beat != NEVER and alerts.is_beyond(world, enemy):
        enemy.beyond_beat = world.beat
    if found := gain(world, enemy):
        enemy.suspicion += found
        if enemy.suspicion >= ONE:
            alerts.raise_alert(world, enemy)
        elif not enemy.dozing:
            alerts.suspect(world, enemy, world.hero.tile)
        return
    enemy.suspicion = max(0, enemy.suspicion - ONE // _FADING_BEATS)
    if world.noises and not enemy.returning:
        _listen(world, enemy)
    if enemy.awareness is Awareness.SUSPICIOUS and world.beat - enemy.seen_beat > _SUSPICIOUS_BEATS:
        alerts.calm(enemy)


def _listen(world: World, enemy: Enemy) -> None:
    definition = world.definition(enemy)
    if DETECTION_TYPES.of(world)[definition.detection].keen:
        for noise in world.noises:
            earshot = noise.radius_tiles * definition.hearing_percent // 100
            if earshot and span(enemy.tile, enemy.size, noise.tile) <= span_of(earshot):
                alerts.suspect(world, enemy, noise.tile)


def _keep_track(world: World, enemy: Enemy) -> None:
    definition = world.definition(enemy)
    if alerts.out_of_bounds(world, enemy):
        alerts.give_up(world, enemy)
    elif definition.forget_beats and DETECTION_TYPES.of(world)[definition.detection].keen:
        if enemy.hit_beat == world.beat or sees_hero(world, enemy.tile, enemy.size):
            enemy.last_known, enemy.seen_beat = world.hero.tile, world.beat
        elif world.beat - enemy.seen_beat >= definition.forget_beats:
            enemy.suspicion = ONE // 2
            alerts.suspect(world, enemy, enemy.last_known or enemy.tile)


def _call_out(world: World, caller: Enemy, unaware: list[Enemy]) -> None:
    """One step only: those that it alerts do not pass the call on."""
    group = caller.links.group
    tiles = (world.definition(caller) if group is None else world.level.groups[group]).alert_tiles
    if tiles:
        alerts.rouse(world, caller, [*unaware, *world.sleepers.near(caller.tile, tiles)], tiles)
