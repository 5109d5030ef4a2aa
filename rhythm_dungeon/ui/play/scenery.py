"""The scenery is the map's own layers, baked a chunk at a time, and the things on it."""

from collections.abc import Container, Sequence
from typing import Generic, Protocol, TypeVar

from arcade import Texture

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.tiled.model import MapTile
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.frame import Frame, TrapState, TrapTile
from rhythm_dungeon.picture.layers import PixelBox, frame_at
from rhythm_dungeon.picture.level_art import (
    prize_sprite,
    thing_sprite,
    trap_sprite,
    ware_sprite,
)
from rhythm_dungeon.picture.machine_art import MACHINES
from rhythm_dungeon.picture.map_picture import MapPicture, Plane
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileCanvas, TilePoint, TileRect
from rhythm_dungeon.ui.drawing.sprites import texture_of

_PATCH_PIXELS = 64
_PATCHES_PER_SIDE = 4
_MAX_BAKED_PIXELS = 12_000_000
_MAX_CHUNKS = 1024

_WARE_LIFT_TILES = 4 / 16
_PRIZE_LIFT_TILES = 12 / 16
"""A prize floats high enough to leave the stairs under it in view."""
_STALL_TILES = 1.6
"""A ware, its pedestal and its price are this high together."""
_MAX_PRICE_HEARTS = 5
_BROWSING_STEPS = 6
"""A card moves aside for the wares within this many steps of the hero."""
_LOOSE = (Role.ITEM, Role.WEAPON, Role.GOLD)
_TRAP_PROGRESS = {stage: (at + 0.5) / len(TrapState) for at, stage in enumerate(TrapState)}


class _HasTile(Protocol):
    """An object of this type stands on a tile."""

    @property
    def tile(self) -> Tile: ...


P = TypeVar("P", bound=_HasTile)


class AreaCache(Generic[P]):
    """Finds the objects within an area, out of the thousands that a level may hold.

    Frames share a sequence until it changes, so the result is cached until the sequence or the area
    does.
    """

    def __init__(self) -> None:
        self._objects: Sequence[P] = ()
        self._area: TileRect | None = None
        self._found: list[P] = []

    def within(self, area: TileRect, objects: Sequence[P]) -> list[P]:
        if objects is not self._objects or area != self._area:
            self._objects, self._area = objects, area
            left, top, right, bottom = area.left, area.top, area.right, area.bottom
            self._found = [
                each
                for each in objects
                if left <= each.tile[0] < right and top <= each.tile[1] < bottom
            ]
        return self._found


class _Chunk:
    """A chunk is a square of a plane, with a texture for each state of its animated tiles."""

    def __init__(self, plane: Plane, corner: Tile, tiles: int, tile_size: tuple[int, int]) -> None:
        self.corner, self.tiles, (width, height) = corner, tiles, tile_size
        self._plane = plane
        self._box = PixelBox(corner[0] * width, corner[1] * height, tiles * width, tiles * height)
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


class _Backdrop:
    """Draws the map's tile layers from textures that are baked a square chunk at a time.

    A chunk that holds an animation is baked in smaller patches, so that little is baked twice.
    """

    def __init__(self, picture: MapPicture, tile_canvas: TileCanvas) -> None:
        self._tiled, self._tile_canvas = picture.tiled, tile_canvas
        self._patch_tiles = max(1, _PATCH_PIXELS // max(picture.tiled.tile_size))
        self._chunks: dict[tuple[Plane, Tile, int], _Chunk] = {}
        """This caches the chunks. The one that was in view longest ago comes first."""
        self._in_view: dict[Plane, tuple[list[Tile], list[_Chunk]]] = {}
        """This holds each plane's chunks in view, with the patch corners they were found for."""

    def draw(self, planes: Sequence[Plane], frame: Frame, at_ms: int) -> None:
        put, box = self._tile_canvas.canvas.put, self._tile_canvas.camera.box
        for plane in (plane for plane in planes if plane.is_shown(frame.switched_layers)):
            dx, dy = shift = self._parallax_shift(plane)
            for chunk in self._chunks_in_view(plane, shift):
                if texture := chunk.texture(at_ms):
                    put(texture, box((chunk.corner[0] + dx, chunk.corner[1] + dy), chunk.tiles))

    def _chunks_in_view(self, plane: Plane, shift: TilePoint) -> list[_Chunk]:
        patch, tiles = self._patch_tiles, self._patch_tiles * _PATCHES_PER_SIDE
        corners = list(self._tile_canvas.camera.squares(patch, shift))
        if plane not in self._in_view or self._in_view[plane][0] != corners:
            chunks = []
            for x, y in corners:
                whole = self._chunk(plane, (x - x % tiles, y - y % tiles), tiles)
                chunks.append(self._chunk(plane, (x, y), patch) if whole.animated else whole)
            self._in_view[plane] = (corners, list(dict.fromkeys(chunks)))
            self._evict_oldest()
        return self._in_view[plane][1]

    def _chunk(self, plane: Plane, corner: Tile, tiles: int) -> _Chunk:
        key = (plane, corner, tiles)
        known = self._chunks.pop(key, None)
        return self._chunks.setdefault(key, known or _Chunk(*key, self._tiled.tile_size))

    def _evict_oldest(self) -> None:
        pixels = sum(chunk.baked_pixels for chunk in self._chunks.values())
        while pixels > _MAX_BAKED_PIXELS or len(self._chunks) > _MAX_CHUNKS:
            pixels -= self._chunks.pop(next(iter(self._chunks))).baked_pixels

    def _parallax_shift(self, plane: Plane) -> TilePoint:
        """Returns how far parallax moves a plane, in tiles, rounded to whole window pixels."""
        if plane.parallax == (1, 1):
            return 0, 0
        camera, side = self._tile_canvas.camera, self._tile_canvas.camera.tile_pixels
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


class Scenery:
    """Draws the map, and the things and traps on it.

    Animated tiles follow the clock, at the pace that their author set, whatever the music does.
    """

    def __init__(self, loaded: LoadedLevel, picture: MapPicture, tile_canvas: TileCanvas) -> None:
        self._loaded = loaded
        self._picture = picture
        self._tile_canvas = tile_canvas
        self._backdrop = _Backdrop(picture, tile_canvas)
        self._things, self._traps = AreaCache[Thing](), AreaCache[TrapTile]()
        self._sprites: tuple[list[Thing] | None, list[tuple[str, Thing]]] = (None, [])
        heroes = loaded.rules.heroes.values()
        self._prisoners = {hero.unlocked_by: hero.sprite for hero in heroes if hero.unlocked_by}

    def draw_below(self, frame: Frame, now: float) -> None:
        """Draws the background, and the layers that lie under the characters."""
        tile_canvas = self._tile_canvas
        red, green, blue, _ = self._loaded.tiled.background or palette.NIGHT
        tile_canvas.canvas.fill((0, 0, *tile_canvas.camera.window_size), (red, green, blue, 255))
        self._backdrop.draw(self._picture.below, frame, int(now * 1000))

    def draw_things(self, frame: Frame, beat_phase: float) -> None:
        tile_canvas = self._tile_canvas
        for name, thing in self._things_near(frame):
            (x, y), bobs = thing.tile, thing.lit or thing.role in _LOOSE
            if thing.prisoner in self._prisoners and not thing.opened:
                self._draw_cell(thing, beat_phase)
                continue
            tile_canvas.stamp(name, (x, y - 1 / 16 if bobs and beat_phase < 0.5 else y))
            if thing.role is Role.SHOP and thing.item:
                self._draw_ware(thing, frame, beat_phase)
            elif thing.role is Role.REROLL:
                self._draw_price(thing, frame)
        level = self._loaded.level
        if not (frame.song_is_over or frame.outcome) and (
            prize := prize_sprite(level, tile_canvas.art.first)
        ):
            hidden = level.terrain.after(frame.terrain_changes).hidden
            for x, y in (tile for tile in level.exits if tile not in hidden):
                tile_canvas.stamp(
                    prize, (x, y - _PRIZE_LIFT_TILES - (1 / 16 if beat_phase < 0.5 else 0))
                )

    def draw_traps(self, frame: Frame, firing: Container[Tile]) -> None:
        """Draws the traps. They fire on the audible beat, which `frame` may not have reached."""
        tile_canvas = self._tile_canvas
        for trap in self._traps.within(tile_canvas.camera.area, frame.traps):
            waiting = TrapState.REST if trap.stage is TrapState.FIRING else trap.stage
            progress = _TRAP_PROGRESS[TrapState.FIRING if trap.tile in firing else waiting]
            tile_canvas.stamp(
                trap_sprite(trap.kind, tile_canvas.art.first), trap.tile, progress=progress
            )
            is_idle = trap.stage is TrapState.REST and trap.tile not in firing
            if is_idle and not frame.signals.is_active(self._loaded.level.wiring, trap.id):
                tile_canvas.stamp("things/trap_shutter", trap.tile)

    def draw_above(self, frame: Frame, now: float) -> None:
        """Draws the layers that lie over the characters, such as roofs."""
        self._backdrop.draw(self._picture.above, frame, int(now * 1000))

    def things(self, frame: Frame) -> list[Thing]:
        """Returns the things near the camera, as the same list until they or its area change."""
        return self._things.within(self._tile_canvas.camera.area, frame.things)

    def _things_near(self, frame: Frame) -> list[tuple[str, Thing]]:
        if (things := self.things(frame)) is not self._sprites[0]:
            drawn = (thing for thing in things if not thing.is_in_picture)
            drawn = (thing for thing in drawn if thing.role not in MACHINES)
            in_rows = sorted(drawn, key=lambda thing: thing.tile[1])
            self._sprites = (
                things,
                [(thing_sprite(t, self._tile_canvas.art.first), t) for t in in_rows],
            )
        return self._sprites[1]

    def _draw_cell(self, door: Thing, beat_phase: float) -> None:
        """Draws a cell's door with the hero who waits behind its bars."""
        tile_canvas, sprite = self._tile_canvas, self._prisoners[door.prisoner]
        left, top, side, _ = tile_canvas.camera.box(door.tile, 1)
        box = (left - side / 4, top - side / 2, side * 1.5, side * 1.5)
        tile_canvas.canvas.put(tile_canvas.art.portrait(sprite, int(beat_phase >= 0.5)), box)
        tile_canvas.stamp("things/cell_bars", door.tile)

    def _draw_ware(self, shop: Thing, frame: Frame, beat_phase: float) -> None:
        tile_canvas, (x, y) = self._tile_canvas, shop.tile
        lift = _WARE_LIFT_TILES + (1 / 16 if beat_phase < 0.5 else 0)
        tile_canvas.stamp(ware_sprite(shop.item, tile_canvas.art.first), (x, y - lift))
        self._draw_price(shop, frame)

    def _draw_price(self, seller: Thing, frame: Frame) -> None:
        """Draws a price under its pedestal or reroll: a small heart for each one, then the gold.

        It goes above the ware while the hero stands on the tile below, and would hide it.
        """
        if frame.sight and seller.tile not in frame.sight.visible:
            return
        tile_canvas, (x, y), price = self._tile_canvas, seller.tile, seller.price or 0
        hearts = min(seller.hearts, _MAX_PRICE_HEARTS)
        is_raised = frame.player.tile == (x, y + 1)
        row, onward = (y - 0.85, -0.5) if is_raised else (y + 0.8, 0.5)
        for number in range(hearts):
            spot = (x + (number - (hearts - 1) / 2) / 2, row - (0.2 if is_raised else 0.1))
            tile_canvas.stamp("signals/heart_small", spot)
        if price or not hearts:
            colour = palette.GOLD if price <= frame.player.gold else palette.WHITE
            at = (x, row + (onward if hearts else 0))
            tile_canvas.say(str(price), at, colour, max_shift_tiles=0.25, always=True)
        if steps_to(seller.tile, 1, frame.player.tile) <= _BROWSING_STEPS:
            left, top, side, _ = tile_canvas.camera.box((x, min(row, y - _WARE_LIFT_TILES)))
            tile_canvas.canvas.keep_clear.append((left, top, side, side * _STALL_TILES))
