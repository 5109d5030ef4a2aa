"""The ware at hand, and the skills that wait to be chosen."""

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.picture.things import ware_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.lettering import fitted, legible
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.wares import consequence, offered, ware_label

_MOST_LETTERS = 200
_MOST_WIDTH = 300
_OFFER_TOP = 58


def draw_ware_card(hud: Layout, thing: Thing, player: Player, rules: Rules) -> None:
    """At the very top, like a sign."""
    zoom, small, text, pad = hud.zoom, hud.small_zoom, hud.canvas.text, 4 * hud.zoom
    label, line = ware_label(thing.item, rules), 13 * hud.small_zoom
    width = min(hud.width - 192 * zoom, _MOST_WIDTH * small)
    left, room = (hud.width - width) / 2, width - 2 * pad
    description = legible(label.description[:_MOST_LETTERS])
    notes = (consequence(thing.item, player, rules), _way_to_take(thing, player))
    note = ". ".join(filter(None, notes))
    heights = [text.measure(each, small, room)[1] if each else 0 for each in (description, note)]
    box = (left, 3 * zoom, width, 22 * zoom + sum(heights) + small * 2)
    hud.canvas.fill(box, faded(palette.INK, 0.94))
    hud.canvas.outline(box, palette.GOLD if thing.role is Role.SHOP else palette.STONE, zoom)
    hud.icon(ware_sprite(thing.item, hud.art.first), left + 12 * zoom, 13 * zoom)
    top, price_pixels = 13 * zoom - line / 2, 0
    if thing.role is Role.SHOP:
        price, right = thing.price or 0, left + width - 16 * zoom
        colour = palette.GOLD if price <= player.gold else palette.RED
        text.write(str(price), (right, top), small, colour, anchor=1)
        hud.icon("things/coin", right + 7 * zoom, 13 * zoom)
        price_pixels = text.measure(str(price), small)[0] + 14 * zoom
    name = fitted(label.name, small, width - 26 * zoom - price_pixels)
    text.write(name, (left + 22 * zoom, top), small, palette.CREAM, anchor=0)
    for words, down, colour in ((description, 0, palette.WHITE), (note, heights[0], palette.CYAN)):
        if words:
            text.write(words, (hud.width / 2, 22 * zoom + down), small, colour, wrap_pixels=room)


def draw_offer(hud: Layout, player: Player, rules: Rules) -> None:
    """Small and at the edge, as there is a fight on."""
    zoom, small, labels = hud.zoom, hud.small_zoom, offered(player, rules)
    top, head = _OFFER_TOP * zoom, 15 * small
    box = (0, top, 24 * zoom + 60 * small, head + (16 * len(labels) + 3) * zoom)
    hud.canvas.fill(box, faded(palette.INK, 0.85))
    hud.canvas.fill((0, top, zoom, box[3]), palette.CYAN)
    hud.canvas.text.write("New skill!", (4 * zoom, top + small), small, palette.CYAN, anchor=0)
    for place, label in enumerate(labels):
        y = top + head + (16 * place + 8) * zoom
        hud.icon(label.sprite, 11 * zoom, y)
        words = fitted(f"{place + 1}: {label.name}", small, 60 * small)
        hud.canvas.text.write(words, (22 * zoom, y - 6 * small), small, anchor=0)


def _way_to_take(thing: Thing, player: Player) -> str:
    if thing.role is Role.SHOP and (short := (thing.price or 0) - player.gold) > 0:
        return f"You are {short} gold short"
    if steps_to(thing.tile, 1, player.tile) > 1:
        return ""
    return "Z: buy" if thing.role is Role.SHOP else "Z: take"
