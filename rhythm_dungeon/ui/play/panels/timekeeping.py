"""How the player kept time, and the sound delay that would have centred it."""

from collections import Counter
from collections.abc import Sequence

from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.calibration import is_plausible, suggested_latency_ms
from rhythm_dungeon.rhythm.timing import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import Item
from rhythm_dungeon.ui.menus.sheet import Sheet

_BIN_SECONDS = 0.02
_BINS_A_SIDE = 13
HISTOGRAM_WIDTH = 2 * _BINS_A_SIDE * 7


class DelayOffer:
    def __init__(self, jukebox: Jukebox, timings: Sequence[Timing]) -> None:
        """`timings` were judged at the present latency."""
        self._delays = jukebox.delays
        audio_ms = jukebox.delays.latency.audio_ms
        self._suggested_ms = suggested_latency_ms(timings, audio_ms, jukebox.metronome.bpm)

    def items(self) -> list[Item]:
        if (suggested_ms := self._suggested_ms) is None:
            return []
        if not is_plausible(suggested_ms):
            return [Item("Off the beat? Calibrate in Settings", colour=palette.CYAN)]
        now_ms = self._delays.latency.audio_ms
        offer = Item(
            f"Set the sound delay to {suggested_ms} ms",
            lambda: self._delays.take_suggestion(suggested_ms),
            "done" if now_ms == suggested_ms else f"now {now_ms}",
            colour=palette.CYAN,
        )
        return [offer]


def draw_histogram(sheet: Sheet, box: Box, timings: Sequence[Timing] | None) -> None:
    """The outermost bars hold all that lies beyond them. None is for play without a beat."""
    left, top, width, height = box
    middle, bottom, bar_width = left + width / 2, top + height, width / (2 * _BINS_A_SIDE)
    on_beat_bins = round(ON_BEAT_SECONDS / _BIN_SECONDS)
    sheet.stretch("well", (left - 2, top - 1, width + 4, height + 3))
    if not timings:
        words = "No beat, no timing" if timings is None else "No presses"
        sheet.write(words, middle, top + height // 2 - 6, palette.MIST, anchor=0.5)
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
    sheet.write("Early", left, bottom + 3, palette.CYAN)
    sheet.write("On beat", middle, bottom + 3, palette.GREEN, anchor=0.5)
    sheet.write("Late", left + width, bottom + 3, palette.ORANGE, anchor=1)
