"""Collects a file's mistakes, so that its author hears of all of them at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rhythm_dungeon.errors import InputError

_MOST_SHOWN = 50


class Problems:
    def __init__(self) -> None:
        self._lines: dict[str, None] = {}

    def add(self, place: object, cause: str) -> None:
        self._lines[f"{place}: {cause}"] = None

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Keeps an error from inside the block, and carries on after it."""
        try:
            yield
        except InputError as error:
            self._lines.update(dict.fromkeys(error.problems))

    def raise_any(self) -> None:
        lines = sorted(self._lines, key=_place)
        if len(lines) > _MOST_SHOWN:
            lines[_MOST_SHOWN:] = [f"...and {len(lines) - _MOST_SHOWN} more"]
        if lines:
            raise InputError(*lines)


def _place(problem: str) -> tuple[str, int]:
    """Its file, and its line or object."""
    found = re.match(r"(.*?)(?::(\d+): |: object (\d+) )", problem)
    return (found[1], int(found[2] or found[3])) if found else ("", 0)
