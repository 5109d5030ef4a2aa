"""A panel is the framed box in which a page is drawn, with its tabs and its footer."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import arcade
from arcade import Texture, key

from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import fonts, palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.text import fit_text, text_zoom, wrap_lines
from rhythm_dungeon.ui.drawing.widgets import draw_nine_slice, ornament
from rhythm_dungeon.ui.input.bindings import Bindings
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.prompts import CAP_HEIGHT, cap_pixels, draw_cap, expand_prompt

_ARRIVAL_SECONDS = 0.18
_SILENT_BEATS_PER_SECOND = 1.5

ClickTarget = tuple[Box, Callable[[], None]]
"""A click target is a box in window pixels, and the function that a click in it calls."""

_MENU_KEY_SYMBOLS = {
    "confirm": key.ENTER,
    "back": key.ESCAPE,
    "tap": key.SPACE,
    "clear": key.DELETE,
    "page_up": key.PAGEUP,
    "page_down": key.PAGEDOWN,
}
_CAP_GAP, _PROMPT_GAP = 4, 14

MARGIN = 12
LINE = 12
WIDE = (412, 222)
"""This is the largest size of panel that every window has room for."""
FULL = (464, 254)
"""This larger size is for long lists. It shrinks to fit a small window."""

_GAP = 4
_SLIDE = 10
_BANNER_TAIL = 26

_TAB_STEPS = {key.LEFT: -1, key.RIGHT: 1, key.TAB: 1}
_TAB_TOP, _TAB_HEIGHT, _TAB_WIDTH = 29, 15, 76

_MAX_PORTRAIT_SCALE = 3
_PLINTH = 7
"""A portrait's feet are this many font pixels above the bottom of its box."""


class PageAnimation:
    """Animates a page: its way in, and whatever on it keeps time with the music."""

    def __init__(self) -> None:
        self.arrival = 0.0
        """This eases from 0 to 1 as the page opens."""
        self.beat = 0.0
        self.flashing = True
        self._opened_at: float | None = None

    @property
    def bounce(self) -> float:
        """Returns 1 on each beat, falling to 0 by half-way to the next."""
        return max(1 - 2 * (self.beat % 1), 0)

    @property
    def step(self) -> int:
        """Returns which of a dancer's two frames shows."""
        return int(self.beat % 1 >= 0.5)

    def start_again(self) -> None:
        self.arrival, self._opened_at = 0, None

    def follow(self, context: AppContext, now: float) -> None:
        if self._opened_at is None:
            self._opened_at = now
        self.arrival = 1 - max(1 - (now - self._opened_at) / _ARRIVAL_SECONDS, 0) ** 2
        self.flashing = context.settings.value.flashing
        audio_output = context.music_player.audio_output
        if audio_output.song is None or audio_output.playback.paused:
            self.beat = now * _SILENT_BEATS_PER_SECOND
        else:
            self.beat = max(context.metronome.seen_beat_at(now), 0)


def still_animation() -> PageAnimation:
    """Returns the animation of a page that is fully open and keeps still."""
    motion = PageAnimation()
    motion.arrival, motion.beat = 1, 0.75
    return motion


def _draw_footer(
    canvas: Canvas, bindings: Bindings, text: str, at: tuple[float, float], zoom: int
) -> list[ClickTarget]:
    """Draws the line that names a page's keys, and returns targets that press them on a click.

    `text` is such as "{confirm}: choose   R: again", and `at` is the middle of its top. A
    letter names a key's place, and is drawn as the player's layout prints it.
    """
    parts = [each.rpartition(": ")[::2] for each in re.split(" {3,}", text) if each]
    prompts = [
        (expand_prompt(bindings.layout.label(name), bindings), expand_prompt(action, bindings))
        for name, action in parts
    ]
    symbols = [_symbol_of(name, bindings) for name, _ in parts]
    caps = [cap_pixels(name, zoom) + _CAP_GAP * zoom if name else 0 for name, _ in prompts]
    words = [canvas.text.measure(action, zoom)[0] for _, action in prompts]
    left = at[0] - (sum(caps) + sum(words) + (len(prompts) - 1) * _PROMPT_GAP * zoom) // 2
    buttons: list[ClickTarget] = []
    for (name, action), symbol, cap, width in zip(prompts, symbols, caps, words, strict=True):
        if name:
            draw_cap(canvas, name, (left, at[1]), zoom, palette.CREAM)
        canvas.text.write(action, (left + cap, at[1]), zoom, palette.MIST, anchor=0)
        if symbol:
            buttons.append(((left, at[1], cap + width, CAP_HEIGHT * zoom), partial(_tap, symbol)))
        left += cap + width + _PROMPT_GAP * zoom
    return buttons


def _symbol_of(name: str, bindings: Bindings) -> int | None:
    named = {bindings.device.menu_names[word]: symbol for word, symbol in _MENU_KEY_SYMBOLS.items()}
    return named.get(expand_prompt(name, bindings)) or getattr(key, name.upper(), None)


def _tap(symbol: int) -> None:
    if view := arcade.get_window().current_view:
        view.on_key_press(symbol, 0)
        view.on_key_release(symbol, 0)


class Panel:
    """A panel is drawn in the middle of the window, and measured in font pixels from its corner."""

    def __init__(
        self,
        canvas: Canvas,
        bindings: Bindings,
        window_size: tuple[int, int],
        size: tuple[int, int],
        motion: PageAnimation | None = None,
        framed: bool = True,
        at_bottom: bool = False,
    ) -> None:
        """Places the panel and, if `framed`, dims the window and draws the frame."""
        self.canvas, self.bindings, self.motion = canvas, bindings, motion or still_animation()
        self.zoom = zoom = text_zoom(window_size)
        self.width = min(size[0], window_size[0] // zoom - 2 * _GAP)
        self.height = min(size[1], max(window_size[1] // zoom - 4 * _GAP, WIDE[1]))
        self.buttons: list[ClickTarget] = []
        self.confirm_prompt = "{confirm}"
        """The footer names this key as the one that confirms."""
        below = round(_SLIDE * (1 - self.motion.arrival))
        self._left = (window_size[0] - self.width * zoom) // 2
        self._top = (window_size[1] - self.height * zoom) // 2 + below * zoom
        if at_bottom:
            self._top = window_size[1] - (self.height + _GAP - below) * zoom
        if framed:
            canvas.fill((0, 0, *window_size), self._faded(faded(palette.INK, 0.55)))
            self.fill((3, 5, self.width - 2, self.height - 2), faded(palette.INK, 0.45))
            self.stretch("page", (0, 0, self.width, self.height))

    @property
    def middle(self) -> int:
        return self.width // 2

    @property
    def inner_width(self) -> int:
        return max(self.width - 2 * MARGIN, 1)

    @property
    def foot(self) -> int:
        """Returns the top of the footer, which is the line that names the keys."""
        return self.height - 21

    def heading(
        self, text: str, subheading: str = "", banner_colour: Colour = palette.CRIMSON
    ) -> None:
        """Draws a heading on a banner. It ends 28 font pixels down, or 44 with a subheading."""
        room = self.inner_width - 2 * _BANNER_TAIL
        scale, y = (2, -5) if fonts.covers(text) else (1, 3)  # Other scripts are taller.
        half = (
            self.write(text, self.middle, y, palette.CREAM, anchor=0.5, room=room, scale=scale) // 2
        )
        box = (self.middle - half - _BANNER_TAIL, -4, 2 * (half + _BANNER_TAIL), 30)
        self.stretch("banner", box, banner_colour)
        self.stretch("braid", box)
        self.write(subheading, self.middle, 29, palette.MIST, anchor=0.5)
        self.keep_clear((0, -5, self.width, 49))  # A subheading or the tabs lie below it.

    def keep_clear(self, box: Box) -> None:
        """Keeps toasts off a part of the page."""
        self.canvas.keep_clear.append(self.pixels(box))

    def hint(self, text: str, colour: Colour = palette.MIST) -> None:
        """Writes a hint on the last line above the footer."""
        self.write(text, self.middle, self.foot - 18, colour, anchor=0.5)

    def keys(self, text: str, on_a_keyboard: str = "", ruled: bool = True) -> None:
        """Draws a footer such as "{back}: back", adding `on_a_keyboard` if that is in use."""
        if ruled:
            self.rule(MARGIN + 4, self.foot - 4, self.inner_width - 8)
        self.keep_clear((0, self.foot - 2, self.width, CAP_HEIGHT + 4))
        text = text.replace("{confirm}", self.confirm_prompt)
        if self.bindings.device is KEYBOARD:
            text = f"{text}   {on_a_keyboard}"
        if self.motion.arrival > 0.5:  # Key caps cannot fade in.
            at = self.pixels((self.middle, self.foot, 0, 0))[:2]
            self.buttons += _draw_footer(self.canvas, self.bindings, text, at, self.zoom)

    def rule(self, left: float, y: float, width: float) -> None:
        self.fill((left, y, width, 1), palette.INK)
        self.fill((left, y + 1, width, 1), faded(palette.STONE, 0.6))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = WHITE,
        *,
        anchor: float = 0,
        room: int | None = None,
        scale: int = 1,
        keep_end: bool = False,
    ) -> float:
        """Writes one line, cut short to fit `room`, and returns its width."""
        zoom, text_renderer = self.zoom * scale, self.canvas.text
        text = fit_text(text, zoom, (room or self.inner_width) * self.zoom, keep_end)
        if not text:
            return 0
        width = text_renderer.measure(text, zoom)[0] / self.zoom
        at = self.pixels((round(x - anchor * width), y, 0, 0))[:2]
        text_renderer.write(text, at, zoom, self._faded(colour), anchor=0)
        if scale > 1:  # Large text is a heading.
            self.keep_clear((x - anchor * width, y, width, LINE * scale))
        return width

    def paragraph(self, text: str, box: Box, colour: Colour = WHITE, anchor: float = 0.5) -> float:
        """Writes as much wrapped text as `box` holds, and returns the bottom of its last line."""
        left, top, width, height = box
        lines = wrap_lines(text, self.zoom, int(width) * self.zoom, int(height // LINE))
        for row, line in enumerate(lines):
            x, y = left + anchor * width, top + row * LINE
            self.write(line, x, y, colour, anchor=anchor, room=int(width))
        return top + len(lines) * LINE

    def figures(self, figures: Iterable[tuple[str, str]], first_row: Box) -> None:
        """Draws a table with names down the left and their values down the right."""
        left, top, width, height = first_row
        for row, (name, value) in enumerate(figures):
            y = top + row * height
            taken = self.write(name, left, y, palette.MIST)
            self.write(value, left + width, y, anchor=1, room=int(width - taken - 4))
            if row % 2 == 0:
                self.fill((left - 3, y, width + 5, height), faded(palette.INK, 0.3))

    def button(self, box: Box, action: Callable[[], None]) -> None:
        """Makes a click in `box` call a function."""
        self.buttons.append((self.pixels(box), action))

    def fill(self, box: Box, colour: Colour) -> None:
        self.canvas.fill(self.pixels(box), self._faded(colour))

    def put(self, texture: Texture, box: Box, colour: Colour = WHITE, wash: float = 0) -> None:
        self.canvas.put(texture, self.pixels(box), self._faded(colour), wash=wash)

    def ornament(self, name: str, left: float, top: float, colour: Colour = WHITE) -> None:
        texture = ornament(name)
        self.put(texture, (round(left), round(top), *texture.size), colour)

    def stretch(self, name: str, box: Box, colour: Colour = WHITE) -> None:
        draw_nine_slice(self.canvas, name, self.pixels(box), self.zoom, self._faded(colour))

    def pixels(self, box: Box) -> Box:
        """Converts a box from the panel's font pixels to window pixels."""
        left, top, width, height = (measure * self.zoom for measure in box)
        return self._left + left, self._top + top, width, height

    def _faded(self, colour: Colour) -> Colour:
        return colour if self.motion.arrival == 1 else faded(colour, self.motion.arrival)


class Tabs:
    """Keeps track of which of a page's tabs is selected."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.shown = names, 0

    def show(self, place: int) -> None:
        self.shown = place % len(self.names)

    def press(self, symbol: int) -> bool:
        """Changes tab for Left, Right or Tab, and returns whether the key was one of those."""
        self.show(self.shown + _TAB_STEPS.get(symbol, 0))
        return symbol in _TAB_STEPS

    def draw(self, panel: Panel) -> None:
        draw_tabs(panel, self.names, self.shown, self.show)


def draw_tabs(
    panel: Panel, names: Sequence[str], shown: int | None, show: Callable[[int], None]
) -> None:
    """Draws a row of tabs, which ends 47 font pixels down.

    A click calls `show` with a tab's index, which may be beyond either end.
    """
    room = panel.inner_width - 30
    widths = [min(_TAB_WIDTH, room // len(names))] * len(names)
    needs = [panel.canvas.text.measure(name, 1)[0] + 6 for name in names]
    if max(needs) > widths[0] and sum(needs) <= room:  # Short names then leave room for long ones.
        widths = [int(need + (room - sum(needs)) // len(names)) for need in needs]
    first = panel.middle - sum(widths) // 2
    for name, left, way in (("less", first - 12, -1), ("more", 2 * panel.middle - first, 1)):
        panel.ornament(name, left, _TAB_TOP + 2)
        panel.button((left, _TAB_TOP, 12, _TAB_HEIGHT), partial(show, (shown or 0) + way))
    for place, (name, width) in enumerate(zip(names, widths, strict=True)):
        box = (first + sum(widths[:place]) + 1, _TAB_TOP, width - 2, _TAB_HEIGHT)
        panel.stretch("card" if place == shown else "well", box)
        if place == shown:
            panel.fill((box[0] + 1, _TAB_TOP + _TAB_HEIGHT - 2, width - 4, 1), palette.GOLD)
        colour = palette.GOLD if place == shown else palette.MIST
        panel.write(name, box[0] + width // 2, _TAB_TOP, colour, anchor=0.5, room=width - 6)
        panel.button(box, partial(show, place))
    panel.rule(MARGIN + 4, _TAB_TOP + _TAB_HEIGHT + 1, panel.inner_width - 8)


def draw_portrait_box(
    panel: Panel, box: Box, picture: Texture, light: Colour = palette.PURPLE, known: bool = True
) -> None:
    """Draws a picture in a lit box, scaled by whole steps. Unless `known`, it is a silhouette."""
    (left, top, width, height), rays = box, ornament("rays")
    middle, room = left + width // 2, min(width, height - _PLINTH)
    panel.stretch("well", box)
    side = min(rays.width, width - 2, height - 2)
    bounce = panel.motion.bounce if panel.motion.flashing else 0
    glow = palette.faded(light, 0.5 + 0.15 * bounce)
    panel.put(rays, (middle - side // 2, top + (height - side) // 2, side, side), glow)
    panel.ornament("plinth", middle - 22, top + height - _PLINTH - 6)
    side = min(picture.width * min(max(room // picture.width, 1), _MAX_PORTRAIT_SCALE), room)
    place = (middle - side // 2, top + height - _PLINTH - side, side, side)
    panel.put(picture, place, palette.WHITE if known else palette.STONE, wash=not known)
