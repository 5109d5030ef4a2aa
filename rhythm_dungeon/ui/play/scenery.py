"""The map, and the things that stand on it."""

from collections.abc import Container
from time import perf_counter

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.frame import Frame, TrapStage
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.picture.things import ground_sprites, thing_sprite, ware_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.play.backdrop import Backdrop
from rhythm_dungeon.ui.play.brush import Brush

_WARE_LIFT_TILES = 4 / 16


class Scenery:
    def __init__(self, stage: Stage, picture: MapPicture, brush: Brush) -> None:
        self._stage = stage
        self._picture = picture
        self._brush = brush
        self._backdrop = Backdrop(picture, brush)
        self._things: tuple[Thing, ...] = ()
        self._things_at: dict[Tile, list[Thing]] = {}

    def below(self, frame: Frame, dance: float) -> None:
        brush, things = self._brush, frame.things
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
                bobs = thing.role in (Role.ITEM, Role.WEAPON, Role.GOLD) or thing.lit
                lift = 1 / 16 if bobs and dance < 0.5 else 0
                brush.stamp(thing_sprite(thing, brush.art.first), (x, y - lift))
                if thing.role is Role.SHOP and thing.item:
                    self._draw_ware(thing, frame, dance)

    def traps(self, frame: Frame, firing: Container[Tile]) -> None:
        """One is seen to fire on the audible beat, which `frame` may not have reached."""
        stages = list(TrapStage)
        for trap in frame.traps:
            if self._brush.camera.sees(trap.tile, 1):
                waiting = TrapStage.REST if trap.stage is TrapStage.FIRING else trap.stage
                stage = TrapStage.FIRING if trap.tile in firing else waiting
                name = self._brush.art.first(f"things/trap_{trap.kind}", "things/trap_spikes")
                self._brush.stamp(
                    name, trap.tile, progress=(stages.index(stage) + 0.5) / len(stages)
                )

    def above(self) -> None:
        self._backdrop.draw(self._picture.above, _now_ms())

    def _draw_ware(self, shop: Thing, frame: Frame, dance: float) -> None:
        brush, (x, y), price = self._brush, shop.tile, shop.price or 0
        lift = _WARE_LIFT_TILES + (dance < 0.5) / 16
        brush.stamp(ware_sprite(shop.item, brush.art.first), (x, y - lift))
        in_view = frame.sight is None or shop.tile in frame.sight.visible
        if in_view and frame.player.tile != (x, y + 1):  # Text would cover the hero there.
            left, top, side, _ = brush.camera.box(shop.tile)
            colour = palette.GOLD if price <= frame.player.gold else palette.MIST
            zoom = max(1, brush.camera.zoom * 2 // 3)
            brush.canvas.text.write(str(price), (left + side / 2, top + side * 0.9), zoom, colour)


def _now_ms() -> int:
    """Tiles move at the pace that their author set, whatever the music does."""
    return int(perf_counter() * 1000)
