"""An enemy's definition can change in play, when it is tuned or when one of its overlays begins."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from rhythm_dungeon.engine.actions.runner import stop_action
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import definition_name, scale_hits
from rhythm_dungeon.engine.definitions.settings import flatten_settings
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.teams import change_sides
from rhythm_dungeon.engine.world.world import World


def switch_overlays(world: World, enemies: Iterable[Enemy]) -> None:
    """Gives each enemy the overlay that is due, or its plain settings if none is.

    An enemy first finishes an action that the change would cut short, so that a blow which has been
    marked or signed falls as it was shown.
    """
    definitions = world.rules.enemies

    @cache
    def differs(old: str, new: str, action: str | None) -> bool:
        return action_differs(definitions[old], definitions[new], action)

    for enemy in enemies:
        plain = definitions[definition_name(enemy.kind, enemy.variant)]
        overlay = world.due_overlay(plain, enemy.phase)
        if overlay == enemy.overlay:
            continue
        name = definition_name(enemy.kind, enemy.variant, overlay)
        restarts = differs(enemy.definition, name, enemy.action)
        if not (restarts and _is_committed(world, enemy)):
            apply_definition(world, enemy, definitions[name], restarts)
            enemy.definition, enemy.overlay = name, overlay


def _is_committed(world: World, enemy: Enemy) -> bool:
    action = world.definition(enemy).actions[enemy.action or ""]
    return not enemy.dozing and (enemy.busy or not action.interruptible)


def apply_definition(world: World, enemy: Enemy, new: EnemyDefinition, restarts: bool) -> None:
    """Fits an enemy to its next definition. If it `restarts`, its action ends."""
    old = world.definition(enemy)
    if restarts:
        stop_action(world, enemy)
    if restarts or new.steps is not old.steps:
        enemy.path = []
    if new.weapon != old.weapon:
        enemy.weapon = new.weapon
    if new.team != old.team and not enemy.team:
        change_sides(world, enemy, new.team)
    enemy.retuned = True
    rescale_health(world, enemy, new)


def rescale_health(world: World, enemy: Enemy, definition: EnemyDefinition) -> None:
    """Gives an enemy the definition's full health, and keeps the share of it that is left."""
    full = scale_hits(definition.health, world.profile_for(definition).health_percent)
    enemy.health = -(-enemy.health * full // enemy.full_health)
    enemy.full_health = full
    world.refresh(enemy)


def action_differs(old: EnemyDefinition, new: EnemyDefinition, name: str | None) -> bool:
    """Tells whether a running action relies on any setting in which two definitions differ."""
    return name is not None and _action_settings(old, name) != _action_settings(new, name)


def _action_settings(definition: EnemyDefinition, name: str) -> dict[str, Any] | None:
    """Returns the settings that a running action relies on, which exclude those that score it."""
    if name not in definition.actions:
        return None
    settings = flatten_settings(definition.actions[name])
    own = {key: v for key, v in settings.items() if key.split(".")[0] not in ("weight", "when")}
    return own | {"movement rules": (definition.idle, definition.movement, definition.ground_tiles)}
