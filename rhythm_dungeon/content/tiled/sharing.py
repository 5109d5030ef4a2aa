"""What maps that are read together have in common."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rhythm_dungeon.content.tiled.project import Project, project_of

Bequests = dict[int, tuple[str, dict[str, str]]]
"""By gid, the class and the properties that a tile gives to an object."""


class SettledTileset(NamedTuple):
    element: Element
    bequests: Bequests
    faults: tuple[str, ...]


@dataclass
class Shared:
    """Projects and tilesets, read once. A change to their files goes unnoticed while it lasts."""

    tilesets: dict[tuple[Path | None, Path, int, int], SettledTileset] = field(default_factory=dict)
    """By the project, the file, the first gid and how many gids there is room for."""
    _projects: dict[Path, Project] = field(default_factory=dict)

    def project_of(self, map_path: Path) -> Project:
        if map_path.parent not in self._projects:
            self._projects[map_path.parent] = project_of(map_path)
        return self._projects[map_path.parent]
