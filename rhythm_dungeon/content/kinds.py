"""These functions fill in and check the entries of kinds, and find what offspring inherit."""

from collections.abc import Iterator, Mapping
from string import capwords

from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.content.settings.overlays import (
    without_phases,
    without_settings,
)
from rhythm_dungeon.content.settings.validation import users_origin
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.effects import effects_of
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import (
    Rules,
)
from rhythm_dungeon.engine.definitions.team import team_warnings
from rhythm_dungeon.errors import Problems, suggestion

_NOT_INHERITED = (
    *("extends", "title", "description", "sprite", "feedback"),
    *("health", "size", "points", "actions"),
    *("poise", "weapon", "interceptors", "phase_percents", "drops", "respawn_beats"),
    "triggers",
)
"""These settings define a kind. Offspring take every other override from their parent."""


def inheritable(overrides: Node) -> Node:
    return without_phases(without_settings(overrides, *_NOT_INHERITED))


def offspring_kinds(definition: EnemyDefinition) -> list[str]:
    definitions = (definition, *definition.overlays.values())
    actions = (action for each in definitions for action in each.actions.values())
    effects = (effect for each in definitions for effect in effects_of(each.triggers))
    return [young for action in actions for young in action.offspring] + [
        young for effect in effects for young in effect.offspring
    ]


def with_own_sprites(tree: Node, section: str, sheets: Mapping[str, object]) -> Node:
    """Gives each kind that sets no sprite the sheet of its own name, which its children inherit."""
    entries = tree.children[section]
    for entry in entries.children.values():
        if (sheet := match(entry.key, reversed(list(sheets)))) and not entry.get("sprite"):
            entries = entries.with_children(
                entry.with_children(Node(sheet, entry.origin, "sprite"))
            )
    return tree.with_children(entries)


def with_own_titles(tree: Node, section: str) -> Node:
    """Gives each untitled kind a title made from its name, so that none inherits its parent's."""
    entries = tree.children[section]
    titled = (
        entry.with_children(Node(capwords(entry.key.replace("_", " ")), entry.origin, "title"))
        for entry in entries.children.values()
        if not entry.get("title")
    )
    return tree.with_children(entries.with_children(*titled))


def check_new_kinds(kinds: Mapping[str, Node], problems: Problems) -> None:
    """Reports kinds that have no parent, child or actions, as they are probably misspelt names."""
    parents = [str(parent.value) for entry in kinds.values() if (parent := entry.get("extends"))]
    real = [name for name, entry in kinds.items() if entry.get("extends") or entry.get("actions")]
    for name, entry in kinds.items():
        if name not in real and not match(name, parents):
            hint = f"{suggestion(name, real)} (a new kind needs `extends` or `actions`)"
            problems.add(entry.origin, f'enemy "{name}" is unknown; {hint}')


def kind_warnings(name: str, entry: Node, rules: Rules) -> Iterator[str]:
    """Yields a warning for each of a kind's attacks, guards and settings that is of no use."""
    definition = rules.enemies[name]
    attacks = {f'attack "{key}"': a.own_attack for key, a in definition.actions.items()}
    for what, attack in {**attacks, "contact": definition.contact}.items():
        for cause in attack.warnings() if attack else ():
            yield f"{users_origin(entry)}: warning: the {what} of {name} {cause}"
    for cause in (*definition.rhythm_warnings(), *definition.overlay_warnings()):
        yield f"{users_origin(entry)}: warning: {name}: {cause}"
    if team := entry.get("team"):
        for cause in team_warnings(definition.team, rules.teams):
            yield f"{team.origin}: warning: {name}: {cause}"
    guards = any(action.type == "guard" for action in definition.actions.values())
    if guards and all(each.type != "guard" for each in definition.interceptors):
        cause = "blocks nothing without `interceptors: [guard]`"
        yield f"{users_origin(entry)}: warning: the guard of {name} {cause}"
