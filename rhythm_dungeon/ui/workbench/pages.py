"""The workbench's pages show what an enemy is thinking, and tune its settings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from rhythm_dungeon.content.settings.layers import TUNED
from rhythm_dungeon.editor import explanations
from rhythm_dungeon.editor.tunables import Tunable, tunables_of
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.reasoning import Decision, Fate, Mind, Option, Reading
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas, overlap
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.text import fitted
from rhythm_dungeon.ui.workbench.column import ROW, Button, Column

# MERGED thoughts: A card above each enemy: its state, awareness, token, action and three best scores.  # noqa: E501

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


# MERGED inspector: One enemy's latest decision: every action, and the considerations of the one that is chosen.  # noqa: E501

_CURVE_WIDTH = 36
_NAME_WIDTH = 74


class Inspector:
    def __init__(self) -> None:
        self._action: str | None = None
        """Until one is chosen, the action in hand is the one that is spelt out."""
        self._order: list[str] = []
        self._shown = ""

    def move(self, rows: int) -> None:
        if self._shown in self._order:
            at = self._order.index(self._shown) + rows
            self._action = self._order[min(max(at, 0), len(self._order) - 1)]

    def draw(self, column: Column, mind: Mind | None) -> None:
        if mind is None:
            column.paragraph("Asleep: it is too far from the hero to think.", palette.MIST, 2)
            return
        column.line(headline(mind), STATE_COLOURS[mind.state])
        column.line(f"{mind.action or 'nothing'}: {explanations.why_held(mind)}", palette.WHITE)
        column.paragraph(_step_text(mind), palette.CREAM, 3)
        if mind.decision:
            column.line(f"Scores on beat {mind.decision.beat}:")
            self._draw_decision(column, mind.decision, mind.action)

    def _draw_decision(self, column: Column, decision: Decision, in_hand: str | None) -> None:
        """In the order of its definition, so that the rows stay still from beat to beat."""
        self._order = [option.action for option in decision.options]
        self._shown = next(a for a in (self._action, in_hand, *self._order) if a in self._order)
        rows: list[Callable[[Column], None]] = []
        chosen = 0
        for option in decision.options:
            rows.append(partial(self._option_row, option))
            if option.action == self._shown:
                details = list(_details(option))
                chosen = len(rows) - 1 + len(details) // 2
                rows += details
        for index in column.window(len(rows), chosen, spare_rows=0):
            rows[index](column)
            column.y += ROW

    def _option_row(self, option: Option, column: Column) -> None:
        won = option.fate in (Fate.STARTED, Fate.KEPT)
        colour = palette.GREEN if won else palette.CYAN if option.score else palette.MIST
        if option.action == self._shown:
            column.highlight()
        bar = column.box(0, (24 + _NAME_WIDTH) * min(option.score, 1), 1, ROW - 2)
        column.canvas.fill(bar, faded(colour, 0.2))
        column.text(f"{option.score:.2f}", 0, colour)
        column.text(option.action, 26, colour, _NAME_WIDTH)
        column.text(explanations.why(option), 28 + _NAME_WIDTH, palette.MIST)
        column.on_click(0, column.width, partial(self._choose, option.action))

    def _choose(self, action: str) -> None:
        self._action = None if action == self._action else action


def _step_text(mind: Mind) -> str:
    text = f"Step: {explanations.stride_text(mind)}."
    if mind.refusal and "refused" not in text:
        text += (
            f" Last refused on beat {mind.refusal.beat}: {explanations.why_refused(mind.refusal)}."
        )
    return text


def _details(option: Option) -> Iterator[Callable[[Column], None]]:
    bonus = f", commitment {option.commitment:g}" if option.commitment else ""
    yield lambda column: column.text(f"weight {option.weight:g}{bonus}", 8, palette.MIST)
    for index, reading in enumerate(option.readings):
        yield from _reading_rows(reading, 8, vetoes=index == option.veto)


def _reading_rows(reading: Reading, x: int, vetoes: bool) -> Iterator[Callable[[Column], None]]:
    asked, is_flag = reading.score is not None, [at for at, _ in reading.curve] == [0, 1]
    colour = palette.RED if vetoes else palette.CREAM if asked else palette.STONE

    def score_row(column: Column) -> None:
        column.text(f"{reading.score:.2f}" if asked else "-", x, colour)
        column.text(reading.name + ("  VETO" if vetoes else ""), x + 26, colour)

    def input_row(column: Column) -> None:
        room = column.width - x - 30 - _CURVE_WIDTH
        column.text(f"{reading.subject} = {reading.input}", x + 26, palette.MIST, room)
        if not is_flag:
            _draw_curve(column, reading)

    yield score_row
    if reading.input is not None and not (is_flag and reading.subject == reading.name):
        yield input_row
    for part in reading.parts if asked else ():
        yield from _reading_rows(part, x + 8, vetoes=False)


def _draw_curve(column: Column, reading: Reading) -> None:
    """With a line at its input."""
    if not reading.curve or reading.input is None:
        return
    inputs, scores = zip(*reading.curve, strict=True)
    low, high = min(inputs[0], reading.input), max(inputs[-1], reading.input, inputs[0] + 1)
    left, height = column.width - _CURVE_WIDTH, ROW - 2
    column.canvas.fill(column.box(left, _CURVE_WIDTH, 0, height), palette.NIGHT)
    for x in range(0, _CURVE_WIDTH, 2):
        score = np.interp(low + (high - low) * x / (_CURVE_WIDTH - 2), inputs, scores)
        tall = max(1, round(height * float(score)))
        column.canvas.fill(column.box(left + x, 2, height - tall, tall), faded(palette.CYAN, 0.6))
    x = round((_CURVE_WIDTH - 1) * (reading.input - low) / (high - low))
    column.canvas.fill(column.box(left + x, 1, -1, height + 2), palette.GOLD)


# MERGED tuning_panel: Changes one enemy, or its whole kind, from the next beat.

_VALUE_WIDTH = 70
_ARROW_WIDTH = 12


class TuningPanel:
    def __init__(self, report_error: Callable[[str], None]) -> None:
        self.whole_kind = True
        self._report_error = report_error
        self._row = 0
        self._tunables: list[Tunable] = []
        self._read_from: object = None

    def move(self, rows: int) -> None:
        self._row = max(0, min(self._row + rows, len(self._tunables) - 1))

    def switch_scope(self) -> None:
        self.whole_kind = not self.whole_kind

    def turn(self, attempt: Attempt, body: Body, way: int, row: int | None = None) -> None:
        """A choice that cannot work for it is passed over, with the reason."""
        self._read(attempt, body)
        self._row = self._row if row is None else row
        tunable = self._tunables[self._row]
        for value in tunable.turned(way):
            if value == tunable.setting.text:
                continue
            try:
                attempt.tune(tunable.key, value, self._scope_of(body))
            except InputError as error:
                self._report_error(error.problems[0].removeprefix(f"{TUNED}: "))
                continue
            own = attempt.settings(body.id).get(tunable.key)
            if own and own.text != value:
                self._report_error(
                    f"This one has its own {tunable.label}, {own.text}, and keeps it."
                )
            return

    def draw(self, column: Column, attempt: Attempt, body: Body) -> None:
        self._read(attempt, body)
        scopes = ((f"Every {body.traits.kind}", True), ("Only this one", False))
        column.buttons(
            [Button(label, partial(self._scope, on), on == self.whole_kind) for label, on in scopes]
        )
        rows: list[str | int] = []
        for row, tunable in enumerate(self._tunables):
            starts_action = row and tunable.action != self._tunables[row - 1].action
            rows += [tunable.action, row] if starts_action else [row]
        for entry in (rows[at] for at in column.window(len(rows), rows.index(self._row), 1)):
            if isinstance(entry, str):
                column.text(entry, 0, palette.CYAN)
            else:
                self._draw_tunable(column, entry, partial(self.turn, attempt, body))
            column.y += ROW
        source, room = (
            self._tunables[self._row].setting.source,
            int(column.width - 30) * column.zoom,
        )
        column.line(f"Set: {fitted(source, column.zoom, room, keep_end=True)}")

    def _draw_tunable(self, column: Column, row: int, turn: Callable[[int, int], None]) -> None:
        tunable, right = self._tunables[row], column.width - _ARROW_WIDTH
        left = right - _VALUE_WIDTH - _ARROW_WIDTH
        if row == self._row:
            column.highlight()
        tuned, indent = tunable.setting.origin == TUNED, 8 * bool(tunable.action)
        column.on_click(0, column.width, partial(self.move, row - self._row))
        column.text(tunable.label, indent, palette.CREAM, left - indent)
        value, colour = tunable.setting.text + "*" * tuned, palette.GOLD if tuned else palette.WHITE
        column.text(value, right - _VALUE_WIDTH / 2, colour, _VALUE_WIDTH, anchor=0.5)
        for label, way, x in (("-", -1, left), ("+", 1, right)):
            column.button(Button(label, partial(turn, way, row)), x, _ARROW_WIDTH)

    def _scope(self, whole_kind: bool) -> None:
        self.whole_kind = whole_kind

    def _scope_of(self, body: Body) -> int | str:
        return body.traits.kind if self.whole_kind else body.id

    def _read(self, attempt: Attempt, body: Body) -> None:
        scope = self._scope_of(body)
        if self._read_from != (source := (attempt, scope, attempt.tunings)):
            self._read_from = source
            self._tunables = list(
                tunables_of(attempt.settings(scope), attempt.loaded.library.vocabulary)
            )
            self.move(0)
