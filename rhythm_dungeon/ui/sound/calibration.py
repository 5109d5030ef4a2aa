"""Measures the two delays: by taps to a click with nothing to see, then to a silent pulse."""

from collections.abc import Callable
from enum import Enum

from arcade import key

from rhythm_dungeon.rhythm.calibration import PULSE, TAPS, tapped_latency_ms
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.input.prompts import worded
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.hall_screen import HallScreen
from rhythm_dungeon.ui.menus.menu import CONFIRM
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN
from rhythm_dungeon.ui.sound.pulse import draw_pulse

SIZE = (360, 202)

_TAP_KEYS = (key.SPACE, key.LEFT, key.RIGHT, key.UP, key.DOWN)
_BREATHER_SECONDS = 1.5
"""A hand taps on for a moment after the last tap that was wanted."""
_PIP = 12
_ERRATIC = "Those taps wandered too much to measure. No hurry: once more."


class Step(Enum):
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
    def __init__(self, jukebox: Jukebox, art: Art, back: Callable[[], None]) -> None:
        super().__init__(jukebox, back)
        self._art = art
        self._step = Step.LISTEN
        self._taps: list[float] = []
        self._counts_from = 0.0
        self._remark = ("", palette.WHITE)

    def on_show_view(self) -> None:
        self.jukebox.speaker.mix(music_volume=0, clicks=PULSE)
        self.jukebox.speaker.playback.resume(self.clock())

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self.back()
        elif symbol in CONFIRM:
            self._remark = ("", palette.WHITE)
            self._next_step(now)
        elif symbol in _TAP_KEYS and now >= self._counts_from and not self._inaudible:
            self._taps.append(self.jukebox.speaker.playback.seconds_at(now))
            if len(self._taps) == TAPS:
                self._conclude(now)

    def repeat(self, symbol: int, modifiers: int, now: float) -> None:
        """A held key is one tap."""

    def tick(self, now: float) -> None:
        if self._inaudible:
            self._taps.clear()

    def paint(self, now: float) -> None:
        sheet = self.sheet(SIZE, now)
        heading, subheading, task = self._step.value
        sheet.heading(heading, subheading)
        # While the player listens, any movement would lead their hand.
        beat = PULSE.beat_at(self.jukebox.speaker.playback.seconds_at(now))
        draw_pulse(sheet, self._art, 47, beat if self._step is Step.WATCH else None)
        sheet.paragraph(worded(task), (MARGIN, 94, sheet.inner_width, 2 * LINE))
        for tap in range(TAPS):
            left = sheet.middle + (tap - TAPS / 2) * _PIP
            sheet.stretch("well", (left, 132, _PIP - 1, _PIP - 1))
            if tap < len(self._taps):
                sheet.ornament("gem", left, 132)
        words, colour = self._remark
        if self._inaudible:
            words, colour = f"{self.jukebox.speaker.trouble}, so there is no click.", palette.ORANGE
        sheet.hint(words, colour)
        sheet.keys("{tap}: tap   {confirm}: skip this step   {back}: stop")

    @property
    def _inaudible(self) -> bool:
        return self._step is Step.LISTEN and self.jukebox.speaker.trouble is not None

    def _conclude(self, now: float) -> None:
        latency_ms, delays = tapped_latency_ms(self._taps), self.jukebox.delays
        if latency_ms is None:
            self._remark = (_ERRATIC, palette.ORANGE)
            self._start_again(now)
            return
        (delays.set_audio if self._step is Step.LISTEN else delays.set_video)(latency_ms)
        self._remark = (f"Well tapped! The sound delay is {latency_ms} ms.", palette.GREEN)
        self._next_step(now)

    def _next_step(self, now: float) -> None:
        if self._step is Step.WATCH:
            self.back()
            return
        self._step = Step.WATCH
        self.jukebox.speaker.mix(music_volume=0)
        self._start_again(now)

    def _start_again(self, now: float) -> None:
        self._taps, self._counts_from = [], now + _BREATHER_SECONDS
