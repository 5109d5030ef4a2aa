"""Prompts name and draw the player's own keys, or their buttons if a controller was used last.

Braces may hold the name of any `Control`, `{move}` for the four directions, `{skills}`, or a menu
key: `{confirm}`, `{back}`, `{tap}` (calibration and songs), `{clear}`, `{page_up}`, `{page_down}`
or `{arrows}`. A shortcut that has no key of its own shows how the five buttons make its move. All
other text stays as it is, braces included.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.picture.text_wrap import split_line
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.text import replace_unprintable, text_pixels
from rhythm_dungeon.ui.input.bindings import Bindings
from rhythm_dungeon.ui.input.controls import (
    CHORDS,
    DIRECTIONS,
    ESSENTIAL_CONTROLS,
    KEYBOARD,
    SKILL_CONTROLS,
    Control,
)

_BRACES = re.compile(r"(\{[^{}]*\})")
_UNBOUND = "(unbound)"
_WITHOUT_SHORTCUT: dict[str, str] = {
    **dict.fromkeys(("pick_up", "skills", *map(str, SKILL_CONTROLS)), "{use}"),
    **{str(move): f"hold {{next_item}} + {{{button}}}" for button, move in CHORDS.items()},
    **dict.fromkeys(("heal", "bomb", "bubble", "tornado"), "{item} (choose it with {next_item})"),
}
"""A prompt shows these words in place of a shortcut that is unbound."""
_HELP_LABELS = {
    Control.USE: "Use: take, buy, lift, throw",
    Control.ITEM: "Item: potion, bomb, spell",
    Control.NEXT_ITEM: "Next item (takes no beat)",
}
_FIXED_KEYS = (
    ("Workbench; ends a run's score", "F1"),
    ("Movement overlay; the same", "F2"),
    ("Calibrate the timing", "F6"),
    ("Full screen", "F11"),
)

CAP_HEIGHT = 14
"""A key cap's height, the line height and the padding are all in font pixels."""
_LINE = 15
_PAD = 4


class _PromptPart(NamedTuple):
    """This part of a prompt is either plain text or the name of a key."""

    text: str
    is_key: bool


def expand_prompt(text: str, bindings: Bindings) -> str:
    """Replaces each control in braces with the name of the key or button that is bound to it."""
    return "".join(piece.text for piece in _split_prompt(text, bindings))


def without_shortcut(control: Control) -> str:
    """Returns a prompt that says how the five buttons make a shortcut's move."""
    return _WITHOUT_SHORTCUT[control]


def help_rows(bindings: Bindings) -> list[tuple[str, str]]:
    """Returns the rows of the help table: each action, and the keys or buttons that do it."""
    slots = range(bindings.device.slots)
    movement_keys = (_group_name(bindings, DIRECTIONS, slot) for slot in slots)
    keys = {each: " or ".join(bindings.labels(each)) for each in Control}
    keys[Control.DODGE] += " + direction"
    keys |= {move: expand_prompt(f"{{{move}}}", bindings) for move in CHORDS.values()}
    essential = [each for each in ESSENTIAL_CONTROLS if each not in DIRECTIONS]
    shortcuts = [each for each in Control if each not in (*ESSENTIAL_CONTROLS, *SKILL_CONTROLS)]
    skills = dict.fromkeys(expand_prompt(word, bindings) for word in ("{use}", "{skills}"))
    return [
        ("Step, strike, open", " or ".join(filter(None, movement_keys))),
        *((_HELP_LABELS.get(each, each.label), keys[each]) for each in essential),
        ("Take a skill", " or ".join(skills)),
        *((each.label, keys[each]) for each in shortcuts if keys[each]),
        *(_FIXED_KEYS if bindings.device is KEYBOARD else ()),
    ]


@lru_cache(maxsize=256)
def _split_prompt(text: str, bindings: Bindings) -> tuple[_PromptPart, ...]:
    names, found = _placeholders(bindings), []
    for part in filter(None, _BRACES.split(text)):
        word = normalise_name(part)
        if word not in names:
            found.append(_PromptPart(part, is_key=False))
        elif not names[word] and (shortcut := match(part[1:-1], _WITHOUT_SHORTCUT)):
            found.extend(_split_prompt(_WITHOUT_SHORTCUT[shortcut], bindings))
        else:
            found.append(_PromptPart(names[word] or _UNBOUND, is_key=True))
    return tuple(found)


@lru_cache(maxsize=4)
def _placeholders(bindings: Bindings) -> dict[str, str]:
    names = {
        **{control.value: _group_name(bindings, [control]) for control in Control},
        "move": _group_name(bindings, DIRECTIONS),
        "skills": _group_name(bindings, SKILL_CONTROLS),
        **bindings.device.menu_names,
    }
    return {normalise_name(f"{{{word}}}"): name for word, name in names.items()}


def _group_name(bindings: Bindings, controls: Sequence[Control], slot: int = 0) -> str:
    """Returns one name for several controls' keys, such as Arrows, WASD or D-pad.

    The name is empty unless each control has something in that slot.
    """
    names = [name for each in controls for name in bindings.labels(each)[slot : slot + 1]]
    if len(names) < len(controls):
        return ""
    if names == ["Up", "Left", "Down", "Right"]:
        return "Arrows"
    if names == ["Num 8", "Num 4", "Num 2", "Num 6"]:
        return "Num pad"
    if controls == DIRECTIONS and all(len(name) == 1 for name in names):
        return "".join(names)
    sticks = {name.rpartition(" ")[0] for name in names}
    on_one_stick = len(names) > 1 and len(sticks) == 1 and bindings.device is not KEYBOARD
    return (on_one_stick and sticks.pop()) or ", ".join(names)


class Caption(NamedTuple):
    """A caption is text and key caps in lines. Its measures are in window pixels."""

    lines: tuple[tuple[_PromptPart, ...], ...]
    zoom: int
    width: int
    height: int

    def draw(
        self, canvas: Canvas, at: float, top: float, colour: Colour, anchor: float = 0.5
    ) -> None:
        """Draws each line with its middle at `at` or, with an `anchor` of 0, its left end."""
        for row, line in enumerate(self.lines):
            x, y = at - int(anchor * _line_pixels(line, self.zoom)), top + row * _LINE * self.zoom
            for piece in line:
                if piece.is_key:
                    draw_cap(canvas, piece.text, (x, y), self.zoom)
                else:
                    canvas.text.write(piece.text, (x, y), self.zoom, colour, anchor=0)
                x += _line_pixels((piece,), self.zoom)


def lay_out_caption(text: str, bindings: Bindings, zoom: int, room_pixels: int) -> Caption:
    """Lays out a prompt within `room_pixels`, with a key cap for each name in braces."""
    return _wrap_caption(_split_prompt(text, bindings), zoom, room_pixels)


def cap_pixels(name: str, zoom: int) -> int:
    """Returns the width of a key cap, in window pixels."""
    return max(text_pixels(name, zoom) + (2 * _PAD - 1) * zoom, (CAP_HEIGHT - 2) * zoom)


def draw_cap(
    canvas: Canvas, name: str, at: tuple[float, float], zoom: int, colour: Colour = palette.GOLD
) -> None:
    """Draws a key or a button as a key cap, with its top left at `at`."""
    (left, top), width = map(round, at), cap_pixels(name, zoom)
    for inset, down, height, shade in (
        (1, 0, CAP_HEIGHT, palette.MIST),
        (0, 1, CAP_HEIGHT - 2, palette.MIST),
        (1, 1, CAP_HEIGHT - 3, palette.STONE),
    ):
        box = (left + inset * zoom, top + down * zoom, width - 2 * inset * zoom, height * zoom)
        canvas.fill(box, shade)
    canvas.text.write(name, (left + (width + zoom) / 2, top), zoom, colour)


@lru_cache(maxsize=64)
def _wrap_caption(text: tuple[_PromptPart, ...], zoom: int, room_pixels: int) -> Caption:
    lines: list[tuple[_PromptPart, ...]] = [()]
    for piece in text:
        for number, part in enumerate(piece.text.split("\n")):
            if number:
                lines.append(())
            _append_wrapped(
                lines, _PromptPart(replace_unprintable(part), piece.is_key), zoom, room_pixels
            )
    width = max(_line_pixels(line, zoom) for line in lines)
    return Caption(tuple(lines), zoom, width, ((len(lines) - 1) * _LINE + CAP_HEIGHT) * zoom)


def _append_wrapped(
    lines: list[tuple[_PromptPart, ...]], piece: _PromptPart, zoom: int, room_pixels: int
) -> None:
    """Adds a piece to the last line, and carries over what does not fit. A cap is never split."""
    measure = partial(text_pixels, zoom=zoom)
    while piece.text:
        room = room_pixels - _line_pixels(lines[-1], zoom)
        start = piece if piece.is_key else _PromptPart(piece.text.partition(" ")[0], False)
        if lines[-1] and _line_pixels((start,), zoom) > room:
            kept, rest = "", piece.text.lstrip()
        elif piece.is_key:
            kept, rest = piece.text, ""
        else:
            kept, rest = split_line(piece.text, room, measure)
        if kept:
            lines[-1] += (piece._replace(text=kept),)
        if rest:
            lines.append(())
        piece = piece._replace(text=rest)


@lru_cache(maxsize=256)
def _line_pixels(line: tuple[_PromptPart, ...], zoom: int) -> int:
    return sum((cap_pixels if is_key else text_pixels)(text, zoom) for text, is_key in line)
