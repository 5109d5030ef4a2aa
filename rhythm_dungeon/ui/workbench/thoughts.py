"""A card above each enemy: its state, awareness, token, action and three best scores."""

from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.reasoning import Mind, Option
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.boxes import overlap
from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.lettering import fitted
from rhythm_dungeon.ui.drawing.palette import Colour, faded

STATE_COLOURS: Mapping[Awareness, Colour] = {
    Awareness.IDLE: palette.MIST,
    Awareness.SUSPICIOUS: palette.GOLD,
    Awareness.ALERT: palette.ORANGE,
}
_BEST = 3
_PLACES = ((0, 0), (0, -0.55), (0, 0.55), (1, 0), (-1, -0.8), (-1, 0.8), (-2.3, 0), (1, -1), (1, 1))
"""In cards, up and across from just over its enemy. The best comes first."""
_WIDTH, _ROW = 100, 10


def headline(mind: Mind) -> str:
    return f"{mind.state} {mind.awareness:.0%}{', token' if mind.token else ''}"


def draw_thoughts(
    canvas: Canvas, camera: Camera, frame: Frame, bodies: Sequence[Body], right: float
) -> dict[int, Box]:
    """Returns where each card is. One that would cover another moves aside, or else is left out."""
    zoom, cards = max(1, camera.zoom // 2), dict[int, Box]()
    taken = [camera.box(frame.player.tile), *(camera.box(b.tile, b.size) for b in bodies)]
    for body in bodies:
        mind, (left, top, side, _) = frame.minds.get(body.id), camera.box(body.tile, body.size)
        lines = _lines(mind)
        width, height = _WIDTH * zoom, (_ROW * len(lines) + 4) * zoom
        middle, over = left + (side - width) / 2, top - side / 3 - height
        places = (
            (middle + across * (width + 2), over - up * (height + 2), width, height)
            for up, across in _PLACES
        )
        inside = [(min(max(x, 0), right - w), max(y, 0), w, h) for x, y, w, h in places]
        box = next((p for p in inside if not any(overlap(p, other) for other in taken)), None)
        box = box or next(
            (p for p in inside if not any(overlap(p, c) for c in cards.values())), None
        )
        if box is not None:
            cards[body.id] = box
            taken.append(box)
            _draw_card(canvas, box, lines, zoom, (left + side / 2, top))
    return cards


def _lines(mind: Mind | None) -> list[tuple[str, Colour, float]]:
    """Each with how far its bar reaches."""
    if mind is None:
        return [("asleep", palette.MIST, 0)]
    best: list[Option] = mind.decision.ranked[:_BEST] if mind.decision else []
    return [
        (headline(mind), STATE_COLOURS[mind.state], mind.awareness),
        (f"> {mind.action or 'nothing'}", palette.WHITE, 0),
        *((f"{option.score:.2f} {option.action}", palette.CYAN, option.score) for option in best),
    ]


def _draw_card(
    canvas: Canvas,
    box: Box,
    lines: Sequence[tuple[str, Colour, float]],
    zoom: int,
    owner: tuple[float, float],
) -> None:
    left, top, width, height = box
    tie, foot = faded(lines[0][1], 0.8), min(max(owner[1], top + zoom), top + height)
    x = min(max(owner[0], left), left + width - zoom)
    canvas.fill((min(x, owner[0]), foot - zoom, abs(x - owner[0]), zoom), tie)
    canvas.fill((owner[0], min(foot, owner[1]), zoom, abs(owner[1] - foot)), tie)
    canvas.fill(box, faded(palette.INK, 0.88))
    canvas.outline(box, tie, zoom)
    for row, (text, colour, share) in enumerate(lines):
        y = top + (1 + _ROW * row) * zoom
        bar = (left + 2 * zoom, y + zoom, (width - 4 * zoom) * min(share, 1), (_ROW - 1) * zoom)
        canvas.fill(bar, faded(colour, 0.22))
        words = fitted(text, zoom, int(width) - 6 * zoom)
        canvas.text.write(words, (left + 3 * zoom, y), zoom, colour, anchor=0)
