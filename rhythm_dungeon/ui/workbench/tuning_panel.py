"""Changes one enemy, or its whole kind, from the next beat."""

from collections.abc import Callable
from functools import partial

from rhythm_dungeon.content.settings.variants import TUNED
from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.knobs import Knob, knobs_of
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.lettering import fitted
from rhythm_dungeon.ui.workbench.column import ROW, Button, Column

_VALUE_WIDTH = 70
_ARROW_WIDTH = 12


class TuningPanel:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.whole_kind = True
        self._complain = complain
        self._row = 0
        self._knobs: list[Knob] = []
        self._read_from: object = None

    def move(self, rows: int) -> None:
        self._row = max(0, min(self._row + rows, len(self._knobs) - 1))

    def switch_scope(self) -> None:
        self.whole_kind = not self.whole_kind

    def turn(self, run: Run, body: Body, way: int, row: int | None = None) -> None:
        """A choice that cannot work for it is passed over, with the reason."""
        self._read(run, body)
        self._row = self._row if row is None else row
        knob = self._knobs[self._row]
        for value in knob.turned(way):
            if value == knob.setting.text:
                continue
            try:
                run.tune(knob.key, value, self._scope_of(body))
            except InputError as error:
                self._complain(error.problems[0].removeprefix(f"{TUNED}: "))
                continue
            own = run.settings(body.id).get(knob.key)
            if own and own.text != value:
                self._complain(f"This one has its own {knob.label}, {own.text}, and keeps it.")
            return

    def draw(self, column: Column, run: Run, body: Body) -> None:
        self._read(run, body)
        scopes = ((f"Every {body.traits.kind}", True), ("Only this one", False))
        column.buttons(
            [Button(label, partial(self._scope, on), on == self.whole_kind) for label, on in scopes]
        )
        rows: list[str | int] = []
        for row, knob in enumerate(self._knobs):
            starts_action = row and knob.action != self._knobs[row - 1].action
            rows += [knob.action, row] if starts_action else [row]
        for entry in (rows[at] for at in column.window(len(rows), rows.index(self._row), 1)):
            if isinstance(entry, str):
                column.text(entry, 0, palette.CYAN)
            else:
                self._draw_knob(column, entry, partial(self.turn, run, body))
            column.y += ROW
        source, room = self._knobs[self._row].setting.source, int(column.width - 30) * column.zoom
        column.line(f"Set: {fitted(source, column.zoom, room, keep_end=True)}")

    def _draw_knob(self, column: Column, row: int, turn: Callable[[int, int], None]) -> None:
        knob, right = self._knobs[row], column.width - _ARROW_WIDTH
        left = right - _VALUE_WIDTH - _ARROW_WIDTH
        if row == self._row:
            column.highlight()
        tuned, indent = knob.setting.origin == TUNED, 8 * bool(knob.action)
        column.on_click(0, column.width, partial(self.move, row - self._row))
        column.text(knob.label, indent, palette.CREAM, left - indent)
        value, colour = knob.setting.text + "*" * tuned, palette.GOLD if tuned else palette.WHITE
        column.text(value, right - _VALUE_WIDTH / 2, colour, _VALUE_WIDTH, anchor=0.5)
        for label, way, x in (("-", -1, left), ("+", 1, right)):
            column.button(Button(label, partial(turn, way, row)), x, _ARROW_WIDTH)

    def _scope(self, whole_kind: bool) -> None:
        self.whole_kind = whole_kind

    def _scope_of(self, body: Body) -> int | str:
        return body.traits.kind if self.whole_kind else body.id

    def _read(self, run: Run, body: Body) -> None:
        scope = self._scope_of(body)
        if self._read_from != (source := (run, scope, run.tunings)):
            self._read_from = source
            self._knobs = list(knobs_of(run.settings(scope), run.stage.library.vocabulary))
            self.move(0)
