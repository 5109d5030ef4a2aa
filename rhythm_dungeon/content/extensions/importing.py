"""Runs a pack's files as a package of their own, which is gone again once they have loaded.

So two loads never share a module, one file can import another as `from . import other`, and no
cached bytecode is read or written.
"""

import linecache
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import ModuleType

from rhythm_dungeon.content.extensions.pack_code import PackCode
from rhythm_dungeon.content.files import decoded, shown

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
            source = decoded(self._sources[path])
            # Pydantic reads the settings' docstrings from here.
            lines = [f"{line}\n" for line in source.replace("\r\n", "\n").split("\n")]
            linecache.cache[module.__file__] = len(source), None, lines, module.__file__
            exec(compile(source, module.__file__, "exec"), vars(module))
