"""A stretch of a song, with its beats and a playhead."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from arcade import Texture
from PIL import Image

from rhythm_dungeon.rhythm.outline import Outline
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import texture_of
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.menus.sheet import Sheet


class Waveform:
    """Its picture is made anew only when the stretch or the window changes."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._box: Box = (0, 0, 0, 0)
        self._span = (0.0, 0.0)
        self._texture: Texture | None = None

    def draw(self, sheet: Sheet, box: Box, span: tuple[float, float], colour: Colour) -> None:
        """`span` is in seconds. What is marked afterwards goes on this picture."""
        if self._texture is None or (box, span) != (self._box, self._span):
            self._box, self._span = box, span
            self._texture = self._picture(max(int(box[2]), 1), max(int(box[3]), 1))
        sheet.fill(box, palette.INK)
        sheet.put(self._texture, box, colour)

    def mark(self, sheet: Sheet, times: Sequence[float], colour: Colour, share: float = 1) -> None:
        """A line at each of the rising `times`, down `share` of the height."""
        first, last = (bisect_left(times, seconds) for seconds in self._span)
        for seconds in times[first:last]:
            sheet.fill((self._x(seconds), self._box[1], 1, round(self._box[3] * share)), colour)

    def shade(self, sheet: Sheet, span: tuple[float, float], colour: Colour) -> None:
        left, right = map(self._x, span)
        if right > left:
            sheet.fill((left, self._box[1], max(right - left, 1), self._box[3]), colour)

    def _x(self, seconds: float) -> float:
        (start, end), (left, _, width, _) = self._span, self._box
        return left + width * min(max((seconds - start) / (end - start), 0), 1)

    def _picture(self, width: int, height: int) -> Texture:
        reaches = self._outline.columns(*self._span, width) * (height / 2 - 1)
        from_middle = np.abs(np.arange(height) - (height - 1) / 2)
        inked = from_middle[:, np.newaxis] <= np.maximum(reaches, 0.5)
        image = Image.new("RGBA", (width, height), "white")
        image.putalpha(Image.fromarray(inked.astype(np.uint8) * 255))
        return texture_of(image)
