"""A whole run, played to music."""

from collections.abc import Callable
from dataclasses import dataclass

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS, Conductor, Played
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.terms import Mode
from rhythm_dungeon.game.patience import PatientConductor
from rhythm_dungeon.game.programme import Programme
from rhythm_dungeon.game.run import Pilot, Run
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.timing import Timing


@dataclass(frozen=True)
class Steering:
    """What the command line may ask of a run."""

    new_pilot: Callable[[Journey], Pilot | None] = lambda _: None
    beats: int | None = None
    """After so many, on however many floors, it stops."""
    on_frame: Callable[[Journey, Frame], None] | None = None


class Outing(Programme[Run]):
    """Each floor has a conductor of its own, from `begin_floor`."""

    def __init__(self, journey: Journey, steering: Steering) -> None:
        self.journey, self.steering = journey, steering
        self.faults = []
        self.timings: list[Timing] = []
        """Of every floor since it was begun or continued."""
        self._counted = 0
        self._stops_at = None if steering.beats is None else self._beats_played + steering.beats

    @property
    def spent(self) -> bool:
        """Whether it has played all the beats that were asked for."""
        return self._beats_played == self._stops_at

    def begin_floor(self, metronome: Metronome, now: float) -> None:
        journey, run = self.journey, self.journey.run
        self.stage, self.metronome, self._counted = run.stage, metronome, 0
        pilot = self.steering.new_pilot(journey)
        last = None if self._stops_at is None else self._stops_at - journey.beats_gone
        self.conductor = (
            PatientConductor(run, metronome, now, pilot=pilot, last_beat=last)
            if journey.terms.mode is Mode.NO_BEAT
            else Conductor(run, metronome, now, pilot=pilot, last_beat=last, in_bars=True)
        )

    @property
    def _beats_played(self) -> int:
        return self.journey.beats_gone + self.journey.run.frame.beat

    def _note(self, played: Played) -> None:
        fresh = self.conductor.timings[self._counted :]
        self._counted += len(fresh)
        self.timings += fresh
        on_beat = sum(abs(timing.error_seconds) <= ON_BEAT_SECONDS for timing in fresh)
        self.journey.add_presses(len(fresh), on_beat)
        if self.steering.on_frame:
            self.steering.on_frame(self.journey, played.frame)
