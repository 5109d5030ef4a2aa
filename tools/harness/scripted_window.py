"""Tools drive the real window on a private display, a frame at a time, on a fake clock."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from PIL import Image

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.loading import load_library
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.game.attempt import Autopilot
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.sessions import RunOverrides
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.display import FRAME_SECONDS, open_window
from tools.harness.sound_server import no_sound_device
from tools.harness.virtual_display import virtual_display

if TYPE_CHECKING:
    from arcade import View

    from rhythm_dungeon.ui.window import Window

BOT = "careful"


@cache
def library() -> Library:
    return load_library(LevelRequest(None))


def bot_overrides() -> RunOverrides:
    """Returns the overrides that have the careful bot play a run."""

    def new_pilot(run: Run) -> Autopilot | None:
        return options.load_pilot(run.attempt.loaded, None, BOT, "0", run.attempt.world.seed)

    return RunOverrides(new_pilot)


class ScriptedWindow:
    """Steps the game's window frame by frame, on a clock that moves only when it is told to."""

    def __init__(self, window: "Window", context: AppContext) -> None:
        from rhythm_dungeon.ui.router import Router  # It needs the window's arcade.

        self.window, self.now = window, time.perf_counter()
        self.context, self.music_player = context, context.music_player
        context.clock = lambda: self.now
        self.router = Router(context, library)

    def advance(self, seconds: float = FRAME_SECONDS) -> None:
        """Updates and draws one frame, which is all of a frame's work that the game does."""
        self.update(seconds)
        self._view.on_draw()

    def update(self, seconds: float) -> None:
        """Moves the clock on, and updates the current screen without drawing it."""
        if self.music_player.wait:
            time.sleep(seconds := FRAME_SECONDS)  # Songs load in real time.
        self.now += seconds
        self.window.dispatch_events()
        self._view.on_update(seconds)
        self.context.notices.clear()  # This hides the notice that there is no sound device.

    def present(self) -> None:
        """Waits for the graphics card, or for whatever stands in for one."""
        self.window.ctx.finish()
        self.window.flip()

    def screenshot(self) -> Image.Image:
        """Returns the frame that was just drawn. Call it before `present`."""
        import arcade

        return arcade.get_image().convert("RGB")

    @property
    def _view(self) -> "View":
        assert self.window.current_view is not None, "the router shows one first"
        return self.window.current_view


@contextmanager
def scripted_window(size: tuple[int, int]) -> Iterator[ScriptedWindow]:
    """Opens a scripted window. It needs Linux and Xvfb, and leaves the player's files alone."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        display = stack.enter_context(virtual_display(*size))
        silence = stack.enter_context(no_sound_device())
        os.environ.update(display.variables | silence.variables, RHYTHM_DUNGEON_HOME=home)
        window = stack.enter_context(closing(open_window("scripted")))
        window.set_size(*size)
        window.flip()  # Only then has the picture its new size.
        context = stack.enter_context(closing(AppContext(library().packs.sounds())))
        made = ScriptedWindow(window, context)
        stack.callback(made.router.close)
        yield made
