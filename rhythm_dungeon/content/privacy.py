"""Decides what may go into a file that is passed on: which pictures, and which text."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from rhythm_dungeon.content.packs import BUILT_IN, Packs, files_in

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".tif", ".tiff")

_SLASH = r'[/\\]++(?!")'
_WORD = r'[^\s/\\"<>|*?]++'
_FOLDER = rf"{_WORD}(?:[ ]++{_WORD})*+{_SLASH}"
_PATH = re.compile(
    rf"""(?:
        (?<![\w./\\~<]) (?: (?:file:|[A-Za-z]:|~\w*+){_SLASH} | \\\\{_WORD}{_SLASH} )
        | (?<![\w./\\-]) (?:[\w.-]++{_SLASH})*? \.\.{_SLASH}
        | (?<![\w./\\~<)\]]) (?<!\w:(?=//)) /++{_WORD}{_SLASH}
        | ^/{_FOLDER}
    ) (?:{_FOLDER})*+ (?P<name>{_WORD}(?:(?:\ [^\s/\\"<>|*?.]++)++\.\w++$)?)?""",
    re.VERBOSE | re.MULTILINE,
)
"""A path from a root, a drive, a share, a home or a parent folder, as any system writes it."""
_PLUGIN_FOLDER = re.compile(r'^[^"\n]*[/\\](?=[^/\\"]+:\d+: the plug-in ")')
"""A plug-in's fault names its file from the current folder."""


@dataclass(frozen=True)
class Boundary:
    """The folders whose pictures may be passed on. A link counts by where it leads."""

    folders: tuple[Path, ...]

    @classmethod
    def of(cls, packs: Packs, level: Path | None = None) -> Self:
        """Holds the game's own files, the packs, and the folder of a `level` played by itself."""
        folders = [BUILT_IN / "maps", BUILT_IN / "data", *packs.folders[1:]]
        if level is not None:
            folders.append(_real(level).parent)
        return cls(tuple(map(_real, folders)))

    def holds(self, path: Path) -> bool:
        """A map that lies loose in the user's home folder does not own every folder below it."""
        real, home = _real(path), _real(Path.home())
        return any(
            real.parent == folder if home.is_relative_to(folder) else real.is_relative_to(folder)
            for folder in self.folders
        )

    def pictures(self) -> Iterator[Path]:
        for folder in self.folders:
            yield from filter(self.holds, files_in(folder, *_PICTURE_SUFFIXES))


def without_paths(text: str) -> str:
    """Returns text in which each path is cut down to its file's name, or to "..." for a folder."""
    if "/" not in text and "\\" not in text:
        return text
    text = _PLUGIN_FOLDER.sub("", text)
    if (home := Path.home()).name:
        text = re.sub(rf"(?<!\w){re.escape(str(home))}(?![\w.-])", "~", text)
    return _PATH.sub(lambda found: name if "." in (name := found["name"] or "") else "...", text)


def json_without_paths(value: Any) -> Any:
    """Applies `without_paths` to every key and string in a JSON value."""
    if isinstance(value, dict):
        return {without_paths(key): json_without_paths(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(json_without_paths, value))
    return without_paths(value) if isinstance(value, str) else value


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike `resolve`, it bears a loop of links.
