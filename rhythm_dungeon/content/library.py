"""The library holds every definition from the game's data, the user's packs and `--set`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from rhythm_dungeon.content.bot_limits import BotLimits
from rhythm_dungeon.content.feedback import Feedback
from rhythm_dungeon.content.floors.definitions import CampaignDefinition, ZoneDefinition
from rhythm_dungeon.content.hints import HintDefinition
from rhythm_dungeon.content.kinds import (
    check_new_kinds,
    inheritable,
    kind_warnings,
    offspring_kinds,
    with_own_sprites,
    with_own_titles,
)
from rhythm_dungeon.content.ladder import RungDefinition, rung_layers
from rhythm_dungeon.content.pack_faults import pack_faults, pack_warnings
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.plugin_loader import LoadedPlugins
from rhythm_dungeon.content.settings.layers import (
    EntryResolver,
    OverrideLayer,
    merge_data_files,
    variant_label,
)
from rhythm_dungeon.content.settings.migration import upgrade_blows, upgrade_layer, upgrade_phases
from rhythm_dungeon.content.settings.nodes import Node, Origin, merge_nodes, nest_under
from rhythm_dungeon.content.settings.overlays import (
    validate_with_overlays,
)
from rhythm_dungeon.content.settings.settings_snapshot import SettingsSnapshot
from rhythm_dungeon.content.settings.validation import users_origin, validate_node
from rhythm_dungeon.content.vocabulary import FILE_SORTS, entry_names, file_names
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.definitions.action import (
    AnyAction,
    AnyAttack,
    AnyConsideration,
    TrapDefinition,
)
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.feedback import FeedbackProfile
from rhythm_dungeon.engine.definitions.hero import HeroDefinition, PlayableHero
from rhythm_dungeon.engine.definitions.items import (
    ItemDefinition,
    SkillDefinition,
    ThrowableDefinition,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.rules import (
    CombatDefinition,
    Difficulty,
    Rules,
    definition_name,
)
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.engine.definitions.shrine import ShrineDefinition
from rhythm_dungeon.engine.definitions.song import SectionDefinition
from rhythm_dungeon.engine.definitions.status import StatusDefinition
from rhythm_dungeon.engine.definitions.team import TeamDefinition
from rhythm_dungeon.engine.definitions.terrain import TerrainDefinition, terrain_faults
from rhythm_dungeon.errors import InputError, Problems, suggestion

_HERO = TypeAdapter(HeroDefinition)
_PLAYABLE_HERO = TypeAdapter(PlayableHero)
_IDENTITY = PlayableHero.model_fields.keys() - HeroDefinition.model_fields.keys()
"""These settings say who a hero is, and are no rules."""
_ADDED_TO = ("items", "triggers")
_COMBAT = TypeAdapter(CombatDefinition)
_ENEMY = TypeAdapter(EnemyDefinition)
_TRAP = TypeAdapter(TrapDefinition)
_PROFILE = TypeAdapter(FeedbackProfile)
_SECTION_ADAPTERS: Mapping[str, TypeAdapter[Any]] = {
    "considerations": TypeAdapter(AnyConsideration),
    "attacks": TypeAdapter(AnyAttack),
    "actions": TypeAdapter(AnyAction),
    "items": TypeAdapter(ItemDefinition),
    "weapons": TypeAdapter(WeaponDefinition),
    "throwables": TypeAdapter(ThrowableDefinition),
    "difficulties": TypeAdapter(Difficulty),
    "skills": TypeAdapter(SkillDefinition),
    "statuses": TypeAdapter(StatusDefinition),
    "traps": _TRAP,
    "terrain": TypeAdapter(TerrainDefinition),
    "shrines": TypeAdapter(ShrineDefinition),
    "teams": TypeAdapter(TeamDefinition),
    "sections": TypeAdapter(SectionDefinition),
    "zones": TypeAdapter(ZoneDefinition),
    "campaigns": TypeAdapter(CampaignDefinition),
    "ladder": TypeAdapter(RungDefinition),
    "bots": TypeAdapter(BotLimits),
    "hints": TypeAdapter(HintDefinition),
    "enemies": _ENEMY,
}
_CHARACTER_SECTIONS = ("enemies", "heroes")


class Library:
    """Holds the validated definitions of one load, and defines variants of its enemies."""

    kinds: dict[str, EnemyDefinition]
    zones: dict[str, ZoneDefinition]
    sections: dict[Section, SectionDefinition]
    campaigns: dict[str, CampaignDefinition]
    ladder: dict[str, RungDefinition]
    bots: dict[str, BotLimits]
    feedback: Feedback
    hints: dict[str, HintDefinition]

    def __init__(
        self,
        packs: Packs,
        changes: Iterable[str] = (),
        settings_snapshot: SettingsSnapshot | None = None,
    ) -> None:
        problems = Problems()
        self.packs = packs
        self.changes = tuple(changes)
        self._plugins = LoadedPlugins(packs)
        self.vocabulary: Vocabulary = {**self._plugins.registries, **file_names(packs)}
        files = () if settings_snapshot and settings_snapshot.alone else packs.data_files()
        tree = merge_data_files(files, self.changes, problems)
        for section in _CHARACTER_SECTIONS:
            tree = with_own_sprites(tree, section, self.vocabulary["sprite"])
        if settings_snapshot:
            tree, self.changes = settings_snapshot.over(tree), settings_snapshot.changes
            gone = {
                sort: dict.fromkeys(settings_snapshot.pictures.get(sort, ())) for sort in FILE_SORTS
            }
            self.vocabulary = {
                sort: {**gone[sort], **names} if sort in gone else names
                for sort, names in self.vocabulary.items()
            }
        for section in _CHARACTER_SECTIONS:
            tree = with_own_titles(tree, section)
        self._set_tree(tree)
        with self._plugins.blamed():
            self._build(problems)

    @property
    def own_rules(self) -> Rules:
        """These are the rules before any map has changed the hero or added variants."""
        return self._rules

    @property
    def combat(self) -> CombatDefinition:
        return self._rules.combat

    @property
    def broken_plugins(self) -> Sequence[str]:
        return self._plugins.failures

    def settings_snapshot(self) -> SettingsSnapshot:
        """Returns the settings in the form in which a recorded run keeps them."""
        pictures = {sort: list(self.vocabulary[sort]) for sort in FILE_SORTS}
        return SettingsSnapshot(self._tree.plain(), pictures, self.changes)

    def origin_of(self, section: str, name: str) -> Origin:
        """Returns where an entry was written or, for a built-in one, where a user changed it."""
        return users_origin(self._parts.entries(section)[name])

    def for_hero(self, name: str) -> "Library":
        """Returns the library with one of its heroes in play. A blank name is the default hero."""
        heroes = self._rules.heroes
        if (known := match(name, heroes) if name else next(iter(heroes), "")) is None:
            raise InputError(f'the hero "{name}" is unknown; {suggestion(name, heroes)}')
        if known == self._rules.hero_name:
            return self
        library = copy(self)
        library._rules = replace(
            self._rules, hero=self._hero_on(self._hero, known), hero_name=known
        )
        return library

    def on_rung(self, rung: int) -> "Library":
        """Returns the library with the ladder's first rules in force. Rung 0 has none."""
        if not 0 <= rung <= len(self.ladder):
            raise InputError(f"there is no rung {rung}; choose from 0 to {len(self.ladder)}")
        if not rung:
            return self
        library, tree = copy(self), self._tree
        for name, entry in list(self._parts.entries("ladder").items())[:rung]:
            for layer in rung_layers(self._parts.whole("ladder", Node(name, entry.origin)), tree):
                tree = merge_nodes(tree, layer)
        library._set_tree(tree)
        with self._plugins.blamed():
            library._build(Problems())
        return library.for_hero(self._rules.hero_name)

    def _hero_on(self, base: Node, name: str) -> HeroDefinition:
        """Returns the rules of the hero of a name, who changes the settings in `base`."""
        plain: HeroDefinition = validate_node(base, _HERO, self.vocabulary)
        if not name:
            return plain
        own = self._playable_hero(base, name)
        return plain.model_copy(
            update={key: getattr(own, key) for key in own.model_fields_set - _IDENTITY}
        )

    def _playable_hero(self, base: Node, name: str) -> PlayableHero:
        entry = self._parts.whole("heroes", Node(name, self._parts.entries("heroes")[name].origin))
        if entry.fault:
            raise InputError(entry.fault)
        plain = validate_node(base, _HERO, self.vocabulary)
        own: PlayableHero = validate_node(merge_nodes(base, entry), _PLAYABLE_HERO, self.vocabulary)
        added = (key for key in _ADDED_TO if entry.get(key))
        return own.model_copy(
            update={key: getattr(plain, key) + getattr(own, key) for key in added}
        )

    def rules_with_hero(self, overrides: Node) -> Rules:
        """Returns the rules with a map's overrides applied to the hero."""
        layer = upgrade_layer(nest_under(["hero"], overrides))
        base = merge_nodes(self._hero, layer.children["hero"])
        hero = self._hero_on(base, self._rules.hero_name)
        if len(layer.children) == 1:
            return replace(self._rules, hero=hero)
        # Some of the settings that the hero had in version 0.1.0 now belong to items and statuses.
        library, problems = copy(self), Problems()
        library._set_tree(merge_nodes(self._tree, layer))
        items = dict(library._build_section("items", problems))
        statuses = dict(library._build_section("statuses", problems))
        problems.raise_any()
        return replace(self._rules, hero=hero, items=items, statuses=statuses)

    def trap(self, kind: str, overrides: Node) -> TrapDefinition:
        """Returns a kind of trap's definition with one object's overrides applied."""
        if not overrides.children:
            return self._rules.traps[kind]
        whole = self._parts.whole("traps", Node(kind, overrides.origin))
        definition: TrapDefinition = self._validate("traps", merge_nodes(whole, overrides))
        return definition

    def changed(self, kind: str, change: Node) -> "Library":
        """Returns a copy of the library with one kind changed, as one more `--set` would."""
        library, problems = copy(self), Problems()
        library._set_tree(
            merge_nodes(self._tree, nest_under(["enemies", kind], upgrade_blows(change)))
        )
        library.kinds = dict(library._build_section("enemies", problems))
        problems.raise_any()
        library._rules = replace(self._rules, enemies=library.kinds, vocabulary=library.vocabulary)
        return library

    def add_variant(self, known: dict[str, EnemyDefinition], kind: str, overrides: Node) -> str:
        """Defines a kind with one object's overrides. Returns the label of all objects like it."""
        layers = [OverrideLayer(kind, overrides)]
        variant = (
            variant_label(layers) if overrides.children or self._offspring_source(kind) else ""
        )
        with self._plugins.blamed():
            self.define(known, kind, variant, layers)
        return variant

    def define(
        self,
        known: dict[str, EnemyDefinition],
        kind: str,
        variant: str,
        layers: Sequence[OverrideLayer],
    ) -> None:
        """Adds to `known` a variant of a kind, and of every kind that it can give rise to."""
        pending = [kind]
        while pending:
            kind = pending.pop()
            if definition_name(kind, variant) not in known:
                definition = self._validate("enemies", self.settings_of(kind, layers))
                known[definition_name(kind, variant)] = definition
                pending += offspring_kinds(definition)

    def settings_of(self, kind: str, layers: Sequence[OverrideLayer]) -> Node:
        """Returns the settings of an enemy with these layers of overrides.

        If `kind` is not the layers' own, the settings are those of that enemy's offspring.
        """
        holder = layers[0].kind
        changes = self._own_overrides(holder)
        for heir, overrides in (*layers, OverrideLayer(kind, Node({}, changes.origin))):
            inherited = changes if heir == holder else inheritable(changes)
            holder, changes = heir, merge_nodes(inherited, upgrade_blows(overrides))
        whole = self._parts.whole("enemies", Node(kind, changes.origin))
        return self._parts.expanded("enemies", merge_nodes(whole, changes, expanded=True))

    def warnings(self) -> Iterator[str]:
        """Yields warnings of broken plug-ins, ineffective files, and useless attacks and guards."""
        yield from self._plugins.failures
        yield from pack_faults(self.packs)
        yield from pack_warnings(self.packs)
        for name, entry in self._parts.entries("enemies").items():
            yield from kind_warnings(name, entry, self._rules)

    def _set_tree(self, tree: Node) -> None:
        self._tree = tree
        self._hero = tree.children["hero"]
        self._parts = EntryResolver(tree, self._plugins.entries)
        self.vocabulary = {**self.vocabulary, **entry_names(self._parts)}

    def _build(self, problems: Problems) -> None:
        check_new_kinds(self._parts.entries("enemies"), problems)
        built = {
            section: dict(self._build_section(section, problems)) for section in _SECTION_ADAPTERS
        }
        heroes, hero_name = {}, next(iter(self.vocabulary["hero"]), "")
        with problems.collect():
            hero = self._hero_on(self._hero, hero_name)
            for name in self.vocabulary["hero"]:
                with problems.collect():
                    heroes[name] = self._playable_hero(self._hero, name)
        with problems.collect():
            combat = validate_node(self._tree.children["combat"], _COMBAT, self.vocabulary)
        self.sections = {}
        for name, entry in self._parts.entries("sections").items():
            if not (known := match(name, Section)):
                problems.add(
                    entry.origin, f'section "{name}" is unknown; {suggestion(name, Section)}'
                )
            elif name in built["sections"]:
                self.sections[Section(known)] = built["sections"][name]
        for name, cause in terrain_faults(built["terrain"]):
            problems.add(self.origin_of("terrain", name), f"{name}: {cause}")
        for name, shrine in built["shrines"].items():
            if (burden := built["items"].get(shrine.give.burden)) and burden.draws:
                cause = f'burden "{shrine.give.burden}" is a stand-in; name one item'
                problems.add(self.origin_of("shrines", name), f"{name}: {cause}")
        self.feedback = Feedback(dict(self._profiles(problems)), self.vocabulary)
        problems.raise_any()
        self.kinds, self.zones, self.campaigns = (
            built["enemies"],
            built["zones"],
            built["campaigns"],
        )
        self.bots, self.ladder = built["bots"], built["ladder"]
        self._rules = Rules(
            hero=hero,
            combat=combat,
            enemies=self.kinds,
            items=built["items"],
            weapons=built["weapons"],
            throwables=built["throwables"],
            skills=built["skills"],
            statuses=built["statuses"],
            traps=built["traps"],
            difficulties=built["difficulties"],
            vocabulary=self.vocabulary,
            teams=built["teams"],
            terrain=built["terrain"],
            shrines=built["shrines"],
            heroes=heroes,
            hero_name=hero_name,
        )
        self.hints = built["hints"]
        for name, entry in self._parts.entries("hints").items():
            for cause in self.hints[name].unknown_settings(self._rules):
                problems.add((entry.get("text") or entry).origin, cause)
        problems.raise_any()

    def _offspring_source(self, kind: str) -> str | None:
        """Returns a kind's parent, if the kind inherits its offspring from that parent."""
        parent = self.vocabulary["kind"][kind].get("extends")
        name = parent and match(str(parent.value), self.kinds)
        young = offspring_kinds(self.kinds[kind])
        return name if name and young and young == offspring_kinds(self.kinds[name]) else None

    def _own_overrides(self, kind: str) -> Node:
        """Returns what a kind changes in the ancestor from which it inherits its offspring."""
        entry, parent = self.vocabulary["kind"][kind], self._offspring_source(kind)
        if parent is None:
            return Node({}, entry.origin)
        return merge_nodes(self._own_overrides(parent), inheritable(entry))

    def _build_section(self, section: str, problems: Problems) -> Iterator[tuple[str, Any]]:
        for name, entry in self._parts.entries(section).items():
            with problems.collect():
                node = self._parts.whole(section, Node(name, entry.origin))
                yield name, self._validate(section, node)

    def _validate(self, section: str, node: Node) -> Any:
        adapter = _SECTION_ADAPTERS[section]
        if adapter not in (_ENEMY, _TRAP):
            return validate_node(node, adapter, self.vocabulary)
        node = upgrade_phases(node) if adapter is _ENEMY else node
        expand = partial(self._parts.expanded, section)
        return validate_with_overlays(node, adapter, self.vocabulary, expand)

    def _profiles(self, problems: Problems) -> Iterator[tuple[str, FeedbackProfile]]:
        """Yields each feedback profile unmerged, as a cue may play as well as its parent's."""
        for name, entry in self._parts.entries("feedback").items():
            with problems.collect():
                profile = validate_node(entry, _PROFILE, self.vocabulary)
                if circle := self._parts.whole("feedback", Node(name, entry.origin)).fault:
                    raise InputError(circle)
                yield name, profile
