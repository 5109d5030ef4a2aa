"""A song's waveform with its beats, in rows like a page of music."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw

from rhythm_dungeon.picture.fonts import plain_font
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.outline import Outline

_MARGIN = 70
_WIDTH = 1500
_ROW_HEIGHT = 76
_HEADING_HEIGHT = 56
_ROW_SECONDS = 10
_MOST_ROWS = 60

_PAPER = "#16141f"
_TEXT = "#d8d4e8"
_WAVE = "#6f8fd0"
_BEAT = "#ffc857"
_UNPLAYED = "#4a4660"


def plot_beats(outline: Outline, grid: BeatGrid, heading: str) -> bytes:
    """As PNG. Each row is labelled with its time and its tempo; what the loop omits is grey."""
    row_seconds = _ROW_SECONDS * math.ceil(outline.duration_seconds / _ROW_SECONDS / _MOST_ROWS)
    rows = math.ceil(outline.duration_seconds / row_seconds)
    size = (_WIDTH + 2 * _MARGIN, _HEADING_HEIGHT + rows * _ROW_HEIGHT + 10)
    picture = Image.new("RGB", size, _PAPER)
    pen = ImageDraw.Draw(picture)
    pen.text((_MARGIN, 16), heading, _TEXT, plain_font(18))
    for row in range(rows):
        middle = _HEADING_HEIGHT + row * _ROW_HEIGHT + _ROW_HEIGHT // 2
        _draw_row(pen, outline, grid, row * row_seconds, row_seconds, middle)
    data = io.BytesIO()
    picture.save(data, "PNG")
    return data.getvalue()


def _draw_row(
    pen: ImageDraw.ImageDraw, outline: Outline, grid: BeatGrid, start: int, length: int, middle: int
) -> None:
    font, reach = plain_font(13), _ROW_HEIGHT // 2 - 6
    pen.text((_MARGIN - 10, middle), f"{start // 60}:{start % 60:02}", _TEXT, font, "rm")
    beats = np.array(grid.sounding_beats(outline.duration_seconds))
    beats = beats[(beats >= start) & (beats < start + length)]
    # Under the waveform, so that they hide none of the attacks that they are checked against.
    for seconds in beats:
        x = _MARGIN + int((seconds - start) / length * _WIDTH)
        colour = _BEAT if seconds <= grid.loop_end_seconds else _UNPLAYED
        pen.line((x, middle - reach, x, middle + reach), colour)
    for column, peak in enumerate(outline.columns(start, start + length, _WIDTH)):
        seconds, half = start + column / _WIDTH * length, round(float(peak) * (reach - 7))
        if seconds < outline.duration_seconds:
            colour = _WAVE if seconds < grid.loop_end_seconds else _UNPLAYED
            pen.line((_MARGIN + column, middle - half, _MARGIN + column, middle + half), colour)
    if len(beats) > 1:
        bpm = 60 / np.diff(beats).mean()
        pen.text((_MARGIN + _WIDTH + 10, middle), f"{bpm:.1f}", _BEAT, font, "lm")
