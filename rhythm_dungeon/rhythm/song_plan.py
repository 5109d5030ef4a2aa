"""A song plan lists the sections that a song is cut to, as in `verse 6, chorus 4, break 2`."""

import re
from typing import Annotated

from pydantic import AfterValidator

from rhythm_dungeon.rhythm.grid import SECTION_KINDS, SectionKind

_MAX_BARS = 128
_STEP = re.compile(r"([a-z]+)\s*:?\s*([0-9]{1,4})")


def read_song_plan(plan: str) -> list[tuple[SectionKind, int]]:
    """Returns each section's kind and bars, or raises ValueError that says what is wrong."""
    steps = []
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", plan.lower()))):
        found = _STEP.fullmatch(part)
        kind = next((each for each in SECTION_KINDS if found and each == found[1]), None)
        if not (found and kind and int(found[2])):
            advice = "write each section and its bars, as in verse 6, chorus 4, break 2"
            raise ValueError(f'has "{part[:20]}"; {advice}')
        steps.append((kind, int(found[2])))
    if sum(bars for _, bars in steps) > _MAX_BARS:
        raise ValueError(f"is longer than the limit of {_MAX_BARS} bars")
    return steps


def _checked_song_plan(plan: str) -> str:
    """Returns a plan in its usual spelling, which is empty if it has no sections."""
    return ", ".join(f"{kind} {bars}" for kind, bars in read_song_plan(plan))


SongPlan = Annotated[str, AfterValidator(_checked_song_plan)]
