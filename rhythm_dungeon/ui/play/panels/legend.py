"""The legend is the pause menu's page that says what each signal on the floor means."""

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.menus.panel import MARGIN, Panel

_ROWS, _ROW = 8, 17
_GROWTH_BEATS = 4
_FLOOR = (102, 117, 154, 255)

_SIGNALS = (
    (("mark_fill", "mark"), "Hit on the next beat"),
    (("mark_fill_unblockable", "mark_unblockable"), "The same, but no guard stops it"),
    (("mark_later",), "Hit later, when it has grown"),
    (("mark_later_unblockable",), "The same, but no guard stops it"),
    (("arrow",), "An enemy steps here next"),
    (("arrow_poised",), "It steps here, and then strikes"),
    (("guard_edge",), "This side is guarded"),
    (("cone",), "An unaware enemy sees this tile"),
    (("sensed",), "It senses this tile, through walls"),
    (("suspicious",), "Suspicious, but not yet alert"),
    (("friend",), "A friend, who cannot hurt you"),
    (("team_flag",), "An enemy of another gang"),
    (("portal",), "An enemy is about to appear"),
    (("pointer",), "An enemy is beyond the edge"),
    (("weapon_ready",), "Your weapon is ready"),
    (("weapon_resting",), "Your weapon is resting"),
)
"""Each row has the signal's sprites, from back to front, and its meaning."""


def draw_legend(panel: Panel, art: Art, top: int) -> None:
    """Draws each signal on a floor tile, beside its meaning, in two columns."""
    width, progress = panel.inner_width // 2, panel.motion.beat / _GROWTH_BEATS % 1
    for place, (sprites, meaning) in enumerate(_SIGNALS):
        column, row = divmod(place, _ROWS)
        left, y = MARGIN + 4 + column * width, top + row * _ROW
        panel.fill((left - 1, y - 1, ART_PIXELS + 2, ART_PIXELS + 2), palette.INK)
        panel.fill(tile := (left, y, ART_PIXELS, ART_PIXELS), _FLOOR)
        for name in sprites:
            panel.put(art.picture(f"signals/{name}", progress), tile)
        panel.write(meaning, left + ART_PIXELS + 6, y + 2, room=width - ART_PIXELS - 10)
