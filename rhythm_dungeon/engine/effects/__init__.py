"""Effects, the conditions that they depend on, and the triggers that set them off."""

from rhythm_dungeon.engine.effects import common as common
