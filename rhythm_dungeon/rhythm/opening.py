"""Gets an answer out of a new mixer, however the audio libraries misbehave."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from rhythm_dungeon.rhythm.child import Child, Link
from rhythm_dungeon.rhythm.mixer.messages import MIXER, BadFiles, Devices, ListDevices, Load

Request = TypeVar("Request", Load, ListDevices)
StartMixer = Callable[[Load | ListDevices], Link]

start_mixer: StartMixer = partial(Child, MIXER)

_PATIENCE_SECONDS = 15.0
_REST_SECONDS = 5.0


@dataclass(frozen=True)
class NoStart:
    """The mixer crashed or hung, with PyAudio and without."""


class Opening(Generic[Request]):
    """On a sound set-up that it dislikes, PortAudio may abort or hang instead of raising.

    A mixer that falls silent is therefore tried again without it. If that fails too, both are
    tried again after a rest, for as long as anyone asks.
    """

    def __init__(self, request: Request, now: float, start: StartMixer = start_mixer) -> None:
        self.request: Request = request
        self._start = start
        self.mixer: Link = start(request)
        self._report: object = None
        self._heard_at = now

    def answer(self, now: float) -> object:
        """The mixer's newest report, `NoStart`, or None. It never blocks."""
        running, report = self.mixer.running, self.mixer.report
        if report != self._report:
            self._report, self._heard_at = report, now
        if isinstance(report, Devices) or (running and now < self._heard_at + _PATIENCE_SECONDS):
            return report
        self.mixer.close()
        if self.request.try_pyaudio and not isinstance(report, BadFiles):
            self._try(now, try_pyaudio=False)
            return None
        if now > self._heard_at + _REST_SECONDS:
            self._try(now, try_pyaudio=True)
        return report if isinstance(report, BadFiles) else NoStart()

    def _try(self, now: float, try_pyaudio: bool) -> None:
        self.request = replace(self.request, try_pyaudio=try_pyaudio)
        self.mixer = self._start(self.request)
        self._report, self._heard_at = None, now


class DeviceSearch:
    """Asks a mixer for the names of the sound devices."""

    def __init__(self, now: float, start: StartMixer = start_mixer) -> None:
        self._opening = Opening(ListDevices(), now, start)

    def names(self, now: float) -> tuple[str, ...] | None:
        """None until they are known."""
        answer = self._opening.answer(now)
        if isinstance(answer, Devices):
            return answer.names
        return () if isinstance(answer, NoStart) else None

    def wait(self) -> tuple[str, ...]:
        """For use before there is a window."""
        while (names := self.names(time.perf_counter())) is None:
            time.sleep(0.01)
        return names

    def close(self) -> None:
        self._opening.mixer.close()
