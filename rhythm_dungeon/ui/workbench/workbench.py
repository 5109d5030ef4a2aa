"""The workbench handles its keys and clicks, and draws the panel that holds its pages."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from arcade import key

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.editor.live_editor import LiveEditor, latest_tunings
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.sessions import LevelSession, Session
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas, box_contains
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.input.key_layout import KeyLayout
from rhythm_dungeon.ui.notices import Notices
from rhythm_dungeon.ui.play.scene import LevelRenderer
from rhythm_dungeon.ui.workbench.cards import draw_enemy_cards, draw_places, shown_search
from rhythm_dungeon.ui.workbench.column import ROW_HEIGHT, ColumnButton, PanelColumn
from rhythm_dungeon.ui.workbench.pages import Inspector, TuningPanel
from rhythm_dungeon.ui.workbench.rhythm_cells import RhythmTicks

_PANEL_WIDTH = 250
_PANEL_HEIGHT = 340
_MAX_CARDS = 24


class Editing(NamedTuple):
    """A single level can be stepped back, tuned and saved. A run cannot, as its saves must hold."""

    session: LevelSession
    live_editor: LiveEditor


class Workbench:
    """Lets a designer hold and step a level, inspect an enemy and, with `Editing`, tune it."""

    def __init__(
        self,
        session: Session[Attempt],
        editing: Editing | None,
        notices: Notices,
        step: Callable[[int], None],
    ) -> None:
        """The `step` callback is given 1 to go a beat forward, and -1 to go a beat back."""
        self.open = False
        self.holding = False
        """This is true while the workbench wants the level to stand still."""
        self._session, self._editing, self._notices = session, editing, notices
        self._step_by = step
        self._chosen: int | None = None
        self._inspector, self._tuning = Inspector(), TuningPanel(self._report_error)
        self._page: Inspector | TuningPanel = self._inspector
        self._ticks = RhythmTicks()
        self._cards, self._panel = Canvas(), Canvas()
        self._column: PanelColumn | None = None
        self._targets: list[tuple[int, Box]] = []
        """These are the clickable bodies and cards as last drawn, nearest first."""
        self._panel_left: float = 0

    def width(self, window_size: tuple[int, int]) -> int:
        """Returns the width of the panel in window pixels, or 0 while it is closed."""
        return _PANEL_WIDTH * _zoom(window_size) if self.open else 0

    def press(self, symbol: int, modifiers: int) -> bool:
        """Handles a key, and returns whether the workbench used it."""
        if symbol == key.F1:
            self.open, self.holding = not self.open, False
        elif not self.open:
            return False
        elif self._editing and symbol == key.S and modifiers & (key.MOD_CTRL | key.MOD_COMMAND):
            self._save(self._editing)
        elif action := self._keys().get(symbol):
            action()
        else:
            return False
        return True

    def click(self, left: float, top: float) -> None:
        if self.open and self._column and left >= self._panel_left:
            self._column.click(left, top)
        elif self.open:
            hit = (id_ for id_, box in self._targets if box_contains(box, left, top))
            self._chosen = next(hit, self._chosen)

    def scroll(self, rows: int) -> None:
        self._page.move(rows)

    def update(self, now: float) -> None:
        """Records enemies' reasoning while the workbench is open, and sounds a shown rhythm."""
        conductor = self._session.conductor
        conductor.attempt.explain(self.open)
        ticking = self.open and self._page is self._tuning and conductor.judges
        if ticking and (body := self._chosen_body()):
            self._ticks.play(conductor, self._tuning.rhythm(conductor.attempt, body), now)

    def draw(self, scene: LevelRenderer, heard: Frame, layout: KeyLayout) -> None:
        if not self.open:
            return
        camera, latest = scene.camera, self._session.conductor.attempt.frame
        frame = heard if heard.minds and heard.beat < latest.beat else latest
        (width, height), zoom = camera.window_size, _zoom(camera.window_size)
        self._panel_left = width - self.width(camera.window_size)
        self._draw_cards(scene, frame)
        box = (self._panel_left, 0, width - self._panel_left, height)
        self._panel.fill(box, faded(palette.INK, 0.97))
        self._panel.fill((self._panel_left, 0, zoom, height), palette.STONE)
        self._column = PanelColumn(self._panel, box, zoom)
        self._draw_panel(self._column, frame, layout.label)
        self._panel.draw()

    def _draw_cards(self, scene: LevelRenderer, frame: Frame) -> None:
        camera, spots = scene.camera, ((f.body, f.spot) for f in scene.figures if f.body)
        seen = (body._replace(tile=(round(x), round(y))) for body, (x, y) in spots)
        boxes = ((body, camera.box(body.tile, body.size)) for body in seen)
        right, bottom = self._panel_left, camera.window_size[1]
        bodies = [body for body, (x, y, w, h) in boxes if -w < x < right and -h < y < bottom]
        bodies.sort(key=lambda body: (steps_to(body.tile, body.size, frame.player.tile), body.id))
        first = sorted(bodies, key=lambda body: body.id != self._chosen)[:_MAX_CARDS]
        search = shown_search(frame.minds.get(self._chosen or 0), frame.beat)
        places = draw_places(self._cards, camera, search) if search else []
        cards = draw_enemy_cards(self._cards, camera, frame, first, right, places)
        self._targets = [(b.id, camera.box(b.tile, b.size)) for b in bodies] + list(cards.items())
        for box in (box for id_, box in self._targets if id_ == self._chosen):
            self._cards.outline(box, palette.WHITE, 2)
        self._cards.draw()

    def _draw_panel(self, column: PanelColumn, frame: Frame, cap: Callable[[str], str]) -> None:
        """Draws the panel. `cap` returns what the layout prints on a key."""
        hold = "Go on" if self.holding else "Hold"
        back = ColumnButton(f"Back  {cap(',')}", partial(self._step, -1))
        column.buttons(
            [
                *([back] if self._editing else []),
                ColumnButton(f"{hold}  {cap('/')}", self._toggle_hold, self.holding),
                ColumnButton(f"Step  {cap('.')}", partial(self._step, 1)),
            ]
        )
        body, attempt = self._chosen_body(), self._session.conductor.attempt
        column.text(f"beat {frame.beat}", column.width, palette.MIST, 60, anchor=1)
        column.text(f"{body.traits.kind} {body.id}" if body else "", 0, palette.WHITE, 175)
        column.y += ROW_HEIGHT + 2
        column.bottom -= ROW_HEIGHT + 6
        if body is None:
            words = f"Click an enemy, or press {cap('N')} for the nearest."
            column.paragraph(words, palette.CREAM, 2)
        else:
            pages = (("Brain", self._inspector), ("Tune", self._tuning))
            tabs = [ColumnButton(n, partial(self._show_page, p), p is self._page) for n, p in pages]
            if self._editing:
                column.buttons(tabs)
            if self._page is self._inspector:
                self._inspector.draw(column, frame.minds.get(body.id))
            else:
                self._tuning.draw(column, attempt, body, frame.beat)
        column.y = column.bottom + 2
        if self._editing is None:
            column.line(f"Practice: no score.  {cap('N')}: next  PgUp PgDn  F1: close")
        elif count := len(latest_tunings(self._editing.session.unsaved)):
            label = f"Save {count} change{'s' if count > 1 else ''}  Ctrl+{cap('S')}"
            column.buttons([ColumnButton(label, partial(self._save, self._editing), lit=True)])
        else:
            adjust = f"{cap('Minus')} {cap('=')}".replace("Minus", "-")
            column.line(f"{cap('N')}: next  Tab: page  PgUp PgDn  {adjust}  {cap('M')}: scope")

    def _keys(self) -> dict[int, Callable[[], None]]:
        other = self._tuning if self._page is self._inspector else self._inspector
        looking: dict[int, Callable[[], None]] = {
            key.SLASH: self._toggle_hold,
            key.PERIOD: partial(self._step, 1),
            key.N: self._choose_next,
            key.PAGEUP: partial(self.scroll, -1),
            key.PAGEDOWN: partial(self.scroll, 1),
        }
        if self._editing is None:
            return looking
        return looking | {
            key.COMMA: partial(self._step, -1),
            key.TAB: partial(self._show_page, other),
            key.M: self._tuning.switch_scope,
            **dict.fromkeys((key.MINUS, key.NUM_SUBTRACT), partial(self._adjust, -1)),
            **dict.fromkeys((key.EQUAL, key.PLUS, key.NUM_ADD), partial(self._adjust, 1)),
        }

    def _chosen_body(self) -> Body | None:
        frame = self._session.conductor.attempt.frame
        return next((body for body in frame.awake + frame.asleep if body.id == self._chosen), None)

    def _choose_next(self) -> None:
        ids = list(dict(self._targets))
        if not ids:
            self._report_error("No enemy is in view.")
            return
        place = ids.index(self._chosen) + 1 if self._chosen in ids else 0
        self._chosen = ids[place % len(ids)]

    def _show_page(self, page: Inspector | TuningPanel) -> None:
        self._page = page

    def _adjust(self, direction: int) -> None:
        if self._page is self._tuning and (body := self._chosen_body()):
            self._tuning.adjust(self._session.conductor.attempt, body, direction)

    def _toggle_hold(self) -> None:
        self.holding = not self.holding

    def _step(self, beats: int) -> None:
        self.holding = True
        self._step_by(beats)

    def _report_error(self, text: str) -> None:
        self._notices.clear()
        self._notices.say(text, palette.ORANGE)

    def _save(self, editing: Editing) -> None:
        session, live_editor = editing
        saved = live_editor.save(session.unsaved, session.loaded)
        session.mark_saved(saved.refused)
        self._notices.clear()
        if saved.paths:
            text = f"Saved to {', '.join(map(display_path, saved.paths))}"
            if saved.opened:
                text += f'\nTo play with it again, add --pack "{display_path(saved.opened)}"'
            self._notices.tell(text)
        for change in saved.overruled:
            self._notices.warn(f"--set {change} still goes over it, until you play without that")
        for reason in saved.refused.values():
            self._notices.warn(f"Not saved: {reason}")


def _zoom(window_size: tuple[int, int]) -> int:
    """Returns the panel's scale, which is the largest at which it fits in half of the window."""
    return max(1, min(window_size[0] // (2 * _PANEL_WIDTH), window_size[1] // _PANEL_HEIGHT))
