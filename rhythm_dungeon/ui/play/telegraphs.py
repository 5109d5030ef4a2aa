"""Telegraphs show the player what is about to happen: marks, arrows, shots and portals."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Missile
from rhythm_dungeon.game.visible import is_mark_seen
from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas, TileRect
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import CREAM, INK, ORANGE, WHITE, faded
from rhythm_dungeon.ui.play.poses import Figure

_FLIGHT_BEATS = 0.3
_LOB_TILES = 1.5
_GROWTH_BEATS = 3.5
"""A later mark grows to its full size over this many beats, which end when it becomes due."""
_ARROW_DEPTH, _POISED_DEPTH = 0.3, 0.55
_HERO_MARK_TILES = 1.75
_HEAD_TILES = 0.15
"""The middle of the hero's picture is this far above the middle of its tile."""
_DIGIT_MIDDLE = 6.5
"""The middle of a digit is this many font pixels below the top of its line."""
_PORTRAIT_PIXELS = 24
_MAX_POINTERS = 6
_POINTER_TURN = math.pi / 4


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
                and is_mark_seen(mark, heard, latest)
            )
        return self._chosen


def _most_urgent(marks: Iterable[Mark]) -> dict[Tile, Mark]:
    """Returns the soonest mark on each tile, preferring one that cannot be blocked.

    A mark that is already falling gives way to one on the next beat, which can still be avoided.
    """
    ranked = sorted(marks, key=lambda m: (-(m.in_beats or 1.5), m.unblockable))
    return {mark.tile: mark for mark in ranked}


def draw_mark_fills(tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], elapsed: float) -> None:
    """Draws the part of each mark that lies under traps and things.

    `elapsed` is the share of a beat since the marks' frame. A due mark fills its tile, and a later
    one grows toward that.
    """
    put, box, picture = tile_canvas.canvas.put, tile_canvas.camera.box, tile_canvas.art.picture
    due, falling = faded(WHITE, 0.7 + 0.25 * elapsed), faded(WHITE, 0.55)
    for tile, mark in marks.items():
        if mark.in_beats > 1:
            grown = max(0, 1 - (mark.in_beats - elapsed - 1) / _GROWTH_BEATS)
            put(picture(_sprite("mark_later", mark), grown), box(tile))
        else:
            put(picture(_sprite("mark_fill", mark)), box(tile), due if mark.in_beats else falling)


def draw_mark_frames(tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], part: str) -> None:
    """Draws the named part of each mark that is due: "mark" is its frame, or "mark_corners"."""
    put, box, picture = tile_canvas.canvas.put, tile_canvas.camera.box, tile_canvas.art.picture
    for tile, mark in marks.items():
        if mark.in_beats == 1:
            put(picture(_sprite(part, mark)), box(tile))


def draw_mark_digits(
    tile_canvas: TileCanvas, marks: Mapping[Tile, Mark], figures: Sequence[Figure]
) -> None:
    """Writes the beats left on each later mark. Under a body, the digit moves to a corner."""
    taken = {(round(figure.spot[0]), round(figure.spot[1])) for figure in figures}
    zoom, write = tile_canvas.camera.small_zoom, tile_canvas.canvas.text.write
    for tile, mark in marks.items():
        if mark.in_beats > 1:
            left, top, side, _ = tile_canvas.camera.box(tile)
            across, down = (0.95, 0.85) if tile in taken else (0.5, 0.5)
            at = (left + across * side, top + down * side - _DIGIT_MIDDLE * zoom)
            write(str(mark.in_beats), at, zoom, CREAM, outlined=True)


def marks_under(hero: Figure, tile: Tile, marks: Mapping[Tile, Mark]) -> list[Mark]:
    """Returns the mark on the hero's tile, and a due one that the hero hides in mid-hop."""
    hidden = round(hero.spot[0]), round(hero.spot[1] - hero.lift_tiles - _HEAD_TILES)
    found = (marks.get(each) for each in dict.fromkeys((hidden, tile)))
    return [mark for mark in found if mark and (mark.tile == tile or mark.in_beats == 1)]


def draw_hero_marks(tile_canvas: TileCanvas, marks: Sequence[Mark]) -> None:
    """Draws the marks that the hero hides again, large enough to show round the hero."""
    for mark in marks:
        name = _sprite("hero_mark_later" if mark.in_beats > 1 else "hero_mark", mark)
        box = hero_mark_box(tile_canvas.camera, mark)
        tile_canvas.canvas.put(tile_canvas.art.picture(name), box)


def hero_mark_box(camera: Camera, mark: Mark) -> Box:
    (x, y), out = mark.tile, (_HERO_MARK_TILES - 1) / 2
    return camera.box((x - out, y - out), _HERO_MARK_TILES)


def portal_tiles(frame: Frame) -> list[Tile]:
    """Returns the tiles on which an enemy is about to appear."""
    landings = (
        body.next for body in frame.awake if body.gait is Gait.TELEPORT and body.next != body.tile
    )
    return [*frame.portals, *landings]


def draw_portals(tile_canvas: TileCanvas, tiles: Sequence[Tile], beat_phase: float) -> None:
    for tile in tiles:
        tile_canvas.stamp("signals/portal", tile, progress=beat_phase)


def draw_arrows(tile_canvas: TileCanvas, bodies: Sequence[Body]) -> None:
    """Draws an arrow toward the tile that each enemy will move to.

    A poised enemy's arrow is double. One that follows another enemy is small, so as not to hide it.
    """
    plain, double = map(tile_canvas.art.picture, ("signals/arrow", "signals/arrow_poised"))
    put, camera = tile_canvas.canvas.put, tile_canvas.camera
    taken, small = {body.tile for body in bodies}, camera.small_zoom / camera.zoom
    for body in bodies:
        (x, y), (to_x, to_y) = body.tile, body.next
        if (x != to_x or y != to_y) and body.gait is not Gait.TELEPORT:
            tiles, depth = (1.0, _POISED_DEPTH) if body.poised else (1.0, _ARROW_DEPTH)
            if body.next in taken and not body.poised:
                tiles, depth = small, 0
            inset = (1 - tiles) / 2
            for dx, dy, degrees in _arrows(to_x - x, to_y - y, body.size, depth):
                box = camera.box((x + dx + inset, y + dy + inset), tiles)
                put(double if body.poised else plain, box, WHITE, degrees)


def draw_pointers(tile_canvas: TileCanvas, bodies: Iterable[Body], width: int) -> list[Box]:
    """Draws a small portrait at the window's edge for each enemy beyond it, and returns the boxes.

    The level shows in the `width` pixels at the window's left.
    """
    camera, canvas, art = tile_canvas.camera, tile_canvas.canvas, tile_canvas.art
    height, tile, boxes = camera.window_size[1], camera.tile_pixels, list[Box]()
    face, inset = _PORTRAIT_PIXELS * camera.small_zoom, 0.75 * tile
    for body in bodies:
        if len(boxes) == _MAX_POINTERS:
            break
        left, top, side, _ = camera.box(body.tile, body.size)
        x, y = left + side / 2, top + side / 2
        if 0 <= x <= width and 0 <= y <= height:
            continue
        at_x, at_y = min(max(x, inset), width - inset), min(max(y, inset), height - inset)
        heading = round(math.atan2(y - at_y, x - at_x) / _POINTER_TURN) * _POINTER_TURN
        out_x, out_y = (at_x + math.cos(heading) * tile / 5, at_y + math.sin(heading) * tile / 5)
        arrow = (out_x - tile / 2, out_y - tile / 2, tile, tile)
        canvas.put(art.picture("signals/pointer"), arrow, WHITE, math.degrees(heading))
        boxes.append(box := (at_x - face / 2, at_y - face / 2, face, face))
        canvas.fill(box, faded(INK, 0.8))
        canvas.outline(box, ORANGE, camera.small_zoom)
        canvas.put(art.portrait(body.traits.sprite), box)
    return boxes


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
def _arrows(dx: int, dy: int, size: int, depth: float) -> list[tuple[float, float, float]]:
    """Returns the offsets and angles of a move's arrows, which point along its true line.

    One lies `depth` tiles beyond the body's edge, and a longer move has another where it ends.
    """
    steps, middle = max(abs(dx), abs(dy)), (size - 1) / 2
    degrees, first = math.degrees(math.atan2(dy, dx)), size / 2 + depth
    shares = [first / steps, 1] if steps > 1 else [first]
    return [(middle + dx * share, middle + dy * share, degrees) for share in shares]


def _sprite(part: str, mark: Mark) -> str:
    return f"signals/{part}_unblockable" if mark.unblockable else f"signals/{part}"
