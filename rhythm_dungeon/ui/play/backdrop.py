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
_MOST_SQUARES = 1024


class _Square:
    """Part of a plane, with a texture for each state of the animations in it."""

    def __init__(self, plane: Plane, corner: Tile, tiles: int, tile_size: tuple[int, int]) -> None:
        self.corner, self.tiles, (width, height) = corner, tiles, tile_size
        self._plane = plane
        self._box = Box(corner[0] * width, corner[1] * height, tiles * width, tiles * height)
        self.animated: list[MapTile] = plane.animated(self._box)
        self._textures: dict[tuple[int, ...], Texture | None] = {}

    @property
    def baked_pixels(self) -> int:
        return self._box.width * self._box.height * sum(map(bool, self._textures.values()))

    def texture(self, at_ms: int) -> Texture | None:
        state = tuple([frame_at(tile, at_ms) for tile in self.animated]) if self.animated else ()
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
        """The one that was in view longest ago comes first."""
        self._in_view: dict[Plane, tuple[list[Tile], list[_Square]]] = {}
        """With the corners of the patches that they were found for."""

    def draw(self, planes: Sequence[Plane], at_ms: int) -> None:
        put, box = self._brush.canvas.put, self._brush.camera.box
        for plane in planes:
            dx, dy = shift = self._shift(plane)
            for square in self._covering(plane, shift):
                if texture := square.texture(at_ms):
                    put(texture, box((square.corner[0] + dx, square.corner[1] + dy), square.tiles))

    def _covering(self, plane: Plane, shift: Spot) -> list[_Square]:
        patch, tiles = self._patch_tiles, self._patch_tiles * _PATCHES_ALONG
        corners = list(self._brush.camera.squares(patch, shift))
        if plane not in self._in_view or self._in_view[plane][0] != corners:
            squares = []
            for x, y in corners:
                whole = self._square(plane, (x - x % tiles, y - y % tiles), tiles)
                squares.append(self._square(plane, (x, y), patch) if whole.animated else whole)
            self._in_view[plane] = (corners, list(dict.fromkeys(squares)))
            self._forget_the_oldest()
        return self._in_view[plane][1]

    def _square(self, plane: Plane, corner: Tile, tiles: int) -> _Square:
        key = (plane, corner, tiles)
        known = self._squares.pop(key, None)
        return self._squares.setdefault(key, known or _Square(*key, self._tiled.tile_size))

    def _forget_the_oldest(self) -> None:
        pixels = sum(square.baked_pixels for square in self._squares.values())
        while pixels > _MOST_BAKED_PIXELS or len(self._squares) > _MOST_SQUARES:
            pixels -= self._squares.pop(next(iter(self._squares))).baked_pixels

    def _shift(self, plane: Plane) -> Spot:
        """How far parallax moves it, in tiles, but by whole pixels of the window."""
        if plane.parallax == (1, 1):
            return 0, 0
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
