"""Tiled's files other than maps: tilesets, templates and projects."""

from pathlib import Path

from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.tiled.documents import read_document, referred
from rhythm_dungeon.content.tiled.project import SUFFIX, Project
from rhythm_dungeon.errors import InputError

_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", SUFFIX)


def is_part(path: Path) -> bool:
    """A .json may be any of them, or a map."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _SUFFIXES
    try:
        return read_document(path).tag in ("tileset", "template", "objecttypes")
    except InputError:
        return False


def check_part(path: Path) -> None:
    """That it is whole, and that the files which it names are there."""
    if path.suffix.lower() == SUFFIX:
        Project(path)
        return
    problems, root = Problems(), read_document(path)
    for what in ("tileset", "image"):
        for source in filter(None, (element.get("source") for element in root.iter(what))):
            with problems.noting():
                referred(source, path, what)
    problems.raise_any()
