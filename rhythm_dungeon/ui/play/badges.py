"""Badges show a character's team, health, guard and state of mind, inside its own tile."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from arcade import Texture
from PIL import Image, ImageDraw

from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.world.bodies import Awareness, Side
from rhythm_dungeon.engine.world.frame import Body, Stance
from rhythm_dungeon.picture.level_art import DEGREES
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.palette import CYAN, GREEN, INK, RED, STONE, WHITE, Colour
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, texture_of
from rhythm_dungeon.ui.play.feedback.cues import COLOURS
from rhythm_dungeon.ui.play.poses import Figure

_BAR_WIDTH, _BAR_HEIGHT = 13, 4
_MAX_PIPS = 6
"""More health than this shows as one bar."""
_GUARD_PIXELS = 3
_STANCE_SIGNS = {
    Stance.STAGGERED: "signals/stagger",
    Stance.DOZING: "signals/doze",
    Stance.EVASIVE: "signals/evasive",
}


def draw_badges(
    tile_canvas: TileCanvas, enemies: Sequence[Figure], hero: Figure, beat_phase: float
) -> None:
    """Draws each enemy's team and health, and the sign of its stance or its suspicion."""
    for figure in enemies:
        if (body := figure.body) is None:
            continue
        if body.stance is Stance.GUARDING:
            draw_guard(tile_canvas, figure, (body.facing,))
        elif body.stance is Stance.INVULNERABLE:
            camera = tile_canvas.camera  # Four full edges would hide it.
            tile_canvas.canvas.outline(camera.box(figure.spot, figure.size), CYAN, camera.zoom)
        elif body.stance in _STANCE_SIGNS:
            draw_sign(tile_canvas, _STANCE_SIGNS[body.stance], figure, beat_phase)
        elif body.awareness is Awareness.SUSPICIOUS:
            draw_sign(tile_canvas, "signals/suspicious", figure)
        else:
            _draw_team(tile_canvas, figure, body)
        if body.health < body.full_health and (body.is_friend or not body.traits.boss):
            _draw_health(tile_canvas, figure, body, hero)


def draw_guard(tile_canvas: TileCanvas, figure: Figure, sides: Iterable[Direction]) -> None:
    """Draws an edge along each guarded side of a character's tiles."""
    for side in sorted(sides):
        degrees = DEGREES[side]
        tile_canvas.stamp("signals/guard_edge", figure.spot, degrees=degrees, tiles=figure.size)


def draw_sign(
    tile_canvas: TileCanvas, name: str, figure: Figure, progress: float = 0, tint: Colour = WHITE
) -> None:
    """Draws the named sprite, small, in a top corner of a character's tiles, off its face."""
    camera = tile_canvas.camera
    left, top, side, _ = camera.box(figure.spot, figure.size)
    small = ART_PIXELS * (camera.small_zoom if figure.size == 1 else camera.zoom)
    box = (left if figure.facing is Direction.RIGHT else left + side - small, top, small, small)
    tile_canvas.canvas.put(tile_canvas.art.picture(name, progress), box, tint)


def team_colour(body: Body) -> Colour | None:
    """Returns green for the hero's friend, or the colour of a flag, or None for a plain enemy."""
    traits = body.traits
    if traits.side is Side.FRIEND:
        return GREEN
    return COLOURS[traits.flag] if traits.flag else None


def _draw_team(tile_canvas: TileCanvas, figure: Figure, body: Body) -> None:
    """Draws a friend's heart, or a team's flag."""
    if body.is_friend:
        draw_sign(tile_canvas, "signals/friend", figure)
    elif colour := team_colour(body):
        draw_sign(tile_canvas, "signals/team_flag", figure, tint=colour)


def _draw_health(tile_canvas: TileCanvas, figure: Figure, body: Body, hero: Figure) -> None:
    """Draws an enemy's health at its feet, or up its left side if the hero's head is there."""
    (x, y), size, zoom = figure.spot, figure.size, tile_canvas.camera.zoom
    texture, span = (
        _health_bar(body.health, body.full_health, GREEN if body.is_friend else RED),
        ART_PIXELS * size,
    )
    upright = x - 0.5 < hero.spot[0] < x + size - 0.5 and 0 < hero.spot[1] - y < size + 0.5
    edge = Direction.LEFT if upright else Direction.DOWN
    inset = _GUARD_PIXELS * size * (body.stance is Stance.GUARDING and body.facing is edge)
    if upright:
        across, down = inset + _BAR_HEIGHT / 2, texture.width / 2
    else:
        across = (span - texture.width) // 2 + texture.width / 2
        down = span - inset - _BAR_HEIGHT / 2
    left, top, _, _ = tile_canvas.camera.box(figure.spot)
    left, top = left + (across - texture.width / 2) * zoom, top + (down - _BAR_HEIGHT / 2) * zoom
    box = (left, top, texture.width * zoom, _BAR_HEIGHT * zoom)
    tile_canvas.canvas.put(texture, box, WHITE, 90 if upright else 0)


def _health_bar(health: int, full_health: int, colour: Colour) -> Texture:
    if full_health <= _MAX_PIPS:
        return _pips(health, full_health, (_BAR_WIDTH - 1) // max(full_health, 3), 1, colour)
    inside = _BAR_WIDTH - 2
    return _pips(min(math.ceil(inside * health / full_health), inside - 1), inside, 1, 0, colour)


@lru_cache(maxsize=64)
def _pips(left: int, count: int, step: int, gap: int, full: Colour) -> Texture:
    """Returns a row of pips, `step` pixels apart. A lost pip is thin as well as grey."""
    image = Image.new("RGBA", (count * step + 2 - gap, _BAR_HEIGHT), INK)
    for pip in range(count):
        top, colour = (1, full) if pip < left else (2, STONE)
        ImageDraw.Draw(image).rectangle((1 + pip * step, top, (pip + 1) * step - gap, 2), colour)
    return texture_of(image)
