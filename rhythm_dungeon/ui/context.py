"""The app context holds what all screens share: settings, notices, bindings, clock and music."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from rhythm_dungeon.game.song_job import SongJob
from rhythm_dungeon.rhythm.audio_output import AudioOutput, StartMixer, start_mixer
from rhythm_dungeon.rhythm.calibration import MAX_LATENCY_MS, MIN_LATENCY_MS, displacement_ms
from rhythm_dungeon.rhythm.metronome import Metronome, Timing
from rhythm_dungeon.storage.settings import Latency, PlayerSettings, stored_settings
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.music_player import MusicPlayer
from rhythm_dungeon.ui.notices import Notices

if TYPE_CHECKING:
    from rhythm_dungeon.ui.input.bindings import InputState

_NO_DEVICE = "no device"


class AppContext:
    """The window has one context, which every screen receives and which outlives them all.

    It is made before the window opens, so that the first song can be read in the meantime.
    """

    def __init__(
        self,
        sounds: Mapping[str, Path],
        device: str | None = None,
        latency_ms: int | None = None,
        *,
        clock: Callable[[], float] = perf_counter,
        read: Callable[[Path], SongJob] = SongJob,
        start: StartMixer = start_mixer,
    ) -> None:
        """Uses any `device` and `latency_ms` in place of the stored ones, without storing them."""
        self.clock = clock
        self.notices = Notices()
        self.settings = stored_settings(self.notices.warn)
        self.music_player = MusicPlayer(sounds, self.settings, self.notices, device, read, start)
        self.delays = LatencyTracker(self.settings, self.music_player.audio_output, latency_ms)

    @cached_property
    def input_state(self) -> "InputState":
        """The bindings are made on first use, as arcade is not imported until the window opens."""
        from rhythm_dungeon.ui.input.bindings import InputState

        return InputState()

    @property
    def metronome(self) -> Metronome:
        """The metronome follows the present song, corrected by the present device's delays."""
        latency = self.delays.latency
        return Metronome(
            self.music_player.song.grid,
            self.music_player.audio_output.playback,
            latency.audio_ms / 1000,
            latency.video_ms / 1000,
        )

    def close(self) -> None:
        self.music_player.close()


class LatencyTracker:
    """Keeps the latency of the device that is playing, and decides when to offer calibration."""

    def __init__(
        self, settings: Stored[PlayerSettings], audio_output: AudioOutput, audio_ms: int | None
    ) -> None:
        """Uses any `audio_ms` in place of the stored latency, until the player sets another."""
        self._settings = settings
        self._audio_output = audio_output
        self._audio_ms = audio_ms
        self._press_offset_ms: int | None = None
        self._declined = False
        self._unconfirmed: dict[str, Latency] = {}
        """These are the accepted suggestions that no calibration has confirmed, by device."""

    @property
    def device(self) -> str:
        return self._audio_output.heard_on or _NO_DEVICE

    @property
    def latency(self) -> Latency:
        if self._audio_ms is None:
            return self._stored
        return Latency(audio_ms=self._audio_ms, video_ms=self._stored.video_ms)

    @property
    def offer(self) -> str | None:
        """Returns a message that says why the player might calibrate now, if there is a reason."""
        if self._audio_output.trouble is not None:
            return None
        if self._press_offset_ms is not None:
            way = "late" if self._press_offset_ms > 0 else "early"
            return f"Your presses are steady, but {abs(self._press_offset_ms)} ms {way}."
        if self._audio_ms is None and not self._has_stored_latency:
            return "Half a minute of tapping fits the beat to your speakers and screen."
        return None

    def set_audio(self, milliseconds: int) -> None:
        self._audio_ms, self._press_offset_ms, self._declined = None, None, False
        self._store(Latency(audio_ms=_clamp_latency(milliseconds), video_ms=self._stored.video_ms))

    def take_suggestion(self, milliseconds: int) -> None:
        """Uses an audio latency that was estimated from the player's presses.

        Presses cannot tell 150 ms from 650, so a new device keeps its offer to calibrate.
        """
        if self._has_stored_latency:
            self.set_audio(milliseconds)
        else:
            self._audio_ms, self._press_offset_ms = None, None
            self._unconfirmed[self.device] = Latency(audio_ms=_clamp_latency(milliseconds))

    def set_video(self, milliseconds: int) -> None:
        self._store(Latency(audio_ms=self._stored.audio_ms, video_ms=_clamp_latency(milliseconds)))

    def watch(self, timings: Sequence[Timing], bpm: float) -> None:
        """Checks after each press whether the presses are steadily early or late.

        If they are, calibration is offered until the player answers.
        """
        if self._press_offset_ms is None and not self._declined:
            self._press_offset_ms = displacement_ms(timings, bpm)

    def decline(self) -> None:
        """Turns down the offer to calibrate.

        After an offer that was prompted by early or late presses, no more are made until the audio
        latency is set or the game restarts.
        """
        self._declined, self._press_offset_ms = self._press_offset_ms is not None, None
        if self._audio_ms is None:
            self._store(self._stored)

    @property
    def _has_stored_latency(self) -> bool:
        return self.device in self._settings.value.latencies

    @property
    def _stored(self) -> Latency:
        return (self._unconfirmed | self._settings.value.latencies).get(self.device) or Latency()

    def _store(self, latency: Latency) -> None:
        self._settings.change(lambda settings: settings.with_latency(self.device, latency))


def _clamp_latency(milliseconds: int) -> int:
    return min(max(milliseconds, MIN_LATENCY_MS), MAX_LATENCY_MS)
