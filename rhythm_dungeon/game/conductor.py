"""A conductor runs the engine's beats in time with the music.

Every `now` is a `perf_counter` reading. A position counts the level's beats as they are heard: 6.5
is halfway between its beats 6 and 7.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar, runtime_checkable

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome, Timing, judge
from rhythm_dungeon.rhythm.playback import SilentPlayback

ON_BEAT_SECONDS = 0.06
_COUNT_IN_BEATS = 3
_GRACE_BEATS = 4
"""After a pause, a hero who must keep the beat has this long in which to find it again."""
_SETTLED_BEATS = 0.49
"""This long after a beat, its blows have been seen and the next beat's hops have not begun."""
_WINDOW_CLOSED_BEATS = 0.5 + 1e-9
"""This long after a beat, even the widest timing window has closed."""


@dataclass(frozen=True)
class PlayedBeat:
    """Holds the frame of a beat that has run, and when it ran."""

    frame: Frame
    ran_at: float
    """The beat ran at this position, which is up to half a beat either side of its number."""


class Steppable(Protocol):
    """A conductor can step anything of this shape: an attempt, or the stored frames of one."""

    frame: Frame

    def step(self, command: Command | None) -> Frame: ...


@runtime_checkable
class TimedPilot(Protocol):
    """A timed pilot chooses when to press, and its presses are judged as a person's are."""

    acts_at: float
    """The pilot next acts at this position. It is infinite while it waits for a beat to run."""

    def watch(self, played: PlayedBeat, beat_seconds: float) -> None:
        """Takes in a beat that has run, and the real seconds from it to the next."""

    def act(self, closes_at: float) -> Command | None:
        """Presses or not, and moves `acts_at` on. It is called by `closes_at`, when the window
        closes, even if the press would be too late.
        """


SteppedT_co = TypeVar("SteppedT_co", bound=Steppable, covariant=True)


class Conductor(Generic[SteppedT_co]):
    """Runs one beat of the world for each beat of the music, and judges the player's presses.

    At the start and after a pause, the world waits for a count-in or for the first press. The
    music is moved by whole bars to make room for that, so the world keeps its place in the song.
    """

    judges = True
    """This says whether a press has to keep time."""

    def __init__(
        self,
        attempt: SteppedT_co,
        metronome: Metronome,
        now: float,
        *,
        window_beats: float = 0.5,
        pilot: Autopilot | None = None,
        last_beat: int | None = None,
        in_bars: bool = True,
        start_beat: int | None = None,
    ) -> None:
        """`in_bars` keeps the level's beat 0 on a downbeat, so a count-in may take longer.

        That downbeat is the song's `start_beat`. Without one, the level joins the song where it is.
        """
        self.attempt = attempt
        self.metronome = metronome
        self.paused = False
        self.timings: list[Timing] = []
        """These are the timings of the presses that counted, and of those that missed the window.
        """
        self.window_beats = window_beats
        """A press counts this far either side of a beat. The value may be changed at any time."""
        self.waits_for_reader = False
        """If this is set, no beat follows one on which a speaker speaks, until `finish_reading`."""
        self._read_beat: int | None = None
        self._pilot = pilot
        self._timed_pilot = pilot if self.judges and isinstance(pilot, TimedPilot) else None
        self._last_beat = last_beat
        self._in_bars = in_bars
        beat = attempt.frame.beat
        self._unread_beats: list[PlayedBeat] = []
        self._held_at = beat + _SETTLED_BEATS if beat else 0.0
        self._paused_on = 0.0
        """The last pause began on this beat of the music."""
        self._stale_timings = 0
        self._grace_beats = _GRACE_BEATS if beat else 0
        origin = math.floor(metronome.beat_at(now)) - beat
        self._origin = self._origin_after_count_in(origin) if start_beat is None else start_beat
        """The level's beat 0 falls on this beat of the music."""
        self._earliest_origin = origin - 1
        if start_beat is not None:
            self._start_count_in(origin, now)
        self._announce(PlayedBeat(attempt.frame, beat))

    @property
    def finished(self) -> bool:
        return self.attempt.frame.outcome is not None or self.attempt.frame.beat == self._last_beat

    @property
    def piloted(self) -> bool:
        return self._pilot is not None

    @property
    def awaits_reader(self) -> bool:
        frame = self.attempt.frame
        return self.waits_for_reader and bool(frame.speaking) and frame.beat != self._read_beat

    def finish_reading(self) -> None:
        self._read_beat = self.attempt.frame.beat

    @property
    def on_beat_percent(self) -> int:
        exact = sum(abs(timing.error_seconds) <= ON_BEAT_SECONDS for timing in self.timings)
        return 100 * exact // max(1, len(self.timings))

    @property
    def score(self) -> int:
        """Returns the score, which perfect timing doubles. Accuracy changes nothing else."""
        return self.attempt.frame.player.score * (100 + self.on_beat_percent) // 100

    @property
    def fresh_timings(self) -> list[Timing]:
        """Returns the timings of a person's presses that were judged at the present latency."""
        return [] if self._pilot else self.timings[self._stale_timings :]

    def position(self, now: float) -> float:
        """Returns the level's beat that is heard at `now`.

        It stands still in a pause or count-in.
        """
        if self.paused:
            return self._held_at
        # A new grid may have taken the music back to its first lap before `follow` is called.
        beat, heard = self.attempt.frame.beat, self._music_position(now)
        if self.awaits_reader and not self.finished:
            heard = min(heard, beat + _SETTLED_BEATS)
        return max(self._held_at, heard, beat - 0.5)

    def idle_beats(self, now: float) -> float:
        """Returns how long, in all, the world has waited for a player in turn-based play."""
        return 0

    def count_in(self, now: float) -> int:
        """Returns how many beats of the count-in are left."""
        if self._music_position(now) >= self._held_at:
            return 0
        return self.attempt.frame.beat + 1 - math.floor(self._music_position(now) + 1)

    def song_seconds(self, position: float) -> float:
        return self.metronome.grid.seconds_at(position + self._origin)

    def news(self) -> list[PlayedBeat]:
        """Returns the beats that have run since the last call."""
        news, self._unread_beats = self._unread_beats, []
        return news

    def tick(self, now: float) -> None:
        """Runs each beat whose window has closed. An untimed pilot presses on the beat itself."""
        timed = self._timed_pilot
        untimed = None if timed else self._pilot
        wait_beats = 0 if untimed else self._effective_window_beats
        while self._may_step:
            due, position = self.attempt.frame.beat + 1 + wait_beats, self._music_position(now)
            if timed and timed.acts_at < math.inf and min(timed.acts_at, due) <= position:
                pressed_at = now - self._seconds_between(timed.acts_at, position)
                if command := timed.act(due):
                    self._judge_press(command, pressed_at)
            elif position >= due:
                self._step(untimed(self.attempt.frame) if untimed else self._unpressed(), due)
            else:
                return

    def press(self, command: Command, now: float) -> Timing | None:
        """Runs the nearest beat at once. Returns None if the press did not count."""
        self.tick(now)
        if self._pilot or not self._may_step:
            return None
        return self._judge_press(command, now)

    def _unpressed(self) -> Command | None:
        """Returns the command of a beat with no press, which is a wait if it must be forgiven."""
        is_forgiven = self._grace_beats > 0 and self.attempt.frame.player.must_keep_beat
        self._grace_beats -= 1
        return Command.WAIT if is_forgiven else None

    def _judge_press(self, command: Command, now: float) -> Timing | None:
        timing, pending = judge(self.metronome, now), self.attempt.frame.beat + 1
        if abs(timing.error_beats) > self._effective_window_beats:
            self._record_miss(replace(timing, beat=timing.beat - self._origin, missed=True), now)
            return None
        sooner = timing.beat - pending
        skipped_beats = self._origin - sooner
        in_step = self._earliest_origin <= sooner and not skipped_beats % self._bar_beats
        if skipped_beats > 0 and in_step and self.count_in(now):
            self._move_music(skipped_beats, now)
        elif skipped_beats:
            return None
        self._earliest_origin, self._grace_beats = self._origin, 0
        self._step(command, self.position(now))
        self.timings.append(replace(timing, beat=pending))
        return self.timings[-1]

    def pause(self, now: float) -> None:
        """Pauses the world and the music. Until `resume`, the music may be changed freely."""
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
        """Resumes play. The music goes back to just before the world's place in the song."""
        if not self.paused:
            return
        beat = self.metronome.beat_at(now)
        self._earliest_origin += round(beat - self._paused_on)
        self._start_count_in(round(beat - self._held_at), now)
        self.metronome.playback.resume(now)
        self.paused, self._grace_beats = False, _GRACE_BEATS

    def step_by_hand(self, command: Command | None) -> None:
        """Runs one beat while paused. A pilot chooses the command if none is given."""
        if self.paused and not self.finished:
            chosen = self._pilot(self.attempt.frame) if self._pilot and command is None else command
            self._step(chosen, self.attempt.frame.beat + 1)
            self._hold_after(self.attempt.frame.beat, moved_beats=1)

    def step_back(self: "Conductor[Attempt]") -> None:
        """Takes back one beat while paused. `news` then gives the earlier beat again."""
        frame = self.attempt.step_back(keep_tuning=True)
        self._unread_beats = []
        self._announce(PlayedBeat(frame, frame.beat))
        self._hold_after(frame.beat, moved_beats=-1)

    def follow(self, metronome: Metronome, now: float, start_beat: int | None = None) -> None:
        """Changes the song, the grid or the latency. The world waits for a count-in to it.

        With a `start_beat`, the level's beat 0 falls on that beat of the song from now on.
        """
        playing = not self.paused
        self.pause(now)
        if metronome.latency_seconds != self.metronome.latency_seconds:
            self._stale_timings = len(self.timings)
        self.metronome = metronome
        if start_beat is not None:
            self._origin = start_beat
        if playing:
            self.resume(now)

    @property
    def _may_step(self) -> bool:
        return not (self.paused or self.finished or self.awaits_reader)

    @property
    def _bar_beats(self) -> int:
        return self.metronome.grid.bar_beats if self._in_bars else 1

    @property
    def _effective_window_beats(self) -> float:
        """Returns the window in force, which is always wide enough for a press on the beat."""
        return min(max(self.window_beats, ON_BEAT_SECONDS * self.metronome.bpm / 60), 0.5)

    def _record_miss(self, miss: Timing, now: float) -> None:
        """Records a missed press. Only the first press for a beat is held against the player."""
        repeated = bool(self.timings) and self.timings[-1].beat == miss.beat
        if not (repeated or self.count_in(now)):
            self.timings.append(miss)

    def _origin_after_count_in(self, origin: int) -> int:
        earliest = origin + _COUNT_IN_BEATS
        return earliest + -earliest % self._bar_beats

    def _start_count_in(self, origin: int, now: float) -> None:
        """Moves the music by whole bars, so that a count-in leads up to the world's place.

        If the world went on at once, its beat 0 would fall on the music's beat `origin`.
        """
        grid, earliest = self.metronome.grid, origin + _COUNT_IN_BEATS
        unmoved = earliest + (self._origin - earliest) % self._bar_beats
        lands_on = self.metronome.beat_at(now) + self._origin - unmoved
        if unmoved != self._origin and lands_on < 0 and not grid.repeat_beat:
            self._origin += grid.loop_beats  # The song's last bars lead up to its first.
        self._move_music(self._origin - unmoved, now)

    def _move_music(self, beats: int, now: float) -> None:
        metronome, playback = self.metronome, self.metronome.playback
        if beats:
            heard_seconds = metronome.grid.seconds_at(metronome.beat_at(now) + beats)
            playback.seek(heard_seconds + metronome.latency_seconds * playback.speed, now)
            self._earliest_origin += beats

    def _hold_after(self, beat: int, moved_beats: int) -> None:
        self._held_at = beat + _SETTLED_BEATS
        self._earliest_origin -= moved_beats

    def _music_position(self, now: float) -> float:
        return self.metronome.beat_at(now) - self._origin

    def _step(self, command: Command | None, position: float) -> None:
        self._announce(PlayedBeat(self.attempt.step(command), position))

    def _announce(self, played: PlayedBeat) -> None:
        self._unread_beats.append(played)
        if self._timed_pilot:
            beat = played.frame.beat
            self._timed_pilot.watch(played, self._seconds_between(beat, beat + 1))

    def _seconds_between(self, position: float, later: float) -> float:
        song_seconds = self.song_seconds(later) - self.song_seconds(position)
        return song_seconds / self.metronome.playback.speed


def joining_beat(metronome: Metronome, now: float, position: float) -> int:
    """Returns the `start_beat` with which a song can count in to `position` without being moved."""
    grid, beat = metronome.grid, metronome.beat_at(now)
    first_lap_beat = beat % grid.loop_beats if beat > 0 else beat
    earliest = math.floor(first_lap_beat - position + 0.5) + _COUNT_IN_BEATS
    start_beat = earliest + -earliest % grid.bar_beats
    return start_beat if start_beat < grid.loop_beats else 0


def play_on_fake_clock(
    attempt: Attempt, pilot: Autopilot, last_beat: int, grid: BeatGrid
) -> Iterator[Frame]:
    """Yields what `Attempt.play_out` does, but with a conductor that keeps a song's time."""
    metronome = Metronome(grid, SilentPlayback(started_at=0))
    start_beat = attempt.frame.song.start_beat
    conductor = Conductor(
        attempt, metronome, 0, pilot=pilot, last_beat=last_beat, start_beat=start_beat
    )
    while True:
        yield from (played.frame for played in conductor.news())
        if conductor.finished:
            return
        closes_seconds = conductor.song_seconds(attempt.frame.beat + 1 + _WINDOW_CLOSED_BEATS)
        conductor.tick(closes_seconds - metronome.seconds_at(0))
