from functools import lru_cache

from rhythm_dungeon.ui.drawing.lettering import fitted, legible


@lru_cache(maxsize=64)
def wrapped(text: str, zoom: int, pixels: int, most_lines: int) -> tuple[str, ...]:
    """Lines break at spaces or, in a script without them, anywhere. The last holds all the rest."""
    lines: list[str] = []
    for rest in map(legible, text.splitlines()):
        while len(lines) < most_lines - 1 and (cut := fitted(rest, zoom, pixels)) != rest:
            end = rest.rfind(" ", 0, len(cut)) + 1 or max(len(cut) - 1, 1)
            lines.append(rest[:end].rstrip())
            rest = rest[end:]
        lines.append(rest)
    return tuple(lines[:most_lines])
