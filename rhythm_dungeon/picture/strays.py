"""A pack's sprites that nothing will ever show, which is what a misspelt file name comes to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rhythm_dungeon.content.files import decoded, read_bytes, shown
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, files_in, subfolder
from rhythm_dungeon.content.tiled.documents import MAP_SUFFIXES
from rhythm_dungeon.content.tiled.reading import read_map
from rhythm_dungeon.content.tiled.sharing import Shared
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.errors import InputError, suggestion

_MOST_MEGABYTES = 2
_AFFIXES = re.compile(r"^(?:trap|shot|door|skill)_|_(?:unarmed|enraged|lit)$")
"""What the game adds to a name from the data, to find one of its pictures."""


def stray_sprites(pack: Path, library: Library) -> Iterator[str]:
    """A warning for each that replaces none of the game's, and that no data or map names."""
    ours, own = Packs().sprites(), Packs((pack,)).sprites()
    new = {name: path for name, path in own.items() if name not in ours}
    words = set(map(squashed, _words_in(library))) if new else set()
    expected = [*ours, *_named_for_entries(library)]
    for name, path in new.items():
        folder, _, stem = name.rpartition("/")
        plain = _AFFIXES.sub("", stem)
        is_named = words.intersection(map(squashed, (stem, plain, f"{plain}_key")))
        if not (is_named and _could_be_found(name, expected, library)):
            hint = _nearest(folder, stem, expected)
            yield f"{shown(path)}: warning: nothing uses a sprite of this name; {hint}"


def _could_be_found(name: str, expected: list[str], library: Library) -> bool:
    """Only a kind's sheet may be spelt loosely, and each sort of picture has its own folder."""
    folder, _, stem = name.rpartition("/")
    if name in expected or (not folder and squashed(stem) in map(squashed, library.kinds)):
        return True
    misplaced = any(squashed(each.rpartition("/")[2]) == squashed(stem) for each in expected)
    return not misplaced and folder in {each.rpartition("/")[0] for each in expected}


def _nearest(folder: str, stem: str, expected: list[str]) -> str:
    same = [each for each in expected if squashed(each.rpartition("/")[2]) == squashed(stem)]
    beside = [each for each in expected if each.rpartition("/")[0] == folder]
    if same or not beside:
        return suggestion(same[0] if same else f"{folder}/{stem}", expected)
    return suggestion(stem, {each.rpartition("/")[2] for each in beside})


def _named_for_entries(library: Library) -> Iterator[str]:
    rules = library.own_rules
    yield from library.kinds
    yield from (f"things/{name}" for name in (*rules.items, *rules.weapons, *rules.throwables))
    yield from (f"things/trap_{name}" for name in rules.traps)
    yield from (f"things/skill_{name}" for name in rules.skills)


def _words_in(library: Library) -> Iterator[str]:
    """Of its settings, its packs' code and their maps' objects."""
    yield from _texts(library.pinned().sections)
    shared = Shared()
    for pack in library.packs.folders[1:]:
        for path in files_in(subfolder(pack, "plugins"), ".py"):
            with suppress(InputError):
                yield from re.findall(r"\w+", decoded(read_bytes(path, _MOST_MEGABYTES)))
        for path in files_in(subfolder(pack, "maps"), *MAP_SUFFIXES):
            with suppress(InputError):  # `check` tells of that by itself.
                layers = read_map(path, shared).object_layers
                yield from _texts([dict(e.properties) for layer in layers for e in layer.objects])


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value.rpartition("/")[2]
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(part)
