"""Tells this game's data from another program's, even where it has mistakes.

Many projects have a `data` or `plugins` folder beside `maps`, so the names alone prove nothing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path

from rhythm_dungeon.content.files import decoded, read_bytes
from rhythm_dungeon.content.packs import YAML_SUFFIXES, Packs, files_in, subfolder
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import SECTIONS, SINGLE_SECTIONS, stacked
from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.content.settings.yaml_text import parse_documents
from rhythm_dungeon.engine.basics.names import match, squashed
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError

_MOST_FILES = 100
_MOST_ENTRIES = 30
_MOST_KEYS = 200
_MOST_MEGABYTES = 2
_KEY = re.compile(r"^(?:[ \t-]*|[^#\n]{0,200}?[{,] *)(\w[\w -]{0,60}):", re.MULTILINE)
_OUR_NAME = re.compile(r"rhythm[-_ ]dungeon", re.IGNORECASE)
_COMMON_KEYS = {"title", "description", "name", "type", "size", "text", "value", "music"}
"""Any program's data may have these."""


def is_foreign(pack: Path, level: Path | None = None) -> bool:
    """Whether `pack` has data or code, and none of it is for this game."""
    data, code = Packs((pack,)).data_files(), files_in(subfolder(pack, "plugins"), ".py")
    sprites = [name for name in Packs((pack,)).sprites() if "/" not in name]
    if not (data or code or sprites):
        return False
    projects = pack.glob("*.tiled-project")
    if any(_OUR_NAME.search(_text(path)) for path in (*code[:_MOST_FILES], *projects)):
        return False
    if (pack / "schemas" / "definitions.json").is_file() and (
        pack / "schemas/beats.json"
    ).is_file():
        return False
    texts = {path: _text(path) for path in data[:_MOST_FILES]}
    if any(map(has_our_settings, texts.values())):
        return False
    used = _text(level) if level else ""
    if any(f'"{name}"' in used or _near(name, _entry_names()) for name in sprites):
        return False
    verdicts = [verdict for path, text in texts.items() for verdict in _verdicts(path, text)]
    if verdicts:
        return not _mostly(verdicts)
    return bool(code or sprites) and not any(name in used for name in Packs((pack,)).songs())


def has_our_settings(text: str) -> bool:
    """Whether it has a key that only this game would use, even if it is not valid YAML."""
    keys = list(dict.fromkeys(_KEY.findall(text)))[:_MOST_KEYS]
    return any(_near(key, _beat_keys(), 0.85) for key in keys) or any(
        match(parent, _entry_names()) for parent in re.findall(r"\bextends: *(\w+)", text)
    )


def looks_like_data(path: Path) -> bool:
    """Whether most of a file's entries are ones that this game would know."""
    text = _text(path)
    if path.suffix.lower() in YAML_SUFFIXES and has_our_settings(text):
        return True
    return _mostly(list(_verdicts(path, text)))


def is_named_for_a_section(path: Path) -> bool:
    return bool(match(path.name.partition(".")[0], SECTIONS) or match(path.parent.name, SECTIONS))


def _mostly(verdicts: Sequence[int]) -> bool:
    return sum(verdicts) > len(verdicts) / 2


def _verdicts(path: Path, text: str) -> Iterator[int]:
    """For each entry, a point if its name is the game's, and one if all of its settings are."""
    try:
        documents = parse_documents(text, "", Problems())
    except InputError:
        documents = None
    if documents is None or not all(isinstance(each.value, dict) for each in documents):
        first = re.search(r"^[ \t-]*(\w+) *[:=]", text, re.MULTILINE)
        yield bool(first and _near(first[1], (*_entry_names(), *map(squashed, SECTIONS))))
        return
    for document in documents:
        root = document.without("format")
        if match(path.name.partition(".")[0], SINGLE_SECTIONS) or match(
            path.parent.name, SINGLE_SECTIONS
        ):
            entries = [root] if root.children else []
        else:
            entries = list(_entries(root))
        for entry in entries[:_MOST_ENTRIES]:
            keys = list(entry.children)[:_MOST_KEYS] or [squashed(entry.key)]
            known = all(_near(key, _setting_keys()) for key in keys)
            yield _near(entry.key, _entry_names()) + (known and not set(keys) <= _COMMON_KEYS)


def _entries(root: Node) -> Iterator[Node]:
    for node in root.children.values():
        if _near(node.key, SECTIONS, 0.65) and not _near(node.key, SINGLE_SECTIONS):
            yield from node.children.values()
        else:
            yield node


def _near(word: str, known: Iterable[str], likeness: float = 0.8) -> bool:
    names, word = tuple(known), squashed(word)
    return word in names or bool(get_close_matches(word, names, 1, likeness))


def _text(path: Path) -> str:
    with suppress(InputError):
        return decoded(read_bytes(path, _MOST_MEGABYTES))
    return ""


@cache
def _games_entries() -> tuple[Node, ...]:
    tree = stacked(Packs().data_files(), (), Problems()).without(*SINGLE_SECTIONS)
    return tuple(entry for section in tree.parts for entry in section.parts)


@cache
def _entry_names() -> tuple[str, ...]:
    return (*(squashed(entry.key) for entry in _games_entries()), *SINGLE_SECTIONS)


@cache
def _setting_keys() -> tuple[str, ...]:
    import_module("rhythm_dungeon.content.library")  # It imports every kind of definition.
    keys = {"extends", *(key for entry in _games_entries() for key in entry.children)}
    pending = [Settings]
    while pending:
        keys.update(map(squashed, (model := pending.pop()).model_fields))
        pending += model.__subclasses__()
    return tuple(sorted(keys))


@cache
def _beat_keys() -> tuple[str, ...]:
    return tuple(key for key in _setting_keys() if key.endswith("beats") and key != "beats")
