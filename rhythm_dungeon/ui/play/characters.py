"""This module draws the characters, the state that each is in, and the remains of the dead."""

import math
from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.basics.tiles import OFFSETS
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.definitions.hero import Ability
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, FieldOfView, Stance
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.palette import INK, RED, STONE, WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import Pose
from rhythm_dungeon.ui.play.feedback.cues import COLOURS
from rhythm_dungeon.ui.play.poses import FALL_BEATS, Figure, hop_height_tiles, lerp_spot
from rhythm_dungeon.ui.play.telegraphs import missile_sprite
from rhythm_dungeon.ui.play.timeline import TimedEvent

_CELL_TILES = 1.5
"""A cell of a sprite sheet is half as large again as the body at the bottom of it."""
_UNLIT_COLOUR: Colour = (150, 150, 200, 255)
_MAX_PIPS = 8
_HEADROOM = 0.3
"""A head rises above its body's tiles by this share of their height."""
_MAX_WASH_OPACITY = 0.75
"""A flash or tint is never more opaque than this, so that the pose shows through."""
_TINTS = {hue: faded(colour, 0.4) for hue, colour in COLOURS.items()}
_BOUNCE, _BOUNCE_BEATS = 0.13, 0.3
_FLUNG_HOPS = 6
"""The tornado throws what it kills this many times as high as a hop."""
_FADE_FROM_BEATS, _GONE_BEATS = 1.5, 2.5

_STANCE_ICONS = {
    Stance.STAGGERED: "signals/stagger",
    Stance.DOZING: "signals/doze",
    Stance.INVULNERABLE: "signals/shield",
}


def draw_figures(
    tile_canvas: TileCanvas,
    figures: Sequence[Figure],
    sight: FieldOfView | None,
    difficulty_tint: Hue | None,
    beat_phase: float,
    flashes: Mapping[int, Colour],
    opacity: float = 1,
) -> None:
    """Draws the characters back to front, with their shadows and whatever they carry.

    `beat_phase` is how far the music is through its beat, from 0 to 1. Idle characters bounce to
    it.
    """
    shadow, put, box = (
        tile_canvas.art.picture("signals/shadow"),
        tile_canvas.canvas.put,
        tile_canvas.camera.box,
    )
    lit, dark = faded(WHITE, opacity), faded(_UNLIT_COLOUR, opacity)
    for figure in figures if opacity == 1 else ():
        put(shadow, box(figure.spot, figure.size))
    bounce, step = 1 - _BOUNCE * max(0, 1 - beat_phase / _BOUNCE_BEATS) ** 2, int(beat_phase >= 0.5)
    for figure in sorted(figures, key=_depth):
        frame, stretch, light, wash = step, figure.stretch, lit, flashes.get(figure.id)
        if figure.pose is Pose.IDLE:
            animates = figure.body is None or figure.body.traits.animates_idle
            frame, stretch = (step, bounce) if animates else (0, 1)
        if body := figure.body:
            if sight and body.tile not in sight.visible:
                light = dark
            if not wash and (hue := body.traits.tint or difficulty_tint):
                wash = faded(_TINTS[hue], opacity)
        _draw_figure(tile_canvas, figure, frame, stretch, light, wash)
        if figure.carrying:
            draw_overhead(tile_canvas, missile_sprite(figure.carrying, tile_canvas), figure)


def _draw_figure(
    tile_canvas: TileCanvas,
    figure: Figure,
    frame: int,
    stretch: float,
    light: Colour = WHITE,
    wash: Colour | None = None,
) -> None:
    """Draws one character's sprite. Stretching keeps its area, and keeps its feet in place."""
    if figure.pose is Pose.DEATH:
        frame = int(not figure.lift_tiles)  # It falls, and then it lies.
    texture = tile_canvas.art.character(
        _sheet_name(tile_canvas, figure), figure.pose, figure.facing, frame
    )
    left, top, side, _ = tile_canvas.camera.box(figure.spot, figure.size)
    width, height = side * _CELL_TILES / stretch, side * _CELL_TILES * stretch
    feet = top + side - figure.lift_tiles * tile_canvas.camera.tile_pixels
    box = (left + (side - width) / 2, feet - height, width, height)
    tile_canvas.canvas.put(texture, box, light)
    if wash:
        tile_canvas.canvas.put(texture, box, faded(wash, _MAX_WASH_OPACITY), wash=1)


def draw_status_icons(
    tile_canvas: TileCanvas, figure: Figure, body: Body, beat_phase: float
) -> None:
    """Draws an enemy's health, and the icon for its stance or its suspicion."""
    if body.health < body.full_health and not body.traits.boss:
        _draw_health(tile_canvas, figure, body)
    if body.stance is Stance.GUARDING:
        (x, y), (dx, dy) = figure.spot, OFFSETS[figure.facing]
        middle, out = (figure.size - 1) / 2, figure.size / 2
        tile_canvas.stamp("signals/shield", (x + middle + dx * out, y + middle + dy * out))
    elif body.stance is Stance.BUBBLED:
        corner = (figure.spot[0] - figure.size / 2, figure.spot[1] - figure.size * 0.6)
        tile_canvas.stamp("signals/bubble", corner, tiles=2 * figure.size)
    elif body.stance in _STANCE_ICONS:
        draw_overhead(tile_canvas, _STANCE_ICONS[body.stance], figure, beat_phase)
    elif body.awareness is Awareness.SUSPICIOUS:
        draw_overhead(tile_canvas, "signals/suspicious", figure)


def draw_overhead(
    tile_canvas: TileCanvas, name: str, figure: Figure, progress: float = 0, drop: float = 0
) -> None:
    """Draws the named sprite above a character's head."""
    (x, y), height = figure.spot, 0.8 + _HEADROOM * figure.size + figure.lift_tiles
    tile_canvas.stamp(name, (x + (figure.size - 1) / 2, y - height + drop), progress=progress)


def _depth(figure: Figure) -> tuple[float, int]:
    """Returns the sort key for drawing.

    The hero has the lowest id, and so is in front in its row.
    """
    return figure.spot[1] + figure.size, -figure.id


def _sheet_name(tile_canvas: TileCanvas, figure: Figure) -> str:
    """Returns the name of a figure's sprite sheet, which may differ when disarmed or enraged."""
    body, name = figure.body, figure.sprite
    if body is not None and body.disarmed:
        return tile_canvas.art.first(f"{name}_unarmed", name)
    if body is not None and body.phase > 1:
        return tile_canvas.art.first(f"{name}_enraged", name)
    return name


def _draw_health(tile_canvas: TileCanvas, figure: Figure, body: Body) -> None:
    """Draws a row of health pips. A lost pip is thin as well as grey."""
    pips = min(body.full_health, _MAX_PIPS)
    full = math.ceil(pips * body.health / body.full_health)
    left, top, side, _ = tile_canvas.camera.box(
        (figure.spot[0], figure.spot[1] - figure.lift_tiles), figure.size
    )
    zoom = tile_canvas.camera.zoom
    left, top = left + (side - (3 * pips + 1) * zoom) / 2, top - side * _HEADROOM - 3 * zoom
    tile_canvas.canvas.fill((left, top, (3 * pips + 1) * zoom, 4 * zoom), INK)
    for pip in range(pips):
        height, colour = (2, RED) if pip < full else (1, STONE)
        box = (left + (3 * pip + 1) * zoom, top + (3 - height) * zoom, 2 * zoom, height * zoom)
        tile_canvas.canvas.fill(box, colour)


class Corpses:
    """Draws dead enemies: each is thrown back, and then its remains fade on the floor."""

    def __init__(self) -> None:
        self._last_seen: dict[int, Figure] = {}

    def draw(
        self,
        tile_canvas: TileCanvas,
        timed_events: Sequence[TimedEvent],
        position: float,
        before: Sequence[Figure],
        flashes: Mapping[int, Colour],
    ) -> None:
        """Draws the enemies that have just died.

        `before` holds the figures that were drawn last time. An enemy that died out of sight leaves
        no remains.
        """
        deaths = (each for each in timed_events if each.event.moment is Moment.DIED)
        ages = {each.event.who: position - each.position for each in deaths}
        if not ages:
            return
        known = (*self._last_seen.values(), *before)
        self._last_seen = {each.id: each for each in known if each.id in ages and each.body}
        events = [each.event for each in timed_events]
        flung = {e.who for e in events if e.moment is Moment.HURT and e.name == Ability.TORNADO}
        thrown = {event.who: event.tile for event in events if event.moment is Moment.PUSHED}
        for who, figure in self._last_seen.items():
            height = _FLUNG_HOPS if who in flung else 1
            fall = min(ages[who] / FALL_BEATS / math.sqrt(height), 1)
            spot = lerp_spot(figure.spot, thrown.get(who) or figure.spot, fall)
            lying = figure._replace(
                spot=spot, pose=Pose.DEATH, lift_tiles=height * hop_height_tiles(fall)
            )
            opacity = (_GONE_BEATS - ages[who]) / (_GONE_BEATS - _FADE_FROM_BEATS)
            _draw_figure(tile_canvas, lying, 0, 1, faded(WHITE, opacity), flashes.get(who))
