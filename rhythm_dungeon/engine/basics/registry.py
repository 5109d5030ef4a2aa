"""How data finds code: a name in YAML or Tiled picks an entry from a registry."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Registry(dict[str, T]):
    """Named, stateless behaviour of one sort."""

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
