"""Reads the traps into a frame."""

from collections.abc import Sequence
from functools import lru_cache

from rhythm_dungeon.engine.definitions.level import Trap
from rhythm_dungeon.engine.world.frame import TrapStage, TrapTile
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World

_KEPT = 64


class TrapStages:
    """Traps repeat themselves, so frames share whole tuples, and a level may hold any number."""

    def __init__(self, traps: Sequence[Trap]) -> None:
        self._resting = tuple(TrapTile(t.id, t.kind, t.tile, TrapStage.REST) for t in traps)
        self._places = {(trap.id, trap.tile): place for place, trap in enumerate(traps)}
        self._all = lru_cache(_KEPT)(self._among_the_resting)

    def of(self, world: World) -> tuple[TrapTile, ...]:
        marked = [threat for threat in world.threats if threat.blow.style is Style.TRAP]
        stirring = (
            TrapTile(threat.owner, threat.blow.name, tile, stage)
            for stage, threats in ((TrapStage.WARNING, marked), (TrapStage.FIRING, world.sprung))
            for threat in threats
            for tile in threat.tiles
        )
        return self._all(tuple(stirring))

    def _among_the_resting(self, stirring: tuple[TrapTile, ...]) -> tuple[TrapTile, ...]:
        tiles = list(self._resting)
        for each in stirring:
            if (place := self._places.get((each.id, each.tile))) is not None:
                tiles[place] = each
        return tuple(tiles)
