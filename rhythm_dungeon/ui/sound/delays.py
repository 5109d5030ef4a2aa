"""The latency of the device that is playing, and when to offer to measure it."""

from collections.abc import Sequence

from rhythm_dungeon.rhythm.calibration import LEAST_LATENCY_MS, MOST_LATENCY_MS, displacement_ms
from rhythm_dungeon.rhythm.speaker import Speaker
from rhythm_dungeon.rhythm.timing import Timing
from rhythm_dungeon.storage.settings import Latency, Settings
from rhythm_dungeon.storage.stored import Stored

_NO_DEVICE = "no device"


class Delays:
    def __init__(self, settings: Stored[Settings], speaker: Speaker, audio_ms: int | None) -> None:
        """`audio_ms` stands in for the stored figure, until the player sets another."""
        self._settings = settings
        self._speaker = speaker
        self._audio_ms = audio_ms
        self._displaced_ms: int | None = None
        self._declined = False
        self._on_trial: dict[str, Latency] = {}
        """By device: suggestions that were taken, but that no calibration has borne out."""

    @property
    def device(self) -> str:
        return self._speaker.heard_on or _NO_DEVICE

    @property
    def latency(self) -> Latency:
        if self._audio_ms is None:
            return self._stored
        return Latency(audio_ms=self._audio_ms, video_ms=self._stored.video_ms)

    @property
    def offer(self) -> str | None:
        """Why the player might calibrate now."""
        if self._speaker.trouble is not None:
            return None
        if self._displaced_ms is not None:
            way = "late" if self._displaced_ms > 0 else "early"
            return f"Your presses are steady, but {abs(self._displaced_ms)} ms {way}."
        if self._audio_ms is None and not self._settled:
            return "Half a minute of tapping fits the beat to your speakers and screen."
        return None

    def set_audio(self, milliseconds: int) -> None:
        self._audio_ms, self._displaced_ms, self._declined = None, None, False
        self._store(Latency(audio_ms=_within_range(milliseconds), video_ms=self._stored.video_ms))

    def take_suggestion(self, milliseconds: int) -> None:
        """Presses cannot tell 150 ms from 650, so a first offer to calibrate still stands."""
        if self._settled:
            self.set_audio(milliseconds)
        else:
            self._audio_ms, self._displaced_ms = None, None
            self._on_trial[self.device] = Latency(audio_ms=_within_range(milliseconds))

    def set_video(self, milliseconds: int) -> None:
        self._store(Latency(audio_ms=self._stored.audio_ms, video_ms=_within_range(milliseconds)))

    def watch(self, timings: Sequence[Timing], bpm: float) -> None:
        """After each press. The offer stands until it is answered."""
        if self._displaced_ms is None and not self._declined:
            self._displaced_ms = displacement_ms(timings, bpm)

    def decline(self) -> None:
        """Whoever turns down the second offer gets no third in this run."""
        self._declined, self._displaced_ms = self._displaced_ms is not None, None
        if self._audio_ms is None:
            self._store(self._stored)

    @property
    def _settled(self) -> bool:
        return self.device in self._settings.value.latencies

    @property
    def _stored(self) -> Latency:
        return (self._on_trial | self._settings.value.latencies).get(self.device) or Latency()

    def _store(self, latency: Latency) -> None:
        self._settings.change(lambda settings: settings.with_latency(self.device, latency))


def _within_range(milliseconds: int) -> int:
    return min(max(milliseconds, LEAST_LATENCY_MS), MOST_LATENCY_MS)
