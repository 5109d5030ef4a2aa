"""The workbench's pages show what an enemy is thinking, and tune its settings."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from rhythm_dungeon.content.settings.layers import TUNED
from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.editor import explanations
from rhythm_dungeon.editor.tunables import RHYTHM_LABELS, Tunable, tunables_of
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.engine.world.reasoning import (
    ActionOutcome,
    ActionScore,
    ConsiderationScore,
    Decision,
    Mind,
)
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.text import fit_text
from rhythm_dungeon.ui.workbench.cards import STATE_COLOURS, headline
from rhythm_dungeon.ui.workbench.column import ROW_HEIGHT, ColumnButton, PanelColumn
from rhythm_dungeon.ui.workbench.rhythm_cells import draw_rhythm_cells

_CURVE_WIDTH = 36
_NAME_WIDTH = 74

_VALUE_WIDTH = 70
_ARROW_WIDTH = 12


class Inspector:
    """Shows one enemy's latest decision: every action, and the considerations of one of them."""

    def __init__(self) -> None:
        self._action: str | None = None
        """The user chose this action to expand. If it is None, the current one is expanded."""
        self._order: list[str] = []
        self._expanded = ""

    def move(self, rows: int) -> None:
        if self._expanded in self._order:
            at = self._order.index(self._expanded) + rows
            self._action = self._order[min(max(at, 0), len(self._order) - 1)]

    def draw(self, column: PanelColumn, mind: Mind | None) -> None:
        if mind is None:
            column.paragraph("Asleep: it is too far from the hero to think.", palette.MIST, 2)
            return
        column.line(headline(mind), STATE_COLOURS[mind.state])
        column.line(
            f"{mind.action or 'nothing'}: {explanations.explain_current_action(mind)}",
            palette.WHITE,
        )
        column.paragraph(_step_text(mind), palette.CREAM, 3)
        if mind.search:
            column.paragraph(
                f"Places: {explanations.explain_search(mind.search)}.", palette.CREAM, 2
            )
        if mind.decision:
            column.line(f"Scores on beat {mind.decision.beat}:")
            self._draw_decision(column, mind.decision, mind.action)

    def _draw_decision(self, column: PanelColumn, decision: Decision, current: str | None) -> None:
        """Draws the actions in their defined order, so that the rows stay still between beats."""
        self._order = [option.action for option in decision.options]
        self._expanded = next(a for a in (self._action, current, *self._order) if a in self._order)
        rows: list[Callable[[PanelColumn], None]] = []
        chosen = 0
        for option in decision.options:
            rows.append(partial(self._option_row, option))
            if option.action == self._expanded:
                details = list(_details(option))
                chosen = len(rows) - 1 + len(details) // 2
                rows += details
        for index in column.visible_rows(len(rows), chosen, spare_rows=0):
            rows[index](column)
            column.y += ROW_HEIGHT

    def _option_row(self, option: ActionScore, column: PanelColumn) -> None:
        won = option.fate in (ActionOutcome.STARTED, ActionOutcome.KEPT)
        colour = palette.GREEN if won else palette.CYAN if option.score else palette.MIST
        if option.action == self._expanded:
            column.highlight()
        bar = column.box(0, (24 + _NAME_WIDTH) * min(option.score, 1), 1, ROW_HEIGHT - 2)
        column.canvas.fill(bar, faded(colour, 0.2))
        column.text(f"{option.score:.2f}", 0, colour)
        column.text(option.action, 26, colour, _NAME_WIDTH)
        column.text(explanations.explain_option(option), 28 + _NAME_WIDTH, palette.MIST)
        column.on_click(0, column.width, partial(self._choose, option.action))

    def _choose(self, action: str) -> None:
        self._action = None if action == self._action else action


def _step_text(mind: Mind) -> str:
    text = f"Step: {explanations.explain_step(mind)}."
    if mind.refusal and "refused" not in text:
        cause = explanations.explain_blocked_step(mind.refusal)
        text += f" Last refused on beat {mind.refusal.beat}: {cause}."
    return text


def _details(option: ActionScore) -> Iterator[Callable[[PanelColumn], None]]:
    bonus = f", commitment {option.commitment:g}" if option.commitment else ""
    yield lambda column: column.text(f"weight {option.weight:g}{bonus}", 8, palette.MIST)
    for index, trace in enumerate(option.readings):
        yield from _consideration_rows(trace, 8, vetoes=index == option.veto)


def _consideration_rows(
    trace: ConsiderationScore, x: int, vetoes: bool
) -> Iterator[Callable[[PanelColumn], None]]:
    evaluated, is_flag = trace.score is not None, [at for at, _ in trace.curve] == [0, 1]
    colour = palette.RED if vetoes else palette.CREAM if evaluated else palette.STONE

    def score_row(column: PanelColumn) -> None:
        column.text(f"{trace.score:.2f}" if evaluated else "-", x, colour)
        column.text(trace.name + ("  VETO" if vetoes else ""), x + 26, colour)

    def input_row(column: PanelColumn) -> None:
        room = column.width - x - 30 - _CURVE_WIDTH
        column.text(f"{trace.subject} = {trace.input}", x + 26, palette.MIST, room)
        if not is_flag:
            _draw_curve(column, trace)

    yield score_row
    if trace.input is not None and not (is_flag and trace.subject == trace.name):
        yield input_row
    for part in trace.parts if evaluated else ():
        yield from _consideration_rows(part, x + 8, vetoes=False)


def _draw_curve(column: PanelColumn, trace: ConsiderationScore) -> None:
    """Draws a consideration's response curve, with a line at its input."""
    if not trace.curve or trace.input is None:
        return
    inputs, scores = zip(*trace.curve, strict=True)
    low, high = min(inputs[0], trace.input), max(inputs[-1], trace.input, inputs[0] + 1)
    left, height = column.width - _CURVE_WIDTH, ROW_HEIGHT - 2
    column.canvas.fill(column.box(left, _CURVE_WIDTH, 0, height), palette.NIGHT)
    for x in range(0, _CURVE_WIDTH, 2):
        score = np.interp(low + (high - low) * x / (_CURVE_WIDTH - 2), inputs, scores)
        tall = max(1, round(height * float(score)))
        column.canvas.fill(column.box(left + x, 2, height - tall, tall), faded(palette.CYAN, 0.6))
    x = round((_CURVE_WIDTH - 1) * (trace.input - low) / (high - low))
    column.canvas.fill(column.box(left + x, 1, -1, height + 2), palette.GOLD)


class TuningPanel:
    """Changes the settings of one enemy, or of its whole kind, from the next beat."""

    def __init__(self, report_error: Callable[[str], None]) -> None:
        self.whole_kind = True
        self._report_error = report_error
        self._row = 0
        self._settings: Mapping[str, Setting] = {}
        self._tunables: list[Tunable] = []
        self._source: object = None

    def move(self, rows: int) -> None:
        self._row = max(0, min(self._row + rows, len(self._tunables) - 1))

    def switch_scope(self) -> None:
        self.whole_kind = not self.whole_kind

    def adjust(self, attempt: Attempt, body: Body, direction: int, row: int | None = None) -> None:
        """Steps a setting up or down. A value that cannot work is skipped, with the reason."""
        self._refresh(attempt, body)
        self._row = self._row if row is None else row
        tunable = self._tunables[self._row]
        for value in tunable.next_values(direction):
            if value != tunable.setting.text and self._tune(attempt, body, tunable, value):
                return

    def rhythm(self, attempt: Attempt, body: Body) -> Rhythm:
        """Returns the rhythm that the cells show, which includes changes that are still queued."""
        self._refresh(attempt, body)
        shown = self._shown_rhythm()
        offset = self._settings[shown.key.removesuffix("rhythm") + "offset_beats"]
        return Rhythm(shown.setting.value, offset.value)

    def _shown_rhythm(self) -> Tunable:
        """Returns the enemy's rhythm, or an action's while its rhythm or offset is chosen."""
        chosen = self._tunables[self._row]
        timed = chosen.action and chosen.label in RHYTHM_LABELS
        return self._tunable(f"actions.{chosen.action}.rhythm" if timed else "rhythm")

    def _tunable(self, key: str) -> Tunable:
        return next(each for each in self._tunables if each.key == key)

    def _tune(self, attempt: Attempt, body: Body, tunable: Tunable, value: str) -> bool:
        """Changes a setting, and returns whether the value was accepted."""
        try:
            attempt.tune(tunable.key, value, self._scope_of(body))
        except InputError as error:
            self._report_error(error.problems[0].removeprefix(f"{TUNED}: "))
            return False
        own = attempt.settings(body.id).get(tunable.key)
        if own and own.text != value:
            self._report_error(f"This one has its own {tunable.label}, {own.text}, and keeps it.")
        return True

    def draw(self, column: PanelColumn, attempt: Attempt, body: Body, heard_beat: int) -> None:
        self._refresh(attempt, body)
        scopes = ((f"Every {body.traits.kind}", True), ("Only this one", False))
        column.buttons(
            [
                ColumnButton(label, partial(self._set_scope, on), on == self.whole_kind)
                for label, on in scopes
            ]
        )
        shown, rhythm = self._shown_rhythm(), self.rhythm(attempt, body)
        caption = f"The beats of {shown.action}" if shown.action else "The beats of its steps"
        column.line(f"{caption}: click to change", palette.CYAN if shown.action else palette.MIST)
        column.y += 2
        set_pattern = partial(self._tune, attempt, body, shown)
        draw_rhythm_cells(column, rhythm, attempt.frame.song.beats_per_bar, heard_beat, set_pattern)
        rows: list[str | int] = []
        for row, tunable in enumerate(self._tunables):
            starts_action = row and tunable.action != self._tunables[row - 1].action
            rows += [tunable.action, row] if starts_action else [row]
        for entry in (rows[at] for at in column.visible_rows(len(rows), rows.index(self._row), 1)):
            if isinstance(entry, str):
                column.text(entry, 0, palette.CYAN)
            else:
                self._draw_tunable(column, entry, partial(self.adjust, attempt, body))
            column.y += ROW_HEIGHT
        source, room = (
            self._tunables[self._row].setting.source,
            int(column.width - 30) * column.zoom,
        )
        column.line(f"Set: {fit_text(source, column.zoom, room, keep_end=True)}")

    def _draw_tunable(
        self, column: PanelColumn, row: int, adjust: Callable[[int, int], None]
    ) -> None:
        tunable, right = self._tunables[row], column.width - _ARROW_WIDTH
        left = right - _VALUE_WIDTH - _ARROW_WIDTH
        if row == self._row:
            column.highlight()
        tuned, indent = tunable.setting.origin == TUNED, 8 if tunable.action else 0
        column.on_click(0, column.width, partial(self.move, row - self._row))
        column.text(tunable.label, indent, palette.CREAM, left - indent)
        value = f"{tunable.setting.text}*" if tuned else tunable.setting.text
        if tunable.key == "move_per_beats":
            value = value if Rhythm(self._tunable("rhythm").setting.value).is_regular else "uneven"
        colour = palette.GOLD if tuned else palette.WHITE
        column.text(value, right - _VALUE_WIDTH / 2, colour, _VALUE_WIDTH, anchor=0.5)
        for label, direction, x in (("-", -1, left), ("+", 1, right)):
            column.button(ColumnButton(label, partial(adjust, direction, row)), x, _ARROW_WIDTH)

    def _set_scope(self, whole_kind: bool) -> None:
        self.whole_kind = whole_kind

    def _scope_of(self, body: Body) -> int | str:
        return body.traits.kind if self.whole_kind else body.id

    def _refresh(self, attempt: Attempt, body: Body) -> None:
        scope = self._scope_of(body)
        if self._source != (source := (attempt, scope, attempt.tunings)):
            self._source, self._settings = source, attempt.settings(scope)
            self._tunables = list(tunables_of(self._settings, attempt.loaded.library.vocabulary))
            self.move(0)
