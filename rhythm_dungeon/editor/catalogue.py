"""The catalogue lists all that data may name: every pack's entries, and the registered types."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc, isroutine
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from rhythm_dungeon.content.bot_limits import BotLimits
from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.floors.definitions import CampaignDefinition, ZoneDefinition
from rhythm_dungeon.content.hints import HintDefinition
from rhythm_dungeon.content.ladder import RungDefinition
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.settings.layers import SINGLE_SECTIONS, EntryResolver, merge_data_files
from rhythm_dungeon.content.settings.nodes import Node, Origin, merge_nodes
from rhythm_dungeon.editor.setting_types import (
    GroupShape,
    SettingInfo,
    TypedShape,
    settings_of,
    to_plain_data,
)
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.action import TrapDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.feedback import FeedbackProfile
from rhythm_dungeon.engine.definitions.hero import HeroDefinition, PlayableHero
from rhythm_dungeon.engine.definitions.items import (
    ItemDefinition,
    SkillDefinition,
    ThrowableDefinition,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.rules import CombatDefinition, Difficulty
from rhythm_dungeon.engine.definitions.shrine import ShrineDefinition
from rhythm_dungeon.engine.definitions.song import SectionDefinition
from rhythm_dungeon.engine.definitions.status import StatusDefinition
from rhythm_dungeon.engine.definitions.team import TeamDefinition
from rhythm_dungeon.engine.definitions.terrain import TerrainDefinition
from rhythm_dungeon.errors import InputError, Problems, suggestion

TYPES = "types"
_MAIN_GROUPS = ("enemies", "actions", "attacks", "considerations")
_PACK_MODULE = re.compile(r"^pack_plugins_\d+\.(.*)")


@dataclass(frozen=True)
class Section:
    """A section is one top-level part of the data files, such as `enemies` or `items`."""

    name: str
    singular: str
    settings: type[BaseModel] | None = None
    """This class validates each entry. It is None where an entry's `type` decides the class."""

    @property
    def shape(self) -> GroupShape | TypedShape:
        return GroupShape(self.settings) if self.settings else TypedShape(self.singular)

    @property
    def has_entries(self) -> bool:
        """Returns whether the section holds named entries, which `hero` and `combat` do not."""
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
        Section("statuses", "status", StatusDefinition),
        Section("shrines", "shrine", ShrineDefinition),
        Section("traps", "trap", TrapDefinition),
        Section("terrain", "terrain", TerrainDefinition),
        Section("teams", "team", TeamDefinition),
        Section("zones", "zone", ZoneDefinition),
        Section("sections", "section", SectionDefinition),
        Section("campaigns", "campaign", CampaignDefinition),
        Section("ladder", "rung", RungDefinition),
        Section("difficulties", "difficulty", Difficulty),
        Section("bots", "bot", BotLimits),
        Section("feedback", "profile", FeedbackProfile),
        Section("hints", "hint", HintDefinition),
        Section("heroes", "playable hero", PlayableHero),
        Section("hero", "hero", HeroDefinition),
        Section("combat", "combat", CombatDefinition),
    )
}

PART_SECTIONS = {section.singular: section for section in SECTIONS.values() if not section.settings}
"""These sections, keyed by sort, hold the entries that other entries name and may adjust."""


@dataclass(frozen=True)
class Entry:
    """An entry is something that data defines, such as an enemy, an action or the hero."""

    section: str
    name: str
    own: Node
    """These are the entry's settings as the data files give them."""
    whole: Node
    """These are the entry's settings with all that it inherits and refers to filled in."""
    definition: BaseModel
    from_pack: bool
    changed_at: tuple[Origin, ...]
    """These are the places where packs change the entry, if it is a built-in one."""
    code_description: str
    """This description comes from the docstring of the code that the entry uses."""

    @property
    def description(self) -> str:
        """Returns the entry's own description, or else its code's, but never its parent's."""
        given = self.own.get("description")
        return " ".join(str(given.value).split()) if given else self.code_description

    @property
    def origin(self) -> Origin:
        """Returns the file and line where the entry is defined.

        The hero and combat are merged from several files, so their first setting stands in.
        """
        first = next(iter(self.own.children.values()), self.own)
        return self.own.origin if self.own.origin.line else first.origin

    @property
    def given_settings(self) -> dict[str, Any]:
        """Returns the settings that the files give the entry, without its description."""
        settings: dict[str, Any] = self.own.without("description").plain()
        return settings

    @property
    def settings(self) -> dict[str, Any]:
        """Returns all of the entry's settings as plain data, defaults included."""
        settings: dict[str, Any] = to_plain_data(self.definition)
        return settings


@dataclass(frozen=True)
class RegisteredCode:
    """Describes something that code registers, such as a type of action or a flag."""

    sort: str
    name: str
    description: str
    settings: type[BaseModel] | None
    module: str
    """This is the name of the module that defines it or, for a pack's plug-in, the file."""

    @property
    def from_plugin(self) -> bool:
        return not self.module.startswith("rhythm_dungeon.engine.")

    @property
    def shared_settings(self) -> tuple[SettingInfo, ...]:
        """Returns the settings that every type of this sort has.

        They come from the most basic ancestor class that has a `type` field.
        """
        ancestors = reversed(self.settings.__mro__) if self.settings else ()
        models = (each for each in ancestors if issubclass(each, BaseModel))
        return next((settings_of(each) for each in models if "type" in each.model_fields), ())

    @property
    def own_settings(self) -> tuple[SettingInfo, ...]:
        """Returns the settings that this type adds, or gives a different default."""
        every = settings_of(self.settings) if self.settings else ()
        return tuple(each for each in every if each not in self.shared_settings)


CatalogueItem = Entry | RegisteredCode


class LibraryCatalogue:
    """Lists a library's entries by section, and its registered types by sort."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._tree = merge_data_files(library.packs.data_files(), (), Problems())
        self._parts = EntryResolver(self._tree)
        self._built_in_files = {display_path(path) for path in Packs().data_files()}
        self.registered = {
            sort: [_describe_registered(sort, name, code) for name, code in entries.items()]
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
            if section == "heroes":
                whole = merge_nodes(self._tree.children["hero"], whole)
        else:
            own = whole = self._tree.children[section]
        from_pack = SECTIONS[section].has_entries and own.origin.place not in self._built_in_files
        changes = (
            o for o in _origins(own) if not from_pack and o.place not in self._built_in_files
        )
        definition = self._definition(section, name, whole)
        return Entry(
            section=section,
            name=name,
            own=own,
            whole=whole,
            definition=definition,
            code_description=self._code_description(section, definition),
            from_pack=from_pack,
            changed_at=tuple({origin.place: origin for origin in reversed([*changes])}.values()),
        )

    def types(self, sort: str) -> dict[str, type[BaseModel]]:
        """Returns the settings class of each registered type of a sort, by the type's name."""
        return {each.name: each.settings for each in self.registered[sort] if each.settings}

    def _code_description(self, section: str, definition: BaseModel) -> str:
        """Returns the description of the flag or value that an entry reads, or of its type."""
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
            return self.library.kinds[name]  # Only the library has assigned sprite sheets.
        if section == "heroes":
            return self.library.own_rules.heroes[name]
        settings, data = SECTIONS[section].settings, whole.plain()
        if settings is None:
            types = self.types(SECTIONS[section].singular)
            settings = types[str(match(str(whole.children["type"].value), types))]
        return settings.model_validate(data, context=self.library.vocabulary)


def _is_code(entries: Mapping[str, object]) -> bool:
    """Returns whether a sort in the vocabulary holds code, and not data entries or pictures."""
    return not any(isinstance(entry, Node | Path) for entry in entries.values())


def _describe_registered(sort: str, name: str, code: Any) -> RegisteredCode:
    source = code if isroutine(code) or isinstance(code, type) else type(code)
    summary = cleandoc(code.__doc__ or "").split("\n\n")[0]
    settings = getattr(code, "settings", None)
    module = _PACK_MODULE.sub(r"plugins/\1.py", source.__module__)
    return RegisteredCode(sort, name, " ".join(summary.split()), settings, module)


def _origins(node: Node) -> Iterator[Origin]:
    for child in node.children.values():
        yield child.origin
        yield from _origins(child)


@dataclass(frozen=True)
class SearchResult:
    """A search of the catalogue finds whole groups, and items that have the given name."""

    listed: list[CatalogueItem] = field(default_factory=list)
    """These are the members of the groups that were asked for."""
    named: list[CatalogueItem] = field(default_factory=list)
    """These items have the name, as `guard` is an action, its type and an interceptor."""


def look_up(catalogue: LibraryCatalogue, word: str | None) -> SearchResult:
    """Finds what a word means in the catalogue, or raises InputError.

    The word may be a section, a sort of type, a name, or GROUP.NAME. None gives the main groups.
    """
    groups = _groups(catalogue)
    if word is None:
        return SearchResult([item for group in (*_MAIN_GROUPS, TYPES) for item in groups[group]])
    items = [item for group in (*SECTIONS, TYPES) for item in groups[group]]
    named = [item for item in items if match(word, [item.name, _qualified_name(item)])]
    group = match(word, groups) or match(word.removesuffix("s"), catalogue.registered)
    if group is None and not named:
        known = {*groups, *(_qualified_name(item) if "." in word else item.name for item in items)}
        raise InputError(f'"{word}" is not in the library; {suggestion(word, known)}')
    return SearchResult(
        [item for item in groups[group] if item not in named] if group else [], named
    )


def _groups(catalogue: LibraryCatalogue) -> dict[str, list[CatalogueItem]]:
    groups: dict[str, list[CatalogueItem]] = {name: [*catalogue.entries(name)] for name in SECTIONS}
    groups[TYPES] = [each for sort in catalogue.registered.values() for each in sort]
    return groups | {sort: [*each] for sort, each in catalogue.registered.items()}


def _qualified_name(item: CatalogueItem) -> str:
    return f"{item.section if isinstance(item, Entry) else item.sort}.{item.name}"
