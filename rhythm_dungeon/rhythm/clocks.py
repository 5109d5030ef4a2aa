"""Small clocks that each turn one time, in seconds, into another."""

import math


class PausableClock:
    """Counts from `origin_seconds` of a source clock, at `speed`, leaving out the pauses."""

    def __init__(self, origin_seconds: float) -> None:
        self.origin_seconds = origin_seconds
        self.speed = 1.0
        self._frozen_seconds: float | None = None

    @property
    def paused(self) -> bool:
        return self._frozen_seconds is not None

    def seconds_at(self, source_seconds: float) -> float:
        if self._frozen_seconds is not None:
            return self._frozen_seconds
        return (source_seconds - self.origin_seconds) * self.speed

    def pause(self, source_seconds: float) -> None:
        self._frozen_seconds = self.seconds_at(source_seconds)

    def resume(self, source_seconds: float) -> None:
        if self._frozen_seconds is not None:
            self.origin_seconds = source_seconds - self._frozen_seconds / self.speed
            self._frozen_seconds = None

    def seek(self, seconds: float, source_seconds: float) -> None:
        self.origin_seconds = source_seconds - seconds / self.speed
        if self.paused:
            self._frozen_seconds = seconds

    def set_speed(self, speed: float, source_seconds: float) -> None:
        seconds = self.seconds_at(source_seconds)
        self.speed = speed
        self.seek(seconds, source_seconds)


class ForwardClock:
    """Runs `lead_seconds` ahead of its source. When the lead shrinks it waits, never rewinds."""

    def __init__(self, lead_seconds: float) -> None:
        self.lead_seconds = lead_seconds
        self._latest_source_seconds = -math.inf
        self._latest_seconds = -math.inf

    def seconds_at(self, source_seconds: float) -> float:
        if source_seconds > self._latest_source_seconds:
            self._latest_source_seconds = source_seconds
            self._latest_seconds = max(self._latest_seconds, source_seconds + self.lead_seconds)
        # A question about the past, such as a key's time stamp, gets an answer in the past.
        return self._latest_seconds - (self._latest_source_seconds - source_seconds)
