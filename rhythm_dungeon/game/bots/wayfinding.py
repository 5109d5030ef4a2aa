"""Where a bot is heading."""

from collections.abc import Sequence

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Body, Frame


def bodies_by_tile(frame: Frame) -> dict[Tile, Body]:
    """Whom a press toward each tile would meet. Of two, that is the one that arrives."""
    walkers = (body for body in frame.awake if body.gait == "walk")
    leaving = {tile: body for body in walkers for tile in footprint(body.tile, body.size)}
    return leaving | {
        tile: body for body in frame.awake for tile in footprint(body.next, body.size)
    }


class Wayfinder:
    """To the exit; while that is shut off, to loot; and failing both, to a fight."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._known: tuple[tuple[Thing, ...], tuple[str, ...]] | None = None
        self._goals: Sequence[Tile] = ()
        self._errand: DistanceField | None = None
        self._arenas = {id_: spawner.centre for id_, spawner in level.spawners.items()}
        """Those that it has yet to clear."""
        self._passable = self.floor = self.air = level.open_tiles

    def field(self, frame: Frame) -> DistanceField:
        for event in frame.events:
            if event.moment is Moment.CLEARED:
                self._arenas.pop(event.who, None)
        return self.errand(frame) or self.to(
            [t for b in frame.enemies for t in footprint(b.next, b.size)]
            or list(self._arenas.values())
        )

    def errand(self, frame: Frame) -> DistanceField | None:
        if self._known != (frame.things, frame.player.items):
            self._known = (frame.things, frame.player.items)
            self._survey(frame)
        return self._errand

    def to(self, goals: Sequence[Tile]) -> DistanceField:
        """A flyer over a pit is reached from the pit's edge."""
        edges = (side for tile in goals if tile in self._level.pits for side in neighbours(tile))
        return DistanceField(self._passable, [*goals, *edges])

    def round(self, frame: Frame, obstacles: Region) -> DistanceField:
        self.errand(frame)
        return DistanceField(self._passable - obstacles, self._goals)

    def _survey(self, frame: Frame) -> None:
        def opens(thing: Thing) -> bool:
            return thing.shut and (not thing.key or thing.key in frame.player.items)

        level, things = self._level, frame.things
        loot = [t.tile for t in things if t.item and (t.role is Role.ITEM or opens(t))]
        doors = [t.tile for t in things if t.role is Role.DOOR and opens(t)]
        self.air = level.open_tiles - Region.of(t.tile for t in things if t.blocks)
        self.floor = self.air - level.pits
        barred = (t.tile for t in things if t.blocks and t.tile not in (*loot, *doors))
        self._passable = level.open_tiles - level.pits - Region.of(barred)
        self._goals, self._errand = (), None
        for goals in (level.exits, loot if level.exits else ()):
            field = DistanceField(self._passable, goals)
            if any(field.steps(side) is not None for side in neighbours(frame.player.tile)):
                self._goals, self._errand = goals, field
                return
