"""`new plugin` writes a working plug-in for one seam into a pack."""

import ast
import keyword
import os
import re
from importlib.resources import files
from pathlib import Path

from rhythm_dungeon import plugins
from rhythm_dungeon.content.files import display_path, write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import subfolder
from rhythm_dungeon.content.plugin_loader import PackCode, allow_addition
from rhythm_dungeon.editor import plugin_templates
from rhythm_dungeon.editor.catalogue import SECTIONS, LibraryCatalogue
from rhythm_dungeon.editor.current_pack import check_writable
from rhythm_dungeon.editor.templates import check_name_is_free, normalise_entry_name
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.plugins.adapters import SEAM_SORTS, plugin_name

_OTHER_IMPORTS = ("ArrayLike", "Mapping", "Sequence")
"""The templates import these classes besides the game's own."""


def seam_named(typed: str) -> str:
    """Returns a seam's name in snake case, or raises InputError."""
    if seam := match(typed, SEAM_SORTS):
        return seam
    raise InputError(f'the seam "{typed}" is unknown; {suggestion(typed, SEAM_SORTS)}')


def plugin_source(seam: str, name: str) -> str:
    """Returns the Python of a new plug-in, which data calls `name`."""
    template = (files(plugin_templates) / f"{seam}.py").read_text(encoding="utf-8")
    names = {"example": name, "Example": _class_name(name)}
    return re.sub(r"\b[Ee]xample\b", lambda found: names[found[0]], template)


def usage_of(source: str) -> str:
    """Returns a new plug-in's opening docstring, which says how to use it."""
    return ast.get_docstring(ast.parse(source)) or ""


def add_plugin(pack: Path, library: Library, seam: str, typed_name: str) -> Path:
    """Writes a new plug-in into a pack, and returns its path. Its stem is its name in data.

    The pack's code stays allowed to run, as this adds only the game's own.
    """
    check_writable(pack)
    name, code = normalise_entry_name(typed_name), PackCode.read(pack)
    _check_name(library, seam, name)
    path = subfolder(pack, "plugins") / f"{name}.py"
    if os.path.lexists(path) or match(name, [each.stem for each in code.sources]):
        raise InputError(f"{display_path(path)}: is there already; choose another name")
    source = plugin_source(seam, name).encode()
    write_bytes(path, source)
    allow_addition(code, path, source)
    return path


def _class_name(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def _check_name(library: Library, seam: str, name: str) -> None:
    """Raises InputError unless a class can have this name, and data would then find it."""
    sort, class_name = SEAM_SORTS[seam], _class_name(name)
    if taken := match(name, library.vocabulary[sort]):
        raise InputError(f'the {seam.replace("_", " ")} "{taken}" exists; choose another name')
    section = f"{sort}s" if f"{sort}s" in SECTIONS else None
    check_name_is_free(LibraryCatalogue(library), section, name, offer_like=False)
    if class_name in (*plugins.__all__, *_OTHER_IMPORTS) or keyword.iskeyword(class_name):
        raise InputError(f'"{name}" has a meaning of its own in a plug-in; choose another name')
    if not (name.isascii() and plugin_name(class_name) == name):
        raise InputError(
            f'"{name}" cannot be the name of a class; use words of two or more letters from '
            "a to z, with one underscore between them"
        )
