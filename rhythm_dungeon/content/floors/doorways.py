"""Where corridors can join a room."""

from collections.abc import Iterator, Sequence

from rhythm_dungeon.content.floors.rooms import setting
from rhythm_dungeon.content.levels.slips import recognised
from rhythm_dungeon.content.levels.survey import Survey, is_set
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, steps_to
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.errors import InputError

_FIXTURES = ("prop", "chest", "rack", "barrel", "shop")
_SAFE_STEPS = 3
"""From the start. With a corridor as long again, no door opens before the fourth beat."""


def hall_of(survey: Survey, ground: Region, objects: Sequence[MapObject]) -> Region:
    """The part with the start, the stairs or a marked doorway in it, or else the largest."""
    blocking = (entry for entry in objects if entry.class_name in _FIXTURES or is_locked(entry))
    clear = ground - Region.of(tile for entry in blocking for tile in entry.shape.area(ground))
    anchors = [
        entry for name in ("player", "exit") for entry in objects if entry.class_name == name
    ]
    for entry in (*anchors, *_marks(survey)):
        if (tile := entry.shape.tile()) not in clear:
            raise InputError(f"{survey.origin(entry)}: is not on clear floor")
        return _around(tile, clear)
    return max(_parts(clear), key=len, default=clear)


def doorways_of(
    survey: Survey, hall: Region, spots: Region, objects: Sequence[MapObject]
) -> dict[Direction, tuple[Tile, ...]]:
    """Clear tiles at its very edges, so that no corridor runs along another or along the room."""
    doors = [e.shape.tile() for e in objects if e.class_name in ("door", "barrier")]
    clear = [*spots, *(tile for tile in doors if tile in hall)]
    for start in (entry.shape.tile() for entry in objects if entry.class_name == "player"):
        clear = [tile for tile in clear if steps_to(start, 1, tile) >= _SAFE_STEPS]
    edges = {side: [t for t in clear if not hall.spans(ahead(t, side))] for side in Direction}
    if marks := _marks(survey):
        marked = [entry.shape.tile() for entry in marks]
        for entry, tile in zip(marks, marked, strict=True):
            if not any(tile in edge for edge in edges.values()):
                cause = "should be on clear floor at the room's very edge, with a way to the others"
                survey.blame(entry, cause)
        survey.problems.raise_any()
        edges = {side: [tile for tile in edge if tile in marked] for side, edge in edges.items()}
    if not any(edges.values()):
        raise InputError(
            f"{survey.file}: has nowhere for a doorway; leave a clear way to its topmost, "
            f"bottommost, leftmost or rightmost floor, at least {_SAFE_STEPS} steps from any start"
        )
    return {side: _best_first(edge, hall) for side, edge in edges.items() if edge}


def is_locked(entry: MapObject) -> bool:
    lock = is_set(entry.properties, "locked") or bool(setting(entry, "key"))
    return lock and entry.class_name in ("door", "chest")


def _marks(survey: Survey) -> list[MapObject]:
    everything = (entry for layer in survey.tiled.object_layers for entry in layer.objects)
    return [e for e in everything if recognised(e.class_name or e.name, ("doorway",))]


def _best_first(edge: Sequence[Tile], hall: Region) -> tuple[Tile, ...]:
    """From the middle outwards, and without the corners unless there is nothing else."""
    middle = 2 * hall.left + hall.width - 1, 2 * hall.top + hall.height - 1
    inner = [t for t in edge if sum(not hall.spans(ahead(t, side)) for side in Direction) == 1]
    return tuple(sorted(inner or edge, key=lambda t: steps_to((2 * t[0], 2 * t[1]), 1, middle)))


def _parts(clear: Region) -> Iterator[Region]:
    while clear:
        yield (part := _around(next(iter(clear)), clear))
        clear -= part


def _around(tile: Tile, clear: Region) -> Region:
    return clear & Region.of(t for _, ring in DistanceField(clear, [tile]).rings() for t in ring)
