"""Has the graphics card work out the light on each of the art's pixels in view."""

import math
from collections.abc import Sequence
from functools import lru_cache
from heapq import nsmallest

import arcade
import numpy as np
from arcade.gl import Framebuffer, Geometry, Program, Texture2D
from numpy.typing import NDArray

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.frame import Frame, Sight
from rhythm_dungeon.ui.drawing.art import ART_PIXELS
from rhythm_dungeon.ui.drawing.camera import Area, Camera, Spot
from rhythm_dungeon.ui.drawing.quads import LightMap, load_program
from rhythm_dungeon.ui.play.lighting.darkness import seen_and_visible
from rhythm_dungeon.ui.play.lighting.lamps import FIRE, Lamp, Lamps, Light

_MOST_LAMPS = 24
_DAY: Light = (1, 1, 1)
_INDOORS: Light = (0.78, 0.78, 0.9)
_UNDERGROUND: Light = (0.7, 0.7, 0.84)
_TORCH: Light = (0.62, 0.46, 0.16)
_TORCH_TILES, _FUSE_TILES = 8, 3
_REVEAL_SECONDS = 0.2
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
        self._level, self._camera = stage.level, camera
        self._lamps = Lamps(stage)
        self._ambient = _UNDERGROUND if stage.level.dark else _INDOORS if self._lamps.any else _DAY
        self._context = arcade.get_window().ctx
        self._program, self._geometry = _shader(arcade.get_window())
        self._target: Framebuffer | None = None
        self._textures: dict[str, Texture2D] = {}
        self._area: Area | None = None
        self._things: list[Thing] | None = None
        self._fuses: list[Lamp] = []
        self._sights: tuple[Sight | None, Sight | None] = (None, None)
        self._next_sight: Sight | None = None
        self._sighted_at = -math.inf
        self._shown = np.zeros((0, 0, 2), dtype=bool)

    def light_map(
        self, frame: Frame, hero: Spot, things: list[Thing], now: float, music_beat: float | None
    ) -> LightMap:
        """`things` are those in the camera's area. With no `music_beat`, all light is steady."""
        camera, program, area = self._camera, self._program, self._camera.area
        self._follow_ground(things, area)
        # The dark lifts a picture late, as the one that brings a beat has enough to do.
        sight, self._next_sight = self._next_sight or frame.sight, frame.sight
        self._follow_sight(sight, area, now)
        left, top = map(math.floor, camera.spot_at(0, 0))
        wide, high = (size // camera.tile_pixels + 2 for size in camera.window_size)
        program["corner"] = (left - area.left, top - area.top)
        program["revealed"] = min((now - self._sighted_at) / _REVEAL_SECONDS, 1)
        program["ambient"] = self._ambient
        program["hero"] = (hero[0] + 0.5 - area.left, hero[1] + 0.5 - area.top)
        self._set_lamps(hero, None if music_beat is None else now)
        self._set_pulse(frame.player.multiplier, music_beat)
        target = self._target_of((wide * ART_PIXELS, high * ART_PIXELS))
        for unit, name in enumerate(("ground", "sight")):
            self._textures[name].use(unit)
        with target.activate(), self._context.enabled_only():  # No blending.
            self._geometry.render(program, vertices=4)
        x, y, side, _ = camera.box((left, top))
        return LightMap(target.color_attachments[0], (x, y, wide * side, high * side))

    def _follow_ground(self, things: list[Thing], area: Area) -> None:
        """Only bare floor pulses."""
        if things is not self._things:
            self._things, level, view = things, self._level, area.region()
            self._fuses = [Lamp(each.tile, _FUSE_TILES, FIRE) for each in things if each.lit]
            bare = ((view & level.open_tiles) - level.pits - level.high_ground).mask
            for x, y in (each.tile for each in things if each.blocks):
                bare[y - area.top, x - area.left] = False
            self._upload("ground", bare[..., np.newaxis].repeat(4, axis=2))

    def _follow_sight(self, sight: Sight | None, area: Area, now: float) -> None:
        if sight is not self._sights[1]:
            self._sights, self._sighted_at = (self._sights[1] or sight, sight), now
        elif area == self._area:
            return
        view = area.region()
        floor = self._level.open_tiles.cut_to(view)
        moved = area != self._area
        before = seen_and_visible(self._sights[0], floor, view) if moved else self._shown
        self._shown = seen_and_visible(sight, floor, view)
        self._upload("sight", np.concatenate((before, self._shown), axis=2))
        self._area = area

    def _set_lamps(self, hero: Spot, seconds: float | None) -> None:
        camera, area = self._camera, self._camera.area
        lamps = [*self._lamps.within(area), *self._fuses]
        lamps = [lamp for lamp in lamps if camera.sees(lamp.spot, lamp.radius_tiles)]
        lamps = nsmallest(_MOST_LAMPS - 1, lamps, key=lambda lamp: math.dist(lamp.spot, hero))
        if seconds is not None:
            lamps = [lamp.flickered(seconds) for lamp in lamps]
        if self._ambient != _DAY:
            lamps.append(Lamp(hero, _TORCH_TILES, _TORCH))
        places, lights = [0.0] * 3 * _MOST_LAMPS, [0.0] * 3 * _MOST_LAMPS
        for at, ((x, y), radius, light) in enumerate(lamps):
            places[3 * at : 3 * at + 3] = (x + 0.5 - area.left, y + 0.5 - area.top, radius)
            lights[3 * at : 3 * at + 3] = light
        self._program["lamp_count"] = len(lamps)
        self._program["lamps"], self._program["lamp_colours"] = places, lights

    def _set_pulse(self, multiplier: int, music_beat: float | None) -> None:
        even, odd = _PULSES[min(multiplier, len(_PULSES)) - 1]
        self._program["pulse_colours"] = (*even, *odd)
        self._program["music_beat"] = _STILL_BEAT if music_beat is None else music_beat % 2

    def _upload(self, name: str, masks: NDArray[np.bool_]) -> None:
        size = (masks.shape[1], masks.shape[0])
        if name not in self._textures or self._textures[name].size != size:
            self._textures[name] = self._context.texture(size)
        self._textures[name].write((masks * np.uint8(255)).tobytes())

    def _target_of(self, size: tuple[int, int]) -> Framebuffer:
        if self._target is None or self._target.size != size:
            nearest = (self._context.NEAREST, self._context.NEAREST)
            texture = self._context.texture(size, filter=nearest)
            self._target = self._context.framebuffer(color_attachments=[texture])
        return self._target


@lru_cache(maxsize=1)
def _shader(window: arcade.Window) -> tuple[Program, Geometry]:
    program = load_program(window, "light", "light", MOST_LAMPS=_MOST_LAMPS)
    program["ground"], program["sight"] = 0, 1
    return program, window.ctx.geometry(mode=window.ctx.TRIANGLE_STRIP)
