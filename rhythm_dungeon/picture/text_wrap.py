"""This module breaks text into lines, for any font that can say how wide a text is."""

from bisect import bisect_right
from collections.abc import Callable

Measure = Callable[[str], float]
"""A measure returns the width of one line of text."""

_USUAL_LINE_LETTERS = 64


def wrap(text: str, width: float, measure: Measure, break_words: bool = True) -> list[str]:
    """Returns the lines of a text in a column of that width. The text's own breaks are kept."""
    lines = []
    for paragraph in text.split("\n"):
        line, rest = split_line(paragraph, width, measure, break_words)
        lines.append(line)
        while rest:
            line, rest = split_line(rest, width, measure, break_words)
            lines.append(line)
    return lines


def split_line(
    text: str, width: float, measure: Measure, break_words: bool = True
) -> tuple[str, str]:
    """Returns the first line of a paragraph, and the text that is left over.

    The line ends at the last space that fits. A word that is wider than the column, as a Japanese
    sentence may be, is broken anywhere. Without `break_words`, it sticks out instead.
    """
    fitting = _fitting_letters(text, width, measure)
    if fitting == len(text):
        return text, ""
    end = text.rfind(" ", 0, fitting + 1) + 1
    if not end:
        end = max(fitting, 1) if break_words else text.find(" ") + 1 or len(text)
    return text[:end].rstrip(" "), text[end:].lstrip(" ")


def _fitting_letters(text: str, width: float, measure: Measure) -> int:
    """Counts the letters that fit, without measuring the whole of a long text for each line."""
    limit = _USUAL_LINE_LETTERS
    while limit < len(text) and measure(text[:limit]) <= width:
        limit *= 2
    ends = range(1, min(limit, len(text)) + 1)
    return bisect_right(ends, width, key=lambda end: measure(text[:end]))
