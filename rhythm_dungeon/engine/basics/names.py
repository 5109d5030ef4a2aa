"""Names match whatever their case, spaces, hyphens and underscores."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize


@lru_cache(maxsize=4096)
def squashed(name: str) -> str:
    """What `Move per Beats`, `movePerBeats` and `move_per_beats` have in common."""
    letters = normalize("NFKC", name).casefold()
    return "".join(c for c in letters if c not in "-_" and not c.isspace())


def match(name: str, known: Iterable[str]) -> str | None:
    """The known spelling of `name`, if there is one."""
    if isinstance(known, dict) and name in known:
        return name  # As nearly all data is written.
    wanted = squashed(name)
    return next((candidate for candidate in known if squashed(candidate) == wanted), None)
