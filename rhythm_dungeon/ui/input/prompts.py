"""Text that names the player's own keys, or their buttons if a controller was used last.

In braces go the name of any `Control`, `{move}` for the four directions, `{skills}`, or what works
the menus: `{confirm}`, `{back}`, `{tap}` (calibration and songs), `{clear}`, `{page_up}`,
`{page_down}` and `{arrows}`. All other text stays as it is, braces included.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.ui.input.bindings import SLOTS, Bindings
from rhythm_dungeon.ui.input.controls import DIRECTIONS, SKILL_CONTROLS, Control
from rhythm_dungeon.ui.input.keyboard import KEYBOARD
from rhythm_dungeon.ui.input.scheme import SCHEME

_BRACES = re.compile(r"(\{[^{}]*\})")
_UNBOUND = "(unbound)"
_FIXED_KEYS = (
    ("Workbench, in a single level", "F1"),
    ("Movement overlay, in a single level", "F2"),
    ("Calibrate the timing", "F6"),
    ("Full screen", "F11"),
)


class Piece(NamedTuple):
    text: str
    is_key: bool


def worded(text: str) -> str:
    return "".join(piece.text for piece in pieces(text))


def pieces(text: str) -> tuple[Piece, ...]:
    """For drawing the keys apart from the words."""
    return _pieces(text, SCHEME.in_hand)


def help_rows() -> list[tuple[str, str]]:
    """What can be done, and with what."""
    bindings = SCHEME.in_hand
    ways = (_together(bindings, DIRECTIONS, slot) for slot in range(SLOTS))
    apart = (*DIRECTIONS, *SKILL_CONTROLS, Control.DODGE)
    return [
        ("Step, strike, open", " or ".join(filter(None, ways))),
        ("Dodge", worded("{dodge} + direction")),
        *((each.label, " or ".join(bindings.names[each])) for each in Control if each not in apart),
        ("Take a skill", worded("{skills}")),
        *(_FIXED_KEYS if bindings.device is KEYBOARD else ()),
    ]


@lru_cache(maxsize=256)
def _pieces(text: str, bindings: Bindings) -> tuple[Piece, ...]:
    names, found = _names(bindings), []
    for part in filter(None, _BRACES.split(text)):
        name = names.get(squashed(part))
        found.append(Piece(name or part, is_key=name is not None))
    return tuple(found)


@lru_cache(maxsize=4)
def _names(bindings: Bindings) -> dict[str, str]:
    names = {
        **{control.value: _together(bindings, [control]) for control in Control},
        "move": _together(bindings, DIRECTIONS),
        "skills": _together(bindings, SKILL_CONTROLS),
        **bindings.device.menu_names,
    }
    return {squashed(f"{{{word}}}"): name or _UNBOUND for word, name in names.items()}


def _together(bindings: Bindings, controls: Sequence[Control], slot: int = 0) -> str:
    """Such as Arrows, WASD or D-pad. Empty unless each control has something in that slot."""
    names = [name for each in controls for name in bindings.names[each][slot : slot + 1]]
    if len(names) < len(controls):
        return ""
    if names == ["Up", "Left", "Down", "Right"]:
        return "Arrows"
    if controls == DIRECTIONS and all(len(name) == 1 for name in names):
        return "".join(names)
    sticks = {name.rpartition(" ")[0] for name in names}
    on_one_stick = len(names) > 1 and len(sticks) == 1 and bindings.device is not KEYBOARD
    return (on_one_stick and sticks.pop()) or ", ".join(names)
