"""All that a key or a button can be bound to."""

from enum import StrEnum, auto


class Control(StrEnum):
    """By its name in the settings and in a sign's braces."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    DODGE = auto()
    """It is held while a direction is pressed."""
    GUARD = auto()
    HEAVY = auto()
    HEAL = auto()
    PICK_UP = auto()
    THROW = auto()
    DROP = auto()
    BOMB = auto()
    BUBBLE = auto()
    TORNADO = auto()
    SKILL_1 = auto()
    SKILL_2 = auto()
    SKILL_3 = auto()
    WAIT = auto()
    MAP = auto()
    PAUSE = auto()

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("_", " ").capitalize()


DIRECTIONS = (Control.UP, Control.LEFT, Control.DOWN, Control.RIGHT)
"""In the order that spells WASD."""
SKILL_CONTROLS = (Control.SKILL_1, Control.SKILL_2, Control.SKILL_3)

_LABELS = {
    Control.DODGE: "Dodge (hold)",
    Control.GUARD: "Guard, parry",
    Control.HEAVY: "Heavy strike",
    Control.PICK_UP: "Pick up, buy",
    Control.THROW: "Throw weapon",
    Control.WAIT: "Wait a beat",
}
