"""A conductor runs the engine's beats in time with the music or, if turn-based, on each press."""

import math
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.rhythm.metronome import Metronome, Timing, judge

# MERGED conductor: Runs the engine's whole beats in time with the music. Every `now` is a `perf_counter` reading. A position counts the level's beats as they are heard: 6.5 is halfway between its beats 6 and 7.  # noqa: E501

ON_BEAT_SECONDS = 0.06
_COUNT_IN_BEATS = 3
_USUAL_BAR_BEATS = 4
_SETTLED_BEATS = 0.49
"""A beat's blows have been seen, and the next one's hops have not begun."""


@dataclass(frozen=True)
class Played:
    frame: Frame
    ran_at: float
    """The position at which it ran: up to half a beat either side of its own."""


class Stepped(Protocol):
    """A run, or the stored frames of one."""

    frame: Frame

    def step(self, command: Command | None) -> Frame: ...


R_co = TypeVar("R_co", bound=Stepped, covariant=True)


class Conductor(Generic[R_co]):
    """At the start and after a pause, the world waits for a count-in or for the first press."""

    judges = True
    """Whether a press has to keep time."""

    def __init__(
        self,
        attempt: R_co,
        metronome: Metronome,
        now: float,
        *,
        window_beats: float = 0.5,
        pilot: Autopilot | None = None,
        last_beat: int | None = None,
        in_bars: bool = True,
    ) -> None:
        """`in_bars` keeps the level's beat 0 on a downbeat, so a count-in may take longer."""
        self.attempt = attempt
        self.metronome = metronome
        self.paused = False
        self.timings: list[Timing] = []
        """Of the presses that counted, and of those that missed the window."""
        self.window_beats = window_beats
        """How far either side of a beat a press counts. It may be changed at any time."""
        self._pilot = pilot
        self._last_beat = last_beat
        self._in_bars = in_bars
        beat = attempt.frame.beat
        self._news = [Played(attempt.frame, beat)]
        self._held_at = beat + _SETTLED_BEATS if beat else 0.0
        self._paused_on = 0.0
        """The music's beat."""
        self._stale_timings = 0
        self._origin = self._counted_in(math.floor(metronome.beat_at(now)) - beat)
        """The music's beat on which the level's beat 0 falls."""
        self._earliest_origin = math.floor(metronome.beat_at(now)) - beat - 1

    @property
    def finished(self) -> bool:
        return self.attempt.frame.outcome is not None or self.attempt.frame.beat == self._last_beat

    @property
    def piloted(self) -> bool:
        return self._pilot is not None

    @property
    def on_beat_percent(self) -> int:
        exact = sum(abs(timing.error_seconds) <= ON_BEAT_SECONDS for timing in self.timings)
        return 100 * exact // max(1, len(self.timings))

    @property
    def score(self) -> int:
        """The one thing that accuracy changes: perfect timing doubles it."""
        return self.attempt.frame.player.score * (100 + self.on_beat_percent) // 100

    @property
    def fresh_timings(self) -> list[Timing]:
        """Those that were judged at the present latency."""
        return self.timings[self._stale_timings :]

    def position(self, now: float) -> float:
        return self._held_at if self.paused else max(self._held_at, self._music_position(now))

    def idle_beats(self, now: float) -> float:
        """For how long, in all, the world has waited for a player who need not keep time."""
        return 0

    def count_in(self, now: float) -> int:
        """The beats for which the world will still wait."""
        if self._music_position(now) >= self._held_at:
            return 0
        return self.attempt.frame.beat + 1 - math.floor(self._music_position(now) + 1)

    def song_seconds(self, position: float) -> float:
        return self.metronome.grid.seconds_at(position + self._origin)

    def news(self) -> list[Played]:
        """The beats that have run since it was last asked."""
        news, self._news = self._news, []
        return news

    def tick(self, now: float) -> None:
        """Runs each beat whose window has closed. A pilot presses on the beat itself."""
        wait_beats = 0 if self._pilot else self._open_beats
        while not (self.paused or self.finished):
            due = self.attempt.frame.beat + 1 + wait_beats
            if self._music_position(now) < due:
                return
            self._step(self._pilot(self.attempt.frame) if self._pilot else None, due)

    def press(self, command: Command, now: float) -> Timing | None:
        """Runs the nearest beat at once. Returns None if the press did not count."""
        self.tick(now)
        if self.paused or self.finished or self._pilot:
            return None
        timing, pending = judge(self.metronome, now), self.attempt.frame.beat + 1
        if abs(timing.error_beats) > self._open_beats:
            self._note_miss(replace(timing, beat=timing.beat - self._origin, missed=True), now)
            return None
        sooner = timing.beat - pending
        in_step = self._earliest_origin <= sooner < self._origin and not sooner % self._bar_beats
        if in_step and self.count_in(now):
            self._origin = sooner
        if timing.beat - self._origin != pending:
            return None
        self._earliest_origin = self._origin
        self._step(command, self.position(now))
        self.timings.append(replace(timing, beat=pending))
        return self.timings[-1]

    def pause(self, now: float) -> None:
        """Until `resume`, anything may be done with the music."""
        if self.paused:
            return
        self.tick(now)
        if self._music_position(now) >= self._held_at:
            self._earliest_origin = self._origin
        self._held_at = self.position(now)
        self._paused_on = self.metronome.beat_at(now)
        self.metronome.playback.pause(now)
        self.paused = True

    def resume(self, now: float) -> None:
        """The world slips back by whole beats, so that it stays in phase with the music."""
        if not self.paused:
            return
        beat = self.metronome.beat_at(now)
        self._origin = self._counted_in(round(beat - self._held_at))
        self._earliest_origin += round(beat - self._paused_on)
        self.metronome.playback.resume(now)
        self.paused = False

    def step_by_hand(self, command: Command | None) -> None:
        """While paused. A pilot chooses, unless it is overruled."""
        if self.paused and not self.finished:
            chosen = self._pilot(self.attempt.frame) if self._pilot and command is None else command
            self._step(chosen, self.attempt.frame.beat + 1)
            self._hold_after(self.attempt.frame.beat, moved_beats=1)

    def step_back(self: "Conductor[Attempt]") -> None:
        """While paused. The beat that it comes back to is news again."""
        frame = self.attempt.step_back(keep_tuning=True)
        self._news = [Played(frame, frame.beat)]
        self._hold_after(frame.beat, moved_beats=-1)

    def follow(self, metronome: Metronome, now: float) -> None:
        """Changes the song, the grid or the latency. The world waits for a count-in to it."""
        playing = not self.paused
        self.pause(now)
        if metronome.latency_seconds != self.metronome.latency_seconds:
            self._stale_timings = len(self.timings)
        self.metronome = metronome
        if playing:
            self.resume(now)

    @property
    def _bar_beats(self) -> int:
        """A song that does not give its meter is taken to be in four."""
        stated = self.metronome.grid.beats_per_bar
        return (stated if stated > 1 else _USUAL_BAR_BEATS) if self._in_bars else 1

    @property
    def _open_beats(self) -> float:
        """However narrow the window, a press that is on the beat gets through."""
        return min(max(self.window_beats, ON_BEAT_SECONDS * self.metronome.bpm / 60), 0.5)

    def _note_miss(self, miss: Timing, now: float) -> None:
        """Only the first press for a beat is held against the player."""
        repeated = bool(self.timings) and self.timings[-1].beat == miss.beat
        if not (repeated or self.count_in(now)):
            self.timings.append(miss)

    def _counted_in(self, origin: int) -> int:
        earliest = origin + _COUNT_IN_BEATS
        return earliest + -earliest % self._bar_beats

    def _hold_after(self, beat: int, moved_beats: int) -> None:
        self._held_at = beat + _SETTLED_BEATS
        self._earliest_origin -= moved_beats

    def _music_position(self, now: float) -> float:
        return self.metronome.beat_at(now) - self._origin

    def _step(self, command: Command | None, position: float) -> None:
        self._news.append(Played(self.attempt.step(command), position))


# MERGED patience: The conductor of no-beat play.

_BEAT_SECONDS = 0.3
_REST_BEATS = 0.401
"""A beat's blows are over, and even the longest of the next one's hops has barely begun."""
_LANDED_BEATS = 0.1
_NO_TIME = 0.0
"""Song seconds that are always gone, so that a sound plays at once."""


class TurnBasedConductor(Conductor[Attempt]):
    """The world waits for each press, and the music is only company. Nothing is judged."""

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
        """It runs on after the last beat, as what follows an ending waits for that."""
        ahead = (now - self._rests_at) / _BEAT_SECONDS
        runs_on = self.finished and not self.paused
        return self.attempt.frame.beat + _REST_BEATS + (ahead if runs_on else min(ahead, 0))

    def idle_beats(self, now: float) -> float:
        resting = 0 if self.finished else max(now - self._rests_at, 0) / _BEAT_SECONDS
        return self._idled_beats + resting

    def ready(self, now: float) -> bool:
        """Whether the last beat has been seen to land."""
        return self.position(now) >= self.attempt.frame.beat + _LANDED_BEATS

    def count_in(self, now: float) -> int:
        return 0

    def song_seconds(self, position: float) -> float:
        return _NO_TIME

    def tick(self, now: float) -> None:
        if self._pilot and self.ready(now) and not (self.paused or self.finished):
            self._take(self._pilot(self.attempt.frame), now)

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
        self._step(command, self.attempt.frame.beat + _REST_BEATS)
