"""In no-beat play, a conductor runs one of the engine's beats on each press."""

from dataclasses import replace

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.rhythm.metronome import Metronome

_TURN_SECONDS = 0.3
_REST_BEATS = 0.401
"""The world rests this long after a beat, when its blows are over and even the longest of the next
beat's hops has barely begun.
"""
_LANDED_BEATS = 0.1
_PAST_SECONDS = 0.0
"""This song time is always in the past, so a sound that is scheduled for it plays at once."""


class TurnBasedConductor(Conductor[Attempt]):
    """Runs a beat on each press, for no-beat play. The music plays on, and no press is judged."""

    judges = False

    def __init__(
        self,
        attempt: Attempt,
        metronome: Metronome,
        now: float,
        *,
        pilot: Autopilot | None = None,
        last_beat: int | None = None,
    ) -> None:
        super().__init__(attempt, metronome, now, pilot=pilot, last_beat=last_beat)
        self.follow(metronome, now)
        self._rests_at = now
        self._idled_beats = 0.0

    def position(self, now: float) -> float:
        """Returns the beat to draw. It runs on after the last beat, as an ending waits for that."""
        ahead = (now - self._rests_at) / _TURN_SECONDS
        runs_on = self.finished and not self.paused
        return self.attempt.frame.beat + _REST_BEATS + (ahead if runs_on else min(ahead, 0))

    def idle_beats(self, now: float) -> float:
        resting = 0 if self.finished else max(now - self._rests_at, 0) / _TURN_SECONDS
        return self._idled_beats + resting

    def ready(self, now: float) -> bool:
        """Says whether the last beat has been seen to land."""
        return self.position(now) >= self.attempt.frame.beat + _LANDED_BEATS

    def count_in(self, now: float) -> int:
        return 0

    def song_seconds(self, position: float) -> float:
        return _PAST_SECONDS

    def tick(self, now: float) -> None:
        if self._pilot and self.ready(now) and self._may_step:
            self._take_turn(self._pilot(self.attempt.frame), now)

    def press(self, command: Command | None, now: float) -> None:
        """Runs a beat at once. With None as the command, the hero waits for that beat."""
        if self._may_step and not self._pilot:
            self._take_turn(command, now)

    def pause(self, now: float) -> None:
        if not self.paused:
            self.metronome.playback.pause(now)
        self.paused = True

    def resume(self, now: float) -> None:
        if self.paused:
            self.metronome.playback.resume(now)
        self.paused = False

    def follow(self, metronome: Metronome, now: float, start_beat: int | None = None) -> None:
        self.metronome = replace(metronome, latency_seconds=0, video_latency_seconds=0)

    def _take_turn(self, command: Command | None, now: float) -> None:
        self._idled_beats = self.idle_beats(now)
        self._rests_at = now + _TURN_SECONDS
        self._step(command, self.attempt.frame.beat + _REST_BEATS)
