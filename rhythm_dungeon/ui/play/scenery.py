"""The map, and the things that stand on it."""

from collections.abc import Container
from itertools import product

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.frame import Frame, TrapStage, TrapTile
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.picture.things import ground_sprites, thing_sprite, trap_sprite, ware_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Area
from rhythm_dungeon.ui.play.backdrop import Backdrop
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.nearby import Nearby

_WARE_LIFT_TILES = 4 / 16
_LOOSE = (Role.ITEM, Role.WEAPON, Role.GOLD)
_TRAP_PROGRESS = {stage: (at + 0.5) / len(TrapStage) for at, stage in enumerate(TrapStage)}


class Scenery:
    """Tiles move by `now`, at the pace that their author set, whatever the music does."""

    def __init__(self, stage: Stage, picture: MapPicture, brush: Brush) -> None:
        self._stage = stage
        self._picture = picture
        self._brush = brush
        self._backdrop = Backdrop(picture, brush)
        self._things, self._traps = Nearby[Thing](), Nearby[TrapTile]()
        self._ground: tuple[Area | None, list[tuple[str, Tile]]] = (None, [])
        self._sprites: tuple[list[Thing] | None, list[tuple[str, Thing]]] = (None, [])

    def below(self, frame: Frame, now: float, dance: float) -> None:
        brush = self._brush
        red, green, blue, _ = self._stage.tiled.background or palette.NIGHT
        brush.canvas.fill((0, 0, *brush.camera.window_size), (red, green, blue, 255))
        self._backdrop.draw(self._picture.below, int(now * 1000))
        for name, tile in self._ground_near():
            brush.stamp(name, tile)
        for name, thing in self._things_near(frame):
            (x, y), bobs = thing.tile, thing.lit or thing.role in _LOOSE
            brush.stamp(name, (x, y - 1 / 16 if bobs and dance < 0.5 else y))
            if thing.role is Role.SHOP and thing.item:
                self._draw_ware(thing, frame, dance)

    def traps(self, frame: Frame, firing: Container[Tile]) -> None:
        """One is seen to fire on the audible beat, which `frame` may not have reached."""
        brush = self._brush
        for trap in self._traps.within(brush.camera.area, frame.traps):
            waiting = TrapStage.REST if trap.stage is TrapStage.FIRING else trap.stage
            progress = _TRAP_PROGRESS[TrapStage.FIRING if trap.tile in firing else waiting]
            brush.stamp(trap_sprite(trap.kind, brush.art.first), trap.tile, progress=progress)

    def above(self, now: float) -> None:
        self._backdrop.draw(self._picture.above, int(now * 1000))

    def things(self, frame: Frame) -> list[Thing]:
        """The same list, until they change or the camera's area moves."""
        return self._things.within(self._brush.camera.area, frame.things)

    def _ground_near(self) -> list[tuple[str, Tile]]:
        if (area := self._brush.camera.area) != self._ground[0]:
            tiles = product(range(area.left, area.right), range(area.top, area.bottom))
            found = [(name, tile) for tile in tiles for name in ground_sprites(self._stage, tile)]
            self._ground = (area, found)
        return self._ground[1]

    def _things_near(self, frame: Frame) -> list[tuple[str, Thing]]:
        if (things := self.things(frame)) is not self._sprites[0]:
            drawn = (thing for thing in things if thing.role is not Role.PROP or thing.sprite)
            in_rows = sorted(drawn, key=lambda thing: thing.tile[1])
            self._sprites = (things, [(thing_sprite(t, self._brush.art.first), t) for t in in_rows])
        return self._sprites[1]

    def _draw_ware(self, shop: Thing, frame: Frame, dance: float) -> None:
        brush, (x, y), price = self._brush, shop.tile, shop.price or 0
        lift = _WARE_LIFT_TILES + (dance < 0.5) / 16
        brush.stamp(ware_sprite(shop.item, brush.art.first), (x, y - lift))
        in_view = frame.sight is None or shop.tile in frame.sight.visible
        if in_view and frame.player.tile != (x, y + 1):  # Text would cover the hero there.
            colour = palette.GOLD if price <= frame.player.gold else palette.WHITE
            brush.say(str(price), (x, y + 0.8), colour)
