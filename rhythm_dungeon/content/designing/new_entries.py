"""Adds a file with one new entry to a pack."""

import os
import re
from pathlib import Path

from rhythm_dungeon.content.designing import schemas
from rhythm_dungeon.content.designing.catalogue import Catalogue, Entry
from rhythm_dungeon.content.designing.own_pack import check_writable
from rhythm_dungeon.content.designing.sections import SECTIONS
from rhythm_dungeon.content.designing.templates import template
from rhythm_dungeon.content.files import shown, write_bytes
from rhythm_dungeon.content.levels.survey import CLASSES
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import subfolder
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion

_MOST_LETTERS = 40
_YAML_WORDS = ("null", "true", "false", "yes", "no", "on", "off")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def add_entry(pack: Path, library: Library, section: str, name: str, like: str | None) -> Path:
    """Returns the new file, whose stem is the name as the data spells it."""
    check_writable(pack)
    catalogue, name = Catalogue(library), _spelt(name)
    _check_free(catalogue, section, name)
    path = subfolder(pack, "data") / section / f"{name}.yaml"
    if os.path.lexists(path):
        raise InputError(f"{shown(path)}: is there already; choose another name")
    parent = None if like is None else _parent(catalogue, section, like)
    text = schemas.heading(path, pack) + template(catalogue, section, name, parent)
    write_bytes(path, text.encode())
    return path


def _spelt(name: str) -> str:
    """`Bog Slime` is `bog_slime`."""
    spelt = re.sub(r"[\s-]+", "_", name.strip()).lower()
    if not re.fullmatch(rf"[^\W\d_]\w{{0,{_MOST_LETTERS - 1}}}", spelt):
        raise InputError(
            f"{name[: 2 * _MOST_LETTERS]!r} cannot be a name; start with a letter, and use up to "
            f"{_MOST_LETTERS} letters, digits and underscores"
        )
    return spelt


def _check_free(catalogue: Catalogue, section: str, name: str) -> None:
    if taken := match(name, catalogue.names(section)):
        raise InputError(
            f'the {SECTIONS[section].singular} "{taken}" is defined already, at '
            f"{catalogue.entry(section, taken).origin}; choose another name, with --like {taken} "
            "to start from it"
        )
    meanings = {
        "has a meaning of its own in data files": match(name, [*SECTIONS, "format", *_YAML_WORDS]),
        "is a class of object in Tiled": section == "enemies" and match(name, CLASSES),
        "cannot be a file's name on Windows": _WINDOWS_DEVICES.fullmatch(name),
    }
    for meaning, holds in meanings.items():
        if holds:
            raise InputError(f'"{name}" {meaning}; choose another name')


def _parent(catalogue: Catalogue, section: str, like: str) -> Entry:
    found = match(like, catalogue.names(section))
    if found is None:
        hint = suggestion(like, catalogue.names(section))
        raise InputError(f'--like: the {SECTIONS[section].singular} "{like}" is unknown; {hint}')
    return catalogue.entry(section, found)
