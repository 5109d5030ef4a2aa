"""InputError is the one error that a user is meant to see, and these helpers word its messages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MAX_NAMES_LISTED = 100
"""This is more than the game has of any sort, so a list of its own names is always whole."""
_MAX_PROBLEMS_LISTED = 50
_CONTROL_CHARACTERS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
"""These characters control a terminal, reorder a line, or are not text.

Newlines and tabs are not among them.
"""


class InputError(Exception):
    """Reports bad input. Each problem is a line that names the place, the cause and the fix."""

    def __init__(self, *problems: str) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        lines = [one_line(problem) for problem in self.problems[:_MAX_PROBLEMS_LISTED]]
        if more := len(self.problems) - len(lines):
            lines.append(f"...and {more} more")
        super().__init__("\n".join(lines))


def printable(text: str) -> str:
    """Escapes every control character, as `\\x1b`, so that text cannot control a terminal."""
    return _CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """Escapes newlines and tabs as well as controls, so that a name cannot fake a line."""
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def suggestion(name: str, known: Iterable[str]) -> str:
    """Returns a hint for an unknown name: the nearest valid one, or else the choices."""
    choices = sorted(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    if nearest:
        return f'did you mean "{nearest[0]}"?'
    if not choices:
        return "there are none to choose from"
    more = ", ..." if len(choices) > _MAX_NAMES_LISTED else ""
    return f"choose from {', '.join(choices[:_MAX_NAMES_LISTED])}{more}"


class Problems:
    """Collects a file's mistakes, so that its author hears of all of them at once."""

    def __init__(self) -> None:
        self._lines: dict[str, None] = {}

    def add(self, place: object, cause: str) -> None:
        self._lines[f"{place}: {cause}"] = None

    @contextmanager
    def collect(self) -> Iterator[None]:
        """Collects any InputError that the block raises, and carries on after the block."""
        try:
            yield
        except InputError as error:
            self.extend(error.problems)

    def extend(self, lines: Iterable[str]) -> None:
        self._lines.update(dict.fromkeys(lines))

    def lines(self) -> tuple[str, ...]:
        return tuple(sorted(self._lines, key=_sort_key))

    def raise_any(self) -> None:
        if self._lines:
            raise InputError(*self.lines())


def _sort_key(problem: str) -> tuple[str, int]:
    """Returns a problem's file and its line or object number, for sorting."""
    found = re.match(r"(.*?)(?::(\d+): |: object (\d+) )", problem)
    return (found[1], int(found[2] or found[3])) if found else ("", 0)
