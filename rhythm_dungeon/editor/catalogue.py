"""The catalogue lists all that data may name: every pack's entries, and the registered types."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc, isroutine
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.definitions import CampaignDefinition, ZoneDefinition
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.settings.layers import SINGLE_SECTIONS, Parts, stacked
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.editor.setting_types import Group, Setting, Typed, plain, settings_of
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.action import TrapDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.feedback import FeedbackProfile
from rhythm_dungeon.engine.definitions.hero import (
    HeroDefinition,
    ItemDefinition,
    SkillDefinition,
    ThrowableDefinition,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.rules import CombatDefinition, Difficulty
from rhythm_dungeon.errors import InputError, Problems, suggestion

# MERGED sections: The sections of the data, as a designer meets them.


@dataclass(frozen=True)
class Section:
    name: str
    singular: str
    settings: type[BaseModel] | None = None
    """None where each entry's `type` decides them."""

    @property
    def shape(self) -> Group | Typed:
        return Group(self.settings) if self.settings else Typed(self.singular)

    @property
    def has_entries(self) -> bool:
        return self.name not in SINGLE_SECTIONS


SECTIONS = {
    section.name: section
    for section in (
        Section("enemies", "enemy", EnemyDefinition),
        Section("actions", "action"),
        Section("attacks", "attack"),
        Section("considerations", "consideration"),
        Section("items", "item", ItemDefinition),
        Section("weapons", "weapon", WeaponDefinition),
        Section("throwables", "throwable", ThrowableDefinition),
        Section("skills", "skill", SkillDefinition),
        Section("traps", "trap", TrapDefinition),
        Section("zones", "zone", ZoneDefinition),
        Section("campaigns", "campaign", CampaignDefinition),
        Section("difficulties", "difficulty", Difficulty),
        Section("feedback", "profile", FeedbackProfile),
        Section("hero", "hero", HeroDefinition),
        Section("combat", "combat", CombatDefinition),
    )
}

PARTS = {section.singular: section for section in SECTIONS.values() if not section.settings}
"""By sort: those whose entries other entries name, and may change in passing."""


# MERGED catalogue: All that data may name: the entries in every pack, and the types that code has registered.  # noqa: E501

_PACK_MODULE = re.compile(r"^pack_plugins_\d+\.(.*)")


@dataclass(frozen=True)
class Entry:
    """Something that data defines: an enemy, an action, an item, the hero."""

    section: str
    name: str
    own: Node
    """As the files give it."""
    whole: Node
    """With all that it inherits and refers to."""
    definition: BaseModel
    from_pack: bool
    changed_at: tuple[Origin, ...]
    """Where packs change an entry of the game's own."""
    meaning: str
    """What the code behind it says of itself."""

    @property
    def description(self) -> str:
        """Never a parent's, which would describe the parent."""
        given = self.own.get("description")
        return " ".join(str(given.value).split()) if given else self.meaning

    @property
    def origin(self) -> Origin:
        """The hero and combat are made up of whatever files there are."""
        first = next(iter(self.own.children.values()), self.own)
        return self.own.origin if self.own.origin.line else first.origin

    @property
    def written(self) -> dict[str, Any]:
        settings: dict[str, Any] = self.own.without("description").plain()
        return settings

    @property
    def settings(self) -> dict[str, Any]:
        """Every one, defaults included."""
        settings: dict[str, Any] = plain(self.definition)
        return settings


@dataclass(frozen=True)
class Registered:
    """Something that code defines: a type of action, a flag, a way of moving."""

    sort: str
    name: str
    description: str
    settings: type[BaseModel] | None
    module: str
    """Or its file in a pack."""

    @property
    def from_plugin(self) -> bool:
        return not self.module.startswith("rhythm_dungeon.engine.")

    @property
    def shared_settings(self) -> tuple[Setting, ...]:
        """Those of the class that every type of its sort builds on: the first with a `type`."""
        ancestors = reversed(self.settings.__mro__) if self.settings else ()
        models = (each for each in ancestors if issubclass(each, BaseModel))
        return next((settings_of(each) for each in models if "type" in each.model_fields), ())

    @property
    def own_settings(self) -> tuple[Setting, ...]:
        """Those that it adds, or gives another default."""
        every = settings_of(self.settings) if self.settings else ()
        return tuple(each for each in every if each not in self.shared_settings)


class Catalogue:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._tree = stacked(library.packs.data_files(), (), Problems())
        self._parts = Parts(self._tree)
        self._games_files = {shown(path) for path in Packs().data_files()}
        self.registered = {
            sort: [_registered(sort, name, code) for name, code in entries.items()]
            for sort, entries in library.vocabulary.items()
            if _is_code(entries)
        }

    def names(self, section: str) -> list[str]:
        return list(self._parts.entries(section)) if SECTIONS[section].has_entries else [section]

    def entries(self, section: str) -> list[Entry]:
        return [self.entry(section, name) for name in self.names(section)]

    def entry(self, section: str, name: str) -> Entry:
        if SECTIONS[section].has_entries:
            own = self._parts.entries(section)[name]
            whole = self._parts.whole(section, Node(name, own.origin))
        else:
            own = whole = self._tree.children[section]
        from_pack = SECTIONS[section].has_entries and own.origin.place not in self._games_files
        changes = (o for o in _origins(own) if not from_pack and o.place not in self._games_files)
        definition = self._definition(section, name, whole)
        return Entry(
            section=section,
            name=name,
            own=own,
            whole=whole,
            definition=definition,
            meaning=self._meaning(section, definition),
            from_pack=from_pack,
            changed_at=tuple({origin.place: origin for origin in reversed([*changes])}.values()),
        )

    def types(self, sort: str) -> dict[str, type[BaseModel]]:
        return {each.name: each.settings for each in self.registered[sort] if each.settings}

    def _meaning(self, section: str, definition: BaseModel) -> str:
        """Of the flag or value that it reads, or else of its type."""
        for sort, key in (
            ("flag", "flag"),
            ("value", "value"),
            (SECTIONS[section].singular, "type"),
        ):
            for each in self.registered.get(sort, ()):
                if each.name == getattr(definition, key, None):
                    return each.description if key == "type" else f"Reads: {each.description}"
        return ""

    def _definition(self, section: str, name: str, whole: Node) -> BaseModel:
        if section == "enemies":
            return self.library.kinds[name]  # It alone knows which sheet is whose.
        settings, data = SECTIONS[section].settings, whole.plain()
        if settings is None:
            types = self.types(SECTIONS[section].singular)
            settings = types[str(match(str(whole.children["type"].value), types))]
        return settings.model_validate(data, context=self.library.vocabulary)


def _is_code(entries: Mapping[str, object]) -> bool:
    """The rest of the vocabulary is data's entries, and pictures."""
    return not any(isinstance(entry, Node | Path) for entry in entries.values())


def _registered(sort: str, name: str, code: Any) -> Registered:
    source = code if isroutine(code) or isinstance(code, type) else type(code)
    summary = cleandoc(code.__doc__ or "").split("\n\n")[0]
    settings = getattr(code, "settings", None)
    module = _PACK_MODULE.sub(r"plugins/\1.py", source.__module__)
    return Registered(sort, name, " ".join(summary.split()), settings, module)


def _origins(node: Node) -> Iterator[Origin]:
    for child in node.children.values():
        yield child.origin
        yield from _origins(child)


# MERGED lookup: Finds what a word means in the catalogue.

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
