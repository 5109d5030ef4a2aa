"""Finds what a word means in the catalogue."""

from dataclasses import dataclass, field

from rhythm_dungeon.content.designing.catalogue import Catalogue, Entry, Registered
from rhythm_dungeon.content.designing.sections import SECTIONS
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion

TYPES = "types"
_OVERVIEW = ("enemies", "actions", "attacks", "considerations")

Item = Entry | Registered


@dataclass(frozen=True)
class Found:
    listed: list[Item] = field(default_factory=list)
    """The members of the groups that were asked for."""
    named: list[Item] = field(default_factory=list)
    """One name may be several things: `guard` is an action, its type, and an interceptor."""


def look_up(catalogue: Catalogue, word: str | None) -> Found:
    """`word` is a section, a sort of type, a name, or GROUP.NAME. None gives the main groups."""
    groups = _groups(catalogue)
    if word is None:
        return Found([item for group in (*_OVERVIEW, TYPES) for item in groups[group]])
    items = [item for group in (*SECTIONS, TYPES) for item in groups[group]]
    named = [item for item in items if match(word, [item.name, _address(item)])]
    group = match(word, groups) or match(word.removesuffix("s"), catalogue.registered)
    if group is None and not named:
        known = {*groups, *(_address(item) if "." in word else item.name for item in items)}
        raise InputError(f'"{word}" is not in the library; {suggestion(word, known)}')
    return Found([item for item in groups[group] if item not in named] if group else [], named)


def _groups(catalogue: Catalogue) -> dict[str, list[Item]]:
    groups: dict[str, list[Item]] = {name: [*catalogue.entries(name)] for name in SECTIONS}
    groups[TYPES] = [each for sort in catalogue.registered.values() for each in sort]
    return groups | {sort: [*each] for sort, each in catalogue.registered.items()}


def _address(item: Item) -> str:
    return f"{item.section if isinstance(item, Entry) else item.sort}.{item.name}"
