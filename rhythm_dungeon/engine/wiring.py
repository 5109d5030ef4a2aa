"""Signals settle here once a beat, after its blows and before anything plans the next.

`SOURCES` has a row for each class that watches for something, and `TARGETS` for each that answers
a signal. A source that something happens to, such as a door, calls `signals.send` from its rule.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from rhythm_dungeon.engine import encounters, things
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.wiring import When, WiringNode
from rhythm_dungeon.engine.movement.blocks import recall_block, return_blocks, sink_blocks
from rhythm_dungeon.engine.senses.awareness import raise_alert, would_fight
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.signal_state import Pulse
from rhythm_dungeon.engine.world.signals import is_active, send, switch, update_source
from rhythm_dungeon.engine.world.speakers import speak_on_signal
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.walls import crumble_wall, switch_layers
from rhythm_dungeon.engine.world.world import World

_MAX_ROUNDS = 32
"""A signal passes along this many links in a beat, and along any more on the next."""
_LASTING = (When.FIGHT, When.SIGNAL, When.VERSE, When.CHORUS, When.BREAK)
"""Such a trigger goes off again when its occasion is over, as a plate does."""
_CHANGED_FOR_GOOD = ("door", "chest")
"""Such a source signals when it undergoes what a signal would do to it."""


def settle(world: World, sees_all: bool = True) -> None:
    """Reads the plates and triggers, delivers the signals that are due, and moves the gates.

    Without `sees_all`, as in a prediction, the world may lack enemies that are far away.
    """
    wiring = world.level.wiring
    if not wiring.nodes or world.outcome is not None:
        return
    if world.beat == 0:
        _resume(world)
    for class_name, watch in SOURCES.items():
        for node in wiring.of(class_name):
            is_settled = world.signals.source(node.id).on and not _can_go_off(node)
            if not is_settled and (held := watch(world, node, sees_all)) is not None:
                _hold(world, node, held)
    for id_, source in world.signals.sources.items():
        if source.off_beat is not None and source.off_beat <= world.beat and id_ in wiring.nodes:
            switch(world, wiring.nodes[id_], False)
    for _ in range(_MAX_ROUNDS):
        if not _deliver(world):
            break
    switch_layers(world)
    _resume_blocks(world)
    return_blocks(world)
    _move_gates(world)


def _resume(world: World) -> None:
    """Turns on the sources that were on before a reload, and puts their signals where they were."""
    wiring, earlier = world.level.wiring, world.signals.pulses
    for id_ in sorted(wiring.begins_spent):
        update_source(world, id_, sent_beat=-1)
    for id_, beats_left in wiring.begins_on.items():
        node = wiring.nodes[id_]
        beats_left = min(beats_left or node.for_beats, node.for_beats)
        switch(world, replace(node, for_beats=beats_left), True)
        update_source(world, id_, held=True)
        if node.class_name in _CHANGED_FOR_GOOD:
            TARGETS[node.class_name](world, node, True)
    resumed = (Pulse(*fields) for fields in wiring.begins_pulses)
    world.signals = replace(world.signals, pulses=(*earlier, *resumed))


def _resume_blocks(world: World) -> None:
    """Sinks the blocks that a reload has left over pits, once the layers are as they were."""
    if world.beat == 0:
        sink_blocks(world, [block.tile for block in world.thing_index.of(Role.BLOCK)])


def _can_go_off(source: WiringNode) -> bool:
    return source.class_name == Role.PLATE or source.when in _LASTING or source.for_beats > 0


def _hold(world: World, node: WiringNode, held: bool) -> None:
    """Signals as what a source watches for begins or ends.

    A plate's `for_beats` count from when it is left, and any other source's from when it begins.
    """
    was_held, is_plate = world.signals.source(node.id).held, node.class_name == Role.PLATE
    if held != was_held:
        update_source(world, node.id, held=held)
    if held and (not was_held or (is_plate and node.for_beats)):
        send(world, node.id)
    elif was_held and not (held or node.for_beats) and _can_go_off(node):
        send(world, node.id, False)


def _deliver(world: World) -> bool:
    """Delivers the pulses that are due, and returns whether there were any."""
    nodes, pulses = world.level.wiring.nodes, world.signals.pulses
    due = [pulse for pulse in pulses if pulse.due_beat <= world.beat]
    if not due:
        return False
    later = tuple(pulse for pulse in pulses if pulse.due_beat > world.beat)
    world.signals = replace(world.signals, pulses=later)
    senders: dict[int, int | None] = {}
    for pulse in (pulse for pulse in due if pulse.id in nodes):
        if pulse.direct:
            direct = {*world.signals.direct} - {pulse.id} | ({pulse.id} if pulse.on else set())
            world.signals = replace(world.signals, direct=tuple(sorted(direct)))
            senders[pulse.id] = None
        else:
            update_source(world, pulse.id, arrived=pulse.on)
            senders |= dict.fromkeys(nodes[pulse.id].targets, pulse.id)
    for id_, sender in senders.items():
        _review(world, nodes[id_], sender)
    return True


def _review(world: World, target: WiringNode, sender: int | None) -> None:
    """Has a target answer, if its sources together now say something else."""
    signals = world.signals
    arrived = [signals.source(id_).arrived for id_ in target.sources]
    on = target.id in signals.direct or (any(arrived) and (all(arrived) or not target.needs_all))
    if on == (target.id in signals.signalled):
        return
    others = {id_: beat for id_, beat in signals.signalled.items() if id_ != target.id}
    world.signals = replace(signals, signalled=others | {target.id: world.beat} if on else others)
    event = Event(Moment.SIGNAL, target.id, target.tile, sender, int(on), target.name or None)
    world.events.append(event)
    if world.beat == 0 and target.id in world.level.wiring.answered:
        return
    if answer := TARGETS.get(target.class_name):
        answer(world, target, on)
    elif on:  # Data names the kinds of wall that break, so they have no row.
        crumble_wall(world, target.id)


def _move_gates(world: World) -> None:
    """Opens and shuts the gates. One shuts only when all of its tiles are free."""
    for node in world.level.wiring.of(Role.GATE):
        parts, opens = world.thing_index.with_id(node.id), not is_active(world, node.id)
        if not parts or parts[0].opened == opens:
            continue
        tiles = (part.tile for part in parts)
        if opens or not any(world.fighter_on(t) or _has_solid(world, t) for t in tiles):
            for part in parts:
                world.swap_thing(part, replace(part, opened=opens))
            name = "open" if opens else "shut"
            world.events.append(Event(Moment.GATE, node.id, node.tile, name=name))


def _has_solid(world: World, tile: Tile) -> bool:
    return any(t.blocks and t.role is not Role.GATE for t in world.things_at.get(tile, ()))


def _is_pressed(world: World, plate: WiringNode, sees_all: bool) -> bool | None:
    """Says whether a walking body, or a solid thing such as a block, is on a plate."""
    if plate.tile is None or not world.thing_on(plate.tile, Role.PLATE):
        return None
    enemy = world.holders.get(plate.tile)
    walks = enemy is not None and not world.definition(enemy).flies
    return walks or plate.tile == world.hero.tile or _has_solid(world, plate.tile)


def _is_due(world: World, trigger: WiringNode, sees_all: bool) -> bool | None:
    """Says whether a trigger's `when` holds. One that is a target waits for its signal too."""
    is_signalled = trigger.id in world.signals.signalled
    if trigger.when is When.SIGNAL or (trigger.sources and not is_signalled):
        return is_signalled
    inside = world.hero.tile in trigger.area
    match trigger.when:
        case When.ENTER:
            return inside
        case When.START:
            return True
        case When.SONG_END:
            return world.end_beat is not None and world.beat >= world.end_beat
        case When.FIGHT if sees_all:
            return inside and _has_fight(world, trigger)
        case When.CLEARED if sees_all:
            return _is_cleared(world, trigger)
        case When.VERSE | When.CHORUS | When.BREAK:
            return world.song.section(world.beat).value == trigger.when.value
    return None


def _has_fight(world: World, trigger: WiringNode) -> bool:
    """Says whether a foe is in an area or on its way. One that has left cannot keep it locked."""
    coming = (each.placement.tile for each in world.arrivals if encounters.is_awaited(world, each))
    there = (foe.tile for foe in world.enemies.values() if encounters.is_awaited(world, foe))
    return any(tile in trigger.area for tiles in (coming, there) for tile in tiles)


def _is_cleared(world: World, trigger: WiringNode) -> bool:
    """Says whether all the enemies of an area are dead, with those that are still to come.

    It does not wait for those that its own signal brings.
    """
    area, level = trigger.area, world.level
    if encounters.any_from(world, area):
        return False
    unseen = [each.id for each in level.hidden if each.tile in area and _is_hidden(world, each.id)]
    unfought = [
        id_
        for id_, spawner in level.spawners.items()
        if spawner.centre in area and not encounters.is_won(world, spawner)
    ]
    awaited = {*unseen, *unfought}
    return not awaited or awaited <= level.wiring.downstream(trigger)


def _is_dead(world: World, node: WiringNode, sees_all: bool) -> bool | None:
    """Says whether a placed enemy has died, with all that it has split into."""
    if not node.targets or not (sees_all or node.id in world.departed):
        return None
    if node.id in world.enemies or _is_hidden(world, node.id):
        return False
    portals = (each for each in world.arrivals if each.placement.source == node.id)
    if any(each.master is None and encounters.is_awaited(world, each) for each in portals):
        return False
    return not any(_descendants(world, node))


def _descendants(world: World, node: WiringNode) -> Iterator[Enemy]:
    """Yields the living enemies that a placed one is, or has become. Its minions are not."""
    return (e for e in world.enemies.values() if e.source == node.id and e.master is None)


def _is_hidden(world: World, id_: int) -> bool:
    return id_ not in world.revealed and any(each.id == id_ for each in world.level.hidden)


def _wake(world: World, node: WiringNode, on: bool) -> None:
    """Alerts an enemy, or opens the portal of one that is hidden."""
    if not on:
        return
    if _is_hidden(world, node.id):
        world.revealed.append(node.id)
        placement = next(each for each in world.level.hidden if each.id == node.id)
        due_beat = world.beat + world.rules.combat.portal_beats
        world.arrivals.append(Arrival(placement, due_beat, alert=True))
    for enemy in list(_descendants(world, node)):
        world.wake([enemy])
        calm = enemy.awareness is not Awareness.ALERT and not is_friend(world, enemy)
        if calm and would_fight(world, enemy):
            raise_alert(world, enemy)


def _open(world: World, node: WiringNode, on: bool) -> None:
    if on:
        things.open_by_signal(world, node.id)


def _begin_fight(world: World, node: WiringNode, on: bool) -> None:
    if on:
        encounters.start_by_signal(world, world.level.spawners[node.id])


def _relight(world: World, node: WiringNode, on: bool) -> None:
    world.views.clear()


SOURCES: Mapping[str, Callable[[World, WiringNode, bool], bool | None]] = {
    "plate": _is_pressed,
    "trigger": _is_due,
    "enemy": _is_dead,
}
"""Each row says whether what a source watches for is so, or gives None if it cannot tell."""

TARGETS: Mapping[str, Callable[[World, WiringNode, bool], None]] = {
    "enemy": _wake,
    "door": _open,
    "chest": _open,
    "spawner": _begin_fight,
    "light": _relight,
    "speaker": speak_on_signal,
    "block": recall_block,
}
"""Each row is called as a target's signal comes on or goes off.

A class that only stops and starts, such as a trap, needs no row: its rule asks `is_active`.
"""
