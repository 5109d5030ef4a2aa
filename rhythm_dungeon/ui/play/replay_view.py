"""One floor of a replay."""

from collections.abc import Callable

import arcade
from arcade import key

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.screening import Screening
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.play.hud import notes
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.panels.last_frame import LastFramePanel
from rhythm_dungeon.ui.play.panels.pause import Occasion
from rhythm_dungeon.ui.play.pauses import Reason
from rhythm_dungeon.ui.play.view import ENDING_BEATS, STAIRS_BEATS, FloorView

_TURNS = {key.LEFT: -1, key.PAGEUP: -1, key.RIGHT: 1, key.PAGEDOWN: 1}


class ReplayView(FloorView):
    def begin(
        self,
        screening: Screening,
        sights: tuple[Staging, Art],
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
