"""The map's own layers, baked a square at a time."""

from collections.abc import Sequence

from arcade import Texture

from rhythm_dungeon.content.tiled.maps import MapTile
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.picture.chunks import MapPicture, Plane
from rhythm_dungeon.picture.painter import Box
from rhythm_dungeon.picture.tiles import frame_at
from rhythm_dungeon.ui.drawing.art import texture_of
from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.play.brush import Brush

_PATCH_PIXELS = 64
_PATCHES_ALONG = 4
_MOST_BAKED_PIXELS = 12_000_000
_MOST_SQUARES = 4096


class _Square:
    """Part of a plane, with a texture for each state of the animations in it."""

    def __init__(self, plane: Plane, box: Box) -> None:
        self._plane, self._box = plane, box
        self.animated: list[MapTile] = plane.animated(box)
        self._textures: dict[tuple[int, ...], Texture | None] = {}

    @property
    def baked_pixels(self) -> int:
        return self._box.width * self._box.height * sum(map(bool, self._textures.values()))

    def texture(self, at_ms: int) -> Texture | None:
        state = tuple(frame_at(tile, at_ms) for tile in self.animated)
        if state not in self._textures:
            image = self._plane.draw(self._box, at_ms)
            self._textures[state] = texture_of(image) if image.getbbox() else None
        return self._textures[state]


class Backdrop:
    """A square that holds an animation is baked in patches, so that little is baked twice."""

    def __init__(self, picture: MapPicture, brush: Brush) -> None:
        self._tiled, self._brush = picture.tiled, brush
        self._patch_tiles = max(1, _PATCH_PIXELS // max(picture.tiled.tile_size))
        self._squares: dict[tuple[Plane, Tile, int], _Square] = {}
        """The one that was drawn longest ago comes first."""
        self._baked_pixels = 0

    def draw(self, planes: Sequence[Plane], at_ms: int) -> None:
        patch, tiles = self._patch_tiles, self._patch_tiles * _PATCHES_ALONG
        steps = [(x, y) for y in range(0, tiles, patch) for x in range(0, tiles, patch)]
        for plane in planes:
            shift = self._shift(plane)
            for x, y in self._brush.camera.squares(tiles, shift):
                if self._square(plane, (x, y), tiles).animated:
                    for dx, dy in steps:
                        self._put(plane, (x + dx, y + dy), patch, shift, at_ms)
                else:
                    self._put(plane, (x, y), tiles, shift, at_ms)
        while self._baked_pixels > _MOST_BAKED_PIXELS or len(self._squares) > _MOST_SQUARES:
            self._baked_pixels -= self._squares.pop(next(iter(self._squares))).baked_pixels

    def _put(self, plane: Plane, corner: Tile, tiles: int, shift: Spot, at_ms: int) -> None:
        camera, spot = self._brush.camera, (corner[0] + shift[0], corner[1] + shift[1])
        if tiles > self._patch_tiles or camera.sees(spot, tiles):
            square = self._square(plane, corner, tiles)
            self._baked_pixels -= square.baked_pixels
            if texture := square.texture(at_ms):
                self._brush.canvas.put(texture, camera.box(spot, tiles))
            self._baked_pixels += square.baked_pixels

    def _square(self, plane: Plane, corner: Tile, tiles: int) -> _Square:
        key, (width, height) = (plane, corner, tiles), self._tiled.tile_size
        box = Box(corner[0] * width, corner[1] * height, tiles * width, tiles * height)
        self._squares[key] = self._squares.pop(key) if key in self._squares else _Square(plane, box)
        return self._squares[key]

    def _shift(self, plane: Plane) -> Spot:
        """How far parallax moves it, in tiles, but by whole pixels of the window."""
        camera, side = self._brush.camera, self._brush.camera.tile_pixels
        x, y = (
            round((1 - factor) * (middle - origin / pixels) * side) / side
            for factor, middle, origin, pixels in zip(
                plane.parallax,
                camera.middle,
                self._tiled.parallax_origin,
                self._tiled.tile_size,
                strict=True,
            )
        )
        return x, y
