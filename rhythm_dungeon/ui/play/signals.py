"""What is about to happen: marks, arrows, shots and portals."""

import math
from collections.abc import Sequence

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, toward
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Missile
from rhythm_dungeon.ui.drawing.palette import CREAM, MAGENTA, ORANGE, RED, WHITE, faded
from rhythm_dungeon.ui.play.brush import Brush

DEGREES = {Direction.RIGHT: 0, Direction.DOWN: 90, Direction.LEFT: 180, Direction.UP: 270}
_FLIGHT_BEATS = 0.3
_LOB_TILES = 1.5


def draw_marks(brush: Brush, marks: Sequence[Mark]) -> None:
    for mark in _most_pressing(brush, marks):
        colour = MAGENTA if mark.unblockable else RED if mark.in_beats == 1 else ORANGE
        brush.canvas.fill(brush.camera.box(mark.tile), faded(colour, 0.3 / mark.in_beats))
        brush.stamp(_picture(mark), mark.tile)
        if mark.in_beats > 1:
            brush.say(str(mark.in_beats), (mark.tile[0], mark.tile[1] + 0.1), CREAM)


def draw_mark_over(brush: Brush, marks: Sequence[Mark], tile: Tile) -> None:
    """The hero's own is drawn again on top, as the hero would otherwise hide it."""
    for mark in _most_pressing(brush, [mark for mark in marks if mark.tile == tile]):
        (left, top, side, _), line = brush.camera.box(tile), brush.camera.zoom
        colour = MAGENTA if mark.unblockable else RED if mark.in_beats == 1 else ORANGE
        brush.canvas.outline(
            (left - line, top - line, side + 2 * line, side + 2 * line), colour, line
        )
        brush.stamp(_picture(mark), tile, faded(WHITE, 0.45))


def draw_portals(brush: Brush, frame: Frame, dance: float) -> None:
    landings = (
        body.next for body in frame.awake if body.gait is Gait.TELEPORT and body.next != body.tile
    )
    for tile in (*frame.portals, *landings):
        brush.stamp("signals/portal", tile, progress=dance)


def draw_arrow(brush: Brush, body: Body) -> None:
    """At the edge of the tile that it has reserved; a dash has another where it ends."""
    if body.next == body.tile or body.gait is Gait.TELEPORT:
        return
    dx, dy = body.next[0] - body.tile[0], body.next[1] - body.tile[1]
    length, middle = math.hypot(dx, dy), (body.size - 1) / 2
    degrees = DEGREES[toward(body.tile, 1, body.next)]
    for out in (body.size / 2 + 0.3, *([length] if length > 1 else [])):
        spot = (
            body.tile[0] + middle + dx * out / length,
            body.tile[1] + middle + dy * out / length,
        )
        brush.stamp("signals/arrow", spot, degrees=degrees)


def draw_missile(brush: Brush, missile: Missile, beats_to_go: float) -> None:
    """It waits where it is, and crosses its stretch just as the beat falls."""
    (x, y), dx, dy = (
        missile.tile,
        missile.next[0] - missile.tile[0],
        missile.next[1] - missile.tile[1],
    )
    progress = min(1, max(0, 1 - beats_to_go / _FLIGHT_BEATS))
    if missile.lobbed:
        lift = 1 - progress + 4 * _LOB_TILES * progress * (1 - progress) * bool(dx or dy)
        spot = (x + dx * progress, y + dy * progress - (lift if dx or dy else 1))
        brush.stamp(missile_picture(missile.sprite, brush), spot)
    else:
        spot, degrees = (x + dx * progress, y + dy * progress), math.degrees(math.atan2(dy, dx))
        brush.stamp(missile_picture(missile.sprite, brush), spot, degrees=degrees)


def missile_picture(name: str, brush: Brush) -> str:
    return brush.art.first(
        f"signals/shot_{name}", f"signals/{name}", f"things/{name}", "things/pot"
    )


def _most_pressing(brush: Brush, marks: Sequence[Mark]) -> list[Mark]:
    """One for each tile in view: the soonest, and of those one that cannot be blocked."""
    ordered = sorted(marks, key=lambda mark: (-mark.in_beats, mark.unblockable))
    return [
        mark for tile, mark in {m.tile: m for m in ordered}.items() if brush.camera.sees(tile, 1)
    ]


def _picture(mark: Mark) -> str:
    return f"signals/mark{'_later' * (mark.in_beats > 1)}{'_unblockable' * mark.unblockable}"
