"""A recorded run, shown to music. Its frames are the stored ones: the rules never run."""

from collections.abc import Sequence

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.conductor import Conductor, Played
from rhythm_dungeon.game.journey.recording import Recording
from rhythm_dungeon.game.programme import Programme
from rhythm_dungeon.rhythm.metronome import Metronome


class Reel:
    """One floor's frames."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        if not frames or any(frame.beat != beat for beat, frame in enumerate(frames)):
            raise ValueError("a floor's frames are out of order")
        self.frame, self.last_beat = frames[0], len(frames) - 1
        self._frames = frames

    def step(self, command: Command | None) -> Frame:
        self.frame = self._frames[self.frame.beat + 1]
        return self.frame


class Screening(Programme[Reel]):
    def __init__(self, recording: Recording, beats: int | None = None) -> None:
        """After `beats`, on however many floors, it stops."""
        self.recording, self.beats_left = recording, beats
        self.faults = []
        self._library = recording.library_then()
        self.turn_to(0)

    @property
    def floor(self) -> int:
        return self.recording.terms.first_floor + self.leg

    def has(self, leg: int) -> bool:
        return 0 <= leg < len(self.recording.legs)

    def turn_to(self, leg: int) -> None:
        """If that floor cannot be shown, it raises ValueError or InputError and stays as it is."""
        stored = self.recording.legs[leg]
        self.stage, self._reel = stored.stage(self._library), Reel(list(stored.frames()))
        self.leg = leg

    def begin_floor(self, metronome: Metronome, now: float) -> None:
        reel, left = self._reel, self.beats_left
        last = reel.last_beat if left is None else min(reel.last_beat, left)
        self.metronome = metronome
        self.conductor = Conductor(
            reel, metronome, now, pilot=lambda _: None, last_beat=last, in_bars=True
        )

    def _note(self, played: Played) -> None:
        if self.beats_left and played.frame.beat:
            self.beats_left -= 1
