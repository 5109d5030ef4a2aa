"""A spawner's `waves`, as an author types them: `2 soldier, archer; heavy x 2`."""

import re

_ENTRY = re.compile(r"(?:(\d{1,9})\s*[x*]?\s+)?(.*?)(?:\s*(?:\*|\sx)\s*(\d{1,9}))?")
MOST_IN_A_WAVE = 100
"""Of one entry."""


def parsed_waves(text: str) -> list[list[tuple[str, int]]]:
    """Each wave's names, with how many of each."""
    return [
        [
            (found[2], int(found[1] or found[3] or 1))
            for entry in map(str.strip, wave.split(","))
            if entry and (found := _ENTRY.fullmatch(entry))
        ]
        for wave in re.split(r"[;\n]", text)
    ]
