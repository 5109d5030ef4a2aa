"""What signs say, and other words for the player."""

from itertools import product

from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.frames import draw_frame
from rhythm_dungeon.ui.input.caps import caption
from rhythm_dungeon.ui.play.hud.layout import GAP, Layout
from rhythm_dungeon.ui.play.hud.timing import BAR_WIDTH

_READING_STEPS = 3
_LINGERING_STEPS = 7
_MOST_SIGN_LETTERS = 300
_MOST_SIGN_LINES = 10
_MOST_LARGE_LINES = 2
_TRIAL_KEYS_SIZE = (94, 46)
_IN_READING = [
    (dx, dy)
    for steps in range(_READING_STEPS + 1)
    for dx, dy in product(range(-steps, steps + 1), repeat=2)
    if abs(dx) + abs(dy) == steps
]
"""From the hero, nearest first."""


class Signs:
    """A sign stays up for some steps, as a player on the beat cannot stop to read it."""

    def __init__(self, level: Level) -> None:
        signs = (thing for thing in level.things if thing.role is Role.SIGN and thing.text.strip())
        self._signs = {sign.tile: sign for sign in signs}
        self._reading: Thing | None = None

    def read_from(self, tile: Tile) -> str:
        near = (self._signs.get((tile[0] + dx, tile[1] + dy)) for dx, dy in _IN_READING)
        sign = next(filter(None, near), self._reading)
        lingers = sign is not None and steps_to(sign.tile, 1, tile) <= _LINGERING_STEPS
        self._reading = sign if lingers else None
        return self._reading.text[:_MOST_SIGN_LETTERS].strip() if self._reading else ""

    def draw(self, hud: Layout, player: Player) -> None:
        if text := self.read_from(player.tile):
            _draw_sign(hud, "\n".join(text.splitlines()[:_MOST_SIGN_LINES]))


def draw_keys(hud: Layout, words: str, bottom: float) -> None:
    """A reminder, in the middle of the window's width. Names in braces are drawn as keys."""
    zoom = hud.small_zoom
    keys = caption(words, zoom, hud.width)
    width, height = keys.width + 14 * zoom, keys.height + 7 * zoom
    top = bottom - height - 2 * zoom
    draw_frame(hud.canvas, ((hud.width - width) // 2, top, width, height), zoom)
    keys.draw(hud.canvas, hud.width // 2, top + 4 * zoom, palette.MIST)


def trial_keys_pixels(hud: Layout) -> int:
    """Their height."""
    return (_TRIAL_KEYS_SIZE[1] + GAP) * _trial_keys_zoom(hud)


def draw_trial_keys(hud: Layout, frame: Frame, zones: int) -> None:
    if not (zoom := _trial_keys_zoom(hud)):
        return
    god, jump = (
        "on" if frame.god else "off",
        f"1-{min(zones, 9)}: zones" if zones > 1 else "1: zone",
    )
    lines = (jump, f"F3: god mode {god}", f"F4: {frame.difficulty}")
    top = hud.height - trial_keys_pixels(hud)
    width, height = _TRIAL_KEYS_SIZE
    draw_frame(hud.canvas, (GAP * zoom, top, width * zoom, height * zoom), zoom)
    for row, line in enumerate(lines):
        at = (8 * zoom, top + (5 + 12 * row) * zoom)
        hud.canvas.text.write(line, at, zoom, palette.MIST, anchor=0)


def _trial_keys_zoom(hud: Layout) -> int:
    """At which they fit beside the beat bar. It is 0 if they do not."""
    room = (hud.width - BAR_WIDTH * hud.zoom) // 2
    return min(hud.small_zoom, room // (GAP + _TRIAL_KEYS_SIZE[0]))


def _draw_sign(hud: Layout, text: str) -> None:
    """A few words are set large, to be read at a glance."""
    pad = 5 * hud.zoom
    words = caption(text, hud.text_zoom, hud.between_corners - 2 * pad)
    if len(words.lines) > _MOST_LARGE_LINES:
        words = caption(text, hud.small_zoom, hud.between_corners - 2 * pad)
    width, top = min(words.width + 4 * pad, hud.between_corners), 3 * hud.zoom
    box = ((hud.width - width) // 2, top, width, words.height + 2 * pad - hud.zoom)
    draw_frame(hud.canvas, box, hud.zoom)
    words.draw(hud.canvas, hud.width // 2, top + pad, palette.CREAM)
