"""Statuses are given, run out, and are cured, broken or struggled out of."""

from collections.abc import Iterator
from dataclasses import replace

from rhythm_dungeon.engine.world.bodies import FOREVER, HERO, ActiveStatus, Enemy, Fighter
from rhythm_dungeon.engine.world.equipment import refresh_boons
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import set_team
from rhythm_dungeon.engine.world.world import World

_ENDLESS_HOLD_PRESSES = 8
"""The hero struggles out of a hold that has no end, or the game could never go on."""


def find_status(fighter: Fighter, name: str) -> ActiveStatus | None:
    return next((status for status in fighter.statuses if status.name == name), None)


def can_give(world: World, fighter: Fighter, name: str) -> bool:
    """Says whether a fighter would take a status now."""
    definition = world.rules.statuses[name]
    if isinstance(fighter, Enemy):
        kind = world.definition(fighter)
        return not (name in kind.immune or (kind.phase_percents and definition.boss_beats == 0))
    # Without a beat of grace, two binders taking turns would never let go.
    return not (definition.holds and (fighter.struggles_left or world.freed))


def give_status(
    world: World, fighter: Fighter, name: str, by: int | None, beats: int | None = None
) -> None:
    """Gives a status for `beats`, or else for its own time. A second dose keeps the later end."""
    definition, is_enemy = world.rules.statuses[name], isinstance(fighter, Enemy)
    if not can_give(world, fighter, name):
        if is_enemy:
            world.events.append(Event(Moment.RESISTED, fighter.id, fighter.tile, by, name=name))
        return
    for cured in definition.cures:
        end_status(world, fighter, cured)
    beats = _length_beats(world, fighter, name, beats)
    until_beat = None if beats is None else max(world.beat + beats, world.expiry_beat + 1)
    status = ActiveStatus(name, by, world.beat, until_beat)
    if definition.holds and not is_enemy:
        presses = _ENDLESS_HOLD_PRESSES if beats is None else max(1, beats)
        status = replace(status, until_beat=None, presses=presses)
    if old := find_status(fighter, name):
        status = replace(max(status, old, key=_end_beat), by=by, since_beat=old.since_beat)
    _set_statuses(world, fighter, (*_others(fighter, name), status))
    if isinstance(fighter, Enemy):
        _take_effect(world, fighter, status)
    for moment in filter(None, (Moment.STATUS, definition.moment)):
        world.events.append(Event(moment, fighter.id, fighter.tile, by, beats, name))


def _take_effect(world: World, enemy: Enemy, status: ActiveStatus) -> None:
    definition = world.rules.statuses[status.name]
    world.wake([enemy])
    if definition.holds:
        enemy.stunned_until = max(enemy.stunned_until, _end_beat(status))
    if definition.team:
        set_team(world, enemy, definition.team)
    if definition.stops_action:
        world.interrupt(enemy)


def _length_beats(world: World, fighter: Fighter, name: str, beats: int | None) -> int | None:
    definition = world.rules.statuses[name]
    beats = definition.beats if beats is None else beats
    is_boss = isinstance(fighter, Enemy) and world.definition(fighter).phase_percents
    if is_boss and definition.boss_beats is not None:
        return definition.boss_beats if beats is None else min(beats, definition.boss_beats)
    return beats


def end_status(
    world: World, fighter: Fighter, name: str, by: int | None = None, ran_out: bool = False
) -> None:
    """Ends a status, if the fighter has it."""
    if (status := find_status(fighter, name)) is None:
        return
    definition = world.rules.statuses[name]
    _set_statuses(world, fighter, _others(fighter, name))
    if not isinstance(fighter, Enemy):
        world.freed |= definition.holds
    elif definition.holds and fighter.stunned_until <= _end_beat(status):
        holding = (each for each in fighter.statuses if world.rules.statuses[each.name].holds)
        fighter.stunned_until = max(map(_end_beat, holding), default=world.beat)
    if isinstance(fighter, Enemy) and definition.team:
        set_team(world, fighter, world.rules.team_given(each.name for each in fighter.statuses))
        world.interrupt(fighter)
    for moment in filter(None, (Moment.STATUS_ENDED, None if ran_out else definition.end_moment)):
        world.events.append(Event(moment, fighter.id, fighter.tile, by, name=name))


def break_statuses(world: World, fighter: Fighter, by: int) -> int:
    """Ends the statuses that a wound ends, and returns the least damage that this deals."""
    damage = 0
    for status in fighter.statuses:
        definition = world.rules.statuses[status.name]
        if definition.ends_on_hit:
            end_status(world, fighter, status.name, by)
            damage = max(damage, definition.break_damage)
    return damage


def struggle(world: World) -> None:
    """Spends a press on the status that holds the hero."""
    hero = world.hero
    status = next(status for status in hero.statuses if status.presses)
    if left := status.presses - 1:
        hero.statuses = (*_others(hero, status.name), replace(status, presses=left))
        world.events.append(Event(Moment.STRUGGLE, HERO, hero.tile, amount=left))
    else:
        end_status(world, hero, status.name)
        world.expired.append((hero, status))


def free_hero(world: World) -> None:
    for status in world.hero.statuses:
        if status.presses:
            end_status(world, world.hero, status.name)


def expire_statuses(world: World) -> None:
    """Ends the statuses whose time is up. Their `then` effects wait in `world.expired`."""
    world.expiry_beat = world.beat
    for fighter, status in _all_statuses(world):
        if _end_beat(status) <= world.beat:
            end_status(world, fighter, status.name, ran_out=True)
            world.expired.append((fighter, status))


def end_orphaned_statuses(world: World) -> None:
    """Ends the statuses that last only while their giver lives, where it has gone."""
    for fighter, status in _all_statuses(world):
        gone = status.by not in (None, HERO) and status.by not in world.enemies
        if gone and world.rules.statuses[status.name].ends_with_giver:
            end_status(world, fighter, status.name)


def _all_statuses(world: World) -> Iterator[tuple[Fighter, ActiveStatus]]:
    fighters: list[Fighter] = [
        world.hero,
        *map(world.afflicted.__getitem__, sorted(world.afflicted)),
    ]
    return ((fighter, status) for fighter in fighters for status in fighter.statuses)


def _end_beat(status: ActiveStatus) -> int:
    return FOREVER if status.until_beat is None else status.until_beat


def _others(fighter: Fighter, name: str) -> tuple[ActiveStatus, ...]:
    return tuple(status for status in fighter.statuses if status.name != name)


def _set_statuses(world: World, fighter: Fighter, statuses: tuple[ActiveStatus, ...]) -> None:
    fighter.statuses = statuses
    if not isinstance(fighter, Enemy):
        refresh_boons(world)
        return
    world.refresh(fighter)
    if statuses:
        world.afflicted[fighter.id] = fighter
    else:
        del world.afflicted[fighter.id]
