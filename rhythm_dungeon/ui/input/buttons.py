"""A controller's buttons, by their names on an Xbox one. A push of a stick counts as a button."""

from functools import partial

from arcade import key

from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.device import Device

BUTTON_NAMES = {
    "a": "A",
    "b": "B",
    "x": "X",
    "y": "Y",
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
    "back": "Select",
    "start": "Start",
}
"""By pyglet's names."""
STICK_NAMES = {"dpad": "D-pad", "leftstick": "Stick", "rightstick": "R-stick"}

_ARROWS = {"up": key.UP, "down": key.DOWN, "left": key.LEFT, "right": key.RIGHT}
_NAMES = frozenset(
    [*BUTTON_NAMES.values(), *(f"{s} {way}" for s in STICK_NAMES.values() for way in _ARROWS)]
)

MENU_SYMBOLS = {
    **{f"{stick} {way}": arrow for stick in ("D-pad", "Stick") for way, arrow in _ARROWS.items()},
    "A": key.ENTER,
    "B": key.ESCAPE,
    "Start": key.ESCAPE,
    "X": key.SPACE,
    "Y": key.DELETE,
    "LB": key.PAGEUP,
    "RB": key.PAGEDOWN,
}
"""The key that a menu takes each for."""

CONTROLLER = Device(
    name="Controller",
    noun="button",
    setting="buttons",
    names=_NAMES,
    spelling=partial(match, known=_NAMES),
    defaults={
        Control.UP: ("D-pad up", "Stick up"),
        Control.DOWN: ("D-pad down", "Stick down"),
        Control.LEFT: ("D-pad left", "Stick left"),
        Control.RIGHT: ("D-pad right", "Stick right"),
        Control.DODGE: ("RT",),
        Control.GUARD: ("A",),
        Control.HEAVY: ("X",),
        Control.HEAL: ("Y",),
        Control.PICK_UP: ("B",),
        Control.THROW: ("R3",),
        Control.DROP: ("R-stick down",),
        Control.BOMB: ("LT",),
        Control.BUBBLE: ("LB",),
        Control.TORNADO: ("RB",),
        Control.SKILL_1: ("R-stick left",),
        Control.SKILL_2: ("R-stick up",),
        Control.SKILL_3: ("R-stick right",),
        Control.WAIT: ("L3",),  # A hard flick may click it, so it must be harmless.
        Control.MAP: ("Select",),
        Control.PAUSE: ("Start",),
    },
    menu_names={
        "confirm": "A",
        "back": "B",
        "tap": "X",
        "clear": "Y",
        "page_up": "LB",
        "page_down": "RB",
        "arrows": "D-pad",
    },
)
