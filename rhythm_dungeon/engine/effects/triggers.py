"""Triggers hear the beat's events, and answer them with effects.

The order is fixed. Events are heard as they happened. For each, the hero's triggers come first, and
then the enemies' by id. A fighter's own come first, and then those of its weapon, its items, its
skills and its statuses. What they cause is heard in the next round.

A chain always ends, because a trigger fires at most once a beat for each `other`, and because the
beat allows only `MAX_ROUNDS` rounds at a time. A crowd whose triggers all answer each other would
still take minutes, so a chain also ends once a round has caused `MAX_ROUND_EVENTS` events.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rhythm_dungeon.engine.definitions.effects import CAUSED_MOMENTS, Trigger, Whose
from rhythm_dungeon.engine.effects.conditions import conditions_hold
from rhythm_dungeon.engine.effects.effect import (
    Cause,
    any_can_apply,
    apply_effects,
    are_allies,
    are_foes,
)
from rhythm_dungeon.engine.world.bodies import HERO, ActiveStatus, Enemy, Fighter
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World

MAX_ROUNDS = 8
MAX_ROUND_EVENTS = 500


class _Owned(NamedTuple):
    """This is one trigger of one fighter."""

    trigger: Trigger
    name: str
    key: str
    """The trigger's count and cooldown are kept under this key, which its copies share."""
    copy: int
    """This tells apart the ranks of a skill, or several of one item."""
    status: ActiveStatus | None


def run_triggers(world: World) -> bool:
    """Runs one round of triggers on the events not yet heard. Returns whether any fired."""
    events, world.events_heard = world.events[world.events_heard :], len(world.events)
    expired, world.expired = world.expired, []
    for fighter, status in expired:
        effects = world.rules.statuses[status.name].then
        apply_effects(world, _cause(world, fighter, status.name, status), effects)
    fired, event_limit = bool(expired), len(world.events) + MAX_ROUND_EVENTS
    for event in events:
        if event.moment in world.rules.trigger_index.moments:
            fired |= _hear(world, event)
        if len(world.events) > event_limit:
            world.events_heard = len(world.events)
            break
    return fired


def run_timed_triggers(world: World, moment: str) -> bool:
    """Fires the triggers on `beat` or `level_start`. Returns whether any fired.

    A status skips the beat on which it is given.
    """
    fired = False
    for owner in _watchers(world, moment):
        for owned in _triggers_of(world, owner, moment):
            is_new = owned.status and owned.status.since_beat == world.beat
            if world.is_alive(owner) and not is_new:
                fired |= _fire(world, owned, _cause(world, owner, owned.name, owned.status))
    return fired


def _hear(world: World, event: Event) -> bool:
    subject, agent = world.participant(event.who), world.participant(event.by)
    owners = {each.id: each for each in (subject, agent) if each}
    owners |= {each.id: each for each in _watchers(world, event.moment)}
    fired = False
    for _, owner in sorted(owners.items()):
        for owned in _triggers_of(world, owner, event.moment):
            if _concerns(world, owned.trigger, event, owner, subject):
                other = agent if subject is owner else subject
                cause = _cause(world, owner, owned.name, owned.status)
                fired |= _fire(
                    world, owned, cause._replace(other=other or cause.other, event=event)
                )
    return fired


def _concerns(
    world: World, trigger: Trigger, event: Event, owner: Fighter, subject: Fighter | None
) -> bool:
    """Says whether an event is one that a trigger listens for, given who owns the trigger."""
    if trigger.on in CAUSED_MOMENTS:
        # An enemy's wound has a name only if an effect or an ability dealt it, which is no hit.
        indirect = trigger.on == "hit" and event.who != HERO and event.name
        return event.by == owner.id and subject is not owner and not indirect
    if trigger.whose is Whose.OWN:
        return subject is owner or trigger.watches
    if subject is None or subject is owner:
        return subject is owner and trigger.whose is Whose.ANYONE
    related = are_foes if trigger.whose is Whose.FOE else are_allies
    return trigger.whose is Whose.ANYONE or related(world, owner, subject)


def _cause(world: World, owner: Fighter, name: str, status: ActiveStatus | None) -> Cause:
    if status is None or status.by is None:
        return Cause(owner, name, owner.id)
    return Cause(owner, name, status.by, world.participant(status.by))


def _fire(world: World, owned: _Owned, cause: Cause) -> bool:
    trigger, key, owner = owned.trigger, owned.key, cause.owner
    once = owner.id, key, owned.copy, cause.other.id if cause.other else None
    cause = cause._replace(trigger_key=f"{key} {owned.copy}")
    cooling = world.beat < owner.ready_beats.get(key, 0)
    if cooling or once in world.fired or not conditions_hold(world, cause, trigger):
        return False
    world.fired.add(once)
    if (count := owner.tallies.pop(key, 0) + 1) < trigger.every:
        owner.tallies[key] = count
        return False
    if trigger.cooldown_beats:
        owner.ready_beats[key] = world.beat + trigger.cooldown_beats
    if _is_relic(world, owned) and any_can_apply(world, cause, trigger.do):
        world.events.append(Event(Moment.RELIC, HERO, owner.tile, name=owned.name))
    apply_effects(world, cause, trigger.do)
    return True


def _is_relic(world: World, owned: _Owned) -> bool:
    return owned.key.startswith("item ") and world.rules.items[owned.name].is_relic


def _watchers(world: World, moment: str) -> list[Fighter]:
    """Returns those who may have a trigger on a moment in which they take no part."""
    index = world.rules.trigger_index
    if moment not in index.watched_moments:
        return []
    enemies = {id_: enemy for id_, enemy in world.afflicted.items() if not enemy.asleep}
    if index.watching_definitions or index.watching_weapons:
        enemies |= {
            id_: enemy
            for id_, enemy in world.awake.items()
            if enemy.definition in index.watching_definitions
            or enemy.weapon in index.watching_weapons
        }
    return [world.hero, *(enemy for _, enemy in sorted(enemies.items()))]


def _triggers_of(world: World, owner: Fighter, moment: str) -> list[_Owned]:
    return [
        _Owned(trigger, name, f"{sort} {name} {number}", copy, status)
        for sort, name, copy, triggers, status in _sources(world, owner)
        for number, trigger in enumerate(triggers)
        if trigger.moment == moment
    ]


def _sources(
    world: World, owner: Fighter
) -> Iterator[tuple[str, str, int, tuple[Trigger, ...], ActiveStatus | None]]:
    """Yields the sort, name, copy and triggers of all that a fighter is and has, in order."""
    rules = world.rules
    if isinstance(owner, Enemy):
        yield "kind", owner.kind, 0, world.definition(owner).triggers, None
    else:
        yield "hero", "hero", 0, rules.hero.triggers, None
    if owner.weapon:
        yield "weapon", owner.weapon, 0, rules.weapons[owner.weapon].triggers, None
    if not isinstance(owner, Enemy):
        for sort, names, known in (
            ("item", owner.items, rules.items),
            ("skill", owner.skills, rules.skills),
        ):
            for place, name in enumerate(names):
                if name in known and (triggers := known[name].triggers):
                    yield sort, name, names[:place].count(name), triggers, None
    for status in owner.statuses:
        yield "status", status.name, 0, rules.statuses[status.name].triggers, status
