"""What gives light. It changes only the look: what the hero can see is the engine's affair."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.levels.survey import lookup
from rhythm_dungeon.content.tiled.colours import colour_of
from rhythm_dungeon.content.tiled.maps import MapTile
from rhythm_dungeon.ui.drawing.camera import Area, Spot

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

    def __init__(self, stage: Stage) -> None:
        self._tiled, self._level = stage.tiled, stage.level
        lights = {key: _light_of(tile) for key, tile in stage.tiled.tiles.items()}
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
