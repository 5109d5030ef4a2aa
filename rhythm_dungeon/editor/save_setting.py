"""A tuned setting is saved into a pack's YAML, without making two of its files disagree."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from rhythm_dungeon.content.files import decode_text, display_path, is_file, read_bytes, write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, subfolder
from rhythm_dungeon.content.settings.layers import (
    SECTIONS,
    EntryResolver,
    conflicts_among,
    merge_data_files,
)
from rhythm_dungeon.content.settings.nodes import Node, merge_nodes, nest_under, parse_yaml
from rhythm_dungeon.content.settings.validation import validate_node
from rhythm_dungeon.editor.current_pack import check_writable
from rhythm_dungeon.editor.schemas import data_file_header
from rhythm_dungeon.editor.setting_types import to_plain_data
from rhythm_dungeon.editor.yaml_edit import parse_value, with_aliases_written_out, with_setting
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError, Problems, suggestion

_ENEMY_ADAPTER = TypeAdapter(EnemyDefinition)
_MAX_FILE_MEGABYTES = 2
_TUNED_SUFFIX = "_tuned"


def save_kind_setting(
    pack_folder: Path, library: Library, kind: str, keys: Sequence[str], value: str
) -> Path:
    """Saves one setting of an enemy kind into a pack, and returns the last file written.

    Loading the packs again then gives the kind just what `--set enemies.KIND.KEYS=VALUE` would. If
    no edit can do that, it raises InputError and writes nothing.
    """
    check_writable(pack_folder)
    found = match(kind, library.kinds)
    if found is None:
        raise InputError(f'enemy "{kind}" is unknown; {suggestion(kind, library.kinds)}')
    change = _SettingChange(pack_folder, library, found, keys, value)
    refusals: list[str] = []
    for paths in change.candidate_files():
        for keep_aliases in (True, False):
            try:
                edits = change.try_edit(paths, keep_aliases)
            except InputError as error:
                refusals = refusals or list(error.problems)
            else:
                for path, data in edits.items():
                    write_bytes(path, data)
                return paths[-1]
    raise InputError(*refusals)


class _SettingChange:
    """Works out which of a pack's files to edit for one setting, and tries the edits."""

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
        new = parse_value(keys, value, f"{kind}.{'.'.join(keys)}")
        tree = _merge_files([*self._earlier, *self._own, *self._later])
        self._wanted = self._settings(merge_nodes(tree, nest_under(["enemies", kind, *keys], new)))

    def candidate_files(self) -> Iterator[list[Path]]:
        """Yields sets of files to edit together, the best first.

        All the files that give the setting must change. The later sets serve when a shorthand is in
        the way.
        """
        depths = {
            path: _matching_depth(_merge_files([path]), ["enemies", self._kind, *self._keys])
            for path in self._own
        }
        whole = 2 + len(self._keys)
        if files_with_setting := [path for path in self._own if depths[path] == whole]:
            yield files_with_setting
        yield from ([path] for path in self._own if 2 <= depths[path] < whole)
        stem = re.sub(r"[^\w-]+", "_", self._kind)
        yield [subfolder(self._pack, "data/enemies") / f"{stem}.yaml"]
        for last in self._own[-1:]:
            yield [last.with_stem(last.stem.removesuffix(_TUNED_SUFFIX) + _TUNED_SUFFIX)]

    def try_edit(self, paths: Sequence[Path], keep_aliases: bool) -> dict[Path, bytes]:
        """Returns the files' edited contents, or raises InputError if the edit would not work."""
        edits = {path: self._edit_file(path, keep_aliases) for path in paths}
        with TemporaryDirectory() as folder:
            # A file's name, or its folder's, may give its section.
            drafts = {p: Path(folder, str(n), p.parent.name, p.name) for n, p in enumerate(paths)}
            for path, draft in drafts.items():
                write_bytes(draft, edits[path])
            own = [drafts.get(p, p) for p in sorted({*self._own, *paths}, key=Path.as_posix)]
            tree = _merge_files([*self._earlier, *own, *self._later])
            conflicts = _conflicting_keys(own) - _conflicting_keys(self._own)
        setting = f"{display_path(paths[-1])}: {self._kind}.{'.'.join(self._keys)}"
        if self._settings(tree) != self._wanted:
            raise InputError(f"{setting} would be overruled by a later file or pack")
        if conflicts:
            raise InputError(f"{setting} is also set elsewhere in the pack; change it by hand")
        return edits

    def _edit_file(self, path: Path, keep_aliases: bool) -> bytes:
        old = (
            read_bytes(path, _MAX_FILE_MEGABYTES)
            if is_file(path)
            else data_file_header(path, self._pack).encode()
        )
        root = parse_yaml(decode_text(old, display_path(path)), display_path(path), Problems())
        has_sections = path.stem.endswith(_TUNED_SUFFIX) or any(map(root.get, SECTIONS))
        keys = [self._kind, *self._keys]
        if has_sections:
            keys.insert(0, "enemies")
        old = old if keep_aliases else with_aliases_written_out(old, display_path(path))
        return with_setting(old, keys, self._value, display_path(path))

    def _settings(self, tree: Node) -> Any:
        vocabulary = self._library.vocabulary
        plugins = {
            sort: {name: code for name, code in vocabulary[sort].items() if name not in own}
            for sort, own in REGISTRIES.items()
        }
        whole = EntryResolver(tree, plugins).whole("enemies", Node(self._kind, tree.origin))
        return to_plain_data(validate_node(whole, _ENEMY_ADAPTER, vocabulary))


def _merge_files(files: Sequence[Path]) -> Node:
    problems = Problems()
    tree = merge_data_files(files, (), problems)
    problems.raise_any()
    return tree


def _conflicting_keys(files: Sequence[Path]) -> set[tuple[str, ...]]:
    """Returns the keys of the settings on which the files disagree."""
    return {tuple(map(normalise_name, conflict.keys)) for conflict in conflicts_among(files)}


def _matching_depth(node: Node, keys: Sequence[str]) -> int:
    """Returns how many nested keys exist under a node, counting one that the last replaces."""
    if len(keys) == 1 and any(map(node.get, replaced_by(keys[0]))):
        return 1
    child = node.get(keys[0]) if keys else None
    return 1 + _matching_depth(child, keys[1:]) if child else 0
