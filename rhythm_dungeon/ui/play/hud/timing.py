"""The beat bar, how the last press fell, and the count-in."""

from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.timing import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.hud.layout import Layout

BAR_WIDTH = 204
_BEATS_ON_BAR = 3
_BEAT_PIXELS = 32
_HIT_BEATS = 0.25
_GROOVE_COLOURS = (palette.MIST, palette.GREEN, palette.CYAN, palette.GOLD)
_VERDICT_BEATS = 1.4


def groove_colour(player: Player) -> Colour:
    return _GROOVE_COLOURS[min(player.multiplier, len(_GROOVE_COLOURS)) - 1]


def draw_beat_bar(hud: Layout, music_beat: float, player: Player) -> None:
    """Ticks slide in from both sides, and meet in the middle on the beat."""
    zoom, middle, y = hud.zoom, hud.width / 2, hud.bar_y
    trim = groove_colour(player) if player.multiplier > 1 else palette.STONE
    hud.frame((middle / zoom - BAR_WIDTH / 2, y / zoom - 11, BAR_WIDTH, 22), trim)
    line = (_BEATS_ON_BAR * _BEAT_PIXELS) * zoom
    hud.canvas.fill((middle - line, y - zoom / 2, 2 * line, zoom), faded(trim, 0.4))
    phase = music_beat % 1
    for coming in range(1, _BEATS_ON_BAR + 1):
        beats = coming - phase
        colour = faded(palette.WHITE, _BEATS_ON_BAR - beats)
        for side in (-1, 1):
            hud.icon("signals/tick", middle + side * beats * _BEAT_PIXELS * zoom, y, colour)
    hud.icon("signals/beat", middle, y, progress=0.5 if phase < _HIT_BEATS else 0)


def draw_verdict(hud: Layout, timing: Timing, position: float) -> None:
    """Early shows left of the middle and late right of it, in words as well as colour."""
    age = position - (timing.beat + timing.error_beats)
    if age >= _VERDICT_BEATS:
        return
    words, colour = "On beat", palette.GREEN
    if abs(timing.error_seconds) > ON_BEAT_SECONDS:
        early = timing.error_seconds < 0
        words, colour = ("Early", palette.CYAN) if early else ("Late", palette.ORANGE)
    if timing.missed:
        words, colour = "Too early" if timing.error_seconds < 0 else "Too late", palette.RED
    zoom, colour = hud.zoom, faded(colour, 2 * (_VERDICT_BEATS - age))
    x = hud.width / 2 + timing.error_beats * 2 * _BEAT_PIXELS * zoom
    hud.canvas.fill((x - zoom, hud.bar_y - 15 * zoom, 2 * zoom, 3 * zoom), colour)
    top = hud.bar_y - 16 * zoom - hud.canvas.text.measure(words, hud.text_zoom)[1]
    hud.canvas.text.write(words, (x, top), hud.text_zoom, colour, outlined=True)


def draw_count_in(hud: Layout, beats: int) -> None:
    at = (hud.width / 2, hud.height / 2 - 52 * hud.zoom)
    hud.canvas.text.write(str(beats), at, 2 * hud.zoom, palette.CREAM, outlined=True)
