"""These checks tell our data from another program's, and find a pack's files that have no effect.

Many projects have a `data` or `plugins` folder beside `maps`, so those names alone prove nothing.
Our data has to be recognised even where it has mistakes.
"""

import filecmp
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path

from rhythm_dungeon.content.files import display_path, read_text
from rhythm_dungeon.content.packs import (
    BUILT_IN,
    MAP_SUFFIXES,
    YAML_SUFFIXES,
    Packs,
    files_in,
    is_pack,
    subfolder,
)
from rhythm_dungeon.content.settings.layers import (
    SECTIONS,
    SINGLE_SECTIONS,
    conflicts_among,
    merge_data_files,
)
from rhythm_dungeon.content.settings.nodes import Node, parse_documents
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError, Problems
from rhythm_dungeon.rhythm.decoding import SUFFIXES

_MAX_FILES_SAMPLED = 100
_MAX_ENTRIES = 30
_MAX_KEYS = 200
_MAX_MEGABYTES = 2
_KEY = re.compile(r"^(?:[ \t-]*|[^#\n]{0,200}?[{,] *)(\w[\w -]{0,60}):", re.MULTILINE)
_OUR_NAME = re.compile(r"rhythm[-_ ]dungeon", re.IGNORECASE)
_COMMON_KEYS = {"title", "description", "name", "type", "size", "text", "value", "music"}
"""Any program's data may have these keys."""

_MAX_FILES = 5000
"""The search is limited, as any folder counts as a pack if a map lies in its `maps`."""
_MAX_SNIFFED_BYTES = 1 << 18
_OUR_FOLDERS = ("maps", "music", "data", "plugins")
_NOT_DATA = re.compile(
    r"^[.#]|^(readme|licen[cs]e|change(s|log)|notes|todo|credits)\b|^pack\.ya?ml$|\.beats(\.|$)"
    r"|\.schema\.|(~|\.(bak|orig|old|off|disabled|swp|tmp|part|md|png))$",
    re.IGNORECASE,
)
_YAML_IN_NAME = re.compile(r"\.(ya?ml|yam|ymal|yalm|yamll)\b", re.IGNORECASE)
_TEXT_SUFFIXES = ("", ".txt", ".json", ".toml", ".ini", ".cfg", ".conf")


def is_foreign(pack: Path, level: Path | None = None) -> bool:
    """Returns whether a folder has data or code, none of which is for this game."""
    data, code = Packs((pack,)).data_files(), files_in(subfolder(pack, "plugins"), ".py")
    sprites = [name for name in Packs((pack,)).sprites() if "/" not in name]
    if not (data or code or sprites):
        return False
    projects = pack.glob("*.tiled-project")
    if any(
        _OUR_NAME.search(_read_or_empty(path)) for path in (*code[:_MAX_FILES_SAMPLED], *projects)
    ):
        return False
    if (pack / "schemas" / "definitions.json").is_file() and (
        pack / "schemas/beats.json"
    ).is_file():
        return False
    texts = {path: _read_or_empty(path) for path in data[:_MAX_FILES_SAMPLED]}
    if any(map(_has_our_settings, texts.values())):
        return False
    used = _read_or_empty(level) if level else ""
    if any(f'"{name}"' in used or _resembles(name, _entry_names()) for name in sprites):
        return False
    scores = [score for path, text in texts.items() for score in _entry_scores(path, text)]
    if scores:
        return not _is_mostly_ours(scores)
    return bool(code or sprites) and not any(name in used for name in Packs((pack,)).songs())


def _has_our_settings(text: str) -> bool:
    """Returns whether text, valid YAML or not, has a key that only this game would use."""
    keys = list(dict.fromkeys(_KEY.findall(text)))[:_MAX_KEYS]
    return any(_resembles(key, _beat_keys(), 0.85) for key in keys) or any(
        match(parent, _entry_names()) for parent in re.findall(r"\bextends: *(\w+)", text)
    )


def _looks_like_data(path: Path) -> bool:
    """Returns whether most of a file's entries are ones that this game would know."""
    text = _read_or_empty(path)
    if path.suffix.lower() in YAML_SUFFIXES and _has_our_settings(text):
        return True
    return _is_mostly_ours(list(_entry_scores(path, text)))


def _is_named_for_a_section(path: Path) -> bool:
    return bool(match(path.name.partition(".")[0], SECTIONS) or match(path.parent.name, SECTIONS))


def _is_mostly_ours(scores: Sequence[int]) -> bool:
    return sum(scores) > len(scores) / 2


def _entry_scores(path: Path, text: str) -> Iterator[int]:
    """Scores each entry: a point if its name is the game's, and one if all of its settings are."""
    try:
        documents = parse_documents(text, "", Problems())
    except InputError:
        documents = None
    if documents is None or not all(isinstance(each.value, dict) for each in documents):
        first = re.search(r"^[ \t-]*(\w+) *[:=]", text, re.MULTILINE)
        yield bool(
            first and _resembles(first[1], (*_entry_names(), *map(normalise_name, SECTIONS)))
        )
        return
    for document in documents:
        root = document.without("format")
        if match(path.name.partition(".")[0], SINGLE_SECTIONS) or match(
            path.parent.name, SINGLE_SECTIONS
        ):
            entries = [root] if root.children else []
        else:
            entries = list(_entries(root))
        for entry in entries[:_MAX_ENTRIES]:
            keys = list(entry.children)[:_MAX_KEYS] or [normalise_name(entry.key)]
            known = all(_resembles(key, _setting_keys()) for key in keys)
            yield _resembles(entry.key, _entry_names()) + (known and not set(keys) <= _COMMON_KEYS)


def _entries(root: Node) -> Iterator[Node]:
    for node in root.children.values():
        if _resembles(node.key, SECTIONS, 0.65) and not _resembles(node.key, SINGLE_SECTIONS):
            yield from node.children.values()
        else:
            yield node


def _resembles(word: str, known: Iterable[str], likeness: float = 0.8) -> bool:
    names, word = tuple(known), normalise_name(word)
    return word in names or bool(get_close_matches(word, names, 1, likeness))


def _read_or_empty(path: Path) -> str:
    with suppress(InputError):
        return read_text(path, _MAX_MEGABYTES)
    return ""


@cache
def _built_in_entries() -> tuple[Node, ...]:
    tree = merge_data_files(Packs().data_files(), (), Problems()).without(*SINGLE_SECTIONS)
    return tuple(entry for section in tree.parts for entry in section.parts)


@cache
def _entry_names() -> tuple[str, ...]:
    return (*(normalise_name(entry.key) for entry in _built_in_entries()), *SINGLE_SECTIONS)


@cache
def _setting_keys() -> tuple[str, ...]:
    import_module("rhythm_dungeon.content.library")  # It imports every kind of definition.
    keys = {"extends", *(key for entry in _built_in_entries() for key in entry.children)}
    pending = [Settings]
    while pending:
        keys.update(map(normalise_name, (model := pending.pop()).model_fields))
        pending += model.__subclasses__()
    return tuple(sorted(keys))


@cache
def _beat_keys() -> tuple[str, ...]:
    return tuple(key for key in _setting_keys() if key.endswith("beats") and key != "beats")


def pack_faults(packs: Packs) -> Iterator[str]:
    """Yields a line for each file or setting that does nothing. The pack plays all the same."""
    for pack in packs.folders:
        if pack != BUILT_IN:
            yield from unread_files(pack)
            yield from map(str, conflicts_among(Packs((pack,)).data_files()))


def pack_warnings(packs: Packs) -> Iterator[str]:
    """Yields warnings of unread folders and clashing names, which the author may have intended."""
    for folder in packs.foreign:
        if path := next(filter(_is_named_for_a_section, Packs((folder,)).data_files()), None):
            yield (
                f"{display_path(path)}: warning: is not read, as its folder seems to be another "
                f"program's; if it is for this game, give --pack {display_path(folder)}"
            )
    for pack in packs.folders:
        if pack != BUILT_IN:
            yield from _name_clashes(pack, "music", "song", SUFFIXES)
            yield from _name_clashes(pack, "data/sounds", "sound", SUFFIXES)
            yield from _name_clashes(pack, "data/sprites", "sprite", (".png",))
            for suffix in MAP_SUFFIXES:
                yield from _name_clashes(pack, "maps", "level", (suffix,))


def shadowed_exports(pack: Path) -> Iterator[str]:
    """Yields a warning for each map that is hidden by one of the same name in another format.

    Most such maps are exports, so only `check` mentions them.
    """
    played = Packs((pack,)).maps()
    for suffix in MAP_SUFFIXES:
        for name, path in Packs((pack,)).named("maps", suffix).items():
            if played[name] != path:
                winner = display_path(played[name])
                yield f'{display_path(path)}: warning: the level "{name}" is {winner} instead'


def unread_files(pack: Path) -> Iterator[str]:
    """Yields a line for each file that seems to be our data, but has the wrong name or place."""
    data, read = subfolder(pack, "data"), set(Packs((pack,)).data_files())
    for path in islice(_candidates(pack), _MAX_FILES):
        in_data = path.is_relative_to(data)
        if path in read or not _seems_data(path, in_data):
            continue
        if not path.exists():
            yield f"{display_path(path)}: is not read, as it is a link that leads nowhere"
            continue
        is_yaml = path.suffix.lower() in YAML_SUFFIXES
        name = path.name if is_yaml else f"{path.name.partition('.')[0]}.yaml"
        cause = "it is outside the data folder" if is_yaml else "its name does not end in .yaml"
        way = f"save it as {display_path((path.parent if in_data else data) / name)}"
        yield f"{display_path(path)}: is not read, as {cause}; {way}"


def _candidates(pack: Path) -> Iterator[Path]:
    """Yields a pack's files, shallowest first, without those of other packs inside it."""
    pending, seen = [pack], {os.path.realpath(pack)}
    for folder in islice(pending, _MAX_FILES):
        _, folders, files = next(os.walk(folder), ("", [], []))
        yield from (folder / name for name in sorted(files))
        for inner in (folder / name for name in sorted(folders) if not name.startswith(".")):
            ours = inner.relative_to(pack).parts[0].lower() in _OUR_FOLDERS
            apart = folder != pack or inner.name == "schemas"  # Deeper files are other projects'.
            wanted = ours or not (apart or inner.is_symlink() or is_pack(inner))
            if wanted and (real := os.path.realpath(inner)) not in seen:
                seen.add(real)
                pending.append(inner)


def _seems_data(path: Path, in_data: bool) -> bool:
    if _NOT_DATA.search(path.name):
        return False
    meant_as_yaml = bool(_YAML_IN_NAME.search(path.name))
    if in_data and meant_as_yaml:
        return True
    is_text = path.suffix.lower() in _TEXT_SUFFIXES and (in_data or _is_named_for_a_section(path))
    return (
        (meant_as_yaml or is_text)
        and os.path.isfile(path)  # noqa: PTH113 - it never raises
        and path.stat().st_size <= _MAX_SNIFFED_BYTES
        and _looks_like_data(path)
    )


def _name_clashes(pack: Path, folder: str, what: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    """Yields a warning for each pair of different files that go by the same name."""
    root = subfolder(pack, folder)
    named: defaultdict[str, list[Path]] = defaultdict(list)
    for path in files_in(root, *suffixes):
        named[normalise_name(str(path).rpartition(".")[0])].append(path)
    for *others, last in named.values():
        for other in others:
            if not (os.access(other, os.R_OK) and os.access(last, os.R_OK)) or not filecmp.cmp(
                other, last, shallow=False
            ):
                yield (
                    f"{display_path(other)}: warning: has the same name as {display_path(last)}, "
                    f"and a name "
                    f"can mean only one {what}; rename or remove one"
                )
