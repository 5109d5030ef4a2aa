"""These views show one floor of a run, or of a replay."""

from collections.abc import Callable
from dataclasses import replace

import arcade
from arcade import key

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.sessions import ReplaySession, RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.play.floor_view import ENDING_BEATS, STAIRS_BEATS, FloorView
from rhythm_dungeon.ui.play.hud import hud as notes
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.panels.pause import Exits, Occasion
from rhythm_dungeon.ui.play.panels.results import LastFramePanel, SummaryPanel
from rhythm_dungeon.ui.play.pause_controller import Reason

# MERGED run_view: One floor of a whole run.


class RunView(FloorView):
    def begin(
        self,
        outing: RunSession,
        keeper: Autosave,
        sights: tuple[LevelArt, Art],
        exits: Exits,
        descend: Callable[[], None],
    ) -> None:
        """`exits.start_again` begins another run, and is open only once this one is over."""
        self._outing, self._keeper, self._exits, self._descend = outing, keeper, exits, descend
        self._warned = False
        journey = outing.journey
        floor = f"{journey.floor} of {len(journey.stops)}"
        self._show(*sights, f"Floor {floor}")
        outing.begin_floor(self.jukebox.metronome, self.clock())
        facts = (("Floor", floor), ("Seed", str(journey.terms.seed)))
        self._begin(
            outing, replace(exits, quit=self._quit, start_again=None), Occasion(facts, True)
        )

    def tick(self, now: float) -> None:
        super().tick(now)
        outing, journey, performance = self._outing, self._outing.journey, self._performance
        journey.music = self.jukebox.own_song
        if outing.conductor.paused:
            self._keeper.keep_soon()
        else:
            self._keeper.update(now)
        if journey.at_stairs and not outing.spent:
            if performance.ended_for(STAIRS_BEATS) and not outing.conductor.paused:
                self._descend()
        elif outing.steering.beats is not None:
            if performance.ended_for(0.5):
                arcade.exit()
        elif self._interlude.ending is None and performance.ended_for(ENDING_BEATS):
            summary = SummaryPanel(self.jukebox, self._exits, outing, self._keeper, self._art)
            self._interlude.ending = summary

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._keeper.keep_soon()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._keeper.keep_soon()

    def paint(self, now: float) -> None:
        super().paint(now)
        self._fade(now, leaving=self._outing.journey.at_stairs)

    def _quit(self) -> None:
        """If the run cannot be saved, the player has the chance to make room for it."""
        self.jukebox.notices.clear()
        if self._keeper.keep() or self._warned:
            self._exits.quit()
        else:
            self._warned = True
            notices = self.jukebox.notices
            cause = notices.showing(self.clock())
            notices.clear()
            words = "Not saved. Quit again to try once more, and leave either way."
            notices.say(f"{words}\n{cause[0] if cause else ''}", palette.ORANGE)


# MERGED replay_view: One floor of a replay.

_TURNS = {key.LEFT: -1, key.PAGEUP: -1, key.RIGHT: 1, key.PAGEDOWN: 1}


class ReplayView(FloorView):
    def begin(
        self,
        screening: ReplaySession,
        sights: tuple[LevelArt, Art],
        exits: Exits,
        turn_to: Callable[[int], None],
    ) -> None:
        self._screening, self._exits, self._turn_to = screening, exits, turn_to
        self._turned = False
        self._show(*sights, f"Replay, floor {screening.floor}")
        screening.begin_floor(self.jukebox.metronome, self.clock())
        self._begin(screening, exits, Occasion((("Seed", str(screening.recording.terms.seed)),)))

    def take(self, press: Press, now: float) -> None:
        symbol = press.symbol
        pauses, leg = self._interlude.pauses, self._screening.leg + _TURNS.get(symbol, 0)
        if pauses.reasons - {Reason.HELD}:
            super().take(press, now)
        elif symbol == key.SPACE and self._interlude.ending is None:
            pauses.hold(Reason.HELD not in pauses.reasons)
        elif symbol in _TURNS and self._screening.has(max(leg, 0)):
            self._turn_to(max(leg, 0))
        else:
            super().take(press, now)

    def tick(self, now: float) -> None:
        super().tick(now)
        screening, performance = self._screening, self._performance
        if self._goes_on:
            if performance.ended_for(STAIRS_BEATS) and not screening.conductor.paused:
                self._turned = True  # If it comes back from that, the next floor cannot be shown.
                self._turn_to(screening.leg + 1)
        elif screening.beats_left is not None:
            if performance.ended_for(0.5):
                arcade.exit()
        elif self._interlude.ending is None and performance.ended_for(ENDING_BEATS):
            self._interlude.ending = LastFramePanel(self._exits, screening)

    def paint(self, now: float) -> None:
        super().paint(now)
        self._fade(now, leaving=self._goes_on and self._screening.conductor.finished)

    @property
    def _goes_on(self) -> bool:
        screening = self._screening
        return screening.has(screening.leg + 1) and screening.beats_left != 0 and not self._turned

    def _draw_prompts(self, hud: Layout, frame: Frame) -> None:
        super()._draw_prompts(hud, frame)
        space = "go on" if self._screening.conductor.paused else "pause"
        words = f"{{tap}} {space}     {{page_up}} {{page_down}} floor"
        notes.draw_keys(hud, words, hud.bar_y - 11 * hud.zoom)
