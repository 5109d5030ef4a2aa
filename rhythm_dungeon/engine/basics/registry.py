"""How data finds code: a name in YAML or Tiled picks an entry from a registry."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

Vocabulary = Mapping[str, Mapping[str, Any]]
"""The registries and data that names may refer to, by sort. It is the validation context."""


class _Speaker(Protocol):
    vocabulary: Vocabulary


class Registry(dict[str, T]):
    """The game's own named, stateless behaviour of one sort. Plug-ins never change it."""

    def __init__(self, sort: str) -> None:
        super().__init__()
        self.sort = sort

    def of(self, world: _Speaker) -> Mapping[str, T]:
        """These entries, and those of the plug-ins that a world was loaded with."""
        return world.vocabulary[self.sort]

    def add(self, *names: str) -> Callable[[T], T]:
        """A decorator that registers a function."""

        def register(entry: T) -> T:
            for name in names:
                if name in self:
                    raise ValueError(f'"{name}" is already registered')
                self[name] = entry
            return entry

        return register

    def add_class(self, *names: str) -> Callable[[type[T]], type[T]]:
        """A decorator that registers the one instance of a class."""

        def register(cls: type[T]) -> type[T]:
            self.add(*names)(cls())
            return cls

        return register
