"""The debug view puts a card over each enemy, and shows the positions that one of them scored."""

from collections.abc import Iterator, Mapping, Sequence

from rhythm_dungeon.engine.definitions.team import ENEMY_TEAM
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame, Stance
from rhythm_dungeon.engine.world.reasoning import ActionScore, Mind, PlaceSearch
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas, boxes_overlap
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.text import fit_text

STATE_COLOURS: Mapping[Awareness, Colour] = {
    Awareness.IDLE: palette.MIST,
    Awareness.SUSPICIOUS: palette.GOLD,
    Awareness.ALERT: palette.ORANGE,
}
_SCORES_PER_CARD = 3
_CARD_OFFSETS = (
    (0, 0),
    (0, -0.55),
    (0, 0.55),
    (1, 0),
    (-1, -0.8),
    (-1, 0.8),
    (-2.3, 0),
    (1, -1),
    (1, 1),
)
"""A card tries these offsets in order: up and across from just over its enemy, in cards."""
_CARD_WIDTH, _CARD_ROW_HEIGHT = 112, 10
_SEARCH_BEATS = 4
_PLACE_COLOURS = (palette.RED, palette.GOLD, palette.GREEN)


def headline(mind: Mind) -> str:
    """Returns a line with an enemy's state and awareness, and whether it has an attack token."""
    return f"{mind.state} {mind.awareness:.0%}{', token' if mind.token else ''}"


def draw_enemy_cards(
    canvas: Canvas,
    camera: Camera,
    frame: Frame,
    bodies: Sequence[Body],
    right: float,
    avoid: Sequence[Box],
) -> dict[int, Box]:
    """Draws a card above each enemy, and returns their boxes.

    A card moves aside from other cards, from `avoid` and if it can from bodies, or is left out.
    """
    zoom, cards = max(1, camera.zoom // 2), dict[int, Box]()
    taken = [camera.box(frame.player.tile), *(camera.box(b.tile, b.size) for b in bodies), *avoid]
    for body in bodies:
        mind, (left, top, side, _) = frame.minds.get(body.id), camera.box(body.tile, body.size)
        lines = card_lines(body, mind, frame)
        width, height = _CARD_WIDTH * zoom, (_CARD_ROW_HEIGHT * len(lines) + 4) * zoom
        middle, over = left + (side - width) / 2, top - side / 3 - height
        places = (
            (middle + across * (width + 2), over - up * (height + 2), width, height)
            for up, across in _CARD_OFFSETS
        )
        lowest = camera.window_size[1] - height
        inside = [
            (min(max(x, 0), right - w), max(min(y, lowest), 0), w, h) for x, y, w, h in places
        ]
        box = next((p for p in inside if not any(boxes_overlap(p, other) for other in taken)), None)
        uncovered = (*cards.values(), *avoid)
        box = box or next(
            (p for p in inside if not any(boxes_overlap(p, c) for c in uncovered)), None
        )
        if box is not None:
            cards[body.id] = box
            taken.append(box)
            _draw_card(canvas, box, lines, zoom, (left + side / 2, top))
    return cards


def card_lines(body: Body, mind: Mind | None, frame: Frame) -> list[tuple[str, Colour, float]]:
    """Returns the lines of an enemy's card, each with its colour and the length of its bar."""
    if mind is None:
        return [(body.traits.kind, palette.MIST, 0), ("asleep", palette.MIST, 0)]
    difficulty = body.traits.difficulty or frame.difficulty
    best: list[ActionScore] = mind.decision.ranked[:_SCORES_PER_CARD] if mind.decision else []
    return [
        (f"{body.traits.kind}, {difficulty}", STATE_COLOURS[mind.state], 0),
        (headline(mind), STATE_COLOURS[mind.state], mind.awareness),
        *((fact, palette.PINK, 0) for fact in _passing_facts(body, mind, frame.beat)),
        (f"> {mind.action or 'nothing'}", palette.WHITE, 0),
        *((f"{option.score:.2f} {option.action}", palette.CYAN, option.score) for option in best),
    ]


def _passing_facts(body: Body, mind: Mind, beat: int) -> Iterator[str]:
    """Yields a line each for an enemy's phase, team, stance and statuses, where it has them."""
    if body.traits.boss:
        yield f"phase {body.phase}"
    if body.traits.team != ENEMY_TEAM:
        yield f"team {body.traits.team}"
    if body.stance is Stance.GUARDING:
        yield f"guarding, {mind.guard_points} left"
    elif body.stance not in (Stance.OPEN, Stance.HELD):
        yield body.stance.value
    for status in body.statuses:
        left = "" if status.until_beat is None else f", {status.until_beat - beat} left"
        yield status.name + left


def _draw_card(
    canvas: Canvas,
    box: Box,
    lines: Sequence[tuple[str, Colour, float]],
    zoom: int,
    owner: tuple[float, float],
) -> None:
    left, top, width, height = box
    line_colour, foot = faded(lines[0][1], 0.8), min(max(owner[1], top + zoom), top + height)
    x = min(max(owner[0], left), left + width - zoom)
    canvas.fill((min(x, owner[0]), foot - zoom, abs(x - owner[0]), zoom), line_colour)
    canvas.fill((owner[0], min(foot, owner[1]), zoom, abs(owner[1] - foot)), line_colour)
    canvas.fill(box, faded(palette.INK, 0.88))
    canvas.outline(box, line_colour, zoom)
    for row, (text, colour, share) in enumerate(lines):
        y = top + (1 + _CARD_ROW_HEIGHT * row) * zoom
        bar = (
            left + 2 * zoom,
            y + zoom,
            (width - 4 * zoom) * min(share, 1),
            (_CARD_ROW_HEIGHT - 1) * zoom,
        )
        canvas.fill(bar, faded(colour, 0.22))
        words = fit_text(text, zoom, int(width) - 6 * zoom)
        canvas.text.write(words, (left + 3 * zoom, y), zoom, colour, anchor=0)


def shown_search(mind: Mind | None, beat: int) -> PlaceSearch | None:
    """Returns an enemy's latest search while it is acting on it, and for a few beats after it."""
    if mind is None or (search := mind.search) is None:
        return None
    return search if search.action == mind.action or beat - search.beat < _SEARCH_BEATS else None


def draw_places(canvas: Canvas, camera: Camera, search: PlaceSearch) -> list[Box]:
    """Draws each scored position with its points, from red for the worst to green for the best.

    A position with the wrong line of sight is dark. It returns the positions' boxes.
    """
    zoom, points = max(1, camera.zoom // 2), [place.points for place in search.places]
    boxes = [camera.box(place.tile) for place in search.places]
    for place, (left, top, side, _) in zip(search.places, boxes, strict=True):
        share = (place.points - points[-1] + 0.5) / (points[0] - points[-1] + 0.5)
        colour = _PLACE_COLOURS[min(int(share * 3), 2)] if place.suits_sight else palette.MIST
        inset = side / 5
        box = (left + inset, top + inset, side - 2 * inset, side - 2 * inset)
        canvas.fill(box, faded(palette.INK, 0.75 if place.suits_sight else 0.45))
        if place.suits_sight:
            canvas.outline(box, colour, zoom)
        middle = (left + side / 2, top + side / 2 - 6 * zoom)
        canvas.text.write(str(place.points), middle, zoom, colour, anchor=0.5)
        if place.tile == search.chosen:
            canvas.outline((left, top, side, side), palette.CYAN, 2 * zoom)
    return boxes
