"""A session is what the window plays to music. These play a level and a run."""

from collections import deque
from collections.abc import Callable, Container
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Generic

from rhythm_dungeon.content.floors.assembly import room_cache_of
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.songs import form_of, is_form_of
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.definitions.rules import NORMAL
from rhythm_dungeon.engine.orders import Tuning
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.conductor import (
    ON_BEAT_SECONDS,
    Conductor,
    PlayedBeat,
    SteppedT_co,
    joining_beat,
)
from rhythm_dungeon.game.reloading import carried_over
from rhythm_dungeon.game.reports import Tally
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode
from rhythm_dungeon.game.turn_based import TurnBasedConductor
from rhythm_dungeon.rhythm.metronome import Metronome, Timing
from rhythm_dungeon.rhythm.song import Song

_MAX_TALLIES = 1000


@dataclass(frozen=True)
class RunOverrides:
    """Holds what the command line may ask of a run: a pilot, a limit, and a frame callback."""

    new_pilot: Callable[[Run], Autopilot | None] = lambda _: None
    beats: int | None = None
    """The run stops after this many beats, on however many floors."""
    on_frame: Callable[[Run, Frame], None] | None = None


class Session(Generic[SteppedT_co]):
    """Joins a level, a metronome and a conductor. The window plays every subclass in one way."""

    loaded: LoadedLevel
    metronome: Metronome
    conductor: Conductor[SteppedT_co]
    faults: list[str]
    """The failures of plug-ins wait here until the player has been told of them."""

    _heard_form: SongForm
    """This is the form of the song that is playing, as it lies over the level's beats."""

    def follow(self, metronome: Metronome, now: float) -> None:
        """Switches to another metronome, after a change of song, grid or latency."""
        if metronome == self.metronome:
            return
        conductor, self.metronome = self.conductor, metronome
        conductor.tick(now)
        if conductor.judges and not is_form_of(self._heard_form, metronome.grid):
            self._heard_form = joined_form(metronome, now, conductor.position(now))
            conductor.follow(metronome, now, self._heard_form.start_beat)
            self._give_heard_form()
        else:
            conductor.follow(metronome, now)

    def note_song(self, song: Song) -> None:
        """Records the song that is playing. No-beat play does not follow one, so it has none."""
        if self.conductor.judges and isinstance(attempt := self.conductor.attempt, Attempt):
            attempt.note_heard_song(str(song.path.absolute()), song.arrangement)

    def set_timing_window(self, percent: int) -> None:
        """Sets the share of each beat in which a press counts. Half of it lies either side."""
        self.conductor.window_beats = percent / 200

    def news(self, now: float) -> list[PlayedBeat]:
        """Runs any beats that are due, and returns those that have run since the last call."""
        self.conductor.tick(now)
        news = self.conductor.news()
        for played in news:
            self.faults += played.frame.faults
            self._on_beat(played)
        return news

    def _on_beat(self, played: PlayedBeat) -> None:
        """Lets a subclass react to a beat that has run."""

    def _give_heard_form(self) -> None:
        """Orders the heard song's form for an attempt's next beat. A replay takes no orders."""
        if self.conductor.judges and isinstance(attempt := self.conductor.attempt, Attempt):
            attempt.change_song(self._heard_form)

    def _conduct(
        self,
        attempt: Attempt,
        now: float,
        pilot: Autopilot | None,
        last_beat: int | None,
        no_beat: bool,
    ) -> Conductor[Attempt]:
        """Gives an attempt the form of the song that is playing, and returns its conductor.

        A level to which the song matters starts from the top of its own, and so does a pilot, so
        that the same moves give the same game. A continued one goes back to its place. Any other
        joins the song where it is.
        """
        metronome, form, beat = self.metronome, attempt.frame.song, attempt.frame.beat
        level = attempt.loaded.level
        if no_beat:
            if level.sections and not (form.sections or beat):  # No beat file gives any.
                attempt.start_to(form_of(metronome.grid))
            return TurnBasedConductor(attempt, metronome, now, pilot=pilot, last_beat=last_beat)
        if pilot and not beat:
            form = form_of(metronome.grid)
        elif not (is_form_of(form, metronome.grid) and (beat or level.par_beats or level.sections)):
            form = joined_form(metronome, now, beat + 0.5)
        attempt.start_to(form)
        self._heard_form = form
        return Conductor(
            attempt, metronome, now, pilot=pilot, last_beat=last_beat, start_beat=form.start_beat
        )


def joined_form(metronome: Metronome, now: float, position: float) -> SongForm:
    """Returns the form with which a level at `position` joins the song that is playing.

    An arrangement always starts on the level's beat 0, so that it ends on the par.
    """
    grid = metronome.grid
    return form_of(grid, 0 if grid.repeat_beat else joining_beat(metronome, now, position))


@dataclass
class LevelSession(Session[Attempt]):
    """Plays any number of attempts at one level, to music that never stops for a retry."""

    loaded: LoadedLevel
    metronome: Metronome
    seed: int = 0
    god: bool = False
    difficulty: str = NORMAL
    last_beat: int | None = None
    new_pilot: Callable[[LoadedLevel], Autopilot | None] = lambda _: None
    on_frame: Callable[[Frame], None] | None = None
    no_beat: bool = False
    on_attempt: Callable[[Conductor[Attempt]], None] | None = None
    """This is called with the conductor of each attempt, which has its frames, as it is left."""
    conductor: Conductor[Attempt] = field(init=False)
    tally: Tally = field(init=False)
    faults: list[str] = field(default_factory=list)
    _tallies: deque[Tally] = field(default_factory=lambda: deque(maxlen=_MAX_TALLIES))
    """These are copies of the tally from before each recent beat, for stepping back."""
    _saved: list[Tuning] = field(default_factory=list)

    @property
    def unsaved(self) -> list[Tuning]:
        """Returns the tunings that have not been written to their files."""
        tunings = self.conductor.attempt.tunings if hasattr(self, "conductor") else []
        return [each for each in tunings if not any(each is saved for saved in self._saved)]

    def mark_saved(self, refused: Container[Tuning]) -> None:
        self._saved += [each for each in self.unsaved if each not in refused]

    def step_back(self) -> None:
        if self.conductor.paused and self.conductor.attempt.frame.beat:
            self.conductor.step_back()
            self._give_heard_form()
            for _ in range(min(2, len(self._tallies))):  # The beat before is about to count again.
                self.tally = self._tallies.pop()

    def start_attempt(self, now: float) -> None:
        self._begin_attempt(self.loaded, now)

    def reload(self, loaded: LoadedLevel, now: float) -> None:
        """Starts the changed level afresh, but keeps a player's place and what they have worked."""
        old, begun = self.conductor, loaded
        if not (old.finished or self.new_pilot(loaded)):
            begun = carried_over(loaded, self.loaded.level, old.attempt.frame)
        self.loaded = loaded
        if self.difficulty not in loaded.rules.difficulties:
            self.difficulty = NORMAL
        self._begin_attempt(begun, now)
        if old.paused:
            self.conductor.pause(now)

    def leave(self) -> None:
        """Hands the present attempt, if there is one, to `on_attempt`."""
        if self.on_attempt and hasattr(self, "conductor"):
            self.on_attempt(self.conductor)

    def _begin_attempt(self, loaded: LoadedLevel, now: float) -> None:
        self.leave()
        attempt = Attempt(
            loaded, self.seed, self.god, self.difficulty, recorded=bool(self.on_attempt)
        )
        for tuning in self.unsaved:  # A retry is no reason to lose a designer's work.
            with suppress(InputError):
                attempt.tune(tuning.setting, tuning.value, tuning.scope)
        self._tallies.clear()
        pilot = self.new_pilot(loaded)
        self.conductor = self._conduct(attempt, now, pilot, self.last_beat, self.no_beat)
        self.tally = Tally()

    def _on_beat(self, played: PlayedBeat) -> None:
        self._tallies.append(deepcopy(self.tally))
        self.tally.add(played.frame)
        if self.on_frame:
            self.on_frame(played.frame)


class RunSession(Session[Attempt]):
    """Plays a whole run to music. `begin_floor` gives each floor a conductor of its own."""

    def __init__(self, run: Run, overrides: RunOverrides) -> None:
        self.run, self.overrides = run, overrides
        self.faults = room_cache_of(run.library).warnings()
        self.timings: list[Timing] = []
        """These are the timings of every press since the run was begun or continued."""
        self._counted = 0
        self._last_beat = None if overrides.beats is None else self._beats_played + overrides.beats

    @property
    def spent(self) -> bool:
        """Says whether the run has played all the beats that were asked for."""
        return self._beats_played == self._last_beat

    def begin_floor(self, metronome: Metronome, now: float) -> None:
        run, attempt = self.run, self.run.attempt
        self.loaded, self.metronome, self._counted = attempt.loaded, metronome, 0
        pilot = self.overrides.new_pilot(run)
        run.piloted = pilot is not None
        last = None if self._last_beat is None else self._last_beat - run.beats_gone
        self.conductor = self._conduct(attempt, now, pilot, last, run.config.mode is Mode.NO_BEAT)

    @property
    def _beats_played(self) -> int:
        return self.run.beats_gone + self.run.attempt.frame.beat

    def _on_beat(self, played: PlayedBeat) -> None:
        fresh = self.conductor.timings[self._counted :]
        self._counted += len(fresh)
        self.timings += fresh
        on_beat = sum(abs(timing.error_seconds) <= ON_BEAT_SECONDS for timing in fresh)
        self.run.add_presses(len(fresh), on_beat)
        if self.overrides.on_frame:
            self.overrides.on_frame(self.run, played.frame)
