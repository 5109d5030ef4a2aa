"""Telegraphs show the player what is about to happen: marks, arrows, shots and portals."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, steps_to, toward
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Missile
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.ui.drawing.camera import TileCanvas, TileRect
from rhythm_dungeon.ui.drawing.palette import CREAM, INK, MAGENTA, ORANGE, RED, WHITE, Colour, faded
from rhythm_dungeon.ui.play.poses import Figure

DEGREES = {Direction.RIGHT: 0, Direction.DOWN: 90, Direction.LEFT: 180, Direction.UP: 270}
_FLIGHT_BEATS = 0.3
_LOB_TILES = 1.5
_NEAR_STEPS = 1.5
_WASH_ALPHA = 175


class MarkSelector:
    """Chooses the mark to show on each tile."""

    def __init__(self) -> None:
        self._chosen_for: tuple[object, ...] = ()
        self._chosen: dict[Tile, Mark] = {}

    def select(
        self,
        heard: Frame,
        latest: Frame,
        bodies: Sequence[Body],
        figures: Sequence[Figure],
        area: TileRect,
    ) -> dict[Tile, Mark]:
        """Returns the mark to draw on each tile of the area.

        A body with no figure was killed before the beat, so its marks are left out.
        """
        stopped = {body.id for body in bodies} - {figure.id for figure in figures}
        if (key := (heard, latest, area, stopped)) != self._chosen_for:
            self._chosen_for = key
            self._chosen = _most_urgent(
                mark
                for mark in heard.marks
                if area.holds(mark.tile)
                and mark.by not in stopped
                and _is_seen(mark, heard, latest)
            )
        return self._chosen


def _most_urgent(marks: Iterable[Mark]) -> dict[Tile, Mark]:
    """Returns the soonest mark on each tile, preferring one that cannot be blocked."""
    return {mark.tile: mark for mark in sorted(marks, key=lambda m: (-m.in_beats, m.unblockable))}


def draw_marks(tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], beat_phase: float) -> None:
    """Draws the marks, each on a dark tile. One that is due glows as its beat approaches."""
    due = 0.55 + 0.4 * beat_phase
    colours = {
        (True, False): _tile_colour(RED, due),
        (True, True): _tile_colour(MAGENTA, 0.8 * due),
        (False, False): _tile_colour(ORANGE, 0.3),
        (False, True): _tile_colour(MAGENTA, 0.25),
    }
    for tile, mark in marks.items():
        tile_canvas.canvas.fill(
            tile_canvas.camera.box(tile), colours[mark.in_beats == 1, mark.unblockable]
        )
        tile_canvas.stamp(_mark_sprite(mark), tile)


def draw_marks_over(
    tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], figures: Sequence[Figure]
) -> None:
    """Draws the marks by the hero again, over figures and effects, and every countdown."""
    (x, y), taken = figures[0].spot, {(round(f.spot[0]), round(f.spot[1])) for f in figures}
    for tile, mark in marks.items():
        if abs(tile[0] - x) + abs(tile[1] - y) < _NEAR_STEPS:
            tile_canvas.stamp(_mark_sprite(mark), tile, faded(WHITE, 0.6))
        if mark.in_beats > 1:
            right, down = (0.34, 0.52) if tile in taken else (0, 0.25)
            tile_canvas.say(
                str(mark.in_beats), (tile[0] + right, tile[1] + down), CREAM, small=True
            )


def draw_portals(tile_canvas: TileCanvas, frame: Frame, beat_phase: float) -> None:
    landings = (
        body.next for body in frame.awake if body.gait is Gait.TELEPORT and body.next != body.tile
    )
    for tile in (*frame.portals, *landings):
        tile_canvas.stamp("signals/portal", tile, progress=beat_phase)


def draw_arrows(tile_canvas: TileCanvas, bodies: Iterable[Body]) -> None:
    """Draws an arrow toward the tile that each enemy will move to."""
    arrow, put, box = (
        tile_canvas.art.picture("signals/arrow"),
        tile_canvas.canvas.put,
        tile_canvas.camera.box,
    )
    for body in bodies:
        (x, y), (to_x, to_y) = body.tile, body.next
        if (x != to_x or y != to_y) and body.gait is not Gait.TELEPORT:
            for dx, dy, degrees in _arrows(to_x - x, to_y - y, body.size):
                put(arrow, box((x + dx, y + dy)), WHITE, degrees)


def draw_missile(tile_canvas: TileCanvas, missile: Missile, beats_to_go: float) -> None:
    """Draws a missile, which waits in place and then flies so as to arrive on the beat."""
    (x, y), dx, dy = (
        missile.tile,
        missile.next[0] - missile.tile[0],
        missile.next[1] - missile.tile[1],
    )
    progress = min(1, max(0, 1 - beats_to_go / _FLIGHT_BEATS))
    if missile.lobbed:
        lift = 1 - progress + 4 * _LOB_TILES * progress * (1 - progress)
        spot = (x + dx * progress, y + dy * progress - (lift if dx or dy else 1))
        tile_canvas.stamp(missile_sprite(missile.sprite, tile_canvas), spot)
    else:
        spot, degrees = (x + dx * progress, y + dy * progress), math.degrees(math.atan2(dy, dx))
        tile_canvas.stamp(missile_sprite(missile.sprite, tile_canvas), spot, degrees=degrees)


def missile_sprite(name: str, tile_canvas: TileCanvas) -> str:
    """Returns the name of the sprite for a missile or a carried thing."""
    return tile_canvas.art.first(
        f"signals/shot_{name}", f"signals/{name}", f"things/{name}", "things/pot"
    )


@cache
def _arrows(dx: int, dy: int, size: int) -> list[tuple[float, float, int]]:
    """Returns the offsets and angles of a move's arrows.

    One lies at the edge of the reserved tile, and a dash has another where it ends.
    """
    length, middle = math.hypot(dx, dy), (size - 1) / 2
    degrees = DEGREES[toward((0, 0), 1, (dx, dy))]
    distances = [size / 2 + 0.3, length] if length > 1 else [size / 2 + 0.3]
    return [(middle + dx * out / length, middle + dy * out / length, degrees) for out in distances]


def _is_seen(mark: Mark, heard: Frame, latest: Frame) -> bool:
    """Returns whether a mark shows. Darkness hides none that the hero could reach in a beat."""
    if not (heard.sight and latest.sight):
        return True
    if mark.style is Style.TOUCH:
        return mark.by in heard.sight.shown or mark.by in latest.sight.shown
    reach = max(latest.player.dodge_tiles, 1)
    return mark.tile in latest.sight.visible or steps_to(mark.tile, 1, latest.player.tile) <= reach


def _tile_colour(colour: Colour, share: float) -> Colour:
    red, green, blue, _ = (round(a + (b - a) * share) for a, b in zip(INK, colour, strict=True))
    return red, green, blue, _WASH_ALPHA


def _mark_sprite(mark: Mark) -> str:
    later = "_later" if mark.in_beats > 1 else ""
    unblockable = "_unblockable" if mark.unblockable else ""
    return f"signals/mark{later}{unblockable}"
