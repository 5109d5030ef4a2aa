"""The workbench view is the base of the screens on which F1 and F2 open the debug view."""

from arcade import key

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.play.floor_view import FloorView
from rhythm_dungeon.ui.workbench.workbench import Workbench


class WorkbenchView(FloorView):
    """Passes keys and clicks to a workbench, draws it, and holds the level still when it asks.

    A subclass makes `_workbench` before it calls `_begin`.
    """

    _session: Session[Attempt]
    _workbench: Workbench

    def take(self, press: Press, now: float) -> None:
        workbench, command = self._workbench, self._input_router.command(press, now)
        if press.symbol == key.F2:
            self._overlay = not self._overlay
        elif self._in_a_menu(now):
            super().take(press, now)
        elif press.device is KEYBOARD and workbench.press(press.symbol, press.modifiers):
            self._pause_controller.pauses.resume()
        elif workbench.holding and command:
            self._pause_controller.pauses.resume()
            self._step(1, command)
        else:
            super().take(press, now)

    def tick(self, now: float) -> None:
        self._pause_controller.pauses.hold(self._workbench.holding)
        self._workbench.update(now)
        super().tick(now)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.menu_in_view() or not self._workbench.open:
            super().on_mouse_press(x, y, button, modifiers)
        else:
            self._workbench.click(x, self.window.height - y)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.menu_in_view():
            super().on_mouse_scroll(x, y, scroll_x, scroll_y)
        else:
            self._workbench.scroll(-round(scroll_y))

    def _draw_under_panels(self, heard: Frame) -> None:
        self._workbench.draw(self._scene, heard, self.bindings.layout)

    def _covered_pixels(self) -> int:
        return self._workbench.width(self.window.get_size())

    def _in_a_menu(self, now: float) -> bool:
        """Returns whether a panel should get the keys ahead of the workbench.

        The results panel does not, so that the workbench can step back from a death.
        """
        return self._pause_controller.panel(now) is not None and self._session.conductor.paused

    def _step(self, beats: int, command: Command | None = None) -> None:
        """Steps the held level one beat forward if `beats` is positive, or else one beat back."""
        self._pause_controller.pauses.hold(True)
        self._pause_controller.update(self.clock())
        self._presenter.catch_up(self.clock())
        if beats > 0:
            self._session.conductor.step_by_hand(command)
        else:
            self._step_back()

    def _step_back(self) -> None:
        """Takes back a beat, in a view that can."""
