"""Floors, assembled from rooms that were made in Tiled. Start reading at `assembly.py`."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Stop", "floor_map", "itinerary"]

if TYPE_CHECKING:
    from rhythm_dungeon.content.floors.assembly import floor_map
    from rhythm_dungeon.content.floors.stops import Stop, itinerary
else:

    def __getattr__(name):
        """The library imports `definitions` from here, and all the rest imports the library."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "assembly" if name == "floor_map" else "stops"
        return getattr(import_module(f"{__name__}.{home}"), name)
