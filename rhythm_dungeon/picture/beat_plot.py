"""The beat plot shows a song's waveform with its beats, bars and sections."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw

from rhythm_dungeon.picture.layers import plain_font
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import SongWaveform

_PLOT_MARGIN = 70
_PLOT_WIDTH = 1500
_ROW_HEIGHT = 96
_LABEL_HEIGHT = 20
_SECTION_COLOURS = {"break": "#35477d", "verse": "#4a4660", "chorus": "#946314"}
"""As on the song strip in play, a break is blue and a chorus is gold."""
_MIN_BAR_LABEL_WIDTH = 30
_HEADING_HEIGHT = 56
_ROW_SECONDS = 10
_MAX_ROWS = 60

_PLOT_BACKGROUND = "#16141f"
_TEXT, _BRIGHT_TEXT = "#d8d4e8", "#f4f1ff"
_WAVE = "#6f8fd0"
_BEAT = "#ffc857"
_UNPLAYED = "#4a4660"


def plot_beats(outline: SongWaveform, grid: BeatGrid, heading: str) -> bytes:
    """Draws a song's waveform with its beats, numbered bars and sections, in rows, as PNG.

    Each row is labelled with its time and its tempo. What the loop omits is grey.
    """
    row_seconds = _ROW_SECONDS * math.ceil(outline.duration_seconds / _ROW_SECONDS / _MAX_ROWS)
    rows = math.ceil(outline.duration_seconds / row_seconds)
    size = (_PLOT_WIDTH + 2 * _PLOT_MARGIN, _HEADING_HEIGHT + rows * _ROW_HEIGHT + 10)
    picture = Image.new("RGB", size, _PLOT_BACKGROUND)
    pen = ImageDraw.Draw(picture)
    pen.text((_PLOT_MARGIN, 16), heading, _TEXT, plain_font(18))
    for row in range(rows):
        middle = _HEADING_HEIGHT + row * _ROW_HEIGHT + (_ROW_HEIGHT - _LABEL_HEIGHT) // 2
        _draw_row(pen, outline, grid, row * row_seconds, row_seconds, middle)
    data = io.BytesIO()
    picture.save(data, "PNG")
    return data.getvalue()


def _draw_bars(
    pen: ImageDraw.ImageDraw, grid: BeatGrid, start: int, length: int, top: int, bottom: int
) -> None:
    """Draws a row's bar lines, and under the row a band with the bars' numbers and sections."""
    font, lines = plain_font(13), np.array(grid.bar_lines)
    edges = _PLOT_MARGIN + ((lines - start).clip(0, length) / length * _PLOT_WIDTH).astype(int)
    band_bottom, named, free_from = bottom + _LABEL_HEIGHT - 3, None, 0.0
    bars = [
        (int(bar), grid.section_at(int(bar) * grid.bar_beats))
        for bar in np.flatnonzero(np.diff(edges))
    ]
    for bar, section in bars:
        box = (edges[bar], bottom, edges[bar + 1], band_bottom)
        pen.rectangle(box, _SECTION_COLOURS[section.kind])
    for bar, section in bars:
        left = int(edges[bar])
        if lines[bar] >= start:
            pen.rectangle((left, top - 3, left + 1, bottom - 1), _BRIGHT_TEXT)
        # The last sliver of a bar from the row above would put its number under the next bar.
        is_sliver = lines[bar] < start and edges[bar + 1] - left < _MIN_BAR_LABEL_WIDTH
        if left >= free_from and not is_sliver:
            label = str(bar) if section == named else f"{bar}  {section.kind}"
            pen.text((left + 4, (bottom + band_bottom) / 2), label, _BRIGHT_TEXT, font, "lm")
            named, free_from = section, left + max(font.getlength(label) + 8, _MIN_BAR_LABEL_WIDTH)


def _draw_row(
    pen: ImageDraw.ImageDraw,
    outline: SongWaveform,
    grid: BeatGrid,
    start: int,
    length: int,
    middle: int,
) -> None:
    font, reach = plain_font(13), (_ROW_HEIGHT - _LABEL_HEIGHT) // 2 - 6
    pen.text((_PLOT_MARGIN - 10, middle), f"{start // 60}:{start % 60:02}", _TEXT, font, "rm")
    beats = np.array(grid.sounding_beats(outline.duration_seconds))
    beats = beats[(beats >= start) & (beats < start + length)]
    # Under the waveform, so that they hide none of the attacks that they are checked against.
    for seconds in beats:
        x = _PLOT_MARGIN + int((seconds - start) / length * _PLOT_WIDTH)
        colour = _BEAT if seconds <= grid.loop_end_seconds else _UNPLAYED
        pen.line((x, middle - reach, x, middle + reach), colour)
    _draw_bars(pen, grid, start, length, middle - reach, middle + reach + 1)
    for column, peak in enumerate(outline.columns(start, start + length, _PLOT_WIDTH)):
        seconds, half = start + column / _PLOT_WIDTH * length, round(float(peak) * (reach - 7))
        if seconds < outline.duration_seconds:
            colour = _WAVE if seconds < grid.loop_end_seconds else _UNPLAYED
            pen.line(
                (_PLOT_MARGIN + column, middle - half, _PLOT_MARGIN + column, middle + half), colour
            )
    if len(beats) > 1:
        bpm = 60 / np.diff(beats).mean()
        pen.text((_PLOT_MARGIN + _PLOT_WIDTH + 10, middle), f"{bpm:.1f}", _BEAT, font, "lm")
