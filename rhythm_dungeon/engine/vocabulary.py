"""Every name that data may use for code."""

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.brain.considerations import CONSIDERATIONS
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.engine.movement.wishes import IDLE_TYPES, MOVEMENT_TYPES
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES

REGISTRIES: Vocabulary = {
    "action": ACTIONS,
    "consideration": CONSIDERATIONS,
    "flag": FLAGS,
    "value": VALUES,
    "idle": IDLE_TYPES,
    "detection": DETECTION_TYPES,
    "movement": MOVEMENT_TYPES,
}
