"""What the light's shader knows of each tile in the camera's area."""

import math

import arcade
import numpy as np
from arcade.gl import Texture2D

from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.shadows import with_rim
from rhythm_dungeon.engine.definitions.level import Level, Thing
from rhythm_dungeon.engine.world.frame import Sight
from rhythm_dungeon.ui.drawing.camera import Area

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
        bare = ((area.region() & level.open_tiles) - level.pits - level.high_ground).mask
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
            deep_rock = ~with_rim(self._level.open_tiles.cut_to(view))[..., np.newaxis]
            for _ in range(_ROCK_TILES):  # So that walls have bulk.
                masks |= with_rim(masks) & deep_rock
        self._upload(masks)
