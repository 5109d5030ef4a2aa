"""What is in a pack and has no effect: files that are not read, and files that are overruled."""

import filecmp
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.pack_recognition import is_named_for_a_section, looks_like_data
from rhythm_dungeon.content.packs import (
    BUILT_IN,
    YAML_SUFFIXES,
    Packs,
    files_in,
    is_pack,
    subfolder,
)
from rhythm_dungeon.content.settings.conflicts import conflicts_among
from rhythm_dungeon.content.tiled.documents import MAP_SUFFIXES
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.rhythm.decoding import SUFFIXES

_MOST_FILES = 5000
"""A folder may count as a pack only because a map lies in its `maps`, and hold anything else."""
_MOST_SNIFFED_BYTES = 1 << 18
_OUR_FOLDERS = ("maps", "music", "data", "plugins")
_NOT_DATA = re.compile(
    r"^[.#]|^(readme|licen[cs]e|change(s|log)|notes|todo|credits)\b|^pack\.ya?ml$|\.beats(\.|$)"
    r"|\.schema\.|(~|\.(bak|orig|old|off|disabled|swp|tmp|part|md|png))$",
    re.IGNORECASE,
)
_YAML_IN_NAME = re.compile(r"\.(ya?ml|yam|ymal|yalm|yamll)\b", re.IGNORECASE)
_TEXT_SUFFIXES = ("", ".txt", ".json", ".toml", ".ini", ".cfg", ".conf")


def pack_faults(packs: Packs) -> Iterator[str]:
    """Each names a file or a setting that does nothing. The pack plays all the same."""
    for pack in packs.folders:
        if pack != BUILT_IN:
            yield from unread_files(pack)
            yield from map(str, conflicts_among(Packs((pack,)).data_files()))


def pack_warnings(packs: Packs) -> Iterator[str]:
    """What may well be as its author meant."""
    for folder in packs.foreign:
        if path := next(filter(is_named_for_a_section, Packs((folder,)).data_files()), None):
            yield (
                f"{shown(path)}: warning: is not read, as its folder seems to be another "
                f"program's; if it is for this game, give --pack {shown(folder)}"
            )
    for pack in packs.folders:
        if pack != BUILT_IN:
            yield from _namesakes(pack, "music", "song", SUFFIXES)
            yield from _namesakes(pack, "data/sounds", "sound", SUFFIXES)
            yield from _namesakes(pack, "data/sprites", "sprite", (".png",))
            for suffix in MAP_SUFFIXES:
                yield from _namesakes(pack, "maps", "level", (suffix,))


def shadowed_exports(pack: Path) -> Iterator[str]:
    """Maps that have another format's name. Most are exports, so only `check` mentions them."""
    played = Packs((pack,)).maps()
    for suffix in MAP_SUFFIXES:
        for name, path in Packs((pack,)).named("maps", suffix).items():
            if played[name] != path:
                yield f'{shown(path)}: warning: the level "{name}" is {shown(played[name])} instead'


def unread_files(pack: Path) -> Iterator[str]:
    """Files that seem to be data for this game, but have the wrong name or place."""
    data, read = subfolder(pack, "data"), set(Packs((pack,)).data_files())
    for path in islice(_candidates(pack), _MOST_FILES):
        in_data = path.is_relative_to(data)
        if path in read or not _seems_data(path, in_data):
            continue
        if not path.exists():
            yield f"{shown(path)}: is not read, as it is a link that leads nowhere"
            continue
        is_yaml = path.suffix.lower() in YAML_SUFFIXES
        name = path.name if is_yaml else f"{path.name.partition('.')[0]}.yaml"
        cause = "it is outside the data folder" if is_yaml else "its name does not end in .yaml"
        way = f"save it as {shown((path.parent if in_data else data) / name)}"
        yield f"{shown(path)}: is not read, as {cause}; {way}"


def _candidates(pack: Path) -> Iterator[Path]:
    """The pack's files, nearest first, without those of other packs that lie inside it."""
    pending, seen = [pack], {os.path.realpath(pack)}
    for folder in islice(pending, _MOST_FILES):
        _, folders, files = next(os.walk(folder), ("", [], []))
        yield from (folder / name for name in sorted(files))
        for inner in (folder / name for name in sorted(folders) if not name.startswith(".")):
            ours = inner.relative_to(pack).parts[0].lower() in _OUR_FOLDERS
            wanted = ours or not (inner.name == "schemas" or inner.is_symlink() or is_pack(inner))
            if wanted and (real := os.path.realpath(inner)) not in seen:
                seen.add(real)
                pending.append(inner)


def _seems_data(path: Path, in_data: bool) -> bool:
    if _NOT_DATA.search(path.name):
        return False
    meant_as_yaml = bool(_YAML_IN_NAME.search(path.name))
    if in_data and meant_as_yaml:
        return True
    is_text = path.suffix.lower() in _TEXT_SUFFIXES and (in_data or is_named_for_a_section(path))
    return (
        (meant_as_yaml or is_text)
        and os.path.isfile(path)  # noqa: PTH113 - it never raises
        and path.stat().st_size <= _MOST_SNIFFED_BYTES
        and looks_like_data(path)
    )


def _namesakes(pack: Path, folder: str, what: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    root = subfolder(pack, folder)
    named: defaultdict[str, list[Path]] = defaultdict(list)
    for path in files_in(root, *suffixes):
        named[squashed(str(path).rpartition(".")[0])].append(path)
    for *others, last in named.values():
        for other in others:
            if not (os.access(other, os.R_OK) and os.access(last, os.R_OK)) or not filecmp.cmp(
                other, last, shallow=False
            ):
                yield (
                    f"{shown(other)}: warning: has the same name as {shown(last)}, and a name "
                    f"can mean only one {what}; rename or remove one"
                )
