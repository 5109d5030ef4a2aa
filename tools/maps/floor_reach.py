"""Finds where the player can get to on a loaded floor, by walking and by working its pieces.

It shares no code with the generator, whose floors it is used to judge.
"""

from collections.abc import Iterable, Iterator

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile, neighbours
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.wiring import WiringNode

_REMOVABLE = (Role.DOOR, Role.BARREL, Role.GATE, Role.BLOCK)
_LASTING_CLASSES = ("spawner", "enemy", "chest", "door")


class FloorReach:
    """Answers questions about one level's ways. Doors count as open unless they are `shut`."""

    def __init__(self, level: Level) -> None:
        self._level, terrain = level, level.terrain
        self.cracks = {
            tile
            for name, area in terrain.areas.items()
            if terrain.kinds[name].breakable
            for tile in area
        }
        self.tiles = set(terrain.open_tiles) | self.cracks
        self._pits = set(terrain.gaps)
        fixed = (t.tile for t in level.things if t.blocks and t.role not in _REMOVABLE)
        self._ground = self.tiles.difference(self._pits, fixed)
        self._gates = {t.tile for t in level.things if t.role is Role.GATE and t.blocks}
        self._blocks = {t.tile for t in level.things if t.role is Role.BLOCK}
        self.block_range = set(self._pushed_to())
        """A block might be pushed onto any of these tiles."""
        won = (g.area for g in level.wiring.of("gate") if self._opens_on_a_death(g))
        self.obstacles = self.cracks | self._gates.difference(*won) | self.block_range
        """Plain walking does not pass these. It does pass a gate that a death opens."""

    def on_foot(self, shut: Iterable[Tile] = (), start: Tile | None = None) -> dict[Tile, int]:
        """Returns the steps to each tile by plain walking, wherever the blocks have been left."""
        ground = self._ground.difference(shut, self.obstacles)
        return self._flood(start or self._level.start, ground, leaps=False)

    def unaided(self, shut: Iterable[Tile]) -> set[Tile]:
        """Returns the tiles that steps, dodges and teleporters lead to, with nothing opened."""
        ground = self._ground.difference(shut, self.cracks, self._gates)
        return set(self._flood(self._level.start, ground))

    def by_any_means(
        self, shut: Iterable[Tile] = (), start: Tile | None = None, fights: bool = True
    ) -> set[Tile]:
        """Returns the tiles that can be reached by also breaking, pushing and signalling.

        From another `start` than the level's, the gates that stay open for good are open already.
        """
        ground = (self._ground | self.block_range).difference(shut)
        gates = [node for node in self._level.wiring.of("gate") if self._gates & set(node.area)]
        gates = [gate for gate in gates if not (start and self._stays_open(gate))]
        while True:
            barred = (tile for gate in gates for tile in gate.area)
            reached = set(self._flood(start or self._level.start, ground.difference(barred)))
            still_shut = [gate for gate in gates if not self._opens(gate, reached, fights)]
            if len(still_shut) == len(gates):
                return reached
            gates = still_shut

    def is_one_piece(self) -> bool:
        return len(self._flood(self._level.start, self.tiles)) == len(self.tiles)

    def _sources(self, gate: WiringNode) -> list[WiringNode]:
        return [self._level.wiring.nodes[id_] for id_ in gate.sources]

    def _opens_on_a_death(self, gate: WiringNode) -> bool:
        sources = {node.class_name for node in self._sources(gate)}
        return sources == {"enemy"} and self._stays_open(gate)

    def _stays_open(self, gate: WiringNode) -> bool:
        return all(
            not node.for_beats and (node.once or node.class_name in _LASTING_CLASSES)
            for node in self._sources(gate)
        )

    def _opens(self, gate: WiringNode, reached: set[Tile], fights: bool) -> bool:
        worked = [
            (fights or node.class_name not in ("spawner", "enemy"))
            and any(near in reached for tile in node.area for near in (tile, *neighbours(tile)))
            for node in self._sources(gate)
        ]
        return any(worked) and (all(worked) or not gate.needs_all)

    def _pushed_to(self) -> Iterator[Tile]:
        """Yields each tile to which pushes could bring a block, if nothing else were in the way."""
        seen, pending = set(self._blocks), list(self._blocks)
        while pending:
            yield (tile := pending.pop())
            for dx, dy in OFFSETS.values() if tile not in self._pits else ():
                behind, onto = (tile[0] - dx, tile[1] - dy), (tile[0] + dx, tile[1] + dy)
                free = onto in self._ground or onto in self._pits
                if free and onto not in seen and self._can_get_behind(tile, behind):
                    seen.add(onto)
                    pending.append(onto)

    def _can_get_behind(self, block: Tile, behind: Tile) -> bool:
        ground = self._ground - {block}
        return behind in ground and behind in self._flood(self._level.start, ground)

    def _flood(self, start: Tile, ground: set[Tile], leaps: bool = True) -> dict[Tile, int]:
        """Returns the moves to each tile. Leaps are dodges over a tile of pit, and teleporters."""
        moves, pending = {start: 0}, [start]
        pits, pads = (self._pits, self._level.teleporters) if leaps else (set(), {})
        for x, y in pending:
            onward = [pads[x, y].to] if (x, y) in pads else []
            for dx, dy in OFFSETS.values():
                over_a_pit = (x + dx, y + dy) in pits and (x + dx, y + dy) not in ground
                onward.append((x + 2 * dx, y + 2 * dy) if over_a_pit else (x + dx, y + dy))
            for tile in onward:
                if tile in ground and tile not in moves:
                    moves[tile] = moves[x, y] + 1
                    pending.append(tile)
        return moves
