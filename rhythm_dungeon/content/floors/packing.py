"""Rooms are packed wall to wall as boxes, with a straight passage wherever two doorways meet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from rhythm_dungeon.content.floors.rooms import Room
from rhythm_dungeon.content.floors.transforms import ORIENTATIONS, Transform
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile, ahead, opposite, steps_to

SAFE_DOOR_STEPS = 6
"""A door is at least this far from the start, so that none opens before the fourth beat."""


class Box(NamedTuple):
    """A box is a rectangle of tiles. Its right and bottom edges are just beyond it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, tiles: Sequence[Tile]) -> "Box":
        xs, ys = zip(*tiles, strict=True)
        return cls(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    def touches(self, other: "Box") -> bool:
        """Says whether there is no room for a wall between two boxes."""
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def middle(self, axis: int) -> int:
        """Returns the middle along an axis, in half tiles."""
        return self[axis] + self[axis + 2]


def axis_of(side: Direction) -> int:
    """Returns 0 for a direction along x, and 1 for one along y."""
    return int(OFFSETS[side][0] == 0)


@dataclass(frozen=True, eq=False)
class OrientedRoom:
    """This is a room in one of its eight orientations, with its top left at 0,0."""

    room: Room
    transform: Transform
    size: tuple[int, int]
    lanes: Mapping[Direction, tuple[int, ...]]
    """These are the rows or columns in which each side has a doorway, the best first."""
    start: Tile | None


@lru_cache(maxsize=512)
def orientations_of(room: Room) -> tuple[OrientedRoom, ...]:
    floor, orientations = room.floor, []
    starts = [entry.shape.tile() for entry in room.objects if entry.class_name == "player"]
    for turn in ORIENTATIONS:
        box = Box.around([turn.tile(floor.corner), turn.tile((floor.right - 1, floor.bottom - 1))])
        moved = replace(turn, shift=(-box.left, -box.top))
        lanes = {
            (side := turn.direction(own)): tuple(moved.tile(t)[1 - axis_of(side)] for t in tiles)
            for own, tiles in room.doorways.items()
        }
        size = box.right - box.left, box.bottom - box.top
        orientations.append(
            OrientedRoom(room, moved, size, lanes, moved.tile(starts[0]) if starts else None)
        )
    return tuple(orientations)


class Site(NamedTuple):
    """A site is where a room lies on a floor."""

    oriented: OrientedRoom
    box: Box

    @classmethod
    def at(cls, oriented: OrientedRoom, left: int, top: int) -> "Site":
        return cls(oriented, Box(left, top, left + oriented.size[0], top + oriented.size[1]))

    def lanes(self, side: Direction) -> list[int]:
        edge = self.box[1 - axis_of(side)]
        return [edge + lane for lane in self.oriented.lanes.get(side, ())]

    def doorway(self, side: Direction, lane: int) -> Tile:
        """Returns the tile at which a row or a column meets a side."""
        axis = axis_of(side)
        edge = self.box[axis + 2] - 1 if sum(OFFSETS[side]) > 0 else self.box[axis]
        return (lane, edge) if axis else (edge, lane)

    def beside(self, oriented: OrientedRoom, side: Direction, edge: int, wall_tiles: int) -> "Site":
        """Returns a site beyond a side's wall, whose first row or column along it is `edge`."""
        axis = axis_of(side)
        if sum(OFFSETS[side]) > 0:
            beyond = self.box[axis + 2] + wall_tiles
        else:
            beyond = self.box[axis] - wall_tiles - oriented.size[axis]
        return Site.at(oriented, edge, beyond) if axis else Site.at(oriented, beyond, edge)

    def keeps_safe(self, door: Tile) -> bool:
        """Says whether a door is far enough from the player's start, if this room has it."""
        if (start := self.oriented.start) is None:
            return True
        return steps_to((start[0] + self.box.left, start[1] + self.box.top), 1, door) >= (
            SAFE_DOOR_STEPS
        )


@dataclass(frozen=True)
class Passage:
    """A passage runs straight through the wall from one room to another."""

    near: Site
    far: Site
    side: Direction
    """The passage leaves the near room by this side."""
    lanes: tuple[tuple[Tile, ...], ...]
    """Each lane lists its tiles from the near room to the far one. An arch has several."""

    @property
    def tiles(self) -> list[Tile]:
        return [tile for lane in self.lanes for tile in lane]


@dataclass
class Packing:
    """A packing holds the sites and passages so far, and finds where another can go."""

    sites: list[Site] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    _passage_boxes: list[Box] = field(default_factory=list)

    def add(self, passage: Passage) -> None:
        """Adds a passage, and the room that it leads to if that is new."""
        if passage.far not in self.sites:
            self.sites.append(passage.far)
        self.passages.append(passage)
        self._passage_boxes.append(Box.around(passage.tiles))

    def is_free(self, box: Box, but: Sequence[Site] = ()) -> bool:
        """Says whether a box has a wall between it and all that is packed, but for some rooms."""
        rooms = (site.box for site in self.sites if site not in but)
        return not any(map(box.touches, rooms)) and not any(map(box.touches, self._passage_boxes))

    def passage(
        self, near: Site, far: Site, side: Direction, lengths: range, width: int = 1
    ) -> Passage | None:
        """Returns the best passage between two sites, up to `width` wide, if there can be one."""
        length = steps_along(near.doorway(side, 0), far.doorway(opposite(side), 0), side) - 1
        if length not in lengths:
            return None
        ours, theirs = near.lanes(side), far.lanes(opposite(side))
        shared = sorted(
            (lane for lane in ours if lane in theirs),
            key=lambda lane: ours.index(lane) + theirs.index(lane),
        )
        for lanes in _spans(shared, width):
            doorways = (near.doorway(side, lane) for lane in lanes)
            tiles = tuple(tuple(ahead(t, side, n + 1) for n in range(length)) for t in doorways)
            first, last = tiles[0][0], tiles[-1][-1]
            safe = far.oriented.room.is_alcove or (near.keeps_safe(last) and far.keeps_safe(first))
            if safe and self.is_free(Box.around([first, last]), (near, far)):
                return Passage(near, far, side, tiles)
        return None


def steps_along(start: Tile, end: Tile, direction: Direction) -> int:
    """Returns how far one tile lies beyond another in a direction."""
    dx, dy = OFFSETS[direction]
    return (end[0] - start[0]) * dx + (end[1] - start[1]) * dy


def _spans(lanes: Sequence[int], width: int) -> Iterator[range]:
    """Yields the runs of neighbouring lanes, the widest first, and then in the lanes' order."""
    for wide in range(width, 0, -1):
        for lane in lanes:
            span = range(lane - wide // 2, lane - wide // 2 + wide)
            if all(each in lanes for each in span):
                yield span
