"""Has the graphics card work out the light on each of the art's pixels in view."""

import math
from collections.abc import Sequence
from heapq import nsmallest

import arcade
from arcade.gl import Framebuffer

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.ui.drawing.art import ART_PIXELS
from rhythm_dungeon.ui.drawing.camera import Camera, Spot
from rhythm_dungeon.ui.drawing.quads import LightMap
from rhythm_dungeon.ui.drawing.shader import shader_of
from rhythm_dungeon.ui.play.lighting.lamps import FIRE, Lamp, Lamps, Light, flickers
from rhythm_dungeon.ui.play.lighting.masks import BareFloor, Darkness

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
    def __init__(self, stage: Stage, camera: Camera) -> None:
        self._camera, self._lamps = camera, Lamps(stage)
        self._floor, self._darkness = BareFloor(stage.level), Darkness(stage.level)
        self._ambient = _UNDERGROUND if stage.level.dark else _INDOORS if self._lamps.any else _DAY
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
