"""This part of the HUD lists the five buttons, each with its key and what it would do now."""

from collections.abc import Sequence
from typing import NamedTuple

from rhythm_dungeon.engine.hero.options import UsableItem, Use, UseKind
from rhythm_dungeon.engine.hero.strikes import can_charge
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.picture.level_art import ware_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.drawing.text import fit_text, text_pixels
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.item_choice import ItemChoice
from rhythm_dungeon.ui.input.prompts import cap_pixels, draw_cap, expand_prompt
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.play.hud.layout import GAP, HudLayout
from rhythm_dungeon.ui.play.hud.status import corner_width

_USE_WORDS = {
    UseKind.NOTHING: "Use",
    UseKind.TAKE: "Take",
    UseKind.SWAP: "Swap for",
    UseKind.LIFT: "Lift",
    UseKind.BUY: "Buy",
    UseKind.REROLL: "Reroll",
    UseKind.BARGAIN: "Accept",
    UseKind.THROW: "Throw",
    UseKind.STRUGGLE: "Struggle",
    UseKind.CHOOSE_SKILL: "New skill",
}
_ROW, _PAD, _ICON_STEP = 16, 4, 17
_MAX_CAP_WIDTH = 44
"""The list is measured in font pixels, and is drawn at the layout's small zoom."""
_UNREADY_OPACITY = 0.35


class ButtonRow(NamedTuple):
    """A row says what one button would do on the next beat."""

    control: Control | None
    """This is None for a hero who has no buttons, and `how` stands in its place."""
    words: str
    sprite: str
    ready: bool
    colour: Colour = palette.CREAM
    amount: int | None = None
    how: str = ""


def button_rows(
    player: Player, use: Use, item: UsableItem | None, in_chord: bool, art: Art
) -> list[ButtonRow]:
    """Returns a row for each of the five buttons. In a chord, two of them do something else."""
    if player.directions_only:
        return _direction_rows(player, use, art)
    weapon = art.first(f"things/{player.weapon}", "signals/sword")
    words = "Strike!" if player.charged else "Heavy"
    heavy_row = ButtonRow(Control.HEAVY, words, weapon, can_charge(player.cooldown_beats))
    use_row = _use_row(use, player, art)
    if in_chord:
        held = player.carrying or player.weapon
        sprite = ware_sprite(held, art.first) if held else ""
        heavy_row = ButtonRow(Control.HEAVY, "Drop", sprite, bool(held), palette.ORANGE)
        use_row = ButtonRow(Control.USE, "Throw", sprite, bool(held), palette.ORANGE)
    item_row = ButtonRow(Control.ITEM, "No item", "", ready=False)
    if item:
        sprite = ware_sprite(item.name, art.first)
        item_row = ButtonRow(
            Control.ITEM, readable_name(item.name), sprite, item.ready, amount=item.amount
        )
    return [
        ButtonRow(Control.DODGE, "Dodge", "things/haste", bool(player.dodge_tiles)),
        ButtonRow(Control.GUARD, "Guard", "signals/shield", player.guard_points > 0),
        heavy_row,
        use_row,
        item_row,
    ]


def _direction_rows(player: Player, use: Use, art: Art) -> list[ButtonRow]:
    """Returns the rows that say how the four directions do the buttons' work."""
    is_ware = use.kind not in (UseKind.NOTHING, UseKind.CHOOSE_SKILL, UseKind.STRUGGLE)
    taking = _use_row(use if is_ware else Use(UseKind.TAKE, ready=False), player, art)
    potions = player.potions
    return [
        ButtonRow(None, "Leap", "things/haste", bool(player.dodge_tiles), how="At a pit"),
        ButtonRow(None, "Guard", "signals/shield", player.guard_points > 0, how="Bump"),
        taking._replace(control=None, how="Spin"),
        ButtonRow(None, "Potion", "things/potion", potions > 0, amount=potions, how="Auto"),
    ]


def _use_row(use: Use, player: Player, art: Art) -> ButtonRow:
    sprite = ware_sprite(use.name, art.first) if use.name else ""
    if use.kind is UseKind.CHOOSE_SKILL:
        sprite = f"things/skill_{player.offer[0]}"
    colour = palette.GOLD if use.ready else palette.CREAM
    return ButtonRow(Control.USE, _USE_WORDS[use.kind], sprite, use.ready, colour)


def draw_buttons(
    layout: HudLayout, rows: Sequence[ButtonRow], choice: ItemChoice, rise_pixels: int
) -> None:
    """Draws the rows in the bottom right corner. Under them are the items, if there is a choice."""
    zoom, canvas = layout.small_zoom, layout.canvas
    controls = [f"{{{row.control}}}" if row.control else row.how for row in rows]
    if rows[0].control and any(item != choice.chosen for item in choice.items):
        controls.append(f"{{{Control.NEXT_ITEM}}}")
    keys = [
        fit_text(expand_prompt(control, layout.bindings), zoom, _MAX_CAP_WIDTH * zoom)
        for control in controls
    ]
    caps = max(cap_pixels(name, zoom) for name in keys)
    words = text_pixels(_USE_WORDS[UseKind.CHOOSE_SKILL], zoom) + 8 * zoom
    width = caps + (2 * _PAD + 3 + _ICON_STEP) * zoom + words
    height = (len(controls) * _ROW + 2 * _PAD) * zoom
    right = layout.width - GAP * layout.zoom
    bottom = layout.height - GAP * layout.zoom - rise_pixels
    if width > corner_width(layout) * layout.zoom:  # In a narrow window it goes above the beat bar.
        bottom = min(bottom, round(layout.bar_y) - 12 * layout.zoom)
    draw_frame(canvas, (right - width, bottom - height, width, height), zoom)
    left, top = right - width + _PAD * zoom, bottom - height + _PAD * zoom
    for place, name in enumerate(keys):
        y, x = top + place * _ROW * zoom, left + caps + 2 * zoom
        ready = place >= len(rows) or rows[place].ready
        at = (left + caps - cap_pixels(name, zoom), y + zoom)
        draw_cap(canvas, name, at, zoom, palette.GOLD if ready else palette.MIST)
        if place < len(rows):
            _draw_row(layout, rows[place], (x, y), right - _PAD * zoom)
        else:
            _draw_items(layout, choice, (x, y), right - _PAD * zoom)


def _draw_row(layout: HudLayout, row: ButtonRow, at: tuple[int, int], right: int) -> None:
    zoom, (x, y), opacity = layout.small_zoom, at, 1 if row.ready else _UNREADY_OPACITY
    if row.sprite:
        _draw_icon(layout, row.sprite, at, opacity)
    x += _ICON_STEP * zoom
    count = "" if row.amount is None else f" {row.amount}"
    words, room = row.words, right - x - text_pixels(count, zoom)
    if row.control is Control.ITEM and text_pixels(words, zoom) > room:
        words = words.rpartition(" ")[2].capitalize()  # "Wand" says more than "Frost w...".
    words = fit_text(words, zoom, room) + count
    colour = row.colour if row.ready else faded(palette.MIST, 0.7)
    layout.canvas.text.write(words, (x, y + 2 * zoom), zoom, colour, anchor=0)


def _draw_items(layout: HudLayout, choice: ItemChoice, at: tuple[int, int], right: int) -> None:
    """Draws the items in their order, and underlines the chosen one. A long row scrolls."""
    zoom, (x, y), items = layout.small_zoom, at, choice.items
    fitting = (right - x) // (_ICON_STEP * zoom)
    chosen = items.index(choice.chosen) if choice.chosen in items else 0
    first = max(0, min(chosen - fitting // 2, len(items) - fitting))
    for item in items[first : first + fitting]:
        if item == choice.chosen:
            layout.canvas.fill((x, y, ART_PIXELS * zoom, _ROW * zoom), faded(palette.GOLD, 0.3))
            layout.canvas.fill((x, y + (_ROW - 1) * zoom, ART_PIXELS * zoom, zoom), palette.GOLD)
        _draw_icon(layout, ware_sprite(item.name, layout.art.first), (x, y), 1)
        x += _ICON_STEP * zoom


def _draw_icon(layout: HudLayout, sprite: str, at: tuple[int, int], opacity: float) -> None:
    side = ART_PIXELS * layout.small_zoom
    layout.canvas.put(layout.art.picture(sprite), (*at, side, side), faded(palette.WHITE, opacity))
