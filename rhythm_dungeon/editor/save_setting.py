"""Keeps a tuned setting in a pack, without making two of its files disagree."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from rhythm_dungeon.content.files import decoded, is_file, read_bytes, shown, write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, subfolder
from rhythm_dungeon.content.settings.layers import SECTIONS, Parts, conflicts_among, stacked
from rhythm_dungeon.content.settings.nodes import Node, layered, nested, parse_yaml
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.editor.current_pack import check_writable
from rhythm_dungeon.editor.schemas import heading
from rhythm_dungeon.editor.setting_types import plain
from rhythm_dungeon.editor.yaml_edit import parsed_value, with_aliases_written_out, with_setting
from rhythm_dungeon.engine.basics.registry import match, squashed
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError, Problems, suggestion

_ENEMY = TypeAdapter(EnemyDefinition)
_MOST_MEGABYTES = 2
_TUNED = "_tuned"


def save_kind_setting(
    pack_folder: Path, library: Library, kind: str, keys: Sequence[str], value: str
) -> Path:
    """Returns the last file that it wrote. Loading the packs again then gives the kind just what
    `--set enemies.KIND.KEYS=VALUE` would; if no edit can, it raises InputError and writes nothing.
    """
    check_writable(pack_folder)
    found = match(kind, library.kinds)
    if found is None:
        raise InputError(f'enemy "{kind}" is unknown; {suggestion(kind, library.kinds)}')
    change = _Change(pack_folder, library, found, keys, value)
    refusals: list[str] = []
    for paths in change.places():
        for keep_aliases in (True, False):
            try:
                edits = change.tried_in(paths, keep_aliases)
            except InputError as error:
                refusals = refusals or list(error.problems)
            else:
                for path, data in edits.items():
                    write_bytes(path, data)
                return paths[-1]
    raise InputError(*refusals)


class _Change:
    def __init__(
        self, pack: Path, library: Library, kind: str, keys: Sequence[str], value: str
    ) -> None:
        self._pack, self._library = pack, library
        self._kind, self._keys, self._value = kind, keys, value
        folders = [folder.resolve() for folder in library.packs.folders]
        at = folders.index(pack.resolve()) if pack.resolve() in folders else len(folders)
        self._earlier = Packs(library.packs.folders[:at]).data_files()
        self._own = Packs((pack,)).data_files()
        self._later = Packs(library.packs.folders[at + 1 :]).data_files()
        new = parsed_value(value, f"{kind}.{'.'.join(keys)}")
        tree = _tree([*self._earlier, *self._own, *self._later])
        self._wanted = self._settings(layered(tree, nested(["enemies", kind, *keys], new)))

    def places(self) -> Iterator[list[Path]]:
        """Sets of files to edit together, the best first. All that give the setting must change.

        The later sets serve when a shorthand is in the way.
        """
        reaches = {
            path: _reach(_tree([path]), ["enemies", self._kind, *self._keys]) for path in self._own
        }
        whole = 2 + len(self._keys)
        if giving := [path for path in self._own if reaches[path] == whole]:
            yield giving
        yield from ([path] for path in self._own if 2 <= reaches[path] < whole)
        stem = re.sub(r"[^\w-]+", "_", self._kind)
        yield [subfolder(self._pack, "data/enemies") / f"{stem}.yaml"]
        for last in self._own[-1:]:
            yield [last.with_stem(last.stem.removesuffix(_TUNED) + _TUNED)]

    def tried_in(self, paths: Sequence[Path], keep_aliases: bool) -> dict[Path, bytes]:
        """Those files with the change, once it is seen to have the effect wanted."""
        edits = {path: self._edited(path, keep_aliases) for path in paths}
        with TemporaryDirectory() as folder:
            # A file's name, or its folder's, may give its section.
            drafts = {p: Path(folder, str(n), p.parent.name, p.name) for n, p in enumerate(paths)}
            for path, draft in drafts.items():
                write_bytes(draft, edits[path])
            own = [drafts.get(p, p) for p in sorted({*self._own, *paths}, key=Path.as_posix)]
            tree = _tree([*self._earlier, *own, *self._later])
            disputed = _disputed(own) - _disputed(self._own)
        setting = f"{shown(paths[-1])}: {self._kind}.{'.'.join(self._keys)}"
        if self._settings(tree) != self._wanted:
            raise InputError(f"{setting} would be overruled by a later file or pack")
        if disputed:
            raise InputError(f"{setting} is also set elsewhere in the pack; change it by hand")
        return edits

    def _edited(self, path: Path, keep_aliases: bool) -> bytes:
        old = (
            read_bytes(path, _MOST_MEGABYTES)
            if is_file(path)
            else heading(path, self._pack).encode()
        )
        root = parse_yaml(decoded(old, shown(path)), shown(path), Problems())
        sectioned = path.stem.endswith(_TUNED) or any(map(root.get, SECTIONS))
        keys = [*["enemies"] * sectioned, self._kind, *self._keys]
        old = old if keep_aliases else with_aliases_written_out(old, shown(path))
        return with_setting(old, keys, self._value, shown(path))

    def _settings(self, tree: Node) -> Any:
        vocabulary = self._library.vocabulary
        plugged = {
            sort: {name: code for name, code in vocabulary[sort].items() if name not in own}
            for sort, own in REGISTRIES.items()
        }
        whole = Parts(tree, plugged).whole("enemies", Node(self._kind, tree.origin))
        return plain(validated(whole, _ENEMY, vocabulary))


def _tree(files: Sequence[Path]) -> Node:
    problems = Problems()
    tree = stacked(files, (), problems)
    problems.raise_any()
    return tree


def _disputed(files: Sequence[Path]) -> set[tuple[str, ...]]:
    return {tuple(map(squashed, conflict.keys)) for conflict in conflicts_among(files)}


def _reach(node: Node, keys: Sequence[str]) -> int:
    """How many of the keys it has."""
    child = node.get(keys[0]) if keys else None
    return 1 + _reach(child, keys[1:]) if child else 0
