"""Reads the traps into a frame."""

from collections.abc import Sequence

from rhythm_dungeon.engine.definitions.level import Trap
from rhythm_dungeon.engine.world.frame import TrapStage, TrapTile
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World


class TrapStages:
    """Frames share the tiles that are at rest."""

    def __init__(self, traps: Sequence[Trap]) -> None:
        self._resting = tuple(TrapTile(t.id, t.kind, t.tile, TrapStage.REST) for t in traps)
        self._places = {(trap.id, trap.tile): place for place, trap in enumerate(traps)}

    def of(self, world: World) -> tuple[TrapTile, ...]:
        if not self._resting:
            return ()
        marked = [threat for threat in world.threats if threat.blow.style is Style.TRAP]
        tiles = list(self._resting)
        for stage, threats in ((TrapStage.WARNING, marked), (TrapStage.FIRING, world.sprung)):
            for threat in threats:
                for tile in threat.tiles:
                    if (place := self._places.get((threat.owner, tile))) is not None:
                        tiles[place] = TrapTile(threat.owner, threat.blow.name, tile, stage)
        return tuple(tiles)
