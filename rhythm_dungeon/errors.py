"""The one kind of error that a user is meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_NAMES_LISTED = 12


class InputError(Exception):
    """Bad input. Each problem is a line that names the place, the cause and the way out."""

    def __init__(self, *problems: str) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(self.problems))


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
