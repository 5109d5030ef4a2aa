"""A speaker speaks when it is pressed toward or signalled, and signals once it has been read.

Reading takes no beat. A frame says who is speaking, the window holds the world still while the
player reads, and the next beat begins by sending those speakers' signals.
"""

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.wiring import WiringNode
from rhythm_dungeon.engine.world.signals import send
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


def talk_to(world: World, tile: Tile) -> bool:
    """Has the speaker on a tile speak, and returns whether there is one."""
    if speaker := world.thing_on(tile, Role.SPEAKER):
        _speak(world, speaker.id)
    return speaker is not None


def speak_on_signal(world: World, node: WiringNode, on: bool) -> None:
    """Has a speaker speak, unless it has just done so as a part of a conversation."""
    if on and not any(e.moment is Moment.READ and e.who == node.id for e in world.events):
        _speak(world, node.id)


def finish_reading(world: World) -> None:
    """Sends the signal of each speaker that spoke on the beat before."""
    spoken, world.speaking = world.speaking, ()
    for id_ in spoken:
        world.events.append(Event(Moment.READ, id_))
        send(world, id_)


def _speak(world: World, first: int) -> None:
    """Has a speaker speak, and then those that it would signal at once, as one conversation."""
    nodes, waiting = world.level.wiring.nodes, [first]
    while waiting:
        if (id_ := waiting.pop(0)) in world.speaking or id_ not in world.level.speeches:
            continue
        world.speaking += (id_,)
        node = nodes[id_]
        world.events.append(Event(Moment.SPEAK, id_, node.tile, name=node.name or None))
        if not node.delay_beats and world.signals.source(id_).sent_beat is None:
            waiting += (
                target
                for target in node.targets
                if not (nodes[target].needs_all or target in world.signals.signalled)
            )
