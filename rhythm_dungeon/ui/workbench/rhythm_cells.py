"""The workbench shows an enemy's rhythm as a row of cells to click, and sounds its beats."""

import math
from collections.abc import Callable
from functools import partial

from rhythm_dungeon.engine.basics.rhythm import ACT, REST, Rhythm
from rhythm_dungeon.engine.definitions.settings import MAX_RHYTHM_BEATS
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.play.feedback.outputs import LEAD_BEATS
from rhythm_dungeon.ui.workbench.column import ROW_HEIGHT, PanelColumn

_CELLS_PER_ROW = 16
_TICK_SOUND, _TICK_GAIN = "blip", 0.6


def draw_rhythm_cells(
    column: PanelColumn,
    rhythm: Rhythm,
    beats_per_bar: int,
    beat: int,
    set_pattern: Callable[[str], object],
) -> None:
    """Draws a cell for each beat of a rhythm, with a frame round the one that `beat` falls on.

    A short rhythm is repeated to fill a bar, and a line stands before each cell that is a downbeat.
    """
    whole = rhythm.filling(beats_per_bar).pattern
    pattern, width = whole[:MAX_RHYTHM_BEATS], column.width // _CELLS_PER_ROW
    playing = (beat - rhythm.offset_beats) % len(whole)
    for at, letter in enumerate(pattern):
        if at and not at % _CELLS_PER_ROW:
            column.y += ROW_HEIGHT + 2
        x, acts = at % _CELLS_PER_ROW * width, letter == ACT
        box = column.box(x, width - 2)
        column.canvas.fill(box, palette.GOLD if acts else palette.STONE)
        column.text(letter, x + width / 2 - 1, palette.INK if acts else palette.CREAM, width, 0.5)
        if not (len(whole) % beats_per_bar or (at + rhythm.offset_beats) % beats_per_bar):
            column.canvas.fill(column.box(x - 2, 1, -2, ROW_HEIGHT + 4), palette.CYAN)
        if at == playing:
            column.canvas.outline(
                column.box(x - 1, width, -1, ROW_HEIGHT + 2), palette.WHITE, column.zoom
            )
        toggled = pattern[:at] + (REST if acts else ACT) + pattern[at + 1 :]
        column.on_click(x, width, partial(set_pattern, toggled))
    column.y += ROW_HEIGHT + 4


class RhythmTicks:
    """Plays a tick on each beat on which a rhythm acts, in time with the music."""

    def __init__(self) -> None:
        self._sent_beat: int | None = None

    def play(self, conductor: Conductor[Steppable], rhythm: Rhythm, now: float) -> None:
        """Sends the coming beat's tick to the mixer, once. A rhythm with no rest is silent."""
        metronome = conductor.metronome
        if conductor.paused or conductor.finished or conductor.count_in(now):
            self._sent_beat = None
            return
        heard = conductor.position(now) + metronome.beats_in(max(metronome.latency_seconds, 0), now)
        beat = math.floor(heard + LEAD_BEATS)
        if beat != self._sent_beat and beat > heard and rhythm.rests and rhythm.acts_on(beat):
            self._sent_beat = beat
            metronome.playback.play(_TICK_SOUND, conductor.song_seconds(beat), gain=_TICK_GAIN)
