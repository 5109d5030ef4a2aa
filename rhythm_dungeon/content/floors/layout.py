"""Chooses a room for each cell of a plan, lays the rooms out, and digs the corridors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from rhythm_dungeon.content.floors.draft import Draft, Wing
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.plan import Cell, Link, Plan, side_towards
from rhythm_dungeon.content.floors.rooms import Purpose, Room
from rhythm_dungeon.content.floors.turning import TURNS, Turn
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, line, opposite, steps_to
from rhythm_dungeon.errors import InputError

_GAP_TILES = 3
"""A wall, a line on which a corridor can bend, and a wall."""
_MARGIN_TILES = 2
_SIDES = ((Direction.LEFT, Direction.RIGHT), (Direction.UP, Direction.DOWN))

Choice = tuple[Room, Turn]


def choose_room(
    rooms: Sequence[Room], purpose: Purpose, sides: Sequence[Direction], draws: Draws
) -> Choice | None:
    """One that can be turned to have doorways on those sides."""
    fitting = []
    for room in (room for room in rooms if room.purpose is purpose):
        turns = [turn for turn in TURNS if set(sides) <= set(map(turn.direction, room.doorways))]
        fitting += [((room, turns), room.weight)] if turns else []
    if not fitting:
        return None
    room, turns = draws.weighted(fitting)
    return room, draws.one_of(turns)


def choose_rooms(plan: Plan, rooms: Sequence[Room], zone: str, draws: Draws) -> dict[Cell, Choice]:
    """No room twice, while there are others."""
    chosen, unused = {}, list(rooms)
    for cell, purpose in plan.cells.items():
        sides = plan.sides(cell)
        choice = choose_room(unused, purpose, sides, draws) or choose_room(
            rooms, purpose, sides, draws
        )
        if choice is None:
            doorways = f" and doorways on {len(sides)} sides" if len(sides) > 1 else ""
            raise InputError(
                f'zone "{zone}": no room in maps/rooms has the role {purpose}{doorways}'
            )
        chosen[cell], unused = choice, [room for room in unused if room is not choice[0]]
    return chosen


def lay_out(
    draft: Draft, plan: Plan, chosen: Mapping[Cell, Choice]
) -> tuple[dict[Cell, Wing], dict[Link, list[Tile]]]:
    """Each column is as wide as its widest room. Corridors bend only between the columns."""
    boxes = {cell: _box(*choice) for cell, choice in chosen.items()}
    bands = [
        _bands({cell: size[axis] for cell, (_, size) in boxes.items()}, axis) for axis in (0, 1)
    ]
    wings = {}
    for cell, (room, turn) in chosen.items():
        (corner, size), sides, shift = boxes[cell], plan.sides(cell), []
        for axis, (before, after) in enumerate(_SIDES):
            edge, breadth = bands[axis][cell[axis]]
            halves = 1 + (after in sides) - (before in sides)  # It leans towards its neighbour.
            shift.append(edge + (breadth - size[axis]) * halves // 2 - corner[axis])
        wings[cell] = draft.add_room(room, replace(turn, shift=(shift[0], shift[1])))
    corridors = {}
    for here, there in plan.links:
        side, axis = side_towards(here, there), int(here[0] == there[0])
        bend = bands[axis][max(here[axis], there[axis])][0] - _GAP_TILES // 2 - 1
        ends = product(wings[here].doorways(side), wings[there].doorways(opposite(side)))
        start, end = min(ends, key=lambda pair: steps_to(pair[0], 1, pair[1]))
        first, second = ((t[0], bend) if axis else (bend, t[1]) for t in (start, end))
        corridors[here, there] = [*line(start, first), *line(first, second), *line(second, end)][
            :-1
        ]
        draft.floor += corridors[here, there]
        wings[here].entrances.append(start)
        wings[there].entrances.append(end)
    return wings, corridors


def _box(room: Room, turn: Turn) -> tuple[Tile, Tile]:
    """Its corner and its size, once it is turned."""
    floor = room.floor
    last = floor.left + floor.width - 1, floor.top + floor.height - 1
    (x0, y0), (x1, y1) = turn.tile(floor.corner), turn.tile(last)
    return (min(x0, x1), min(y0, y1)), (abs(x1 - x0) + 1, abs(y1 - y0) + 1)


def _bands(sizes: Mapping[Cell, int], axis: int) -> dict[int, tuple[int, int]]:
    """Where each column or row starts, and how broad it is."""
    bands, start = {}, _MARGIN_TILES
    for number in sorted({cell[axis] for cell in sizes}):
        breadth = max(size for cell, size in sizes.items() if cell[axis] == number)
        bands[number], start = (start, breadth), start + breadth + _GAP_TILES
    return bands
