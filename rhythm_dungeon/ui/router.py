"""The router decides which screen shows: the title, a loading screen or a game."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.run_index import clear_stale_temp_files, ended_saves
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.display import call_before_termination
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.loading_screen import LoadingScreen
from rhythm_dungeon.ui.music_player import TITLE_SONG
from rhythm_dungeon.ui.title.screen import TitleScreen

if TYPE_CHECKING:
    from rhythm_dungeon.content.levels.loader import LoadedLevel
    from rhythm_dungeon.content.library import Library
    from rhythm_dungeon.ui.flows import LevelFlow, ReplayFlow, RunFlow

_LOADING_TEXT = ("", "Lighting the torches…")


class Router:
    """Each kind of game has a flow, which is imported on first use to keep the title quick."""

    def __init__(
        self, context: AppContext, library: Callable[[], "Library"], packs: Packs | None = None
    ) -> None:
        """`library` loads the data for the title screen and for the games that begin there.

        If its `packs` are given, the title shows without loading it.
        """
        self.context, self.library = context, library
        self.on_leave = ExitStack()
        """Flows put here whatever must be done when the player leaves the present game."""
        self._packs = packs
        self._art: tuple[Packs, Art] | None = None
        self._runs: RunFlow | None = None
        call_before_termination(self.close)
        clear_stale_temp_files()
        if ended_saves():
            from rhythm_dungeon.storage.run_files import file_ended_saves

            file_ended_saves(context.notices.warn)

    @property
    def runs(self) -> "RunFlow":
        from rhythm_dungeon.ui.flows import RunFlow

        self._runs = self._runs or RunFlow(self)
        return self._runs

    @cached_property
    def levels(self) -> "LevelFlow":
        from rhythm_dungeon.ui.flows import LevelFlow

        return LevelFlow(self)

    @cached_property
    def replays(self) -> "ReplayFlow":
        from rhythm_dungeon.ui.flows import ReplayFlow

        return ReplayFlow(self)

    @property
    def has_unsaved_run(self) -> bool:
        """Says whether a run that could not be written can still go on from memory."""
        return bool(self._runs and self._runs.unsaved)

    def close(self) -> None:
        """Saves whatever is being played, and tries again whatever could not be written."""
        try:
            self.on_leave.close()
        finally:
            BACKLOG.flush()

    def title(self, to_play: bool = False) -> None:
        """Leaves any game and shows the title. With `to_play`, it opens on the choice of a mode."""
        self.on_leave.close()
        packs = self._packs or self.library().packs
        self.context.music_player.cue(packs.songs()[TITLE_SONG], self.context.clock())
        screen = TitleScreen(self.context, self, packs)
        if to_play:
            screen.offer_modes()
        self.show(screen)

    def start_run(self, config: RunConfig) -> None:
        self._start_behind_loading_screen(lambda: self.runs.begin(config))

    def continue_run(self, save: Path) -> None:
        self._start_behind_loading_screen(lambda: self.runs.resume(save))

    def start_level(self, path: Path, config: RunConfig) -> None:
        self._start_behind_loading_screen(lambda: self.levels.open(path, config))

    def start_replay(self, path: Path) -> None:
        self._start_behind_loading_screen(lambda: self.replays.open(path))

    def show(self, view: arcade.View) -> None:
        arcade.get_window().show_view(view)

    def show_floor_title(
        self, loaded: "LoadedLevel", line: str, then: Callable[[], None], no_beat: bool = False
    ) -> None:
        """Shows a floor's title over `line` while its song loads, and calls `then` afterwards.

        With `no_beat` the song is not arranged, as it would end long before the floor's par.
        """
        music_player = self.context.music_player
        if music_player.audio_output.song is not None:
            music_player.play_sound("stairs")
        music_player.cue(
            loaded.music, self.context.clock(), None if no_beat else loaded.arrangement
        )
        words, art = (loaded.level.title, line), self.art_of(loaded.packs)
        self.show(LoadingScreen(self.context, words, then, art))

    def art_of(self, packs: Packs) -> Art:
        """Returns the packs' sprites. They are kept until other packs are asked for."""
        if self._art is None or self._art[0] != packs:
            self._art = (packs, Art(packs.sprites()))
        return self._art[1]

    @contextmanager
    def errors_as_notices(self) -> Iterator[None]:
        """Within this block, bad input leaves the screen as it is and becomes a notice."""
        try:
            yield
        except InputError as error:
            self.context.notices.clear()
            self.context.notices.warn(str(error))

    def _start_behind_loading_screen(self, start: Callable[[], None]) -> None:
        """Hides a start that takes a moment. If the start fails, the screen before comes back."""
        window = arcade.get_window()
        before = window.current_view

        def then() -> None:
            with self.errors_as_notices():
                start()
            if before and window.current_view is loading:
                self.show(before)

        art = self.art_of(self.library().packs)
        self.show(loading := LoadingScreen(self.context, _LOADING_TEXT, then, art))
