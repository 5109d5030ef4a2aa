"""How a level ended, and how the player kept time."""

from collections import Counter
from collections.abc import Sequence

from arcade import key

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.rhythm.calibration import suggested_latency_ms
from rhythm_dungeon.rhythm.timing import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet
from rhythm_dungeon.ui.play.panels.doors import Doors

_SIZE = (390, 212)
_TOP = 54
_FIGURES_WIDTH = 130
_BIN_SECONDS = 0.02
_BINS_A_SIDE = 13


class ResultsPanel:
    """One is made for each ending."""

    def __init__(self, jukebox: Jukebox, doors: Doors, sitting: Sitting) -> None:
        self.menu = Menu(self._items)
        self._delays = jukebox.delays
        self._doors = doors
        self._suggested_ms = suggested_latency_ms(
            sitting.conductor.fresh_timings, jukebox.delays.latency.audio_ms, jukebox.song.grid.bpm
        )

    def draw(self, canvas: Canvas, window_size: tuple[int, int], sitting: Sitting) -> None:
        sheet = Sheet(canvas, window_size, _SIZE)
        conductor, tally, frame = sitting.conductor, sitting.tally, sitting.conductor.run.frame
        if frame.outcome is Outcome.WON:
            sheet.heading("Stairs reached!", sitting.stage.level.title, palette.GOLD)
        else:
            killer = next(e.name for e in frame.events if e.moment is Moment.DIED and e.who == HERO)
            sheet.heading("You died", f"Slain by: {killer}".replace("_", " "), palette.RED)
        figures = (
            ("Beats", str(frame.beat)),
            ("Enemies beaten", str(tally.kills.total())),
            ("Longest groove", str(tally.best_streak)),
            ("Timing bonus", f"+{conductor.on_beat_percent}%"),
            ("Score", str(conductor.score)),
        )
        left = 2 * MARGIN
        for row, (name, value) in enumerate(figures):
            sheet.write(name, left, _TOP + row * ROW, palette.MIST)
            sheet.write(value, left + _FIGURES_WIDTH, _TOP + row * ROW, anchor=1)
        width = 2 * _BINS_A_SIDE * 7
        _draw_histogram(sheet, (sheet.width - left - width, _TOP, width, 54), conductor.timings)
        self.menu.draw(sheet, (sheet.middle - 125, 137, 250, 3 * ROW))
        sheet.keys("Enter: choose     R: play again     Q: quit")

    def _items(self) -> list[Item]:
        items = [Item("Play again", self._doors.start_again, shortcut=key.R)]
        if (suggested_ms := self._suggested_ms) is not None:
            now_ms = self._delays.latency.audio_ms
            items.append(
                Item(
                    f"Set the sound delay to {suggested_ms} ms",
                    lambda: self._delays.set_audio(suggested_ms),
                    "done" if now_ms == suggested_ms else f"now {now_ms}",
                    colour=palette.CYAN,
                )
            )
        return [*items, Item("Quit", self._doors.quit, shortcut=key.Q)]


def _draw_histogram(sheet: Sheet, box: Box, timings: Sequence[Timing]) -> None:
    """The outermost bars hold all that lies beyond them."""
    left, top, width, height = box
    middle, bottom, bar_width = left + width / 2, top + height, width / (2 * _BINS_A_SIDE)
    on_beat_bins = round(ON_BEAT_SECONDS / _BIN_SECONDS)
    sheet.fill(box, palette.INK)
    if not timings:
        sheet.write("No presses", middle, top + height // 2 - 6, palette.STONE, anchor=0.5)
        return
    band = on_beat_bins * bar_width
    sheet.fill((middle - band, top, 2 * band, height), faded(palette.GREEN, 0.12))
    bins = (int(timing.error_seconds // _BIN_SECONDS) for timing in timings)
    counts = Counter(min(max(each, -_BINS_A_SIDE), _BINS_A_SIDE - 1) for each in bins)
    for each, count in counts.items():
        colour = palette.CYAN if each < 0 else palette.ORANGE
        colour = palette.GREEN if -on_beat_bins <= each < on_beat_bins else colour
        tall = max(round((height - 4) * count / max(counts.values())), 1)
        sheet.fill((middle + each * bar_width, bottom - tall, bar_width - 1, tall), colour)
    sheet.fill((left, bottom, width, 1), palette.STONE)
    sheet.write("Early", left, bottom + 3, palette.CYAN)
    sheet.write("On beat", middle, bottom + 3, palette.GREEN, anchor=0.5)
    sheet.write("Late", left + width, bottom + 3, palette.ORANGE, anchor=1)
