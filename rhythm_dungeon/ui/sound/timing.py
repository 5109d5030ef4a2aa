"""The two delays, set by hand against a click and a pulse."""

from collections.abc import Callable

from arcade import key

from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.calibration import PULSE
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.timing import judge
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.hall_screen import HallScreen
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.sound.calibration import SIZE, CalibrationScreen
from rhythm_dungeon.ui.sound.pulse import draw_pulse

_STEP_MS = 5


class TimingScreen(HallScreen):
    def __init__(self, jukebox: Jukebox, art: Art, back: Callable[[], None]) -> None:
        super().__init__(jukebox, back)
        self._art = art
        self.menu = Menu(self._items)
        self._error_seconds: float | None = None

    def calibrate(self) -> None:
        """It ends here, where the result can be tried."""

        def back() -> None:
            self.menu.row = len(self._items()) - 1
            self.window.show_view(self)

        self.window.show_view(CalibrationScreen(self.jukebox, self._art, back))

    def on_show_view(self) -> None:
        self.jukebox.speaker.mix(music_volume=0, clicks=PULSE)
        self.jukebox.speaker.playback.resume(self.clock())

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self.back()
        elif symbol == key.SPACE:
            self._error_seconds = judge(self._metronome(), now).error_seconds
        else:
            self._error_seconds = None
            self.menu.press(symbol)  # In silence, as the click is being listened to.

    def paint(self, now: float) -> None:
        sheet, metronome = self.sheet(SIZE, now), self._metronome()
        sheet.heading("Timing", self.jukebox.delays.device)
        draw_pulse(sheet, self._art, 47, metronome.seen_beat_at(now))
        if (error := self._error_seconds) is not None:
            words = f"{abs(error) * 1000:.0f} ms {'early' if error < 0 else 'late'}"
            colour = palette.GREEN if abs(error) <= ON_BEAT_SECONDS else palette.ORANGE
            sheet.write(words, sheet.middle, 88, colour, anchor=0.5)
        self.menu.draw(sheet, (sheet.middle - 100, 103, 200, 4 * ROW))
        sheet.hint(self.menu.hint)
        sheet.keys("{arrows}: change   {tap}: try a press   {back}: back")

    def _metronome(self) -> Metronome:
        playing = self.jukebox.metronome
        return Metronome(
            PULSE, playing.playback, playing.latency_seconds, playing.video_latency_seconds
        )

    def _items(self) -> list[Item]:
        delays = self.jukebox.delays
        audio_ms, video_ms = delays.latency.audio_ms, delays.latency.video_ms
        return [
            Item("Calibrate by tapping", self.calibrate, hint="Measures both in half a minute"),
            Item(
                "Sound delay",
                value=f"{audio_ms} ms",
                adjust=lambda way: delays.set_audio(audio_ms + way * _STEP_MS),
                hint="Raise it if a press on the click counts as late",
            ),
            Item(
                "Picture delay",
                value=f"{video_ms} ms",
                adjust=lambda way: delays.set_video(video_ms + way * _STEP_MS),
                hint="Raise it if the drum lights up after the click",
            ),
            Item("Done", self.back, hint="The drum should light up as you hear the click"),
        ]
