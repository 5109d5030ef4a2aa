"""Collects a file's mistakes, so that its author hears of all of them at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rhythm_dungeon.errors import InputError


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
            self.extend(error.problems)

    def extend(self, lines: Iterable[str]) -> None:
        self._lines.update(dict.fromkeys(lines))

    def lines(self) -> tuple[str, ...]:
        return tuple(sorted(self._lines, key=_place))

    def raise_any(self) -> None:
        if self._lines:
            raise InputError(*self.lines())


def _place(problem: str) -> tuple[str, int]:
    """Its file, and its line or object."""
    found = re.match(r"(.*?)(?::(\d+): |: object (\d+) )", problem)
    return (found[1], int(found[2] or found[3])) if found else ("", 0)
