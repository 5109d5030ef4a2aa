"""The loader finds plug-ins, and imports a pack's only after the user has allowed them."""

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
    decode_text,
    display_path,
    lock_file,
    read_bytes,
    watch_probe,
)
from rhythm_dungeon.content.packs import BUILT_IN, Packs, subfolder
from rhythm_dungeon.content.store import Document, VersionedFile
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError, Problems

_MAX_MEGABYTES = 2

_package_numbers = count(1)

_ANY_CODE = "always"

ENTRY_POINT_GROUP = "rhythm_dungeon.plugins"

_Entries = dict[str, dict[str, Any]]
"""Plug-ins are kept by sort, and then by name."""


@dataclass(frozen=True)
class PackCode:
    """Holds a pack's Python files, read once so that the bytes checked are the bytes that run."""

    pack: Path
    sources: Mapping[Path, bytes]

    @classmethod
    def read(cls, pack: Path) -> "PackCode":
        folder = subfolder(pack, "plugins")
        watch_probe(folder, partial(_python_files, folder))  # A new file is a change.
        return cls(pack, {path: read_bytes(path, _MAX_MEGABYTES) for path in _python_files(folder)})

    @property
    def digest(self) -> str:
        """The digest changes whenever a file's name or content does."""
        lines = (f"{sha256(code).hexdigest()} {path.name!a}" for path, code in self.sources.items())
        return sha256("\n".join(lines).encode()).hexdigest()


def _python_files(folder: Path) -> list[Path]:
    """Lists a folder's Python files, in the same order on every system and without hidden ones."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".py")
    kept = (path for path in found if not path.name.startswith(".") and path.is_file())
    return sorted(kept, key=lambda path: path.name)


@contextmanager
def _temporary_package(code: PackCode) -> Iterator[dict[str, Path]]:
    """Makes a pack's files a temporary package, and yields each file by its module's name.

    So two loads never share a module, one file can import another as `from . import other`, and no
    cached bytecode is read or written.
    """
    finder = _Finder(f"pack_plugins_{next(_package_numbers)}", code)
    sys.meta_path.insert(0, finder)
    try:
        yield finder.files
    finally:
        sys.meta_path.remove(finder)
        for name in (finder.package, *finder.files):
            sys.modules.pop(name, None)


class _Finder(Loader):
    """Imports a pack's modules from the bytes that were checked."""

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
            module.__file__ = display_path(path)
            source = decode_text(self._sources[path], display_path(path))
            # Pydantic reads the settings' docstrings from here.
            lines = [f"{line}\n" for line in source.replace("\r\n", "\n").split("\n")]
            linecache.cache[module.__file__] = len(source), None, lines, module.__file__
            exec(compile(source, module.__file__, "exec"), vars(module))


class AllowedPacks(Document):
    """Records which packs' code the user has allowed. It is kept in their home, never in a pack."""

    packs: dict[Any, Any] = Field(default_factory=dict)
    """This maps each pack's real path to the digest of its allowed code, or to "always"."""

    def json_fields(self) -> dict[str, Any]:
        return dict(self)  # Pydantic cannot write a path whose name is not valid UTF-8.


def require_permission(code: PackCode) -> None:
    """Raises InputError unless the user has allowed this code to run."""
    allowed = _read_permissions().get(_key(code.pack))
    if allowed not in (code.digest, _ANY_CODE):
        pack, names = (
            display_path(code.pack),
            ", ".join(f"plugins/{path.name}" for path in code.sources),
        )
        state = "has changed since you allowed it" if allowed else "has not been allowed to run"
        quoted = f'"{pack}"' if os.name == "nt" else shlex.quote(pack)
        raise InputError(
            f"{pack}: its Python code ({names}) {state}. It can do anything that you can; "
            f"if you trust it, run: rhythm-dungeon allow {quoted}"
        )


def allow_code(code: PackCode, always: bool = False) -> None:
    """Allows a pack's code to run as it is now or, with `always`, however it changes."""
    with lock_file(_permissions_file().path):
        _write_permissions(
            _read_permissions() | {_key(code.pack): _ANY_CODE if always else code.digest}
        )


def allow_addition(code: PackCode, path: Path, source: bytes) -> None:
    """Allows a file that the game itself has added to a pack, if the code before it was allowed."""
    if not code.sources or _read_permissions().get(_key(code.pack)) == code.digest:
        sources = sorted({**code.sources, path: source}.items(), key=lambda each: each[0].name)
        allow_code(PackCode(code.pack, dict(sources)), always=is_always_allowed(code.pack))


def is_always_allowed(pack: Path) -> bool:
    return _read_permissions().get(_key(pack)) == _ANY_CODE


def revoke_code(pack: Path) -> bool:
    """Withdraws a pack's permission to run code, and returns whether it had any."""
    with lock_file(_permissions_file().path):
        packs = _read_permissions()
        known = packs.pop(_key(pack), None) is not None
        if known:
            _write_permissions(packs)
    return known


def _key(pack: Path) -> str:
    return os.path.normcase(os.path.realpath(pack))


def _permissions_file() -> VersionedFile[AllowedPacks]:
    return VersionedFile(home.data_folder() / "allowed_packs.json", AllowedPacks, _MAX_MEGABYTES)


def _read_permissions() -> dict[str, str]:
    try:
        allowed = _permissions_file().read()
    except (ValueError, RecursionError) as error:
        allowed, notice = _permissions_file().salvage(error)
        print(notice, file=sys.stderr)
    return dict(allowed.packs) if allowed else {}


def _write_permissions(packs: dict[str, str]) -> None:
    _permissions_file().write(AllowedPacks(packs=packs))


class LoadedPlugins:
    """Holds the plug-ins of one load, and leaves the game's own registries unchanged.

    Installed plug-ins come first, and then each pack's. Later ones win.
    """

    def __init__(self, packs: Packs) -> None:
        self.entries: _Entries = {sort: {} for sort in REGISTRIES}
        self.failures: list[str] = []
        """Each line says why some code was left out. The game goes on unless its data needs it."""
        allowed = _allowed_code(packs)
        for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
            self._load({f"entry point {point.name} ({point.value})": point.load})
        for code in allowed:
            with _temporary_package(code) as files:
                self._load(
                    {display_path(files[name]): partial(import_module, name) for name in files}
                )

    @property
    def registries(self) -> _Entries:
        return {sort: {**own, **self.entries[sort]} for sort, own in REGISTRIES.items()}

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Adds the plug-ins' failures to any InputError in the block, as they may be its cause."""
        try:
            yield
        except InputError as error:
            raise InputError(*self.failures, *error.problems) from None

    def _load(self, loaders: dict[str, Callable[[], object]]) -> None:
        # These are imported late, because most loads have no plug-in.
        from rhythm_dungeon.plugins.adapters import adapt_plugin, is_plugin
        from rhythm_dungeon.plugins.checks import PluginError

        found: _Entries = {sort: {} for sort in REGISTRIES}
        for place, load in loaders.items():
            plugins: list[Any] = []
            with self._record_failure(place):
                plugins = [each for each in _public_classes(load()) if is_plugin(each)]
            for plugin in plugins:
                with self._record_failure(place, plugin):
                    sort, name, entry = adapt_plugin(plugin)
                    if match(name, [*REGISTRIES[sort], *found[sort]]):
                        raise PluginError(f'the name "{name}" is taken; rename the class')
                    found[sort][name] = entry
        for sort, entries in found.items():
            self.entries[sort] |= entries

    @contextmanager
    def _record_failure(self, place: str, plugin: type | None = None) -> Iterator[None]:
        from rhythm_dungeon.plugins.checks import (
            PLUGIN_ERRORS,
            class_location,
            describe_fault,
            error_location,
        )

        try:
            yield
        except PLUGIN_ERRORS as error:
            place = error_location(error) or (plugin and class_location(plugin)) or place
            what = f"the plug-in {plugin.__name__}" if plugin else "the plug-in"
            failure = f"{place}: {what} was left out: {describe_fault(error)}"
            self.failures = list(dict.fromkeys([*self.failures, failure]))


def _allowed_code(packs: Packs) -> list[PackCode]:
    """Returns the code of every pack, or raises InputError if any of it is not allowed."""
    codes = (PackCode.read(pack) for pack in packs.folders if pack != BUILT_IN)
    with_code, problems = [code for code in codes if code.sources], Problems()
    for code in with_code:
        with problems.collect():
            require_permission(code)
    problems.raise_any()
    return with_code


def _public_classes(loaded: object) -> list[object]:
    """Returns a module's own public classes, or the one class that an entry point names."""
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
