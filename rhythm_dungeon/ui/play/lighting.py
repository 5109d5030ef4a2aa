"""One map of light gives the ground its torchlight, its pulse and its darkness."""

import math
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import Framebuffer, Texture2D

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.levels.map_objects import lookup
from rhythm_dungeon.content.tiled.model import MapTile, colour_of
from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.shadowcasting import with_rim
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Thing
from rhythm_dungeon.engine.world.frame import Frame, Sight
from rhythm_dungeon.ui.drawing.camera import Area, Camera, Spot
from rhythm_dungeon.ui.drawing.quads import LightMap, shader_of
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS

# MERGED lamps: What gives light. It changes only the look: what the hero can see is the engine's affair.  # noqa: E501

Light = tuple[float, float, float]
"""Red, green and blue. At 1 a picture has its own colours."""

FIRE: Light = (0.8, 0.42, 0.06)
_DAYLIGHT_FROM_BELOW: Light = (0.25, 0.55, 0.6)
_TILE_RADIUS_TILES = 3.7
_TILE_STRENGTH = 1.2
_GAMMA = 2.2
_FLICKER = 0.05


class Lamp(NamedTuple):
    spot: Spot
    radius_tiles: float
    light: Light


def flickers(seconds: float) -> list[float]:
    """Four, by which radii are multiplied. Neighbours follow different ones."""
    return [
        1 + _FLICKER * (math.sin(7 * s) + 0.6 * math.sin(17 * s))
        for s in (seconds + 3.7 * n for n in range(4))
    ]


class Lamps:
    """Tiles with the property `light`, objects of that class, and the stairs."""

    def __init__(self, loaded: LoadedLevel) -> None:
        self._tiled, self._level = loaded.tiled, loaded.level
        lights = {key: _light_of(tile) for key, tile in loaded.tiled.tiles.items()}
        self._lights = {key: light for key, light in lights.items() if light}
        self._glows = np.zeros(max(lights, default=0) + 1, dtype=bool)
        self._glows[list(self._lights)] = True
        self._found: tuple[Area | None, list[Lamp]] = (None, [])

    @property
    def any(self) -> bool:
        return bool(self._lights or self._level.lights)

    def within(self, area: Area) -> list[Lamp]:
        if area != self._found[0]:
            objects = (each for each in self._level.lights if area.holds(each.tile))
            lamps = [Lamp(e.tile, e.radius_tiles + 0.5, FIRE) for e in objects]
            lamps += [Lamp(e, 3, _DAYLIGHT_FROM_BELOW) for e in self._level.exits if area.holds(e)]
            by_tile = {lamp.spot: lamp for lamp in (*lamps, *self._glowing_tiles(area))}
            self._found = (area, list(by_tile.values()))
        return self._found[1]

    def _glowing_tiles(self, area: Area) -> Iterator[Lamp]:
        x0, y0 = self._tiled.corner
        left, top = max(area.left - x0, 0), max(area.top - y0, 0)
        part = np.s_[top : max(area.bottom - y0, 0), left : max(area.right - x0, 0)]
        for cells in (layer.cells[part] for layer in self._tiled.tile_layers if layer.look.visible):
            for y, x in np.argwhere(self._glows.take(cells, mode="clip")).tolist():
                spot = (x0 + left + x, y0 + top + y)
                yield Lamp(spot, _TILE_RADIUS_TILES, self._lights[cells[y, x]])


def _light_of(tile: MapTile) -> Light | None:
    """The colour's alpha is the lamp's strength. `check` reports one that is no colour."""
    try:
        red, green, blue, alpha = colour_of(lookup(tile.properties, "light")) or (0, 0, 0, 0)
    except ValueError:
        return None
    peak = max(red, green, blue, 1)
    strength = _TILE_STRENGTH * alpha * peak / 255**2
    r, g, b = (strength * (part / peak) ** _GAMMA for part in (red, green, blue))
    return (r, g, b) if strength else None


# MERGED masks: What the light's shader knows of each tile in the camera's area.

_ROCK_TILES = 2
_REVEAL_SECONDS = 0.2


class _Masks:
    """Four of them, as a texture."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.texture: Texture2D = arcade.get_window().ctx.texture((1, 1))

    def _upload(self, masks: Mask) -> None:
        if self.texture.size != (size := (masks.shape[1], masks.shape[0])):
            self.texture = self.texture.ctx.texture(size)
        self.texture.write((masks * np.uint8(255)).tobytes())


class BareFloor(_Masks):
    """Where the floor pulses."""

    def lay(self, area: Area, things: list[Thing]) -> None:
        level = self._level
        bare = (area.region() & level.terrain.plain_floor).mask
        for x, y in (each.tile for each in things if each.blocks):
            bare[y - area.top, x - area.left] = False
        self._upload(bare[..., np.newaxis].repeat(4, axis=2))


class Darkness(_Masks):
    """What is seen and what is visible, a moment ago and now."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._area: Area | None = None
        self._before: Sight | None = None
        self._sight: Sight | None = None
        self._next: Sight | None = None
        self._changed_at = -math.inf

    def revealed(self, now: float) -> float:
        """How far the earlier pair has given way."""
        return min((now - self._changed_at) / _REVEAL_SECONDS, 1)

    def follow(self, latest: Sight | None, area: Area, now: float) -> None:
        """It is a picture behind, as the one that brings a beat has enough to do."""
        sight, self._next = self._next or latest, latest
        if sight is not self._sight:
            self._before, self._sight, self._changed_at = self._sight or sight, sight, now
        elif area == self._area:
            return
        self._area, view = area, area.region()
        masks = np.ones((area.height, area.width, 4), dtype=bool)
        if self._before and sight:
            regions = (self._before.seen, self._before.visible, sight.seen, sight.visible)
            masks = np.dstack([region.cut_to(view) for region in regions])
            deep_rock = ~with_rim(self._level.terrain.open_tiles.cut_to(view))[..., np.newaxis]
            for _ in range(_ROCK_TILES):  # So that walls have bulk.
                masks |= with_rim(masks) & deep_rock
        self._upload(masks)


# MERGED light_map: Has the graphics card work out the light on each of the art's pixels in view.

_MOST_LAMPS = 24
_DAY: Light = (1, 1, 1)
_INDOORS: Light = (0.78, 0.78, 0.9)
_UNDERGROUND: Light = (0.7, 0.7, 0.84)
_TORCH: Light = (0.62, 0.46, 0.16)
_FUSE_TILES = 3
_PULSES: Sequence[tuple[Light, Light]] = (
    ((0.05, 0.05, 0.05), (0.05, 0.05, 0.05)),
    ((0.06, 0.16, 0.06), (0.06, 0.12, 0.18)),
    ((0.0, 0.22, 0.18), (0.08, 0.12, 0.32)),
    ((-0.04, 0.3, 0.26), (0.12, 0.12, 0.48)),
)
"""By the groove's multiplier. None is red, orange or magenta, which belong to the marks."""
_STILL_BEAT = 0.75
"""Without flashing, the floor keeps the glow of this moment."""


class Lighting:
    def __init__(self, loaded: LoadedLevel, camera: Camera) -> None:
        self._camera, self._lamps = camera, Lamps(loaded)
        self._floor, self._darkness = BareFloor(loaded.level), Darkness(loaded.level)
        self._ambient = _UNDERGROUND if loaded.level.dark else _INDOORS if self._lamps.any else _DAY
        self._context = arcade.get_window().ctx
        self._shader = shader_of(arcade.get_window(), "light", MOST_LAMPS=_MOST_LAMPS)
        self._geometry = self._context.geometry(mode=self._context.TRIANGLE_STRIP)
        self._target: Framebuffer | None = None
        self._things: list[Thing] | None = None
        self._corner: Tile | None = None

    def light_map(
        self, frame: Frame, hero: Spot, things: list[Thing], now: float, music_beat: float | None
    ) -> LightMap:
        """`things` are those in the camera's area. With no `music_beat`, all light is steady."""
        camera, area = self._camera, self._camera.area
        left, top = map(math.floor, camera.spot_at(0, 0))
        wide, high = (size // camera.tile_pixels + 2 for size in camera.window_size)
        self._darkness.follow(frame.sight, area, now)
        if things is not self._things:
            self._floor.lay(area, things)
        if things is not self._things or (left, top) != self._corner:
            self._things, self._corner = things, (left, top)
            self._choose_lamps(things)
        even, odd = _PULSES[min(frame.player.multiplier, len(_PULSES)) - 1]
        self._shader.set(
            ground=0,
            sight=1,
            corner=(left - area.left, top - area.top),
            revealed=self._darkness.revealed(now),
            ambient=self._ambient,
            hero=(hero[0] + 0.5 - area.left, hero[1] + 0.5 - area.top),
            torch_colour=(0, 0, 0) if self._ambient == _DAY else _TORCH,
            flickers=flickers(0 if music_beat is None else now),
            pulse_colours=(*even, *odd),
            music_beat=_STILL_BEAT if music_beat is None else music_beat % 2,
        )
        target = self._target_of((wide * ART_PIXELS, high * ART_PIXELS))
        self._floor.texture.use(0)
        self._darkness.texture.use(1)
        with target.activate(), self._context.enabled_only():  # No blending.
            self._geometry.render(self._shader.program, vertices=4)
        x, y, side, _ = camera.box((left, top))
        return LightMap(target.color_attachments[0], (x, y, wide * side, high * side))

    def _choose_lamps(self, things: list[Thing]) -> None:
        """Those that can be seen, or the nearest of them."""
        camera, area = self._camera, self._camera.area
        fuses = (Lamp(each.tile, _FUSE_TILES, FIRE) for each in things if each.lit)
        lamps = (*self._lamps.within(area), *fuses)
        near, middle = (e for e in lamps if camera.sees(e.spot, e.radius_tiles + 1)), camera.middle
        chosen = nsmallest(_MOST_LAMPS, near, key=lambda lamp: math.dist(lamp.spot, middle))
        places, lights = [0.0] * 4 * _MOST_LAMPS, [0.0] * 3 * _MOST_LAMPS
        for at, ((x, y), radius, light) in enumerate(chosen):
            flicker = (x + 3 * y + x // 4) % 4
            places[4 * at : 4 * at + 4] = (x + 0.5 - area.left, y + 0.5 - area.top, radius, flicker)
            lights[3 * at : 3 * at + 3] = light
        self._shader.set(lamp_count=len(chosen), lamps=places, lamp_colours=lights)

    def _target_of(self, size: tuple[int, int]) -> Framebuffer:
        if self._target is None or self._target.size != size:
            nearest = (self._context.NEAREST, self._context.NEAREST)
            texture = self._context.texture(size, filter=nearest)
            self._target = self._context.framebuffer(color_attachments=[texture])
        return self._target
