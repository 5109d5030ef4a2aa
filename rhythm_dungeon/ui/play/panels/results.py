"""These panels show how a level, a try or a replay ended, and how the player kept time."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from arcade import key

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Moment, Outcome
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.game.recording import RunTotals
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.sessions import LevelSession, RunSession
from rhythm_dungeon.rhythm.calibration import is_plausible, suggested_latency_ms
from rhythm_dungeon.rhythm.metronome import Timing
from rhythm_dungeon.storage.autosave import is_tutorial_won
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.menus.menu import ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import MARGIN, Panel
from rhythm_dungeon.ui.play.item_labels import killer_name
from rhythm_dungeon.ui.play.panels.pause import Exits

_BIN_SECONDS = 0.02
_BINS_PER_SIDE = 13
_HISTOGRAM_WIDTH = 2 * _BINS_PER_SIDE * 7
_RESULTS_TOP = 50
_FIGURES_WIDTH = 130


class DelayOffer:
    """Offers the sound delay that would have centred the player's presses on the beat."""

    def __init__(self, context: AppContext, timings: Sequence[Timing]) -> None:
        """Takes the timings of the presses that were judged at the present latency."""
        self._delays = context.delays
        audio_ms = context.delays.latency.audio_ms
        self._suggested_ms = suggested_latency_ms(timings, audio_ms, context.metronome.bpm)

    def items(self) -> list[MenuItem]:
        """Returns an item that sets the delay or advises calibration, if either is needed."""
        if (suggested_ms := self._suggested_ms) is None:
            return []
        if not is_plausible(suggested_ms):
            return [MenuItem("Off the beat? Calibrate in Settings", colour=palette.CYAN)]
        current_ms = self._delays.latency.audio_ms
        offer = MenuItem(
            f"Set the sound delay to {suggested_ms} ms",
            lambda: self._delays.take_suggestion(suggested_ms),
            "done" if current_ms == suggested_ms else f"now {current_ms}",
            colour=palette.CYAN,
        )
        return [offer]


def draw_histogram(panel: Panel, box: Box, timings: Sequence[Timing] | None) -> None:
    """Draws a histogram of how early or late the presses were.

    The outermost bars also count the presses beyond them. `timings` is None for play without
    a beat.
    """
    left, top, width, height = box
    middle, bottom, bar_width = left + width / 2, top + height, width / (2 * _BINS_PER_SIDE)
    on_beat_bins = round(ON_BEAT_SECONDS / _BIN_SECONDS)
    panel.stretch("well", (left - 2, top - 1, width + 4, height + 3))
    if not timings:
        message = "No beat, no timing" if timings is None else "No presses"
        panel.write(message, middle, top + height // 2 - 6, palette.MIST, anchor=0.5)
        return
    band = on_beat_bins * bar_width
    panel.fill((middle - band, top, 2 * band, height), faded(palette.GREEN, 0.12))
    bins = (int(timing.error_seconds // _BIN_SECONDS) for timing in timings)
    counts = Counter(min(max(index, -_BINS_PER_SIDE), _BINS_PER_SIDE - 1) for index in bins)
    for index, count in counts.items():
        colour = palette.CYAN if index < 0 else palette.ORANGE
        colour = palette.GREEN if -on_beat_bins <= index < on_beat_bins else colour
        bar_height = max(round((height - 4) * count / max(counts.values())), 1)
        panel.fill(
            (middle + index * bar_width, bottom - bar_height, bar_width - 1, bar_height), colour
        )
    panel.write("Early", left, bottom + 3, palette.CYAN)
    panel.write("On beat", middle, bottom + 3, palette.GREEN, anchor=0.5)
    panel.write("Late", left + width, bottom + 3, palette.ORANGE, anchor=1)


def recap_items(recap: Callable[[], None] | None) -> list[MenuItem]:
    return [MenuItem("See how you died", recap)] if recap else []


class LevelResultsPanel(MenuPage):
    """This panel shows how one attempt at a single level ended, with its score and timing."""

    size = (390, 214)

    def __init__(
        self,
        context: AppContext,
        exits: Exits,
        session: LevelSession,
        recap: Callable[[], None] | None = None,
    ) -> None:
        offer = DelayOffer(context, session.conductor.fresh_timings)
        again = MenuItem("Play again", exits.start_again, shortcut=key.R)
        first_items, exit_items = [again, *recap_items(recap)], exits.items()
        if exits.title and is_tutorial_won(session.conductor.attempt):
            first_items = [MenuItem("On to the dungeon!", exits.title, colour=palette.GREEN), again]
            exit_items = replace(exits, title=None).items()
        super().__init__(Menu(lambda: [*first_items, *offer.items(), *exit_items]))
        self._session = session

    def fill_in(self, panel: Panel) -> None:
        session = self._session
        conductor, tally, frame = session.conductor, session.tally, session.conductor.attempt.frame
        if frame.outcome is Outcome.WON:
            panel.heading("Stairs reached!", session.loaded.level.title, palette.TEAL)
        else:
            killer = next(e.name for e in frame.events if e.moment is Moment.DIED and e.who == HERO)
            panel.heading(
                "You died", f"Slain by: {killer_name(killer or '', session.loaded.rules)}"
            )
        figures = (
            ("Beats", str(frame.beat)),
            ("Enemies beaten", str(tally.kills.total())),
            ("Longest groove", str(tally.best_streak)),
            ("Timing bonus", f"+{conductor.on_beat_percent}%"),
            ("Score", f"{conductor.score:,}"),
        )
        panel.figures(figures, (2 * MARGIN, _RESULTS_TOP, _FIGURES_WIDTH, ROW))
        box = (panel.width - 2 * MARGIN - _HISTOGRAM_WIDTH, _RESULTS_TOP, _HISTOGRAM_WIDTH, 54)
        draw_histogram(panel, box, conductor.timings if conductor.judges else None)
        self.menu.draw(panel, (panel.middle - 110, 129, 220, 4 * ROW), centred=True)
        panel.keys("{confirm}: choose", "R: play again   Q: quit")


class RetryPanel(MenuPage):
    """This panel follows a death in a campaign that lets the floor be tried again."""

    size = (340, 166)

    def __init__(
        self,
        exits: Exits,
        session: RunSession,
        give_up: Callable[[], None],
        recap: Callable[[], None] | None = None,
    ) -> None:
        kept = "With all that you had when you came in"
        items = [
            MenuItem("Try again", exits.start_again, shortcut=key.R, hint=kept),
            *recap_items(recap),
            *(replace(item, hint="Continue begins this level again") for item in exits.items(True)),
            MenuItem("Give up", give_up, hint="End the run, and score it", colour=palette.ORANGE),
        ]
        super().__init__(Menu(lambda: items))
        self._killer = killer_name(session.run.totals.killer, session.loaded.rules)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("You died", f"Slain by: {self._killer}")
        self.menu.draw(panel, (panel.middle - 110, 48, 220, 5 * ROW), centred=True)
        panel.hint(self.menu.hint)
        panel.keys("{confirm}: choose", "R: try again   Q: quit")


class ReplayEndPanel(MenuPage):
    """This panel appears at the end of a replay, and says how the recorded play ended."""

    size = (280, 122)

    def __init__(self, exits: Exits, session: ReplaySession) -> None:
        items = [MenuItem("Watch again", exits.start_again, shortcut=key.R), *exits.items()]
        super().__init__(Menu(lambda: items))
        frame = session.conductor.attempt.frame
        killer = killer_name(RunTotals().with_frames([frame]).killer, session.loaded.rules)
        endings = {Outcome.WON: "Won", Outcome.DEAD: f"Slain by: {killer}", None: "Left unfinished"}
        floor_record = session.recording.floor_records[session.floor_index]
        cut_short = frame.beat < len(floor_record.moves)
        self._ending = "The rest was too long to keep" if cut_short else endings[frame.outcome]

    def fill_in(self, panel: Panel) -> None:
        panel.heading("End of the replay", self._ending)
        self.menu.draw(panel, (panel.middle - 80, 48, 160, 3 * ROW), centred=True)
        panel.keys("{confirm}: choose", "R: watch again   Q: quit")
