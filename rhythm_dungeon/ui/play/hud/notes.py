"""Notes are the HUD's texts to read in play: a sign, a hint and an item's card.

Each has a box of its own, under the one before, and moves aside for marks and the hero.
"""

from collections import deque
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.picture.level_art import ware_sprite
from rhythm_dungeon.picture.sprite_sheets import is_sheet
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS
from rhythm_dungeon.ui.drawing.text import fit_text, replace_unprintable
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.input.prompts import lay_out_caption
from rhythm_dungeon.ui.play.bargain_labels import reroll_label, shrine_label
from rhythm_dungeon.ui.play.hint_queue import HintQueue, reading_seconds
from rhythm_dungeon.ui.play.hud.layout import GAP, HudLayout
from rhythm_dungeon.ui.play.item_labels import (
    ItemLabel,
    family_note,
    found_labels,
    item_label,
    pick_up_note,
    pick_up_prompt,
)
from rhythm_dungeon.ui.play.timeline import Timeline

_SIGN_SHOW_STEPS = 3
_SIGN_KEEP_STEPS = 7
_MAX_SIGN_LETTERS = 300
_MAX_SIGN_LINES = 10
_MAX_LARGE_LINES = 2
_SIGN_OFFSETS = [
    (dx, dy)
    for steps in range(_SIGN_SHOW_STEPS + 1)
    for dx, dy in product(range(-steps, steps + 1), repeat=2)
    if abs(dx) + abs(dy) == steps
]
"""These are the offsets from the hero at which a sign can be read, nearest first."""

_MAX_DESCRIPTION_LETTERS = 260
_MAX_CARD_WIDTH = 280
_HURRIED_CARD_SECONDS = 2.5
"""A find's card stays only this long when another card is waiting."""


class _Price(NamedTuple):
    """A card shows a price as a number beside a coin or a heart."""

    amount: int
    sprite: str
    affordable: bool


class Signs:
    """Shows the text of the nearest sign.

    The text stays up for some steps, because a player who keeps the beat cannot stop to read.
    """

    def __init__(self, level: Level) -> None:
        signs = (thing for thing in level.things if thing.role is Role.SIGN and thing.text.strip())
        self._signs = {sign.tile: sign for sign in signs}
        self._current: Thing | None = None

    def read_from(self, tile: Tile) -> str:
        """Returns the text to show now that the hero is on `tile`, or "" if there is none."""
        near = (self._signs.get((tile[0] + dx, tile[1] + dy)) for dx, dy in _SIGN_OFFSETS)
        sign = next(filter(None, near), self._current)
        lingers = sign is not None and steps_to(sign.tile, 1, tile) <= _SIGN_KEEP_STEPS
        self._current = sign if lingers else None
        return self._current.text[:_MAX_SIGN_LETTERS].strip() if self._current else ""


class FindCards:
    """Gives each thing that the hero has gained a card, one after another."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._waiting: deque[ItemLabel] = deque()
        self._shown_seconds = 0.0

    @property
    def shown(self) -> ItemLabel | None:
        return self._waiting[0] if self._waiting else None

    def notice(self, frame: Frame) -> None:
        for label in found_labels(frame, self._rules):
            if label not in self._waiting:
                self._waiting.append(label)

    def advance(self, seconds: float, hurried: bool) -> None:
        """Counts time on screen. If `hurried`, something within reach needs the card's place."""
        if (label := self.shown) is None:
            return
        self._shown_seconds += seconds
        needed = reading_seconds(f"{label.name} {label.description[:_MAX_DESCRIPTION_LETTERS]}")
        if hurried or len(self._waiting) > 1:
            needed = _HURRIED_CARD_SECONDS
        if self._shown_seconds >= needed:
            self._waiting.popleft()
            self._shown_seconds = 0.0


class Notes:
    """Keeps and draws one level's sign, hint and card."""

    def __init__(self, loaded: LoadedLevel) -> None:
        self.hints: HintQueue | None = None
        """Only a run that a person plays has hints."""
        self._rules = loaded.rules
        self._signs, self._finds = Signs(loaded.level), FindCards(loaded.rules)
        self._noticed_beat = -1

    def follow(self, timeline: Timeline) -> None:
        """Takes in the beats that have run since the last call."""
        latest = timeline.latest.frame.beat
        if latest < self._noticed_beat:  # The level has been started again, or stepped back.
            self._finds, self._noticed_beat = FindCards(self._rules), latest
        for frame in filter(None, map(timeline.frame, range(self._noticed_beat + 1, latest + 1))):
            self._finds.notice(frame)
            if self.hints:
                self.hints.notice(frame)
        self._noticed_beat = latest

    def draw(
        self, layout: HudLayout, player: Player, near: Thing | None, top: int, seconds: float
    ) -> None:
        """Draws the notes from `top` down. The card is of a find, or else of the item `near`."""
        if sign := self._signs.read_from(player.tile):
            top = _draw_text(layout, sign, top, palette.STONE)
        if self.hints:
            self.hints.advance(seconds, may_begin=not sign)
            if hint := self.hints.shown:
                top = _draw_text(layout, hint.words, top, palette.CYAN, hint.definition.sprite)
        self._finds.advance(seconds, hurried=near is not None and near == player.at_hand)
        if found := self._finds.shown:
            kin = family_note(found.sprite.removeprefix("things/"), player, self._rules)
            _draw_card(layout, replace(found, note=kin or found.note), top, palette.GREEN)
        elif near:
            _draw_nearby_card(layout, near, player, self._rules, top)


def _draw_box(
    layout: HudLayout, size: tuple[int, int], top: int, trim: Colour
) -> tuple[int, int, int]:
    """Draws a note's frame. Returns its left and top, and the top for the next note."""
    box = layout.place(((layout.width - size[0]) // 2, top, *size))
    draw_frame(layout.canvas, box, layout.zoom, trim)
    return round(box[0]), round(box[1]), top + size[1] + GAP * layout.zoom


def _draw_text(
    layout: HudLayout, text: str, top: int, trim: Colour, picture: str | None = None
) -> int:
    """Draws a sign or a hint, and returns the next note's top. A short text is large."""
    zoom, pad = layout.zoom, 5 * layout.zoom
    text = "\n".join(text.splitlines()[:_MAX_SIGN_LINES])
    indent = (ART_PIXELS + 2) * zoom if picture else 0
    room = layout.between_corners - 2 * pad - indent
    words = lay_out_caption(text, layout.bindings, layout.text_zoom, room)
    if len(words.lines) > _MAX_LARGE_LINES:
        words = lay_out_caption(text, layout.bindings, layout.small_zoom, room)
    width = min(words.width + 3 * pad + indent, layout.between_corners)
    height = max(words.height + 2 * pad - zoom, indent + pad)
    left, top, below = _draw_box(layout, (width, height), top, trim)
    if picture:
        layout.icon(picture, left + pad + indent / 2 - zoom, top + height / 2)
    words_top = top + (height + zoom - words.height) // 2
    words.draw(layout.canvas, left + (width + indent) // 2, words_top, palette.CREAM)
    return below


def _draw_nearby_card(
    layout: HudLayout, thing: Thing, player: Player, rules: Rules, top: int
) -> None:
    """Draws the card of a loose item, a ware, a reroll or a shrine, with what Use would do."""
    if thing.role is Role.SHRINE:
        _draw_card(layout, shrine_label(thing, player, rules), top, palette.PINK)
        return
    if thing.role is Role.REROLL:
        label = reroll_label(thing, player)
    else:
        notes = (pick_up_note(thing.item, player, rules), pick_up_prompt(thing, player, rules))
        lines = (family_note(thing.item, player, rules), ".   ".join(filter(None, notes)))
        label = item_label(thing.item, rules, "\n".join(filter(None, lines)))
    if thing.role not in (Role.SHOP, Role.REROLL):
        _draw_card(layout, label, top, palette.STONE)
    elif thing.hearts and not thing.price:
        price = _Price(thing.hearts, "signals/heart_full", thing.hearts < player.health)
        _draw_card(layout, label, top, palette.RED, price)
    else:
        gold = thing.price or 0
        _draw_card(
            layout, label, top, palette.GOLD, _Price(gold, "things/coin", gold <= player.gold)
        )


def _draw_card(
    layout: HudLayout,
    label: ItemLabel,
    top: int,
    trim: Colour,
    asked: _Price | None = None,
) -> None:
    """Draws an item's icon, name, description and note, and its price if it is for sale."""
    zoom, small, pad, text = layout.zoom, layout.small_zoom, 6 * layout.zoom, layout.canvas.text
    room = min(layout.between_corners, _MAX_CARD_WIDTH * small) - 2 * pad
    lines = label.description[:_MAX_DESCRIPTION_LETTERS].splitlines()
    description = "\n".join(map(replace_unprintable, lines))
    description_width, description_height = (
        text.measure(description, small, room) if description else (0, -small)
    )
    note = lay_out_caption(label.note, layout.bindings, small, room)
    price = str(asked.amount) if asked else ""
    price_width = text.measure(price, small)[0] + 18 * zoom if price else 0
    name = fit_text(label.name, small, room - price_width - 18 * zoom)
    heading_width = text.measure(name, small)[0] + 18 * zoom + price_width
    width = max(heading_width, description_width, note.width) + 2 * pad
    height = 26 * zoom + description_height + small + (note.height if label.note else 0)
    left, top, _ = _draw_box(layout, (width, height), top, trim)
    middle, right, y = left + width // 2, left + width - pad, top + 12 * zoom
    sprite = ware_sprite(label.sprite.removeprefix("things/"), layout.art.first)
    sprite = label.sprite if is_sheet(label.sprite) else sprite  # A freed hero shows as itself.
    layout.icon(sprite, left + pad + 7 * zoom, y)
    text.write(name, (left + pad + 18 * zoom, y - 6 * small), small, palette.CREAM, anchor=0)
    if asked:
        colour = palette.GOLD if asked.affordable else palette.RED
        layout.icon(asked.sprite, right - 4 * zoom, y)
        text.write(price, (right - 11 * zoom, y - 6 * small), small, colour, anchor=1)
    top += 21 * zoom
    if description:
        text.write(description, (middle, top), small, wrap_pixels=room)
    note.draw(layout.canvas, middle, top + description_height + small, palette.CYAN)
