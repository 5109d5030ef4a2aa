"""This module draws the characters, the state that each is in, and the remains of the dead."""

import math
from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.basics.tiles import OFFSETS
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.definitions.hero import Ability
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Sight, Stance
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.palette import INK, RED, STONE, WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import Pose
from rhythm_dungeon.ui.play.feedback.cues import COLOURS
from rhythm_dungeon.ui.play.poses import FALL_BEATS, Figure, arc_tiles, between
from rhythm_dungeon.ui.play.telegraphs import missile_picture
from rhythm_dungeon.ui.play.timeline import Happening

# MERGED cast: Draws the characters, and the state that each is in.

_CELL_TILES = 1.5
"""A sheet's cell is half as large again as the body that stands at the bottom of it."""
_IN_THE_DARK: Colour = (150, 150, 200, 255)
_MOST_PIPS = 8
_HEADROOM = 0.3
"""How far a head rises over its tiles, as a share of them."""
_MOST_WASH = 0.75
"""The pose still shows through."""
_TINTS = {hue: faded(colour, 0.4) for hue, colour in COLOURS.items()}
_BOUNCE, _BOUNCE_BEATS = 0.13, 0.3
_OVERHEAD = {
    Stance.STAGGERED: "signals/stagger",
    Stance.DOZING: "signals/doze",
    Stance.INVULNERABLE: "signals/shield",
}


def draw_figures(
    tile_canvas: TileCanvas,
    figures: Sequence[Figure],
    sight: Sight | None,
    tier: Hue | None,
    dance: float,
    flashes: Mapping[int, Colour],
    opacity: float = 1,
) -> None:
    """`dance` is how far through its beat the music is. Those who stand still sink into it."""
    shadow, put, box = (
        tile_canvas.art.picture("signals/shadow"),
        tile_canvas.canvas.put,
        tile_canvas.camera.box,
    )
    lit, dark = faded(WHITE, opacity), faded(_IN_THE_DARK, opacity)
    for figure in figures if opacity == 1 else ():
        put(shadow, box(figure.spot, figure.size))
    bounce, step = 1 - _BOUNCE * max(0, 1 - dance / _BOUNCE_BEATS) ** 2, int(dance >= 0.5)
    for figure in sorted(figures, key=_depth):
        frame, stretch, light, wash = step, figure.stretch, lit, flashes.get(figure.id)
        if figure.pose is Pose.IDLE:
            dances = figure.body is None or figure.body.traits.animates_idle
            frame, stretch = (step, bounce) if dances else (0, 1)
        if body := figure.body:
            if sight and body.tile not in sight.visible:
                light = dark
            if not wash and (hue := body.traits.tint or tier):
                wash = faded(_TINTS[hue], opacity)
        draw_figure(tile_canvas, figure, frame, stretch, light, wash)
        if figure.carrying:
            overhead(tile_canvas, missile_picture(figure.carrying, tile_canvas), figure)


def draw_figure(
    tile_canvas: TileCanvas,
    figure: Figure,
    frame: int,
    stretch: float,
    light: Colour = WHITE,
    wash: Colour | None = None,
) -> None:
    """It keeps its area and its footing as it stretches."""
    if figure.pose is Pose.DEATH:
        frame = int(not figure.lift_tiles)  # It falls, and then it lies.
    texture = tile_canvas.art.character(
        _panel(tile_canvas, figure), figure.pose, figure.facing, frame
    )
    left, top, side, _ = tile_canvas.camera.box(figure.spot, figure.size)
    width, height = side * _CELL_TILES / stretch, side * _CELL_TILES * stretch
    feet = top + side - figure.lift_tiles * tile_canvas.camera.tile_pixels
    box = (left + (side - width) / 2, feet - height, width, height)
    tile_canvas.canvas.put(texture, box, light)
    if wash:
        tile_canvas.canvas.put(texture, box, faded(wash, _MOST_WASH), wash=1)


def draw_state(tile_canvas: TileCanvas, figure: Figure, body: Body, dance: float) -> None:
    if body.health < body.full_health and not body.traits.boss:
        _draw_health(tile_canvas, figure, body)
    if body.stance is Stance.GUARDING:
        (x, y), (dx, dy) = figure.spot, OFFSETS[figure.facing]
        middle, out = (figure.size - 1) / 2, figure.size / 2
        tile_canvas.stamp("signals/shield", (x + middle + dx * out, y + middle + dy * out))
    elif body.stance is Stance.BUBBLED:
        corner = (figure.spot[0] - figure.size / 2, figure.spot[1] - figure.size * 0.6)
        tile_canvas.stamp("signals/bubble", corner, tiles=2 * figure.size)
    elif body.stance in _OVERHEAD:
        overhead(tile_canvas, _OVERHEAD[body.stance], figure, dance)
    elif body.awareness is Awareness.SUSPICIOUS:
        overhead(tile_canvas, "signals/suspicious", figure)


def overhead(
    tile_canvas: TileCanvas, name: str, figure: Figure, progress: float = 0, drop: float = 0
) -> None:
    (x, y), height = figure.spot, 0.8 + _HEADROOM * figure.size + figure.lift_tiles
    tile_canvas.stamp(name, (x + (figure.size - 1) / 2, y - height + drop), progress=progress)


def _depth(figure: Figure) -> tuple[float, int]:
    """In its own row the hero, whose id is the lowest, comes to the front."""
    return figure.spot[1] + figure.size, -figure.id


def _panel(tile_canvas: TileCanvas, figure: Figure) -> str:
    """A kind may have sheets for being disarmed, and for its later phases."""
    body, name = figure.body, figure.sprite
    if body is not None and body.disarmed:
        return tile_canvas.art.first(f"{name}_unarmed", name)
    if body is not None and body.phase > 1:
        return tile_canvas.art.first(f"{name}_enraged", name)
    return name


def _draw_health(tile_canvas: TileCanvas, figure: Figure, body: Body) -> None:
    """A lost pip is thin as well as grey."""
    pips = min(body.full_health, _MOST_PIPS)
    full = math.ceil(pips * body.health / body.full_health)
    left, top, side, _ = tile_canvas.camera.box(
        (figure.spot[0], figure.spot[1] - figure.lift_tiles), figure.size
    )
    zoom = tile_canvas.camera.zoom
    left, top = left + (side - (3 * pips + 1) * zoom) / 2, top - side * _HEADROOM - 3 * zoom
    tile_canvas.canvas.fill((left, top, (3 * pips + 1) * zoom, 4 * zoom), INK)
    for pip in range(pips):
        high, colour = (2, RED) if pip < full else (1, STONE)
        box = (left + (3 * pip + 1) * zoom, top + (3 - high) * zoom, 2 * zoom, high * zoom)
        tile_canvas.canvas.fill(box, colour)


# MERGED fallen: Enemies that have been struck down: each is thrown back, and its remains fade on the floor.  # noqa: E501

_FLUNG_HOPS = 6
"""How much higher than a hop the tornado throws what it kills."""
_FADE_FROM_BEATS, _GONE_BEATS = 1.5, 2.5


class Fallen:
    def __init__(self) -> None:
        self._last_seen: dict[int, Figure] = {}

    def draw(
        self,
        tile_canvas: TileCanvas,
        happenings: Sequence[Happening],
        position: float,
        before: Sequence[Figure],
        flashes: Mapping[int, Colour],
    ) -> None:
        """`before` are the figures of the last picture. One that fell unseen leaves nothing."""
        deaths = (each for each in happenings if each.event.moment is Moment.DIED)
        ages = {each.event.who: position - each.position for each in deaths}
        if not ages:
            return
        known = (*self._last_seen.values(), *before)
        self._last_seen = {each.id: each for each in known if each.id in ages and each.body}
        events = [each.event for each in happenings]
        flung = {e.who for e in events if e.moment is Moment.HURT and e.name == Ability.TORNADO}
        thrown = {event.who: event.tile for event in events if event.moment is Moment.PUSHED}
        for who, figure in self._last_seen.items():
            height = _FLUNG_HOPS if who in flung else 1
            fall = min(ages[who] / FALL_BEATS / math.sqrt(height), 1)
            spot = between(figure.spot, thrown.get(who) or figure.spot, fall)
            lying = figure._replace(spot=spot, pose=Pose.DEATH, lift_tiles=height * arc_tiles(fall))
            opacity = (_GONE_BEATS - ages[who]) / (_GONE_BEATS - _FADE_FROM_BEATS)
            draw_figure(tile_canvas, lying, 0, 1, faded(WHITE, opacity), flashes.get(who))
