"""Every definition in the game's data, a user's packs and `--set`, validated at load."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import TypeAdapter

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import stacked
from rhythm_dungeon.content.settings.nodes import Node, layered
from rhythm_dungeon.content.settings.parts import Parts
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.engine.definitions.action import AnyAction, AnyConsideration
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import HeroDefinition, ItemDefinition, definition_name
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.engine.vocabulary import REGISTRIES

_HERO = TypeAdapter(HeroDefinition)
_ENEMY = TypeAdapter(EnemyDefinition)
_SHAPES: Mapping[str, TypeAdapter[Any]] = {
    "considerations": TypeAdapter(AnyConsideration),
    "attacks": TypeAdapter(AttackDefinition),
    "actions": TypeAdapter(AnyAction),
    "items": TypeAdapter(ItemDefinition),
    "enemies": _ENEMY,
}
_NOT_PASSED_ON = ("health", "size", "sprite", "points", "description", "actions")
"""What makes a kind itself. Offspring take every other Tiled override from their parent."""


class Library:
    def __init__(self, packs: Packs, changes: Iterable[str] = ()) -> None:
        problems = Problems()
        self.packs = packs
        sprites = packs.sprites()
        tree = _with_own_sprites(stacked(packs.data_files(), changes, problems), sprites)
        self._hero = tree.children["hero"]
        self._parts = Parts(tree)
        self.vocabulary: Vocabulary = {
            **REGISTRIES,
            "kind": self._parts.entries("enemies"),
            "item": self._parts.entries("items"),
            "sprite": {name: path for name, path in sprites.items() if "/" not in name},
            "prop": packs.named("data/sprites/things", ".png"),
        }
        _check_new_kinds(self._parts.entries("enemies"), problems)
        built = {section: dict(self._built(section, problems)) for section in _SHAPES}
        with problems.noting():
            self.hero(Node({}, self._hero.origin))
        problems.raise_any()
        self.kinds: dict[str, EnemyDefinition] = built["enemies"]
        self.items: dict[str, ItemDefinition] = built["items"]

    def hero(self, overrides: Node) -> HeroDefinition:
        return validated(layered(self._hero, overrides), _HERO, self.vocabulary)

    def variants(self, kind: str, variant: str, overrides: Node) -> dict[str, EnemyDefinition]:
        """A kind with one object's overrides, and likewise every kind that it can give rise to."""
        found: dict[str, EnemyDefinition] = {}
        pending = [(kind, overrides)]
        while pending:
            kind, changes = pending.pop()
            if definition_name(kind, variant) not in found:
                whole = self._parts.whole("enemies", Node(kind, changes.origin))
                node = self._parts.expanded("enemies", layered(whole, changes))
                definition = validated(node, _ENEMY, self.vocabulary)
                found[definition_name(kind, variant)] = definition
                for action in definition.actions.values():
                    pending += [
                        (young, changes.without(*_NOT_PASSED_ON)) for young in action.offspring
                    ]
        return found

    def _built(self, section: str, problems: Problems) -> Iterator[tuple[str, Any]]:
        for name, entry in self._parts.entries(section).items():
            with problems.noting():
                node = self._parts.whole(section, Node(name, entry.origin))
                yield name, validated(node, _SHAPES[section], self.vocabulary)


def _with_own_sprites(tree: Node, sprites: Mapping[str, object]) -> Node:
    """A sheet named for a kind is its sprite, and passes to the kinds that extend it."""
    enemies = tree.children["enemies"]
    for entry in enemies.children.values():
        if entry.key in sprites and isinstance(entry.value, dict) and not entry.get("sprite"):
            enemies = enemies.having(entry.having(Node(entry.key, entry.origin, "sprite")))
    return tree.having(enemies)


def _check_new_kinds(kinds: Mapping[str, Node], problems: Problems) -> None:
    """A misspelt name would otherwise define a kind that does nothing, and change nothing."""
    real = [name for name, entry in kinds.items() if entry.get("extends") or entry.get("actions")]
    for name, entry in kinds.items():
        if name not in real and (nearest := get_close_matches(name, real, n=1, cutoff=0.75)):
            problems.add(
                entry.origin,
                f'enemy "{name}" is unknown; did you mean "{nearest[0]}"? '
                "A new kind needs `extends` or `actions`",
            )
