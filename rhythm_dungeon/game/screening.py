"""A recorded run, shown to music. Its frames are the stored ones: the rules never run."""

from collections.abc import Sequence

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.local_files import missing_line, name_of
from rhythm_dungeon.content.tiled.writing.export import missing_pictures
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import Conductor, Played
from rhythm_dungeon.game.journey.recording import Leg, Recording
from rhythm_dungeon.game.journey.sharing import carried_sprites, missing_packs, missing_sprites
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
        self.sprites = carried_sprites(recording)
        try:
            self._library = recording.library_then()
        except InputError:  # Its data may name a plug-in that is not here.
            self._library = recording.library_for_showing()
        self._missing: dict[str, bool] = {}
        """Each line about something that is not on this computer, and whether it has been told."""
        self._lack("pack", missing_packs(recording), "its sounds and songs are not heard")
        lost = missing_sprites(recording, self._library.packs)
        self._lack("sprite", lost, "a question mark or the game's own is drawn")
        self.turn_to(0)

    @property
    def floor(self) -> int:
        return self.recording.terms.first_floor + self.leg

    def has(self, leg: int) -> bool:
        return 0 <= leg < len(self.recording.legs)

    def turn_to(self, leg: int) -> None:
        """If that floor cannot be shown, it raises ValueError or InputError and stays as it is."""
        stored = self.recording.legs[leg]
        self.stage, self._reel = self._stage_of(stored), Reel(list(stored.frames()))
        self.leg = leg
        self._lack("picture", missing_pictures(self.stage.tiled), "the map has blanks")
        if not stored.song(self._library.packs):
            self._lack("song", [name_of(stored.music)], f"{self.stage.music.stem} plays instead")

    def take_news(self) -> list[str]:
        """Returns a line for each kind of thing that is missing here and has not been told yet."""
        news = [line for line, told in self._missing.items() if not told]
        self._missing = dict.fromkeys(self._missing, True)
        return news

    def begin_floor(self, metronome: Metronome, now: float) -> None:
        reel, left = self._reel, self.beats_left
        last = reel.last_beat if left is None else min(reel.last_beat, left)
        self.metronome = metronome
        self.conductor = Conductor(
            reel, metronome, now, pilot=lambda _: None, last_beat=last, in_bars=True
        )

    def _stage_of(self, leg: Leg) -> Stage:
        try:
            return leg.stage(self._library)
        except InputError:  # One of its objects may name a plug-in that is not here.
            return leg.stage(self._library, inert=True)

    def _lack(self, kind: str, names: list[str], result: str) -> None:
        if names:
            self._missing.setdefault(f"Replay: {missing_line(kind, names)}, so {result}", False)

    def _note(self, played: Played) -> None:
        if self.beats_left and played.frame.beat:
            self.beats_left -= 1
