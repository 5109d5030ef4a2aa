"""The keys, by the names that a player knows them by."""

from arcade import key

from rhythm_dungeon.engine.basics.names import match, squashed
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.device import Device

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
