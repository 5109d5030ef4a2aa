"""Data finds code by name, in registries. Names match whatever their case and punctuation."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Protocol, TypeVar
from unicodedata import normalize

T = TypeVar("T")
Vocabulary = Mapping[str, Mapping[str, Any]]
"""A vocabulary holds the code and data that names may refer to, by sort. Validation is given it."""


@lru_cache(maxsize=4096)
def normalise_name(name: str) -> str:
    """Strips a name of case and separators, so `Move per Beats` and `move_per_beats` are equal."""
    letters = normalize("NFKC", name).casefold()
    return "".join(c for c in letters if c not in "-_" and not c.isspace())


def match(name: str, known: Iterable[str]) -> str | None:
    """Returns the known spelling of `name`, or None if there is none."""
    if isinstance(known, dict) and name in known:
        return name  # Nearly all data is spelt exactly, so this is the fast path.
    wanted = normalise_name(name)
    return next((candidate for candidate in known if normalise_name(candidate) == wanted), None)


class _HasVocabulary(Protocol):
    """This is anything that has a vocabulary, such as a world."""

    vocabulary: Vocabulary


class Registry(dict[str, T]):
    """A registry maps names to the game's own stateless code of one sort.

    Plug-ins never change it.
    """

    def __init__(self, sort: str) -> None:
        super().__init__()
        self.sort = sort

    def of(self, world: _HasVocabulary) -> Mapping[str, T]:
        """Returns these entries and those of the plug-ins that a world was loaded with."""
        return world.vocabulary[self.sort]

    def add(self, *names: str) -> Callable[[T], T]:
        """Returns a decorator that registers a function."""

        def register(entry: T) -> T:
            for name in names:
                if name in self:
                    raise ValueError(f'"{name}" is already registered')
                self[name] = entry
            return entry

        return register

    def add_class(self, *names: str) -> Callable[[type[T]], type[T]]:
        """Returns a decorator that registers the one instance of a class."""

        def register(cls: type[T]) -> type[T]:
            self.add(*names)(cls())
            return cls

        return register
