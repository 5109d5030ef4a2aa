"""The sound device's own time, recovered from when it asks for samples."""

from collections import deque

_WINDOW_SECONDS = 0.5


class DeviceClock:
    """Measures how far the stream leads `perf_counter`.

    A callback can be late but never early, so the greatest lead among the recent ones is the
    truest. Forgetting older ones lets the clock follow a device whose crystal runs slow.
    """

    def __init__(self, rate: int) -> None:
        self.stream_frames = 0
        self.lead_seconds = 0.0
        self._rate = rate
        self._recent: deque[tuple[float, float]] = deque()

    def take(self, frames: int, now: float, underrun: bool) -> int:
        """Count a callback for `frames` at `now`, and return the stream frame that they start on.

        `underrun` says that the device ran dry, which put the stream behind for good.
        """
        late_seconds = self.lead_seconds - self._lead_at(now)
        if self._recent and late_seconds > _WINDOW_SECONDS:
            # The game has played on through this outage. Skipping the music to meet it is
            # kinder than freezing it for as long again.
            self.stream_frames += round(late_seconds * self._rate)
        while self._recent and (underrun or self._recent[0][0] < now - _WINDOW_SECONDS):
            self._recent.popleft()
        self._recent.append((now, self._lead_at(now)))
        self.lead_seconds = max(lead for _, lead in self._recent)
        first_frame = self.stream_frames
        self.stream_frames += frames
        return first_frame

    def _lead_at(self, now: float) -> float:
        return self.stream_frames / self._rate - now
