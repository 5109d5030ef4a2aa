"""This module finds plug-ins, and imports a pack's only after the user has allowed them."""

import linecache
import os
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import Field

from rhythm_dungeon import home
from rhythm_dungeon.content.files import (
    decoded,
    locked,
    note,
    read_bytes,
    shown,
)
from rhythm_dungeon.content.packs import BUILT_IN, Packs, subfolder
from rhythm_dungeon.content.store import Document, VersionedFile
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError, Problems

# MERGED pack_code: A pack's Python files, read once: the bytes that are checked are the bytes that run.  # noqa: E501

_MOST_MEGABYTES = 2


@dataclass(frozen=True)
class PackCode:
    pack: Path
    sources: Mapping[Path, bytes]

    @classmethod
    def read(cls, pack: Path) -> "PackCode":
        folder = subfolder(pack, "plugins")
        note(folder, partial(_files, folder))  # A new file is a change.
        return cls(pack, {path: read_bytes(path, _MOST_MEGABYTES) for path in _files(folder)})

    @property
    def digest(self) -> str:
        lines = (f"{sha256(code).hexdigest()} {path.name!a}" for path, code in self.sources.items())
        return sha256("\n".join(lines).encode()).hexdigest()


def _files(folder: Path) -> list[Path]:
    """In the same order on every system, and without the hidden files that editors leave."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".py")
    kept = (path for path in found if not path.name.startswith(".") and path.is_file())
    return sorted(kept, key=lambda path: path.name)


# MERGED importing: Runs a pack's files as a package of their own, which is gone again once they have loaded. So two loads never share a module, one file can import another as `from . import other`, and no cached bytecode is read or written.  # noqa: E501

_numbers = count(1)


@contextmanager
def importable(code: PackCode) -> Iterator[dict[str, Path]]:
    """Yields the name under which each file can be imported."""
    finder = _Finder(f"pack_plugins_{next(_numbers)}", code)
    sys.meta_path.insert(0, finder)
    try:
        yield finder.files
    finally:
        sys.meta_path.remove(finder)
        for name in (finder.package, *finder.files):
            sys.modules.pop(name, None)


class _Finder(Loader):
    def __init__(self, package: str, code: PackCode) -> None:
        self.package = package
        self.files = {f"{package}.{path.stem.replace('.', ' ')}": path for path in code.sources}
        self._sources = code.sources

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != self.package and name not in self.files:
            return None
        return ModuleSpec(name, self, is_package=name == self.package)

    def exec_module(self, module: ModuleType) -> None:
        if path := self.files.get(module.__name__):
            module.__file__ = shown(path)
            source = decoded(self._sources[path], shown(path))
            # Pydantic reads the settings' docstrings from here.
            lines = [f"{line}\n" for line in source.replace("\r\n", "\n").split("\n")]
            linecache.cache[module.__file__] = len(source), None, lines, module.__file__
            exec(compile(source, module.__file__, "exec"), vars(module))


# MERGED permissions: Which packs' code the user has allowed. It is kept with their own files, never in a pack.  # noqa: E501

_ANY_CODE = "always"


class AllowedPacks(Document):
    packs: dict[Any, Any] = Field(default_factory=dict)
    """This maps each pack's real path to the digest of its allowed code, or to "always"."""

    def json_fields(self) -> dict[str, Any]:
        return dict(self)  # Pydantic cannot write a path whose name is not valid UTF-8.


def require_permission(code: PackCode) -> None:
    allowed = _read().get(_key(code.pack))
    if allowed not in (code.digest, _ANY_CODE):
        pack, names = shown(code.pack), ", ".join(f"plugins/{path.name}" for path in code.sources)
        state = "has changed since you allowed it" if allowed else "has not been allowed to run"
        quoted = f'"{pack}"' if os.name == "nt" else shlex.quote(pack)
        raise InputError(
            f"{pack}: its Python code ({names}) {state}. It can do anything that you can; "
            f"if you trust it, run: rhythm-dungeon allow {quoted}"
        )


def allow(code: PackCode, always: bool = False) -> None:
    with locked(_file().path):
        _write(_read() | {_key(code.pack): _ANY_CODE if always else code.digest})


def revoke(pack: Path) -> bool:
    """Returns whether it had been allowed."""
    with locked(_file().path):
        packs = _read()
        known = packs.pop(_key(pack), None) is not None
        if known:
            _write(packs)
    return known


def _key(pack: Path) -> str:
    return os.path.normcase(os.path.realpath(pack))


def _file() -> VersionedFile[AllowedPacks]:
    return VersionedFile(home.data_folder() / "allowed_packs.json", AllowedPacks, _MOST_MEGABYTES)


def _read() -> dict[str, str]:
    try:
        allowed = _file().read()
    except (ValueError, RecursionError) as error:
        allowed, notice = _file().salvage(error)
        print(notice, file=sys.stderr)
    return dict(allowed.packs) if allowed else {}


def _write(packs: dict[str, str]) -> None:
    _file().write(AllowedPacks(packs=packs))


# MERGED plugged: The plug-ins of one load. The game's own registries stay as they are.

ENTRY_POINT_GROUP = "rhythm_dungeon.plugins"

_Entries = dict[str, dict[str, Any]]
"""By sort and name."""


class Plugged:
    """Installed plug-ins come first, and then each pack's. Later ones win."""

    def __init__(self, packs: Packs) -> None:
        self.entries: _Entries = {sort: {} for sort in REGISTRIES}
        self.failures: list[str] = []
        """Of code that was left out. The game goes on unless its data needs that code."""
        allowed = _allowed_code(packs)
        for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
            self._take({f"entry point {point.name} ({point.value})": point.load})
        for code in allowed:
            with importable(code) as files:
                self._take({shown(files[name]): partial(import_module, name) for name in files})

    @property
    def registries(self) -> _Entries:
        return {sort: {**own, **self.entries[sort]} for sort, own in REGISTRIES.items()}

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts the failures before any error that may have come of them."""
        try:
            yield
        except InputError as error:
            raise InputError(*self.failures, *error.problems) from None

    def _take(self, loaders: dict[str, Callable[[], object]]) -> None:
        # Here, because most loads have no plug-in.
        from rhythm_dungeon.plugins.adapters import adapted, is_plugin
        from rhythm_dungeon.plugins.checks import UnusableError

        found: _Entries = {sort: {} for sort in REGISTRIES}
        for place, load in loaders.items():
            plugins: list[Any] = []
            with self._noting(place):
                plugins = [each for each in _offered(load()) if is_plugin(each)]
            for plugin in plugins:
                with self._noting(place, plugin):
                    sort, name, entry = adapted(plugin)
                    if match(name, [*REGISTRIES[sort], *found[sort]]):
                        raise UnusableError(f'the name "{name}" is taken; rename the class')
                    found[sort][name] = entry
        for sort, entries in found.items():
            self.entries[sort] |= entries

    @contextmanager
    def _noting(self, place: str, plugin: type | None = None) -> Iterator[None]:
        from rhythm_dungeon.plugins.checks import MISTAKES, cause_of, place_of, place_of_class

        try:
            yield
        except MISTAKES as error:
            place = place_of(error) or (plugin and place_of_class(plugin)) or place
            what = f"the plug-in {plugin.__name__}" if plugin else "the plug-in"
            failure = f"{place}: {what} was left out: {cause_of(error)}"
            self.failures = list(dict.fromkeys([*self.failures, failure]))


def _allowed_code(packs: Packs) -> list[PackCode]:
    """No code runs unless all of it may."""
    codes = (PackCode.read(pack) for pack in packs.folders if pack != BUILT_IN)
    with_code, problems = [code for code in codes if code.sources], Problems()
    for code in with_code:
        with problems.noting():
            require_permission(code)
    problems.raise_any()
    return with_code


def _offered(loaded: object) -> list[object]:
    """A module's own public names, or the one class that an entry point names."""
    if not isinstance(loaded, ModuleType):
        return [loaded]
    own = (
        value
        for name, value in vars(loaded).items()
        if isinstance(value, type)
        and not name.startswith("_")
        and f"{value.__module__}.".startswith(f"{loaded.__name__}.")
    )
    return list(dict.fromkeys(own))
