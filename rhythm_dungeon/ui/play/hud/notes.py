"""What signs say, and other words for the player."""

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.hud.layout import Layout

_READING_STEPS = 3
_LINGERING_STEPS = 7
_MOST_SIGN_LETTERS = 300


class Signs:
    """A sign stays up for some steps, as a player on the beat cannot stop to read it."""

    def __init__(self, level: Level) -> None:
        self._signs = [thing for thing in level.things if thing.role is Role.SIGN and thing.text]
        self._reading: Thing | None = None

    def draw(self, hud: Layout, player: Player) -> None:
        def steps(sign: Thing) -> int:
            return steps_to(sign.tile, 1, player.tile)

        nearest = min(self._signs, key=steps, default=None)
        if nearest and steps(nearest) <= _READING_STEPS:
            self._reading = nearest
        if self._reading and steps(self._reading) <= _LINGERING_STEPS:
            _note(hud, self._reading.text[:_MOST_SIGN_LETTERS])
        else:
            self._reading = None


def draw_keys(hud: Layout, words: str, bottom: float) -> None:
    """A reminder, in the middle of the window's width."""
    zoom = hud.small_zoom
    width, top = hud.canvas.text.measure(words, zoom)[0] + 12 * zoom, bottom - 16 * zoom
    hud.canvas.fill(((hud.width - width) / 2, top, width, 16 * zoom), faded(palette.INK, 0.9))
    hud.canvas.text.write(words, (hud.width / 2, top + 2 * zoom), zoom, palette.MIST)


def trial_keys_pixels(hud: Layout) -> int:
    """Their height."""
    return 52 * hud.small_zoom


def draw_trial_keys(hud: Layout, frame: Frame, zones: int) -> None:
    god = "on" if frame.god else "off"
    lines = (f"1-{min(zones, 9)}: zones", f"F3: god mode {god}", f"F4: {frame.difficulty}")
    width, height = 80 * hud.small_zoom + 8 * hud.zoom, trial_keys_pixels(hud)
    hud.canvas.fill((0, hud.height - height, width, height), faded(palette.NIGHT, 0.7))
    for row, line in enumerate(lines):
        at = (4 * hud.zoom, hud.height - (4 - row) * 12 * hud.small_zoom)
        hud.canvas.text.write(line, at, hud.small_zoom, palette.MIST, anchor=0)


def _note(hud: Layout, text: str) -> None:
    """At the very top, between the hearts and the score, where it hides no enemy."""
    pad, zoom = 3 * hud.zoom, hud.small_zoom
    wrap = max(hud.width - 204 * hud.zoom, 40 * zoom)
    width, height = hud.canvas.text.measure(text, zoom, wrap)
    box = ((hud.width - width) / 2 - 2 * pad, pad, width + 4 * pad, height + 2 * pad)
    hud.canvas.fill(box, faded(palette.INK, 0.92))
    hud.canvas.outline(box, palette.STONE, hud.zoom)
    at = (hud.width / 2, 2 * pad)
    hud.canvas.text.write(text, at, zoom, palette.CREAM, wrap_pixels=wrap)
