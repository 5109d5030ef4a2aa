"""Leads to the title, or into a game. A game's code is imported only when one begins."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.run_index import clear_stale_drafts, ended_saves
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.display import call_before_termination
from rhythm_dungeon.ui.music_player import TITLE_SONG, MusicPlayer
from rhythm_dungeon.ui.title.actions import TitleActions
from rhythm_dungeon.ui.title.screen import TitleScreen

if TYPE_CHECKING:
    from rhythm_dungeon.content.library import Library
    from rhythm_dungeon.editor.live_editor import LiveEditor
    from rhythm_dungeon.game.run import Run
    from rhythm_dungeon.game.sessions import LevelSession, ReplaySession, RunOverrides
    from rhythm_dungeon.ui.flows import LevelFlow, RunFlow, Sit


class Router:
    def __init__(
        self,
        music_player: MusicPlayer,
        library: Callable[[], "Library"],
        clock: Callable[[], float] = perf_counter,
        packs: Packs | None = None,
    ) -> None:
        """`library` is that of the title screen and of the games that begin there. Given its
        `packs`, the title shows without it.
        """
        self._packs = packs
        self.music_player = music_player
        self._context = AppContext(music_player, library, clock, self.title)
        self._run_flow: RunFlow | None = None
        self._level_flow: LevelFlow | None = None
        call_before_termination(self.close)
        clear_stale_drafts()
        if ended_saves():
            from rhythm_dungeon.storage.run_files import file_ended_saves

            file_ended_saves(music_player.notices.warn)

    @property
    def session(self) -> "LevelSession | None":
        """Of the single level that was played last."""
        return self._level_flow.session if self._level_flow else None

    def close(self) -> None:
        """Saves whatever is being played, and tries again whatever could not be written."""
        try:
            self._context.leaving.close()
        finally:
            BACKLOG.flush()

    def title(self, to_play: bool = False) -> None:
        """With `to_play`, it opens on the choice of a mode."""
        context, runs = self._context, self._run_flow
        context.leaving.close()
        ways = TitleActions(
            run=lambda config: context.in_the_dark(lambda: self._runs().begin(config)),
            resume=lambda save: context.in_the_dark(lambda: self._runs().resume(save)),
            level=lambda path, config: context.in_the_dark(
                lambda: self._levels().open(path, config)
            ),
            replay=lambda path: context.in_the_dark(lambda: self._replay(path)),
            unsaved=runs.resume_unsaved if runs and runs.unsaved else None,
        )
        packs = self._packs or context.library().packs
        self.music_player.cue(packs.songs()[TITLE_SONG], context.clock())
        screen = TitleScreen(
            self.music_player, context.clock, packs, context.library, context.art_of(packs), ways
        )
        if to_play:
            screen.offer_modes()
        context.show(screen)

    def run(self, run: "Run", overrides: "RunOverrides", save: Path | None = None) -> None:
        self._runs().play(run, overrides, save)

    def level(
        self, live_editor: "LiveEditor", config: RunConfig, sit: "Sit", overlay: bool = False
    ) -> None:
        self._levels().play(live_editor, config, sit, overlay)

    def watch(self, session: "ReplaySession", path: Path) -> None:
        from rhythm_dungeon.ui.flows import watch

        watch(self._context, session, path)

    def _replay(self, path: Path) -> None:
        from rhythm_dungeon.ui.flows import open_replay

        open_replay(self._context, path)

    def _runs(self) -> "RunFlow":
        from rhythm_dungeon.ui.flows import RunFlow

        self._run_flow = self._run_flow or RunFlow(self._context)
        return self._run_flow

    def _levels(self) -> "LevelFlow":
        from rhythm_dungeon.ui.flows import LevelFlow

        self._level_flow = self._level_flow or LevelFlow(self._context)
        return self._level_flow
