"""Code that hears of each event within its beat. Plug-ins supply it."""

from collections.abc import Callable

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.world.events import Event
from rhythm_dungeon.engine.world.world import World

LISTENERS: Registry[Callable[[World, Event], None]] = Registry("listener")


def tell_listeners(world: World) -> None:
    """They do not hear what they cause themselves, so no two can echo for ever."""
    if listeners := LISTENERS.of(world).values():
        for event in world.events[world.events_told :]:
            for listener in listeners:
                listener(world, event)
        world.events_told = len(world.events)
