"""Where a bot is heading."""

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.frame import Frame


class Wayfinder:
    """To the exit; while that is locked away, to loot; and failing both, to the enemies."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._known: tuple[tuple[Thing, ...], tuple[str, ...]] | None = None
        self._errand: DistanceField | None = None
        self._passable = self.floor = level.open_tiles

    def field(self, frame: Frame) -> DistanceField:
        if self._known != (frame.things, frame.player.items):
            self._known = (frame.things, frame.player.items)
            self._survey(frame)
        return self._errand or DistanceField(self._passable, [b.next for b in frame.enemies])

    def _survey(self, frame: Frame) -> None:
        def opens(thing: Thing) -> bool:
            return thing.shut and (not thing.key or thing.key in frame.player.items)

        level, things = self._level, frame.things
        loot = [t.tile for t in things if t.item and (t.role is Role.ITEM or opens(t))]
        doors = [t.tile for t in things if t.role is Role.DOOR and opens(t)]
        ground = level.open_tiles - level.pits
        self.floor = ground - Region.of(t.tile for t in things if t.blocks)
        barred = (t.tile for t in things if t.blocks and t.tile not in (*loot, *doors))
        self._passable = ground - Region.of(barred)
        fields = (DistanceField(self._passable, goals) for goals in (level.exits, loot))
        self._errand = next((f for f in fields if _leads_on(f, frame.player.tile)), None)


def _leads_on(field: DistanceField, tile: Tile) -> bool:
    return any(field.steps(beside) is not None for beside in neighbours(tile))
