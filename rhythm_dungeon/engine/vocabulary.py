"""`REGISTRIES` gathers every registry, and so every name by which data can refer to code."""

from typing import Any

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES
from rhythm_dungeon.engine.brain.considerations import CONSIDERATIONS
from rhythm_dungeon.engine.brain.deciders import DECIDERS
from rhythm_dungeon.engine.combat.blows import THROWABLE_POWERS, WEAPON_POWERS
from rhythm_dungeon.engine.combat.interceptors import INTERCEPTORS
from rhythm_dungeon.engine.combat.tokens import GROUP_RULES
from rhythm_dungeon.engine.definitions.feedback import FEEDBACK_OUTPUTS
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.engine.effects.conditions import CONDITIONS
from rhythm_dungeon.engine.effects.effect import EFFECTS
from rhythm_dungeon.engine.encounters import SPAWN_RULES
from rhythm_dungeon.engine.hero import effects  # noqa: F401 - it registers the hero's effects
from rhythm_dungeon.engine.movement.move_requests import IDLE_TYPES, MOVEMENT_TYPES
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.teams import TEAM_RULES
from rhythm_dungeon.engine.world.world import LISTENERS

_ALL: tuple[Registry[Any], ...] = (
    *(ACTIONS, CONSIDERATIONS, ATTACK_KINDS, EFFECTS, INTERCEPTORS, TEAM_RULES, GROUP_RULES),
    *(FLAGS, VALUES, IDLE_TYPES, DETECTION_TYPES, MOVEMENT_TYPES, DECIDERS),
    *(WEAPON_POWERS, THROWABLE_POWERS, SPAWN_RULES, LISTENERS, FEEDBACK_OUTPUTS, CONDITIONS),
)
REGISTRIES: Vocabulary = {registry.sort: registry for registry in _ALL}
