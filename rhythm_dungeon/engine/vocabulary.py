"""Every name that data may use for code."""

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS
from rhythm_dungeon.engine.actions.effects import EFFECTS
from rhythm_dungeon.engine.brain.considerations import CONSIDERATIONS
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES
from rhythm_dungeon.engine.combat.interceptors import INTERCEPTORS
from rhythm_dungeon.engine.combat.tokens import GROUP_RULES
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.engine.movement.wishes import IDLE_TYPES, MOVEMENT_TYPES
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.teams import TEAM_RULES

REGISTRIES: Vocabulary = {
    "action": ACTIONS,
    "consideration": CONSIDERATIONS,
    "attack": ATTACK_KINDS,
    "effect": EFFECTS,
    "interceptor": INTERCEPTORS,
    "team_rule": TEAM_RULES,
    "group_rule": GROUP_RULES,
    "flag": FLAGS,
    "value": VALUES,
    "idle": IDLE_TYPES,
    "detection": DETECTION_TYPES,
    "movement": MOVEMENT_TYPES,
}
