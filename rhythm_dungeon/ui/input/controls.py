"""This module names the controls, and the keys and buttons that can be bound to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

from arcade import key

from rhythm_dungeon.engine.basics.registry import match, squashed

# MERGED controls: All that a key or a button can be bound to.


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


# MERGED device:


@dataclass(frozen=True, eq=False)
class Device:
    """The keyboard, or any controller."""

    name: str
    noun: str
    """For one of the things on it that are pressed."""
    setting: str
    """The field of `Settings` that holds the player's changes."""
    names: frozenset[str]
    spelling: Callable[[str], str | None]
    """The proper name for one that was typed by hand, if there is one."""
    defaults: Mapping[Control, tuple[str, ...]]
    menu_names: Mapping[str, str]
    """What works the menus. These are never rebound, so no player can be locked out."""

    @property
    def way_out(self) -> str:
        """It always pauses."""
        return self.defaults[Control.PAUSE][0]


# MERGED keyboard: The keys, by the names that a player knows them by.

_SCAN_CODE_SHIFT = 32
"""pyglet makes a symbol of this for a key that it does not know, such as Ж or ö."""
_NAMED = {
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
    # X11 names the number pad's keys for what they do without Num Lock.
    "Num .": (key.NUM_DECIMAL, key.NUM_DELETE),
    "Num 0": (key.NUM_0, key.NUM_INSERT),
    "Num 1": (key.NUM_1, key.NUM_END),
    "Num 2": (key.NUM_2, key.NUM_DOWN),
    "Num 3": (key.NUM_3, key.NUM_PAGE_DOWN),
    "Num 4": (key.NUM_4, key.NUM_LEFT),
    "Num 5": (key.NUM_5, key.NUM_BEGIN),
    "Num 6": (key.NUM_6, key.NUM_RIGHT),
    "Num 7": (key.NUM_7, key.NUM_HOME),
    "Num 8": (key.NUM_8, key.NUM_UP),
    "Num 9": (key.NUM_9, key.NUM_PAGE_UP),
}
_NAMES = {
    **{symbol: chr(symbol).upper() for symbol in range(key.EXCLAMATION, key.ASCIITILDE + 1)},
    **{symbol: name for name, symbols in _NAMED.items() for symbol in symbols},
}
_OTHER_SPELLINGS = {"escape": "Esc", "return": "Enter", "control": "Ctrl", "spacebar": "Space"}
_SIGNS = {"-": "Minus", "_": "Underscore", " ": "Space"}
_MODIFIERS = {"Shift": key.MOD_SHIFT, "Ctrl": key.MOD_CTRL, "Alt": key.MOD_ALT | key.MOD_OPTION}


def key_name(symbol: int) -> str | None:
    """None for a key that cannot be bound: the game and the system keep F1 and its like."""
    scan_code = symbol >> _SCAN_CODE_SHIFT
    return f"Key {scan_code}" if scan_code else _NAMES.get(symbol)


def modifier_names(modifiers: int) -> set[str]:
    return {name for name, bits in _MODIFIERS.items() if modifiers & bits}


def _spelling(typed: str) -> str | None:
    plain = squashed(typed)
    if plain.startswith("key") and plain[3:].isdecimal():
        return f"Key {plain[3:]}"
    return _SIGNS.get(typed) or _OTHER_SPELLINGS.get(plain) or match(typed, _NAMES.values())


KEYBOARD = Device(
    name="Keyboard",
    noun="key",
    setting="keys",
    names=frozenset(_NAMES.values()),
    spelling=_spelling,
    defaults={
        Control.UP: ("Up", "W"),
        Control.DOWN: ("Down", "S"),
        Control.LEFT: ("Left", "A"),
        Control.RIGHT: ("Right", "D"),
        Control.DODGE: ("Shift",),
        Control.GUARD: ("Space",),
        Control.HEAVY: ("X", "J"),
        Control.HEAL: ("C", "K"),
        Control.PICK_UP: ("Z", "L"),
        Control.THROW: ("T",),
        Control.DROP: ("G",),
        Control.BOMB: ("F", "O"),
        Control.BUBBLE: ("V", "U"),
        Control.TORNADO: ("B", "I"),
        Control.SKILL_1: ("1", "Num 1"),
        Control.SKILL_2: ("2", "Num 2"),
        Control.SKILL_3: ("3", "Num 3"),
        Control.WAIT: ("E", "."),
        Control.MAP: ("M", "Tab"),
        Control.PAUSE: ("Esc", "P"),
    },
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


# MERGED buttons: A controller's buttons, by their names on an Xbox one. A push of a stick counts as a button.  # noqa: E501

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
_ALL_BUTTON_NAMES = frozenset(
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
    names=_ALL_BUTTON_NAMES,
    spelling=partial(match, known=_ALL_BUTTON_NAMES),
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
