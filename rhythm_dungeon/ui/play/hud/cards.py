"""The ware at hand, and the skills that wait to be chosen."""

from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.picture.things import ware_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.frames import draw_frame
from rhythm_dungeon.ui.drawing.lettering import fitted, legible
from rhythm_dungeon.ui.input.caps import cap_pixels, caption, draw_cap
from rhythm_dungeon.ui.input.controls import SKILL_CONTROLS
from rhythm_dungeon.ui.input.prompts import worded
from rhythm_dungeon.ui.play.hud.layout import GAP, LEFT_HEIGHT, Layout
from rhythm_dungeon.ui.play.wares import consequence, offered, ware_label, way_to_take

_MOST_LETTERS = 200
_MOST_WIDTH = 280
_OFFER_TOP = LEFT_HEIGHT + GAP
_NAME_WIDTH = 60


def draw_ware_card(hud: Layout, thing: Thing, player: Player, rules: Rules) -> None:
    """At the very top, like a sign."""
    zoom, small, pad = hud.zoom, hud.small_zoom, 6 * hud.zoom
    label, width = ware_label(thing.item, rules), min(hud.between_corners, _MOST_WIDTH * small)
    room, middle, top = width - 2 * pad, hud.width // 2, 3 * zoom
    description = legible(label.description[:_MOST_LETTERS])
    described = hud.canvas.text.measure(description, small, room)[1] + small if description else 0
    notes = (consequence(thing.item, player, rules), way_to_take(thing, player, rules))
    note = caption(".   ".join(filter(None, notes)), small, room)
    height = 26 * zoom + described + note.height * any(notes)
    trim = palette.GOLD if thing.role is Role.SHOP else palette.STONE
    draw_frame(hud.canvas, (middle - width // 2, top, width, height), zoom, trim)
    _draw_heading(hud, thing, label.name, player.gold, (middle - room // 2, top + 12 * zoom, room))
    top += 21 * zoom
    if description:
        hud.canvas.text.write(description, (middle, top), small, wrap_pixels=room)
    note.draw(hud.canvas, middle, top + described, palette.CYAN)


def draw_offer(hud: Layout, player: Player, rules: Rules) -> None:
    """Small and at the edge, as there is a fight on."""
    zoom, small, labels = hud.zoom, hud.small_zoom, offered(player, rules)
    keys = [worded(f"{{{control}}}") for control in SKILL_CONTROLS]
    left, top, head = GAP * zoom, _OFFER_TOP * zoom, 4 * zoom + 13 * small
    icon_x = left + 14 * zoom + max(cap_pixels(name, small) for name in keys)
    width = icon_x + 12 * zoom + _NAME_WIDTH * small
    draw_frame(
        hud.canvas, (left, top, width, head + (17 * len(labels) + 4) * zoom), zoom, palette.CYAN
    )
    hud.canvas.text.write("New skill!", (left + width // 2, top + 4 * zoom), small, palette.CYAN)
    for place, (label, key_name) in enumerate(zip(labels, keys, strict=False)):
        y = top + head + (17 * place + 8) * zoom
        draw_cap(hud.canvas, key_name, (left + 5 * zoom, y - 6 * small), small)
        hud.icon(label.sprite, icon_x, y)
        name = fitted(label.name, small, _NAME_WIDTH * small)
        hud.canvas.text.write(name, (icon_x + 10 * zoom, y - 6 * small), small, anchor=0)


def _draw_heading(
    hud: Layout, thing: Thing, name: str, gold: int, line: tuple[int, int, int]
) -> None:
    """`line` is its left edge, the height of its middle, and its width."""
    (left, y, width), zoom, small, text = line, hud.zoom, hud.small_zoom, hud.canvas.text
    hud.icon(ware_sprite(thing.item, hud.art.first), left + 7 * zoom, y)
    if thing.role is Role.SHOP:
        price = thing.price or 0
        colour = palette.GOLD if price <= gold else palette.RED
        hud.icon("things/coin", left + width - 4 * zoom, y)
        text.write(str(price), (left + width - 11 * zoom, y - 6 * small), small, colour, anchor=1)
        width -= text.measure(str(price), small)[0] + 14 * zoom
    name = fitted(name, small, width - 18 * zoom)
    text.write(name, (left + 18 * zoom, y - 6 * small), small, palette.CREAM, anchor=0)
