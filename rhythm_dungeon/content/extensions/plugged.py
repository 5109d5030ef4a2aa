"""The plug-ins of one load. The game's own registries stay as they are."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType
from typing import Any

from rhythm_dungeon.content.extensions.importing import importable
from rhythm_dungeon.content.extensions.pack_code import PackCode
from rhythm_dungeon.content.extensions.permissions import require_permission
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError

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
        from rhythm_dungeon.plugins.faults import MISTAKES, cause_of, place_of, place_of_class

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
