"""One floor of a whole run."""

from collections.abc import Callable
from dataclasses import replace

import arcade

from rhythm_dungeon.game.outing import Outing
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.storage.keeper import Keeper
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.panels.pause import Occasion
from rhythm_dungeon.ui.play.panels.summary import SummaryPanel
from rhythm_dungeon.ui.play.view import ENDING_BEATS, STAIRS_BEATS, FloorView


class RunView(FloorView):
    def begin(
        self,
        outing: Outing,
        keeper: Keeper,
        sights: tuple[Staging, Art],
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
