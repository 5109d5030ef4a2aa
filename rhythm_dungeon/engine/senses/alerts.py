"""Changes of awareness, and how an alert spreads."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import Tile, span, span_of, steps_to, toward
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt
from rhythm_dungeon.engine.world.world import World


def raise_alert(world: World, enemy: Enemy) -> None:
    enemy.home = enemy.home or enemy.tile
    enemy.returning, enemy.adrift_at, enemy.dozing = False, None, False
    enemy.suspicion, enemy.last_known = ONE, world.hero.tile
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
    """Whether the player is at its disengagement distance, or within a margin of that."""
    tiles = world.definition(enemy).disengage_tiles
    return bool(tiles) and span_of(tiles - margin_tiles) <= span(
        enemy.tile, enemy.size, world.hero.tile
    )


def out_of_bounds(world: World, enemy: Enemy) -> bool:
    definition = world.definition(enemy)
    if is_beyond(world, enemy):
        return True
    if enemy.home is None or steps_to(enemy.tile, enemy.size, world.hero.tile) == 1:
        return False  # At the end of its leash it still fights whoever stands beside it.
    return 0 < span_of(definition.leash_tiles) <= span(enemy.tile, 1, enemy.home)


def would_fight(world: World, enemy: Enemy) -> bool:
    """Never when it would give up again at once, which would make the "!" flicker."""
    hostile = can_hurt(world, world.definition(enemy).team, world.rules.hero.team)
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
