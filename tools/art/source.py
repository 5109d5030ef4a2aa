"""Reads `.art` files: named letter grids, and pictures composed from them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tools.art.picture import Picture

TILE_PIXELS = 16
INK = "k"
PLAIN_FILTERS: dict[str, Callable[[Picture], Picture]] = {
    "flip": Picture.flipped,
    "upend": Picture.upended,
    "mirror": Picture.mirrored,
    "turn": Picture.turned,
    "double": Picture.doubled,
}


class ArtError(Exception):
    """An art source file has a mistake. The message starts with where it is."""


@dataclass
class Entry:
    """An entry is a grid (`name: filters`) or a composition (`name = layers`), with its rows."""

    place: str
    is_grid: bool
    text: str
    rows: list[str] = field(default_factory=list)


class Source:
    """Holds one file's pictures. Names resolve late, so a file may replace parts it includes."""

    def __init__(self, path: Path) -> None:
        self.cell_size = (TILE_PIXELS, TILE_PIXELS)
        self.lights: dict[str, str] = {}
        self.entries: dict[str, Entry] = {}
        self._read(path)

    def exported(self) -> list[str]:
        """Returns the names of the pictures to build. Parts, which start with `_`, are left out."""
        return [name for name in self.entries if not name.startswith("_")]

    def picture(self, name: str, users: tuple[str, ...] = ()) -> Picture:
        """Composes the named picture. `users` are those being composed from it, to catch cycles."""
        entry = self.entries[name]
        if name in users:
            raise ArtError(f'{entry.place}: "{name}" is made of itself')
        if entry.is_grid:
            if len({len(row) for row in entry.rows}) != 1:
                raise ArtError(f'{entry.place}: "{name}" needs rows of one length')
            return self._apply_filters(Picture.from_rows(entry.rows), entry.text.split(), entry)
        layers, _, finish = " ".join([entry.text, *entry.rows]).partition("|")
        whole = None
        for layer in layers.split("+"):
            part, *filters = layer.split() or [""]
            if part not in self.entries:
                raise ArtError(f'{entry.place}: no picture is called "{part}"')
            picture = self._apply_filters(self.picture(part, (*users, name)), filters, entry)
            whole = whole.under(picture) if whole else picture
        assert whole
        return self._apply_filters(whole, finish.split(), entry)

    def _read(self, path: Path) -> None:
        entry = None
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            place = f"{path}:{number}"
            if not line.strip() or line.startswith("#"):
                continue
            if line.startswith(" ") and entry:
                entry.rows.append(line.strip())
            elif match := re.fullmatch(r"([\w.]+) *([:=])(.*)", line):
                entry = self.entries[match[1]] = Entry(place, match[2] == ":", match[3])
            elif match := re.fullmatch(r"cell (\d+)(?:x(\d+))?", line):
                self.cell_size = (int(match[1]), int(match[2] or match[1]))
            elif match := re.fullmatch(r"light (\w+) ([0-9a-f]{6})", line):
                if match[1] not in self.entries:
                    raise ArtError(f'{place}: no picture is called "{match[1]}"')
                self.lights[match[1]] = match[2]
            elif match := re.fullmatch(r"include (\S+)", line):
                if not (path.parent / match[1]).is_file():
                    raise ArtError(f'{place}: there is no file "{match[1]}" to include')
                self._read(path.parent / match[1])
            else:
                raise ArtError(f'{place}: expected "name:", "name =", "cell", "light" or "include"')

    def _apply_filters(self, picture: Picture, filters: list[str], entry: Entry) -> Picture:
        for word in filters:
            if word in PLAIN_FILTERS:
                picture = PLAIN_FILTERS[word](picture)
            elif word == "crop":
                picture = picture.cropped(*self.cell_size)
            elif match := re.fullmatch(r"outline(?:=(.))?", word):
                picture = picture.outlined(match[1] or INK)
            elif match := re.fullmatch(r"@(-?\d+),(-?\d+)", word):
                picture = picture.moved(int(match[1]), int(match[2]))
            elif (match := re.fullmatch(r"(.+)>(.+)", word)) and len(match[1]) == len(match[2]):
                picture = picture.recoloured(dict(zip(match[1], match[2], strict=True)))
            else:
                raise ArtError(f'{entry.place}: "{word}" is not a filter; see docs/art.md')
        return picture
