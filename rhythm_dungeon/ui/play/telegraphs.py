"""What is about to happen: marks, arrows, shots and portals."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, steps_to, toward
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Missile
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.ui.drawing.camera import Area, TileCanvas
from rhythm_dungeon.ui.drawing.palette import CREAM, INK, MAGENTA, ORANGE, RED, WHITE, Colour, faded
from rhythm_dungeon.ui.play.poses import Figure

DEGREES = {Direction.RIGHT: 0, Direction.DOWN: 90, Direction.LEFT: 180, Direction.UP: 270}
_FLIGHT_BEATS = 0.3
_LOB_TILES = 1.5
_NEAR_STEPS = 1.5
_WASH_ALPHA = 175


class Marks:
    """Chooses the mark to show on each tile."""

    def __init__(self) -> None:
        self._chosen_for: tuple[object, ...] = ()
        self._chosen: dict[Tile, Mark] = {}

    def shown(
        self,
        heard: Frame,
        latest: Frame,
        bodies: Sequence[Body],
        figures: Sequence[Figure],
        area: Area,
    ) -> dict[Tile, Mark]:
        """A body without a figure has been struck down before the beat, and its blow with it."""
        stopped = {body.id for body in bodies} - {figure.id for figure in figures}
        if (key := (heard, latest, area, stopped)) != self._chosen_for:
            self._chosen_for = key
            self._chosen = most_pressing(
                mark
                for mark in heard.marks
                if area.holds(mark.tile)
                and mark.by not in stopped
                and _is_seen(mark, heard, latest)
            )
        return self._chosen


def most_pressing(marks: Iterable[Mark]) -> dict[Tile, Mark]:
    """The soonest on each tile, and of those one that cannot be blocked."""
    return {mark.tile: mark for mark in sorted(marks, key=lambda m: (-m.in_beats, m.unblockable))}


def draw_marks(tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], dance: float) -> None:
    """Each darkens the floor, however bright that is. One that is due glows as its beat comes."""
    due = 0.55 + 0.4 * dance
    washes = {
        (True, False): _wash(RED, due),
        (True, True): _wash(MAGENTA, 0.8 * due),
        (False, False): _wash(ORANGE, 0.3),
        (False, True): _wash(MAGENTA, 0.25),
    }
    for tile, mark in marks.items():
        tile_canvas.canvas.fill(
            tile_canvas.camera.box(tile), washes[mark.in_beats == 1, mark.unblockable]
        )
        tile_canvas.stamp(_picture(mark), tile)


def draw_marks_over(
    tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], figures: Sequence[Figure]
) -> None:
    """Figures and effects may hide the floor, so the marks that matter now are drawn again."""
    (x, y), taken = figures[0].spot, {(round(f.spot[0]), round(f.spot[1])) for f in figures}
    for tile, mark in marks.items():
        if abs(tile[0] - x) + abs(tile[1] - y) < _NEAR_STEPS:
            tile_canvas.stamp(_picture(mark), tile, faded(WHITE, 0.6))
        if mark.in_beats > 1:
            right, down = (0.34, 0.52) if tile in taken else (0, 0.25)
            tile_canvas.say(
                str(mark.in_beats), (tile[0] + right, tile[1] + down), CREAM, small=True
            )


def draw_portals(tile_canvas: TileCanvas, frame: Frame, dance: float) -> None:
    landings = (
        body.next for body in frame.awake if body.gait is Gait.TELEPORT and body.next != body.tile
    )
    for tile in (*frame.portals, *landings):
        tile_canvas.stamp("signals/portal", tile, progress=dance)


def draw_arrows(tile_canvas: TileCanvas, bodies: Iterable[Body]) -> None:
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
        tile_canvas.stamp(missile_picture(missile.sprite, tile_canvas), spot)
    else:
        spot, degrees = (x + dx * progress, y + dy * progress), math.degrees(math.atan2(dy, dx))
        tile_canvas.stamp(missile_picture(missile.sprite, tile_canvas), spot, degrees=degrees)


def missile_picture(name: str, tile_canvas: TileCanvas) -> str:
    return tile_canvas.art.first(
        f"signals/shot_{name}", f"signals/{name}", f"things/{name}", "things/pot"
    )


@cache
def _arrows(dx: int, dy: int, size: int) -> list[tuple[float, float, int]]:
    """One at the edge of the tile that is reserved; a dash has another where it ends."""
    length, middle = math.hypot(dx, dy), (size - 1) / 2
    degrees, outs = DEGREES[toward((0, 0), 1, (dx, dy))], [size / 2 + 0.3] + [length] * (length > 1)
    return [(middle + dx * out / length, middle + dy * out / length, degrees) for out in outs]


def _is_seen(mark: Mark, heard: Frame, latest: Frame) -> bool:
    """The dark hides a mark only where the hero could not be by the next beat."""
    if not (heard.sight and latest.sight):
        return True
    if mark.style is Style.TOUCH:
        return mark.by in heard.sight.shown or mark.by in latest.sight.shown
    reach = max(latest.player.dodge_tiles, 1)
    return mark.tile in latest.sight.visible or steps_to(mark.tile, 1, latest.player.tile) <= reach


def _wash(colour: Colour, share: float) -> Colour:
    red, green, blue, _ = (round(a + (b - a) * share) for a, b in zip(INK, colour, strict=True))
    return red, green, blue, _WASH_ALPHA


def _picture(mark: Mark) -> str:
    return f"signals/mark{'_later' * (mark.in_beats > 1)}{'_unblockable' * mark.unblockable}"
