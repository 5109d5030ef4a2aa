"""Which rooms a floor has and which are joined, on a grid with a room to a cell.

The start and the ordinary rooms are joined wherever they touch, which makes the loops. The stairs
and the side rooms hang off those. The ambush either holds the key to the stairs or is the only way
to them, so no floor can be won without a fight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.rooms import Purpose
from rhythm_dungeon.engine.basics.tiles import DIRECTIONS, Direction, neighbours, steps_to

Cell = tuple[int, int]
Link = tuple[Cell, Cell]

_LOOP = ((0, 0), (1, 0), (0, 1), (1, 1))
_FEWEST_ROOMS = 6


@dataclass
class Plan:
    cells: dict[Cell, Purpose]
    links: list[Link]
    """A room that hangs off another is the second of the two."""
    gate: Link | None = None
    """Where the golden door is."""
    guarded: bool = False
    """Whether a guard at that door has its key. Otherwise it lies in the ambush."""

    def sides(self, cell: Cell) -> list[Direction]:
        others = (
            there if here == cell else here for here, there in self.links if cell in (here, there)
        )
        return [side_towards(cell, other) for other in others]

    def hang(self, purpose: Purpose, hosts: Sequence[Cell], draws: Draws) -> Link | None:
        """Off the first host that has room, wherever that keeps the floor most compact."""
        for host in hosts:
            if free := [
                cell for cell in draws.shuffled(neighbours(host)) if cell not in self.cells
            ]:
                cell = min(free, key=lambda cell: _extent([cell, *self.cells]))
                self.cells[cell] = purpose
                self.links.append((host, cell))
                return host, cell
        return None


def side_towards(cell: Cell, other: Cell) -> Direction:
    return DIRECTIONS[other[0] - cell[0], other[1] - cell[1]]


def draw_plan(zone: ZoneDefinition, side_rooms: Sequence[Purpose], draws: Draws) -> Plan:
    """Side rooms that do not fit are left out, the last first."""
    locked = draws.chance(zone.lock_chance)
    key_in_ambush = locked and draws.below(2) == 0
    tail = 1 if key_in_ambush else 2
    side_rooms = side_rooms[: max(1, zone.rooms - len(_LOOP) - tail)]
    total = max(_FEWEST_ROOMS, zone.rooms - draws.weighted([(0, 3), (1, 2), (2, 1)]))
    plan = _looped(total - tail - len(side_rooms), draws)
    start = draws.one_of(list(plan.cells))
    far_first = sorted(draws.shuffled(plan.cells), key=lambda cell: -steps_to(cell, 1, start))[:-1]
    plan.cells[start] = Purpose.START
    if key_in_ambush:
        ambush = far_first.pop(0)
        plan.cells[ambush] = Purpose.AMBUSH
        far_first.sort(key=lambda cell: -steps_to(cell, 1, ambush))
        way_on = plan.hang(Purpose.EXIT, far_first, draws)
    else:
        way_on = plan.hang(Purpose.AMBUSH, far_first, draws)
    if way_on is None or not (key_in_ambush or plan.hang(Purpose.EXIT, way_on[1:], draws)):
        return draw_plan(zone, side_rooms, draws)  # A large floor can wall its far end in.
    plan.gate, plan.guarded = way_on if locked else None, locked and not key_in_ambush
    for purpose in side_rooms:
        hosts = sorted(draws.shuffled(far_first), key=lambda cell: len(plan.sides(cell)))
        plan.hang(purpose, [*hosts, start], draws)
    return plan


def _looped(rooms: int, draws: Draws) -> Plan:
    cells: list[Cell] = list(_LOOP)
    while len(cells) < rooms:
        rim = [other for cell in cells for other in neighbours(cell) if other not in cells]
        cells.append(max(draws.shuffled(rim), key=rim.count))
    onward = ((cell, (cell[0] + dx, cell[1] + 1 - dx)) for cell in cells for dx in (0, 1))
    return Plan(
        dict.fromkeys(cells, Purpose.ORDINARY), [link for link in onward if link[1] in cells]
    )


def _extent(cells: Sequence[Cell]) -> int:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
