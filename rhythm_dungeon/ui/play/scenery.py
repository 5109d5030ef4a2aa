"""The map, and the things that stand on it."""

from time import perf_counter

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.picture.things import ground_sprites, thing_sprite
from rhythm_dungeon.ui.play.backdrop import Backdrop
from rhythm_dungeon.ui.play.brush import Brush


class Scenery:
    def __init__(self, stage: Stage, picture: MapPicture, brush: Brush) -> None:
        self._stage = stage
        self._picture = picture
        self._brush = brush
        self._backdrop = Backdrop(picture, brush)
        self._things: tuple[Thing, ...] = ()
        self._things_at: dict[Tile, list[Thing]] = {}

    def below(self, things: tuple[Thing, ...], dance: float) -> None:
        brush = self._brush
        self._backdrop.draw(self._picture.below, _now_ms())
        if things is not self._things:
            self._things, self._things_at = things, {}
            for thing in things:
                if thing.role is not Role.PROP or thing.sprite:
                    self._things_at.setdefault(thing.tile, []).append(thing)
        for x, y in brush.camera.squares():
            for name in ground_sprites(self._stage, (x, y)):
                brush.stamp(name, (x, y))
            for thing in self._things_at.get((x, y), ()):
                bobs = thing.role in (Role.ITEM, Role.WEAPON) or thing.lit
                lift = 1 / 16 if bobs and dance < 0.5 else 0
                brush.stamp(thing_sprite(thing, brush.art.first), (x, y - lift))

    def above(self) -> None:
        self._backdrop.draw(self._picture.above, _now_ms())


def _now_ms() -> int:
    """Tiles move at the pace that their author set, whatever the music does."""
    return int(perf_counter() * 1000)
