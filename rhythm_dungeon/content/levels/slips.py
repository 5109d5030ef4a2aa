"""Tells a slip for one of the game's names from a name of the author's own."""

import re
from difflib import get_close_matches
from functools import lru_cache

from rhythm_dungeon.engine.basics.names import match, squashed

_LIKENESS = 0.82
_LONGEST_NAME = 80
_CLOSE = "qwertyuiop asdfghjkl zxcvbnm kcsz"
"""Neighbours here lie side by side on a keyboard, or sound alike."""


@lru_cache(maxsize=1024)
def recognised(name: str, known: tuple[str, ...]) -> str | None:
    return match(name, known)


@lru_cache(maxsize=1024)
def slip_for(name: str, known: tuple[str, ...]) -> str | None:
    spellings = {squashed(each): each for each in known}
    typed = squashed(name[:_LONGEST_NAME]).removesuffix("type").replace("range", "radius")
    nearest = get_close_matches(typed, spellings, n=1, cutoff=_LIKENESS)
    # A short word is never that alike, and one letter turns `swarm` into `swamp`.
    nearest = nearest or [each for each in spellings if _is_fumbled(typed, each)]
    return spellings[nearest[0]] if nearest else None


def _is_fumbled(typed: str, meant: str) -> bool:
    """Whether two neighbours are swapped or, in five letters or more, one is a near miss."""
    if len(typed) != len(meant):
        return False
    wrong = [(at, a, b) for at, (a, b) in enumerate(zip(typed, meant, strict=True)) if a != b]
    match wrong:
        case [(_, a, b)]:
            return len(meant) >= 5 and (
                bool(re.fullmatch("[aeiou]+", a + b)) or a + b in _CLOSE or b + a in _CLOSE
            )
        case [(first, a, b), (second, c, d)]:
            return second == first + 1 and (a, b) == (d, c)
    return False
