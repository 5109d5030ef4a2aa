"""The legend is the pause menu's pages that say what each signal and each piece means."""

from collections.abc import Sequence

from rhythm_dungeon.engine.definitions.feedback import picture_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.menus.panel import MARGIN, Panel

_ROWS, _ROW = 8, 17
_GROWTH_BEATS = 4
_STILL = ("rune", "things/trap_spikes")
_FLOOR = (102, 117, 154, 255)

Legend = Sequence[tuple[tuple[str, ...], str]]
"""Each row has its sprites, from back to front, and their meaning."""

SIGNALS: Legend = (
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
PIECES: Legend = (
    (("things/lever",), "A lever: press toward it"),
    (("things/plate",), "A plate: stand on it"),
    (("rune",), "Linked pieces share a rune"),
    (("link_spark",), "A signal, on its way"),
    (("things/gate",), "A gate, which a signal opens"),
    (("things/gate_closing",), "It is about to shut"),
    (("things/trap_spikes", "things/trap_shutter"), "A trap that is stopped"),
    (("things/lamp_unlit",), "A lamp that is out"),
    (("things/teleporter", "things/teleporter_glow"), "A teleporter"),
    (("things/teleporter_landing",), "A teleporter leads here"),
    (("things/conveyor_ready",), "This belt moves on the next beat"),
    (("things/conveyor_stopped",), "A belt that is stopped"),
    (("things/block",), "A block: step into it to push it"),
    (("things/block_sunk",), "A block that has filled a pit"),
)
GROUND: Legend = (
    (("things/water",), "Water: slow, and loud"),
    (("things/water", "wading"), "Your next step only wades"),
    (("things/ice",), "Ice: you slide to its end"),
    (("things/ice", "sliding"), "Something slides here next"),
    (("things/pit", "things/pit_rim_n", "things/pit_rim_s"), "A pit: dodge over it"),
    (("things/high_ground",), "Archers shoot further from here"),
    (("things/cracked_wall",), "A cracked wall: strike it heavily"),
    (("things/crumbling_floor",), "It falls soon after you step on it"),
    (("things/rhythm_floor",), "It comes and goes to a rhythm"),
    (("things/pit", "things/rhythm_floor_gone"), "It is gone for now"),
    (("things/pit", "things/rhythm_floor_coming"), "It is back on the next beat"),
)


def draw_legend(panel: Panel, art: Art, top: int, legend: Legend) -> None:
    """Draws each signal on a floor tile, beside its meaning, in two columns."""
    width, progress = panel.inner_width // 2, panel.motion.beat / _GROWTH_BEATS % 1
    for place, (sprites, meaning) in enumerate(legend):
        column, row = divmod(place, _ROWS)
        left, y = MARGIN + 4 + column * width, top + row * _ROW
        panel.fill((left - 1, y - 1, ART_PIXELS + 2, ART_PIXELS + 2), palette.INK)
        panel.fill(tile := (left, y, ART_PIXELS, ART_PIXELS), _FLOOR)
        for name in sprites:
            panel.put(art.picture(picture_sprite(name), 0 if name in _STILL else progress), tile)
        panel.write(meaning, left + ART_PIXELS + 6, y + 2, room=width - ART_PIXELS - 10)
