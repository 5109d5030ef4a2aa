"""The conductor of no-beat play."""

from dataclasses import replace

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.run import Pilot, Run
from rhythm_dungeon.rhythm.metronome import Metronome

_BEAT_SECONDS = 0.3
_REST_BEATS = 0.401
"""A beat's blows are over, and even the longest of the next one's hops has barely begun."""
_LANDED_BEATS = 0.1
_NO_TIME = 0.0
"""Song seconds that are always gone, so that a sound plays at once."""


class PatientConductor(Conductor[Run]):
    """The world waits for each press, and the music is only company. Nothing is judged."""

    judges = False

    def __init__(
        self,
        run: Run,
        metronome: Metronome,
        now: float,
        *,
        pilot: Pilot | None = None,
        last_beat: int | None = None,
    ) -> None:
        super().__init__(run, metronome, now, pilot=pilot, last_beat=last_beat)
        self.follow(metronome, now)
        self._rests_at = now
        self._idled_beats = 0.0

    def position(self, now: float) -> float:
        """It runs on after the last beat, as what follows an ending waits for that."""
        ahead = (now - self._rests_at) / _BEAT_SECONDS
        runs_on = self.finished and not self.paused
        return self.run.frame.beat + _REST_BEATS + (ahead if runs_on else min(ahead, 0))

    def idle_beats(self, now: float) -> float:
        resting = 0 if self.finished else max(now - self._rests_at, 0) / _BEAT_SECONDS
        return self._idled_beats + resting

    def ready(self, now: float) -> bool:
        """Whether the last beat has been seen to land."""
        return self.position(now) >= self.run.frame.beat + _LANDED_BEATS

    def count_in(self, now: float) -> int:
        return 0

    def song_seconds(self, position: float) -> float:
        return _NO_TIME

    def tick(self, now: float) -> None:
        if self._pilot and self.ready(now) and not (self.paused or self.finished):
            self._take(self._pilot(self.run.frame), now)

    def press(self, command: Command | None, now: float) -> None:
        """None waits for a beat."""
        if not (self.paused or self.finished or self._pilot):
            self._take(command, now)

    def pause(self, now: float) -> None:
        if not self.paused:
            self.metronome.playback.pause(now)
        self.paused = True

    def resume(self, now: float) -> None:
        if self.paused:
            self.metronome.playback.resume(now)
        self.paused = False

    def follow(self, metronome: Metronome, now: float) -> None:
        self.metronome = replace(metronome, latency_seconds=0, video_latency_seconds=0)

    def _take(self, command: Command | None, now: float) -> None:
        self._idled_beats = self.idle_beats(now)
        self._rests_at = now + _BEAT_SECONDS
        self._step(command, self.run.frame.beat + _REST_BEATS)
