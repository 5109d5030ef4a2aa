"""One enemy's latest decision: every action, and the considerations of the one that is chosen."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from rhythm_dungeon.engine.world.reasoning import Decision, Fate, Mind, Option, Reading
from rhythm_dungeon.game import explaining
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.workbench.column import ROW, Column
from rhythm_dungeon.ui.workbench.thoughts import STATE_COLOURS, headline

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
        column.line(f"{mind.action or 'nothing'}: {explaining.why_held(mind)}", palette.WHITE)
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
        column.text(explaining.why(option), 28 + _NAME_WIDTH, palette.MIST)
        column.on_click(0, column.width, partial(self._choose, option.action))

    def _choose(self, action: str) -> None:
        self._action = None if action == self._action else action


def _step_text(mind: Mind) -> str:
    text = f"Step: {explaining.stride_text(mind)}."
    if mind.refusal and "refused" not in text:
        text += (
            f" Last refused on beat {mind.refusal.beat}: {explaining.why_refused(mind.refusal)}."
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
