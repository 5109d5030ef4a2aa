"""These screens choose the sound device, and measure or set its latency and the picture's."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from arcade import key

from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.audio_output import DeviceSearch
from rhythm_dungeon.rhythm.calibration import PULSE, TAPS, tapped_latency_ms
from rhythm_dungeon.rhythm.metronome import Metronome, judge
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.menus.backdrop import HallScreen
from rhythm_dungeon.ui.menus.menu import CONFIRM, ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel

_DEVICE_PANEL_SIZE = (340, 174)
_SEARCH_EVERY_SECONDS = 3.0
"""The search for devices repeats, so that headphones turn up when they are plugged in."""

_BEAT_BAR_HEIGHT = 36

_FLASH_SHARE = 0.12

_TIMING_PANEL_SIZE = (360, 202)

_TAP_KEYS = (key.SPACE, key.LEFT, key.RIGHT, key.UP, key.DOWN)
_STEP_GAP_SECONDS = 1.5
"""Taps are ignored for this long after a step, as a hand taps on for a moment."""
_TAP_MARKER_SIZE = 12
_ERRATIC = "Those taps wandered too much to measure. No hurry: once more."

_STEP_MS = 5


class DeviceScreen(HallScreen):
    """This screen chooses the sound device. The music plays, so that the choice is heard."""

    def __init__(self, context: AppContext, back: Callable[[], None]) -> None:
        super().__init__(context, back)
        self._names: tuple[str, ...] | None = None
        self.menu = Menu(self._items)
        self._search: DeviceSearch | None = None
        self._search_at = self.clock()

    def on_show_view(self) -> None:
        self.music_player.audio_output.playback.resume(self.clock())

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._search is not None:
            self._search.close()

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self.back()
        else:
            self.music_player.play_sound(self.menu.press(symbol))

    def tick(self, now: float) -> None:
        if self._search is None:
            self._search = DeviceSearch(now) if now >= self._search_at else None
        elif (names := self._search.names(now)) is not None:
            self._names, self._search, self._search_at = names, None, now + _SEARCH_EVERY_SECONDS

    def paint(self, now: float) -> None:
        panel = self.panel(_DEVICE_PANEL_SIZE, now)
        panel.heading("Sound device", "Each one keeps its own timing")
        self.menu.draw(panel, (MARGIN, 46, panel.inner_width, panel.foot - 66))
        panel.hint(*self._state())
        panel.keys("{confirm}: play on it   {back}: back")

    def _items(self) -> list[MenuItem]:
        chosen, names = self.music_player.audio_output.device, self._names or ()
        missing = [chosen] if chosen and chosen not in names else []
        return [
            MenuItem(
                name or "System default",
                partial(self._choose, name),
                "chosen" if name == chosen else "",
            )
            for name in (None, *names, *missing)
        ]

    def _choose(self, device: str | None) -> None:
        self.music_player.choose_device(device, self.clock())

    def _state(self) -> tuple[str, Colour]:
        audio_output = self.music_player.audio_output
        if self._names is None:
            return "Looking for devices…", palette.MIST
        if audio_output.trouble:
            return f"{audio_output.trouble}. Still trying…", palette.ORANGE
        if audio_output.busy:
            return "Opening…", palette.MIST
        return f"Playing on {audio_output.heard_on}", palette.GREEN


def _draw_beat_bar(panel: Panel, art: Art, top: int, beat: float | None) -> None:
    """Draws a beat bar whose two ticks meet on each whole `beat`. With None, nothing moves."""
    box, side = (MARGIN, top, panel.inner_width, _BEAT_BAR_HEIGHT), 2 * ART_PIXELS
    left, y = panel.middle - side / 2, top + (_BEAT_BAR_HEIGHT - side) / 2
    flashes = beat is not None and beat % 1 < _FLASH_SHARE
    panel.stretch("bar" if flashes and panel.motion.flashing else "well", box)
    if beat is not None:
        reach = (1 - beat % 1) * (panel.inner_width - side) / 2
        for x in (left - reach, left + reach):
            panel.put(art.picture("signals/tick"), (x, y, side, side))
    panel.put(art.picture("signals/beat", 0.5 if flashes else 0), (left, y, side, side))


class CalibrationStep(Enum):
    """Each step of calibration has a heading, a subheading and instructions."""

    LISTEN = (
        "Listen",
        "Step 1 of 2",
        "Tap {tap} on each click that you hear.\nIt helps to look away.",
    )
    WATCH = (
        "Watch",
        "Step 2 of 2",
        "Now there is no sound.\nTap {tap} as the ticks meet the drum.",
    )


class CalibrationScreen(HallScreen):
    """This screen measures both latencies, by taps to a click and then to a silent beat bar."""

    def __init__(self, context: AppContext, art: Art, back: Callable[[], None]) -> None:
        super().__init__(context, back)
        self._art = art
        self._step = CalibrationStep.LISTEN
        self._taps: list[float] = []
        self._counts_from = 0.0
        self._message = ("", palette.WHITE)

    def on_show_view(self) -> None:
        self.music_player.audio_output.mix(music_volume=0, clicks=PULSE)
        self.music_player.audio_output.playback.resume(self.clock())

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self.back()
        elif symbol in CONFIRM:
            self._message = ("", palette.WHITE)
            self._next_step(now)
        elif symbol in _TAP_KEYS and now >= self._counts_from and not self._inaudible:
            self._taps.append(self.music_player.audio_output.playback.seconds_at(now))
            if len(self._taps) == TAPS:
                self._finish_step(now)

    def repeat(self, symbol: int, modifiers: int, now: float) -> None:
        """Ignores repeats, so that a held key is one tap."""

    def tick(self, now: float) -> None:
        if self._inaudible:
            self._taps.clear()

    def paint(self, now: float) -> None:
        panel = self.panel(_TIMING_PANEL_SIZE, now)
        heading, subheading, task = self._step.value
        panel.heading(heading, subheading)
        # While the player listens, any movement would lead their hand.
        beat = PULSE.beat_at(self.music_player.audio_output.playback.seconds_at(now))
        _draw_beat_bar(panel, self._art, 47, beat if self._step is CalibrationStep.WATCH else None)
        panel.paragraph(
            expand_prompt(task, self.bindings), (MARGIN, 94, panel.inner_width, 2 * LINE)
        )
        for tap in range(TAPS):
            left = panel.middle + (tap - TAPS / 2) * _TAP_MARKER_SIZE
            panel.stretch("well", (left, 132, _TAP_MARKER_SIZE - 1, _TAP_MARKER_SIZE - 1))
            if tap < len(self._taps):
                panel.ornament("gem", left, 132)
        words, colour = self._message
        if self._inaudible:
            words, colour = (
                f"{self.music_player.audio_output.trouble}, so there is no click.",
                palette.ORANGE,
            )
        panel.hint(words, colour)
        panel.keys("{tap}: tap   {confirm}: skip this step   {back}: stop")

    @property
    def _inaudible(self) -> bool:
        return (
            self._step is CalibrationStep.LISTEN
            and self.music_player.audio_output.trouble is not None
        )

    def _finish_step(self, now: float) -> None:
        latency_ms, delays = tapped_latency_ms(self._taps), self.context.delays
        if latency_ms is None:
            self._message = (_ERRATIC, palette.ORANGE)
            self._start_again(now)
            return
        (delays.set_audio if self._step is CalibrationStep.LISTEN else delays.set_video)(latency_ms)
        self._message = (f"Well tapped! The sound delay is {latency_ms} ms.", palette.GREEN)
        self._next_step(now)

    def _next_step(self, now: float) -> None:
        if self._step is CalibrationStep.WATCH:
            self.back()
            return
        self._step = CalibrationStep.WATCH
        self.music_player.audio_output.mix(music_volume=0)
        self._start_again(now)

    def _start_again(self, now: float) -> None:
        self._taps, self._counts_from = [], now + _STEP_GAP_SECONDS


class TimingScreen(HallScreen):
    """This screen sets both latencies by hand, against a click and a beat bar."""

    def __init__(self, context: AppContext, art: Art, back: Callable[[], None]) -> None:
        super().__init__(context, back)
        self._art = art
        self.menu = Menu(self._items)
        self._error_seconds: float | None = None

    def calibrate(self) -> None:
        """Opens calibration, which comes back to this screen so that the result can be tried."""

        def back() -> None:
            self.menu.row = len(self._items()) - 1
            self.window.show_view(self)

        self.window.show_view(CalibrationScreen(self.context, self._art, back))

    def on_show_view(self) -> None:
        self.music_player.audio_output.mix(music_volume=0, clicks=PULSE)
        self.music_player.audio_output.playback.resume(self.clock())

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self.back()
        elif symbol == key.SPACE:
            self._error_seconds = judge(self._metronome(), now).error_seconds
        else:
            self._error_seconds = None
            self.menu.press(symbol)  # In silence, as the click is being listened to.

    def paint(self, now: float) -> None:
        panel, metronome = self.panel(_TIMING_PANEL_SIZE, now), self._metronome()
        panel.heading("Timing", self.context.delays.device)
        _draw_beat_bar(panel, self._art, 47, metronome.seen_beat_at(now))
        if (error := self._error_seconds) is not None:
            words = f"{abs(error) * 1000:.0f} ms {'early' if error < 0 else 'late'}"
            colour = palette.GREEN if abs(error) <= ON_BEAT_SECONDS else palette.ORANGE
            panel.write(words, panel.middle, 88, colour, anchor=0.5)
        self.menu.draw(panel, (panel.middle - 100, 103, 200, 4 * ROW))
        panel.hint(self.menu.hint)
        panel.keys("{arrows}: change   {tap}: try a press   {back}: back")

    def _metronome(self) -> Metronome:
        playing = self.context.metronome
        return Metronome(
            PULSE, playing.playback, playing.latency_seconds, playing.video_latency_seconds
        )

    def _items(self) -> list[MenuItem]:
        delays = self.context.delays
        audio_ms, video_ms = delays.latency.audio_ms, delays.latency.video_ms
        return [
            MenuItem("Calibrate by tapping", self.calibrate, hint="Measures both in half a minute"),
            MenuItem(
                "Sound delay",
                value=f"{audio_ms} ms",
                adjust=lambda way: delays.set_audio(audio_ms + way * _STEP_MS),
                hint="Raise it if a press on the click counts as late",
            ),
            MenuItem(
                "Picture delay",
                value=f"{video_ms} ms",
                adjust=lambda way: delays.set_video(video_ms + way * _STEP_MS),
                hint="Raise it if the drum lights up after the click",
            ),
            MenuItem("Done", self.back, hint="The drum should light up as you hear the click"),
        ]
