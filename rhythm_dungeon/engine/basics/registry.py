"""Data finds code by name, in registries. Names match whatever their case and punctuation."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Protocol, TypeVar
from unicodedata import normalize

# MERGED names: Names match whatever their case, spaces, hyphens and underscores.


@lru_cache(maxsize=4096)
def squashed(name: str) -> str:
    """What `Move per Beats`, `movePerBeats` and `move_per_beats` have in common."""
    letters = normalize("NFKC", name).casefold()
    return "".join(c for c in letters if c not in "-_" and not c.isspace())


def match(name: str, known: Iterable[str]) -> str | None:
    """The known spelling of `name`, if there is one."""
    if isinstance(known, dict) and name in known:
        return name  # As nearly all data is written.
    wanted = squashed(name)
    return next((candidate for candidate in known if squashed(candidate) == wanted), None)


# MERGED registry: How data finds code: a name in YAML or Tiled picks an entry from a registry.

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
