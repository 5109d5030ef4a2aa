"""InputError is the one kind of error that a user is meant to see."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

# MERGED errors: The one kind of error that a user is meant to see, and how text is made safe to print.  # noqa: E501

_MOST_NAMES_LISTED = 12
_MOST_PROBLEMS_TOLD = 50
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
"""These steer a terminal, reorder a line, or are not text. Newlines and tabs are not among them."""


class InputError(Exception):
    """Bad input. Each problem is a line that names the place, the cause and the way out."""

    def __init__(self, *problems: str) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        lines = [one_line(problem) for problem in self.problems[:_MOST_PROBLEMS_TOLD]]
        if more := len(self.problems) - len(lines):
            lines.append(f"...and {more} more")
        super().__init__("\n".join(lines))


def printable(text: str) -> str:
    """Spells out every control character, as `\\x1b`, so that text cannot steer a terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """Spells out newlines and tabs too, so that a name cannot pass for a line of the game's own."""
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown `name`: the nearest valid one, or the choices."""
    choices = sorted(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    if nearest:
        return f'did you mean "{nearest[0]}"?'
    if not choices:
        return "there are none to choose from"
    more = ", ..." if len(choices) > _MOST_NAMES_LISTED else ""
    return f"choose from {', '.join(choices[:_MOST_NAMES_LISTED])}{more}"


# MERGED problems: Collects a file's mistakes, so that its author hears of all of them at once.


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
