"""A whole map or level in one picture."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from PIL import Image

from rhythm_dungeon.content.feedback import with_inherited_sprites
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.tiled.maps import MapTile, TiledMap, TileLayer
from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.chunks import MapPicture, Plane
from rhythm_dungeon.picture.painter import lay
from rhythm_dungeon.picture.sheets import read_sheet
from rhythm_dungeon.picture.things import ground_sprites, thing_sprite, trap_sprite, ware_sprite
from rhythm_dungeon.picture.tile_layers import keys_in

MOST_PIXELS = 16384 * 16384
NIGHT = (23, 20, 37, 255)


def tiles_picture(tiled: TiledMap) -> Image.Image:
    """The visible tile layers alone, as Tiled exports them."""
    if any(tile.cut is None for tile in _tiles_shown(tiled)) and tiled.faults:
        raise InputError(*tiled.faults)
    picture = MapPicture(tiled)
    box = picture.whole_box
    check_size(tiled, box.width, box.height)
    whole = Image.new("RGBA", box[2:])
    plane = Plane([each for each in picture.painters if isinstance(each.layer, TileLayer)])
    for down, band in plane.bands(box):
        whole.paste(band, (0, down))
    return whole


def level_picture(stage: Stage, tile_pixels: int) -> Image.Image:
    """As it stands before the first beat. Its top-left tile is that of `level.open_tiles`."""
    tiled, picture = stage.tiled, MapPicture(stage.tiled, stage.actors)
    size = tiled.size[0] * tile_pixels, tiled.size[1] * tile_pixels
    check_size(tiled, *size)
    whole = Image.new("RGBA", size, (*(tiled.background or NIGHT)[:3], 255))
    _lay_planes(whole, picture, picture.below, tile_pixels)
    _Cast(whole, stage, tile_pixels).draw()
    _lay_planes(whole, picture, picture.above, tile_pixels)
    return whole


def check_size(tiled: TiledMap, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise InputError(
            f"{shown(tiled.path)}: its picture would be {width:,} by {height:,} pixels, "
            f"more than the limit of {MOST_PIXELS:,}"
        )


def _tiles_shown(tiled: TiledMap) -> Iterator[MapTile]:
    for layer in tiled.tile_layers:
        if layer.look.visible:
            yield from (tiled.tiles[key] for key in keys_in(layer.cells))


def scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    smaller = size[0] < image.width
    return image.resize(size, Image.Resampling.BOX if smaller else Image.Resampling.NEAREST)


def still_of(strip_file: Path, side: int) -> Image.Image:
    """The first frame of a strip."""
    strip = read_image(strip_file)
    return scaled(strip.crop((0, 0, min(strip.size), min(strip.size))), (side, side))


def _lay_planes(
    whole: Image.Image, picture: MapPicture, planes: Sequence[Plane], tile_pixels: int
) -> None:
    if not planes:
        return
    own_pixels = picture.tiled.tile_size[1]
    together = Plane([painter for plane in planes for painter in plane.painters])
    for down, band in together.bands(picture.grid_box, own_pixels):
        size = whole.width, band.height // own_pixels * tile_pixels
        whole.alpha_composite(scaled(band, size), (0, down // own_pixels * tile_pixels))


class _Cast:
    """The things and the characters."""

    def __init__(self, whole: Image.Image, stage: Stage, tile_pixels: int) -> None:
        self._whole, self._stage, self._side = whole, stage, tile_pixels
        self._sprites = with_inherited_sprites(stage.packs.sprites(), stage.library.vocabulary)
        self._still, self._figure = cache(self._cut_still), cache(self._cut_figure)

    def draw(self) -> None:
        stage, level = self._stage, self._stage.level
        for tile in dict.fromkeys((*stage.bare_pits, *level.high_ground, *level.exits)):
            for name in ground_sprites(stage, tile):
                self._stand(self._still(name), tile, 1)
        for trap in level.traps:
            self._stand(self._still(trap_sprite(trap.kind, self._first)), trap.tile, 1)
        for thing in (t for t in level.things if t.role is not Role.PROP or t.sprite):
            self._stand(self._still(thing_sprite(thing, self._first)), thing.tile, 1)
            if thing.role is Role.SHOP and thing.item:
                self._stand(self._still(ware_sprite(thing.item, self._first)), thing.tile, 1)
        bodies = [(level.start, "hero", Direction.DOWN, 1)]
        for placed in level.placements:
            kind = stage.rules.enemies[definition_name(placed.kind, placed.variant)]
            bodies.append((placed.tile, kind.sprite, kind.facing, kind.size))
        for tile, sprite, facing, size in sorted(bodies, key=lambda body: body[0][1] + body[3]):
            self._stand(self._figure(self._first(sprite, "cultist"), facing, size), tile, size)

    def _stand(self, image: Image.Image, tile: Tile, size: int) -> None:
        (left, top), side = self._stage.tiled.corner, self._side
        x = (tile[0] - left) * side + (size * side - image.width) // 2
        lay(self._whole, image, x, (tile[1] - top + size) * side - image.height)

    def _first(self, name: str, otherwise: str) -> str:
        return name if name in self._sprites else otherwise

    def _cut_still(self, name: str) -> Image.Image:
        return still_of(self._sprites[name], self._side)

    def _cut_figure(self, name: str, facing: Direction, size: int) -> Image.Image:
        side = max(1, self._side * size * 3 // 2)
        return scaled(read_sheet(self._sprites[name]).frame("idle", facing), (side, side))
