"""Any rule can send a signal with these functions. `engine/wiring.py` delivers it."""

from dataclasses import replace
from typing import Any

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.wiring import WiringNode
from rhythm_dungeon.engine.world.signal_state import Pulse
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World

_SWITCHES = ("lever", "trigger")
"""A signal that is sent to one of these by name works it, so that its own timing applies."""


def send(world: World, id_: int, on: bool = True) -> bool:
    """Turns an object's signal on or off, and returns whether the object answered.

    Any id will do: an object that is not wired does nothing, and nor does a spent `once` source.
    """
    node = world.level.wiring.nodes.get(id_)
    if node is None or (node.once and world.signals.source(id_).sent_beat is not None):
        return False
    switch(world, node, on)
    return True


def switch(world: World, node: WiringNode, on: bool) -> None:
    """Turns a source on or off even if it is spent. Turning it on restarts its `for_beats`."""
    off_beat = world.beat + node.for_beats if on and node.for_beats else None
    update_source(world, node.id, off_beat=off_beat)
    if on == world.signals.source(node.id).on:
        return
    update_source(world, node.id, on=on, sent_beat=world.beat)
    _queue(world, Pulse(world.beat + node.delay_beats, node.id, on))
    if node.class_name in (Role.LEVER, Role.PLATE):
        for thing in world.thing_index.with_id(node.id):
            world.swap_thing(thing, replace(thing, opened=on))
        name = "on" if on else "off"
        world.events.append(Event(Moment(node.class_name), node.id, node.tile, name=name))
    elif node.when and not node.targets:  # Nothing else would tell a plug-in of this trigger.
        world.events.append(Event(Moment.SIGNAL, node.id, node.tile, node.id, int(on), node.name))


def send_by_name(world: World, name: str, on: bool = True, near: Tile | None = None) -> bool:
    """Signals the objects of a name, or works them if they are levers or triggers.

    It returns whether there were any. On a generated floor, `near` chooses one room's objects.
    """
    nodes = world.level.wiring.named(name, near)
    for node in nodes:
        if node.class_name in _SWITCHES:
            send(world, node.id, on)
        else:
            _queue(world, Pulse(world.beat, node.id, on, direct=True))
    return bool(nodes)


def pull_lever(world: World, tile: Tile) -> bool:
    """Works the lever on a tile, and returns whether one moved.

    A lever moves once a beat, so a volley is one pull. Pulling a timed lever restarts its count.
    """
    lever = world.thing_on(tile, Role.LEVER)
    if lever is None or world.signals.source(lever.id).sent_beat == world.beat:
        return False
    rewinds = lever.opened and world.level.wiring.nodes[lever.id].for_beats > 0
    moved = send(world, lever.id, rewinds or not lever.opened)
    if moved and rewinds:
        world.events.append(Event(Moment.LEVER, lever.id, tile, name="on"))
    return moved


def is_active(world: World, id_: int) -> bool:
    """Says whether a trap, light or conveyor is running. One that is not wired always is."""
    return world.signals.is_active(world.level.wiring, id_)


def update_source(world: World, id_: int, **changes: Any) -> None:
    signals = world.signals
    if (changed := replace(signals.source(id_), **changes)) != signals.source(id_):
        world.signals = replace(signals, sources={**signals.sources, id_: changed})


def _queue(world: World, pulse: Pulse) -> None:
    world.signals = replace(world.signals, pulses=(*world.signals.pulses, pulse))
