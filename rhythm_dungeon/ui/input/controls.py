"""This module names the controls, and the keys and buttons that can be bound to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Self

from arcade import key

from rhythm_dungeon.engine.basics.registry import match, normalise_name


class Control(StrEnum):
    """A control is what a key or a button can be bound to.

    Each row gives its name in the settings and in a sign's braces, its label, its default keys and
    its default buttons. A control plays the engine's move of the same name, if there is one. If
    that move takes a direction, the control is held while a direction is pressed.
    """

    label: str
    default_keys: tuple[str, ...]
    default_buttons: tuple[str, ...]

    def __new__(
        cls, name: str, label: str = "", keys: tuple[str, ...] = (), buttons: tuple[str, ...] = ()
    ) -> Self:
        control = str.__new__(cls, name)
        control._value_, control.label = name, label
        control.default_keys, control.default_buttons = keys, buttons
        return control

    UP = "up", "Up", ("Up", "W", "Num 8"), ("D-pad up", "Stick up")
    DOWN = "down", "Down", ("Down", "S", "Num 2"), ("D-pad down", "Stick down")
    LEFT = "left", "Left", ("Left", "A", "Num 4"), ("D-pad left", "Stick left")
    RIGHT = "right", "Right", ("Right", "D", "Num 6"), ("D-pad right", "Stick right")
    # Five taps of Shift alone bring up Sticky Keys on Windows, so dodging has a second key.
    DODGE = "dodge", "Dodge (hold)", ("Shift", ";"), ("RT", "LT")
    GUARD = "guard", "Guard, parry", ("Space",), ("A",)
    HEAVY = "heavy", "Heavy strike", ("X", "J"), ("X",)
    USE = "use", "Use", ("Z", "L"), ("B",)
    ITEM = "item", "Item", ("C", "K"), ("Y",)
    NEXT_ITEM = "next_item", "Next item", ("V", "I"), ("RB", "LB")
    # A hard flick of the stick may click L3, so its control must be harmless.
    WAIT = "wait", "Wait a beat", ("E", ".", "Num 5"), ("L3",)
    MAP = "map", "Map", ("M", "Tab"), ("Select",)
    PAUSE = "pause", "Pause", ("Esc", "P"), ("Start",)
    SKILL_1 = "skill_1", "Skill 1", ("1",), ("R-stick left",)
    SKILL_2 = "skill_2", "Skill 2", ("2",), ("R-stick up",)
    SKILL_3 = "skill_3", "Skill 3", ("3",), ("R-stick right",)
    HEAL = "heal", "Drink a potion"
    BOMB = "bomb", "Set a bomb"
    BUBBLE = "bubble", "Bubble"
    TORNADO = "tornado", "Tornado"
    PICK_UP = "pick_up", "Pick up, buy"
    THROW = "throw", "Throw weapon"
    DROP = "drop", "Drop"


DIRECTIONS = (Control.UP, Control.LEFT, Control.DOWN, Control.RIGHT)
"""The directions are in the order that spells WASD."""
SKILL_CONTROLS = (Control.SKILL_1, Control.SKILL_2, Control.SKILL_3)
ACTION_CONTROLS = (Control.DODGE, Control.GUARD, Control.HEAVY, Control.USE, Control.ITEM)
"""These five buttons and the directions are all that a fight needs."""
ESSENTIAL_CONTROLS = (
    *DIRECTIONS,
    *ACTION_CONTROLS,
    *(Control.NEXT_ITEM, Control.WAIT, Control.MAP, Control.PAUSE),
)
"""Each of these always has a key and a button. The others are shortcuts, and may have none."""
TWO_HANDED_CONTROLS = (*DIRECTIONS, Control.HEAVY, Control.USE, Control.ITEM, Control.NEXT_ITEM)
"""The first keys of these go with the arrows, and their second keys go with WASD."""
CHORDS = {Control.USE: Control.THROW, Control.HEAVY: Control.DROP}
"""Once Next item has been held for a moment, each of these controls stands for another."""


@dataclass(frozen=True, eq=False)
class InputDevice:
    """An input device is either the keyboard or any controller."""

    name: str
    noun: str
    """Messages use this word, "key" or "button", for what is pressed on the device."""
    setting: str
    """This field of `Settings` holds the player's changes to the bindings."""
    names: frozenset[str]
    spelling: Callable[[str], str | None]
    """This function returns the proper name of a key that was typed by hand, if there is one."""
    defaults: Mapping[Control, tuple[str, ...]]
    slots: int
    """The rebinding screen shows this many for a control. The settings file may give more."""
    spares: tuple[str, ...]
    """An essential control gets one of these when the player's bindings take all its defaults."""
    menu_names: Mapping[str, str]
    """These keys or buttons work the menus. They are never rebound, so nobody is locked out."""

    @property
    def pause_name(self) -> str:
        """Returns the name of the key or button that always pauses."""
        return self.defaults[Control.PAUSE][0]


_SCAN_CODE_SHIFT = 32
"""For a key that it has no name for, pyglet's symbol is the scan code shifted by this much."""
_SYMBOLS_BY_NAME = {
    "Esc": (key.ESCAPE,),
    "Enter": (key.ENTER, key.NUM_ENTER),
    "Shift": (key.LSHIFT, key.RSHIFT),
    "Ctrl": (key.LCTRL, key.RCTRL),
    "Alt": (key.LALT, key.RALT, key.LOPTION, key.ROPTION),
    "Space": (key.SPACE,),
    "Tab": (key.TAB,),
    "Backspace": (key.BACKSPACE,),
    "Insert": (key.INSERT,),
    "Delete": (key.DELETE,),
    "Home": (key.HOME,),
    "End": (key.END,),
    "Page Up": (key.PAGEUP,),
    "Page Down": (key.PAGEDOWN,),
    "Up": (key.UP,),
    "Down": (key.DOWN,),
    "Left": (key.LEFT,),
    "Right": (key.RIGHT,),
    "Minus": (key.MINUS,),
    "Underscore": (key.UNDERSCORE,),
    "Num Plus": (key.NUM_ADD,),
    "Num Minus": (key.NUM_SUBTRACT,),
    "Num *": (key.NUM_MULTIPLY,),
    "Num /": (key.NUM_DIVIDE,),
    "Num .": (key.NUM_DECIMAL,),
    **{f"Num {digit}": (key.NUM_0 + digit,) for digit in range(10)},
}
_KEY_NAMES = {
    **{symbol: chr(symbol).upper() for symbol in range(key.EXCLAMATION, key.ASCIITILDE + 1)},
    **{symbol: name for name, symbols in _SYMBOLS_BY_NAME.items() for symbol in symbols},
}
_OTHER_SPELLINGS = {"escape": "Esc", "return": "Enter", "control": "Ctrl", "spacebar": "Space"}
_SIGNS = {"-": "Minus", "_": "Underscore", " ": "Space"}
_MODIFIERS = {"Shift": key.MOD_SHIFT, "Ctrl": key.MOD_CTRL, "Alt": key.MOD_ALT | key.MOD_OPTION}


def key_name(symbol: int) -> str | None:
    """Returns the name of a key's place, or None for a reserved key such as F1."""
    scan_code = symbol >> _SCAN_CODE_SHIFT
    return f"Key {scan_code}" if scan_code else _KEY_NAMES.get(symbol)


def modifier_names(modifiers: int) -> set[str]:
    return {name for name, bits in _MODIFIERS.items() if modifiers & bits}


def _normalise_key_name(typed: str) -> str | None:
    plain = normalise_name(typed)
    if plain.startswith("key") and plain[3:].isdecimal():
        return f"Key {plain[3:]}"
    return _SIGNS.get(typed) or _OTHER_SPELLINGS.get(plain) or match(typed, _KEY_NAMES.values())


KEYBOARD = InputDevice(
    name="Keyboard",
    noun="key",
    setting="keys",
    names=frozenset(_KEY_NAMES.values()),
    spelling=_normalise_key_name,
    defaults={control: control.default_keys for control in Control},
    slots=3,
    spares=tuple("FGBTOUHNY"),
    menu_names={
        "confirm": "Enter",
        "back": "Esc",
        "tap": "Space",
        "clear": "Delete",
        "page_up": "Page Up",
        "page_down": "Page Down",
        "arrows": "Arrows",
    },
)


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
"""This maps pyglet's names for buttons to those on an Xbox controller."""
STICK_NAMES = {"dpad": "D-pad", "leftstick": "Stick", "rightstick": "R-stick"}

_ARROWS = {"up": key.UP, "down": key.DOWN, "left": key.LEFT, "right": key.RIGHT}
_ALL_BUTTON_NAMES = frozenset(
    [*BUTTON_NAMES.values(), *(f"{s} {way}" for s in STICK_NAMES.values() for way in _ARROWS)]
)

NUMBER_PAD_ARROWS = {
    key.NUM_8: key.UP,
    key.NUM_2: key.DOWN,
    key.NUM_4: key.LEFT,
    key.NUM_6: key.RIGHT,
}
"""A menu treats these keys of the number pad as arrows."""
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
"""A menu treats each of these buttons as the given key. A push of a stick counts as a button."""

CONTROLLER = InputDevice(
    name="Controller",
    noun="button",
    setting="buttons",
    names=_ALL_BUTTON_NAMES,
    spelling=partial(match, known=_ALL_BUTTON_NAMES),
    defaults={control: control.default_buttons for control in Control},
    slots=2,
    spares=(
        *("Y", "B", "X", "A", "LB", "LT", "RB", "RT", "R3", "L3", "Select"),
        *(f"R-stick {way}" for way in ("down", "left", "up", "right")),
    ),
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
