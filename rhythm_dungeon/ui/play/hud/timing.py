"""The beat bar, how the last press fell, and the count-in."""

from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.timing import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.hud.layout import Layout

_BEATS_ON_BAR = 3
_BEAT_PIXELS = 36
_VERDICT_BEATS = 1.4


def draw_beat_bar(hud: Layout, music_beat: float) -> None:
    """Ticks slide in from both sides, and meet in the middle on the beat."""
    zoom, middle, y = hud.zoom, hud.width / 2, hud.bar_y
    half = (_BEATS_ON_BAR * _BEAT_PIXELS + 6) * zoom
    hud.canvas.fill((middle - half, y - 9 * zoom, 2 * half, 18 * zoom), faded(palette.INK, 0.9))
    phase = music_beat % 1
    for coming in range(1, _BEATS_ON_BAR + 1):
        beats = coming - phase
        colour = faded(palette.WHITE, _BEATS_ON_BAR - beats)
        for side in (-1, 1):
            hud.icon("signals/tick", middle + side * beats * _BEAT_PIXELS * zoom, y, colour)
    hud.icon("signals/beat", middle, y, progress=0.5 if phase < 0.25 else 0)


def draw_verdict(hud: Layout, timing: Timing, position: float) -> None:
    """Early shows left of the middle and late right of it, in words as well as colour."""
    age = position - (timing.beat + timing.error_beats)
    if age >= _VERDICT_BEATS:
        return
    words, colour = "On beat", palette.GREEN
    if abs(timing.error_seconds) > ON_BEAT_SECONDS:
        early = timing.error_seconds < 0
        words, colour = ("Early", palette.CYAN) if early else ("Late", palette.ORANGE)
    zoom, colour = hud.zoom, faded(colour, 2 * (_VERDICT_BEATS - age))
    x = hud.width / 2 + timing.error_beats * 2 * _BEAT_PIXELS * zoom
    hud.canvas.fill((x - zoom, hud.bar_y - 12 * zoom, 2 * zoom, 3 * zoom), colour)
    top = hud.bar_y - 13 * zoom - hud.canvas.text.measure(words, hud.text_zoom)[1]
    hud.canvas.text.write(words, (x, top), hud.text_zoom, colour)


def draw_count_in(hud: Layout, beats: int) -> None:
    at = (hud.width / 2, hud.height / 2 - 52 * hud.zoom)
    hud.canvas.text.write(str(beats), at, 2 * hud.zoom, palette.CREAM)
