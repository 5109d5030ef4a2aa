"""This part of the HUD shows the hero's skills, gear and relics, and which relics are firing."""

from collections import Counter

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.picture.level_art import item_sprite
from rhythm_dungeon.ui.drawing.palette import WHITE, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS
from rhythm_dungeon.ui.play.hud.layout import GAP, HudLayout

_COOLING_OPACITY = 0.4


def draw_belongings(
    layout: HudLayout, frame: Frame, rules: Rules, corner: tuple[int, int], beat_phase: float
) -> None:
    """Draws small icons in rows, upward from a corner's bottom and within its width, in pixels.

    Relics come first, by family. One that has just fired jumps and flashes, and one that is cooling
    down is faint.
    """
    (width, bottom), zoom, player = corner, layout.small_zoom, frame.player
    side = ART_PIXELS * zoom
    columns = max(1, width // side)
    fired = {event.name for event in frame.events if event.moment is Moment.RELIC}
    cooling = {key.rpartition(" ")[0].removeprefix("item ") for key, _ in player.ready_beats}
    for place, ((name, sprite), count) in enumerate(_icons(layout, player, rules).items()):
        left = GAP * layout.zoom + side * (place % columns)
        top = bottom - side * (1 + place // columns)
        flash = 1 - beat_phase if name in fired else 0
        colour = faded(WHITE, _COOLING_OPACITY) if name in cooling and not flash else WHITE
        box = (left, top - round(4 * flash) * zoom, side, side)
        layout.canvas.put(layout.art.picture(sprite), box, colour, wash=0.7 * flash)
        if count > 1:
            at = (left + side, top + side - 11 * zoom)
            layout.canvas.text.write(str(count), at, zoom, anchor=1, outlined=True)


def _icons(layout: HudLayout, player: Player, rules: Rules) -> Counter[tuple[str, str]]:
    """Counts what the hero has, by the item's name and its sprite. A skill has no item's name."""
    usable = {item.name for item in player.usable}

    def order(name: str) -> tuple[bool, str]:
        family = rules.items[name].family if name in rules.items else ""
        return not family, family

    gear = sorted((name for name in player.items if name not in usable), key=order)
    return Counter(
        (
            *((name, item_sprite(name, layout.art.first)) for name in gear),
            *(("", f"things/skill_{name}") for name in player.skills),
        )
    )
