"""Whatever is carried or pushed glides to its new tile, which a frame shows it on at once."""

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.ui.drawing.camera import TilePoint
from rhythm_dungeon.ui.play.timeline import heard_at

GLIDE_BEATS = 0.22
_GLIDES = (Moment.CARRIED, Moment.BLOCK_PUSHED)


def glide_offsets(played: PlayedBeat, position: float) -> dict[int, TilePoint]:
    """Returns how far each gliding body or block still is from its tile, by id.

    One that glided onto a teleporter is already at the far end.
    """
    offsets: dict[int, TilePoint] = {}
    for event in played.frame.events:
        if event.moment is Moment.TELEPORTED:
            offsets.pop(event.who, None)
        elif event.moment in _GLIDES and event.name:
            began = heard_at(played) if event.moment is Moment.CARRIED else played.ran_at
            if (left := min(1, 1 - (position - began) / GLIDE_BEATS)) > 0:
                (x, y), (dx, dy) = offsets.get(event.who, (0, 0)), OFFSETS[Direction(event.name)]
                offsets[event.who] = x - dx * left, y - dy * left
    return offsets
