"""A light map gives the ground its torchlight, its pulse on the beat and its darkness.

The graphics card works out the light on each pixel of the art in view. Lighting changes only the
look: the engine decides what the hero can see.
"""

import math
from collections.abc import Container, Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import Framebuffer, Texture2D

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.levels.map_objects import lookup
from rhythm_dungeon.content.tiled.model import MapTile, TileLayer, parse_tiled_colour
from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.shadowcasting import dilate
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.world.frame import FieldOfView, Frame
from rhythm_dungeon.engine.world.signal_state import Signals
from rhythm_dungeon.ui.drawing.camera import Camera, TilePoint, TileRect
from rhythm_dungeon.ui.drawing.quads import LightMap, load_shader
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS

_LightColour = tuple[float, float, float]
"""A light's colour is its red, green and blue. At 1, a sprite shows its own colours."""

_FIRE: _LightColour = (0.8, 0.42, 0.06)
_DAYLIGHT_FROM_BELOW: _LightColour = (0.25, 0.55, 0.6)
_TILE_RADIUS_TILES = 3.7
_TILE_STRENGTH = 1.2
_GAMMA = 2.2
_FLICKER = 0.05

_ROCK_TILES = 2
_REVEAL_SECONDS = 0.2

_MAX_LAMPS = 24
_DAY: _LightColour = (1, 1, 1)
_INDOORS: _LightColour = (0.78, 0.78, 0.9)
_UNDERGROUND: _LightColour = (0.7, 0.7, 0.84)
_TORCH: _LightColour = (0.62, 0.46, 0.16)
_SECTION_LIGHTS = {Section.BREAK: (-0.2, -0.15, 0.0), Section.CHORUS: (0.42, 0.38, 0.16)}
"""These are added to the light of a level whose sections change how it plays."""
_SECTION_FADE_SECONDS = 0.2
_FUSE_TILES = 3
_PULSES: Sequence[tuple[_LightColour, _LightColour]] = (
    ((0.05, 0.05, 0.05), (0.05, 0.05, 0.05)),
    ((0.06, 0.16, 0.06), (0.06, 0.12, 0.18)),
    ((0.0, 0.22, 0.18), (0.08, 0.12, 0.32)),
    ((-0.04, 0.3, 0.26), (0.12, 0.12, 0.48)),
)
"""These are the floor's two pulse colours for each groove multiplier.

None is red, orange or magenta, which are kept for the marks.
"""
_STILL_BEAT = 0.75
"""With flashing turned off, the floor keeps the glow that it has at this point of a beat."""


class _Lamp(NamedTuple):
    """A lamp is a point that lights the tiles within its radius."""

    spot: TilePoint
    radius_tiles: float
    light: _LightColour


def _flicker_factors(seconds: float) -> list[float]:
    """Returns four factors for the lamps' radii. Neighbouring lamps use different ones."""
    return [
        1 + _FLICKER * (math.sin(7 * s) + 0.6 * math.sin(17 * s))
        for s in (seconds + 3.7 * n for n in range(4))
    ]


class _Lamps:
    """Finds a level's lamps: tiles with a `light` property, `light` objects, and the stairs."""

    def __init__(self, loaded: LoadedLevel) -> None:
        self._tiled, self._level = loaded.tiled, loaded.level
        lights = {key: _light_of(tile) for key, tile in loaded.tiled.tiles.items()}
        self._lights = {key: light for key, light in lights.items() if light}
        self._glows = np.zeros(max(lights, default=0) + 1, dtype=bool)
        self._glows[list(self._lights)] = True
        self._layers = [layer for layer in self._tiled.tile_layers if layer.look.visible]
        self._found: tuple[object, list[_Lamp]] = (None, [])

    @property
    def any(self) -> bool:
        return bool(self._lights or self._level.lights)

    def switch_layers(self, switched: Container[int]) -> None:
        """Takes only the lamps of the layers that show, given a frame's `switched_layers`."""
        layers = [
            layer
            for index, layer in enumerate(self._tiled.layers)
            if isinstance(layer, TileLayer) and layer.look.visible != (index in switched)
        ]
        if layers != self._layers:
            self._layers, self._found = layers, (None, [])

    def within(self, area: TileRect, signals: Signals) -> list[_Lamp]:
        """Returns the lamps in an area, without those that a signal has put out."""
        if (key := (area, signals.signalled)) != self._found[0]:
            near = (each for each in self._level.lights if area.holds(each.tile))
            objects = (each for each in near if signals.is_active(self._level.wiring, each.id))
            lamps = [_Lamp(e.tile, e.radius_tiles + 0.5, _FIRE) for e in objects]
            lamps += [_Lamp(e, 3, _DAYLIGHT_FROM_BELOW) for e in self._level.exits if area.holds(e)]
            by_tile = {lamp.spot: lamp for lamp in (*lamps, *self._glowing_tiles(area))}
            self._found = (key, list(by_tile.values()))
        return self._found[1]

    def _glowing_tiles(self, area: TileRect) -> Iterator[_Lamp]:
        x0, y0 = self._tiled.corner
        left, top = max(area.left - x0, 0), max(area.top - y0, 0)
        part = np.s_[top : max(area.bottom - y0, 0), left : max(area.right - x0, 0)]
        for cells in (layer.cells[part] for layer in self._layers):
            for y, x in np.argwhere(self._glows.take(cells, mode="clip")).tolist():
                spot = (x0 + left + x, y0 + top + y)
                yield _Lamp(spot, _TILE_RADIUS_TILES, self._lights[cells[y, x]])


def _light_of(tile: MapTile) -> _LightColour | None:
    """Returns the light that a tile gives, whose strength is its colour's alpha.

    An invalid colour gives none, and the `check` command reports it.
    """
    try:
        red, green, blue, alpha = parse_tiled_colour(lookup(tile.properties, "light")) or (
            0,
            0,
            0,
            0,
        )
    except ValueError:
        return None
    peak = max(red, green, blue, 1)
    strength = _TILE_STRENGTH * alpha * peak / 255**2
    r, g, b = (strength * (part / peak) ** _GAMMA for part in (red, green, blue))
    return (r, g, b) if strength else None


class _MaskTexture:
    """A mask texture gives the shader four flags for each tile in the camera's area."""

    def __init__(self) -> None:
        self.texture: Texture2D = arcade.get_window().ctx.texture((1, 1))

    def _upload(self, masks: Mask) -> None:
        if self.texture.size != (size := (masks.shape[1], masks.shape[0])):
            self.texture = self.texture.ctx.texture(size)
        self.texture.write((masks * np.uint8(255)).tobytes())


class _BareFloorMask(_MaskTexture):
    """This mask marks the bare floor, which pulses with the beat."""

    def update(self, area: TileRect, things: list[Thing], terrain: Terrain) -> None:
        bare = (area.region() & terrain.plain_floor).mask
        for x, y in (each.tile for each in things if each.blocks):
            bare[y - area.top, x - area.left] = False
        self._upload(bare[..., np.newaxis].repeat(4, axis=2))


class _DarknessMask(_MaskTexture):
    """This mask marks the explored and the visible tiles, both a moment ago and now."""

    def __init__(self) -> None:
        super().__init__()
        self._area: TileRect | None = None
        self._before: FieldOfView | None = None
        self._sight: FieldOfView | None = None
        self._next: FieldOfView | None = None
        self._changed_at = -math.inf

    def reveal_progress(self, now: float) -> float:
        """Returns how far the fade from the earlier sight to the present one has got, up to 1."""
        return min((now - self._changed_at) / _REVEAL_SECONDS, 1)

    def update(
        self, latest: FieldOfView | None, area: TileRect, terrain: Terrain, now: float
    ) -> None:
        """Updates the mask a drawn frame late, as the frame that runs a beat is busy enough."""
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
            deep_rock = ~dilate(terrain.open_tiles.cut_to(view))[..., np.newaxis]
            for _ in range(_ROCK_TILES):  # Showing some rock makes the walls look thick.
                masks |= dilate(masks) & deep_rock
        self._upload(masks)


class Lighting:
    """Renders the light map of the part of a level that is in view."""

    def __init__(self, loaded: LoadedLevel, camera: Camera) -> None:
        self._camera, self._lamps = camera, _Lamps(loaded)
        self._floor, self._darkness = _BareFloorMask(), _DarknessMask()
        self._terrain = loaded.level.terrain
        self._covered: Container[Tile] = ()
        self._ambient = _UNDERGROUND if loaded.level.dark else _INDOORS if self._lamps.any else _DAY
        self._context = arcade.get_window().ctx
        self._shader = load_shader(arcade.get_window(), "light", MAX_LAMPS=_MAX_LAMPS)
        self._geometry = self._context.geometry(mode=self._context.TRIANGLE_STRIP)
        self._target: Framebuffer | None = None
        self._things: list[Thing] | None = None
        self._signals = Signals()
        self._corner: Tile | None = None
        self._follows_song = bool(loaded.level.sections)
        self._section_light, self._lit_at = np.zeros(3), -math.inf

    def follow_terrain(self, frame: Frame, covered: Container[Tile]) -> None:
        """Takes the terrain as it is now. No lamp shines on a tile that is `covered`."""
        terrain = self._terrain.after(frame.terrain_changes)
        if terrain is not self._terrain or covered is not self._covered:
            self._terrain, self._covered, self._things = terrain, covered, None
            self._lamps.switch_layers(frame.switched_layers)

    def light_map(
        self,
        frame: Frame,
        hero: TilePoint,
        things: list[Thing],
        now: float,
        music_beat: float | None,
    ) -> LightMap:
        """Renders and returns the light map for one drawn frame.

        `things` are those in the camera's area. With no `music_beat`, all light is steady.
        """
        camera, area = self._camera, self._camera.area
        left, top = map(math.floor, camera.spot_at(0, 0))
        columns, rows = (size // camera.tile_pixels + 2 for size in camera.window_size)
        self._darkness.update(frame.sight, area, self._terrain, now)
        if things is not self._things:
            self._floor.update(area, things, self._terrain)
        switched = frame.signals.signalled is not self._signals.signalled
        if switched or things is not self._things or (left, top) != self._corner:
            self._things, self._corner, self._signals = things, (left, top), frame.signals
            self._choose_lamps(things)
        even, odd = _PULSES[min(frame.player.multiplier, len(_PULSES)) - 1]
        self._shader.set(
            ground=0,
            sight=1,
            corner=(left - area.left, top - area.top),
            revealed=self._darkness.reveal_progress(now),
            ambient=self._ambient_light(frame, now),
            hero=(hero[0] + 0.5 - area.left, hero[1] + 0.5 - area.top),
            torch_colour=(0, 0, 0) if self._ambient == _DAY else _TORCH,
            flickers=_flicker_factors(0 if music_beat is None else now),
            pulse_colours=(*even, *odd),
            music_beat=_STILL_BEAT if music_beat is None else music_beat % 2,
        )
        target = self._framebuffer((columns * ART_PIXELS, rows * ART_PIXELS))
        self._floor.texture.use(0)
        self._darkness.texture.use(1)
        with target.activate(), self._context.enabled_only():  # No blending.
            self._geometry.render(self._shader.program, vertices=4)
        x, y, side, _ = camera.box((left, top))
        return LightMap(target.color_attachments[0], (x, y, columns * side, rows * side))

    def _ambient_light(self, frame: Frame, now: float) -> tuple[float, ...]:
        """Returns the level's own light, fading toward what the song's section makes of it."""
        if not self._follows_song:
            return self._ambient
        wanted = np.array(_SECTION_LIGHTS.get(frame.section, (0, 0, 0)))
        left = math.exp(min(self._lit_at - now, 0) / _SECTION_FADE_SECONDS)
        self._section_light, self._lit_at = wanted + (self._section_light - wanted) * left, now
        return tuple((self._section_light + self._ambient).tolist())

    def _choose_lamps(self, things: list[Thing]) -> None:
        """Gives the shader the lamps in view or, if there are too many, the most central."""
        camera, area = self._camera, self._camera.area
        fuses = (_Lamp(each.tile, _FUSE_TILES, _FIRE) for each in things if each.lit)
        lamps = (*self._lamps.within(area, self._signals), *fuses)
        hidden, covered = self._terrain.hidden, self._covered
        lit = (e for e in lamps if e.spot not in hidden and e.spot not in covered)
        near, middle = (e for e in lit if camera.sees(e.spot, e.radius_tiles + 1)), camera.middle
        chosen = nsmallest(_MAX_LAMPS, near, key=lambda lamp: math.dist(lamp.spot, middle))
        places, lights = [0.0] * 4 * _MAX_LAMPS, [0.0] * 3 * _MAX_LAMPS
        for at, ((x, y), radius, light) in enumerate(chosen):
            flicker = (x + 3 * y + x // 4) % 4
            places[4 * at : 4 * at + 4] = (x + 0.5 - area.left, y + 0.5 - area.top, radius, flicker)
            lights[3 * at : 3 * at + 3] = light
        self._shader.set(lamp_count=len(chosen), lamps=places, lamp_colours=lights)

    def _framebuffer(self, size: tuple[int, int]) -> Framebuffer:
        if self._target is None or self._target.size != size:
            nearest = (self._context.NEAREST, self._context.NEAREST)
            texture = self._context.texture(size, filter=nearest)
            self._target = self._context.framebuffer(color_attachments=[texture])
        return self._target
