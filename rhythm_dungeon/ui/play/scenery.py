"""The map's layers, baked a chunk at a time, and the things that stand on them."""

from functools import lru_cache

from arcade import Texture

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.ui.drawing.art import Art, texture_of
from rhythm_dungeon.ui.play.brush import Brush

_CHUNK_PIXELS = 256
_MOST_CHUNKS = 128
_STAND_INS = {Role.WEAPON: "things/sword", Role.BARREL: "things/pot"}


class Scenery:
    def __init__(self, stage: Stage, picture: MapPicture, brush: Brush) -> None:
        self._stage = stage
        self._picture = picture
        self._brush = brush
        self._chunk_tiles = max(1, _CHUNK_PIXELS // max(picture.tiled.tile_size))
        self._chunk = lru_cache(_MOST_CHUNKS)(self._bake)
        self._things: tuple[Thing, ...] = ()
        self._things_at: dict[Tile, list[Thing]] = {}

    def below(self, things: tuple[Thing, ...], dance: float) -> None:
        brush, pits, exits = self._brush, self._stage.bare_pits, self._stage.level.exits
        raised = self._stage.level.high_ground
        self._layers(above=False)
        if things is not self._things:
            self._things, self._things_at = things, {}
            for thing in things:
                self._things_at.setdefault(thing.tile, []).append(thing)
        for tile in brush.camera.squares():
            x, y = tile
            if tile in pits:
                brush.stamp("things/pit" if (x, y - 1) in pits else "things/pit_edge", tile)
            if tile in raised:
                brush.stamp(f"things/high_ground{'' if (x, y + 1) in raised else '_edge'}", tile)
            if tile in exits:
                brush.stamp("things/stairs", tile)
            for thing in self._things_at.get(tile, ()):
                bob = (
                    (dance < 0.5) / 16 if thing.role in (Role.ITEM, Role.WEAPON) or thing.lit else 0
                )
                brush.stamp(_picture_of(thing, brush.art), (x, y - bob))

    def above(self) -> None:
        self._layers(above=True)

    def _layers(self, above: bool) -> None:
        for corner in self._brush.camera.squares(self._chunk_tiles):
            if texture := self._chunk(corner, above):
                self._brush.canvas.put(texture, self._brush.camera.box(corner, self._chunk_tiles))

    def _bake(self, corner: Tile, above: bool) -> Texture | None:
        layers = self._picture.above if above else self._picture.below
        image = self._picture.draw(layers, corner, (self._chunk_tiles, self._chunk_tiles))
        return texture_of(image) if image.getbbox() else None


def item_picture(item: str, art: Art) -> str:
    return art.first(f"things/{item}", "things/key")


def _picture_of(thing: Thing, art: Art) -> str:
    if thing.role is Role.ITEM:
        return item_picture(thing.item, art)
    if thing.role in _STAND_INS:
        return art.first(f"things/{thing.item}", _STAND_INS[thing.role])
    if thing.role is Role.RACK and not thing.item:
        return "things/rack_empty"
    if thing.opened:
        return f"things/{thing.role}_open"
    if thing.prisoner:
        return "things/door_cell"
    if thing.role is Role.DOOR and thing.key:
        return art.first(f"things/door_{thing.key.removesuffix('_key')}", "things/door_locked")
    return f"things/{thing.sprite or thing.role}"
