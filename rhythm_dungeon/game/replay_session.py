"""A replay session shows a recorded run to the songs that it was played to."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.privacy import missing_files_message, name_of
from rhythm_dungeon.content.songs import is_form_of
from rhythm_dungeon.content.tiled.export import missing_pictures
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import (
    Conductor,
    PlayedBeat,
)
from rhythm_dungeon.game.recording import FloorRecord, Recording, find_song
from rhythm_dungeon.game.replays import carried_sprites, missing_packs, missing_sprites
from rhythm_dungeon.game.sessions import Session, joined_form
from rhythm_dungeon.rhythm.arrangement import Arrangement
from rhythm_dungeon.rhythm.metronome import Metronome


class ReplaySong(NamedTuple):
    """Holds a song that is on this computer, and the arrangement in which it was heard."""

    path: Path
    arrangement: Arrangement | None


class FloorReplay:
    """Steps through one floor's stored frames, in place of an attempt."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        if not frames or any(frame.beat != beat for beat, frame in enumerate(frames)):
            raise ValueError("a floor's frames are out of order")
        self.frame, self.last_beat = frames[0], len(frames) - 1
        self._frames = frames

    @property
    def next_frame(self) -> Frame:
        """Returns the frame of the next beat or, at the end, the last."""
        return self._frames[min(self.frame.beat + 1, self.last_beat)]

    def step(self, command: Command | None) -> Frame:
        self.frame = self.next_frame
        return self.frame


class ReplaySession(Session[FloorReplay]):
    """Shows a recorded run to music. It uses the stored frames, so the rules never run."""

    def __init__(self, recording: Recording, beats: int | None = None) -> None:
        """The replay stops after `beats` beats, on however many floors."""
        self.recording, self.beats_left = recording, beats
        self.faults = []
        self.sprites = carried_sprites(recording)
        try:
            self._library = recording.recorded_library()
        except InputError:  # Its data may name a plug-in that is not here.
            self._library = recording.library_for_showing()
        self._missing: dict[str, bool] = {}
        """This maps each notice of something missing here to whether the player has been told."""
        self._note_missing("pack", missing_packs(recording), "its sounds and songs are not heard")
        lost = missing_sprites(recording, self._library.packs)
        self._note_missing("sprite", lost, "a question mark or the game's own is drawn")
        self.go_to_floor(0)

    @property
    def floor(self) -> int:
        return self.recording.floor_numbers[self.floor_index]

    @property
    def due_song(self) -> ReplaySong:
        """Returns the song to which the next beat was played, or one that stands in for it."""
        beat = self._floor_replay.next_frame.beat
        return self._songs[max(start for start in self._songs if start <= beat)]

    def has(self, index: int) -> bool:
        """Says whether the recording has a floor at that index."""
        return 0 <= index < len(self.recording.floor_records)

    def go_to_floor(self, index: int) -> None:
        """Goes to the floor at that index.

        If it cannot be shown, this raises ValueError or InputError and stays on the present floor.
        """
        stored = self.recording.floor_records[index]
        self.loaded, self._floor_replay = (
            self._load_level(stored),
            FloorReplay(list(stored.frames())),
        )
        self.floor_index = index
        self._note_missing("picture", missing_pictures(self.loaded.tiled), "the map has blanks")
        self._songs = self._find_songs(stored)
        self.loaded = replace(
            self.loaded, music=self.due_song.path, arrangement=self.due_song.arrangement
        )

    def take_notices(self) -> list[str]:
        """Returns a line for each kind of thing that is missing here and has not been told yet."""
        news = [line for line, told in self._missing.items() if not told]
        self._missing = dict.fromkeys(self._missing, True)
        return news

    def begin_floor(self, metronome: Metronome, now: float) -> None:
        replay, left = self._floor_replay, self.beats_left
        last = replay.last_beat if left is None else min(replay.last_beat, left)
        self.metronome, form = metronome, replay.next_frame.song
        if not is_form_of(form, metronome.grid):
            form = joined_form(metronome, now, 0.5)
        self._heard_form = form
        self.conductor = Conductor(
            replay, metronome, now, pilot=lambda _: None, last_beat=last, start_beat=form.start_beat
        )

    def follow(self, metronome: Metronome, now: float) -> None:
        """Takes up each recorded song at the place in it where the player did."""
        form = self._floor_replay.next_frame.song
        if form != self._heard_form and is_form_of(form, metronome.grid):
            self.metronome, self._heard_form = metronome, form
            self.conductor.follow(metronome, now, form.start_beat)
        else:
            super().follow(metronome, now)

    def _find_songs(self, floor_record: FloorRecord) -> dict[int, ReplaySong]:
        """Returns a floor's songs by their first beats, and notes any that is missing."""
        packs, usual = self._library.packs, ReplaySong(self.loaded.music, self.loaded.arrangement)
        songs = {0: usual}
        for heard in floor_record.heard_songs:
            path = find_song(heard.music, packs)
            songs[heard.beat] = ReplaySong(path, heard.arrangement) if path else usual
        names = dict.fromkeys(floor_record.song_names)
        missing = [name_of(name) for name in names if not find_song(name, packs)]
        self._note_missing("song", missing, f"{usual.path.stem} plays instead")
        return songs

    def _load_level(self, floor_record: FloorRecord) -> LoadedLevel:
        try:
            return floor_record.load_level(self._library)
        except InputError:  # One of its objects may name a plug-in that is not here.
            return floor_record.load_level(self._library, inert=True)

    def _note_missing(self, kind: str, names: list[str], result: str) -> None:
        if names:
            self._missing.setdefault(
                f"Replay: {missing_files_message(kind, names)}, so {result}", False
            )

    def _on_beat(self, played: PlayedBeat) -> None:
        if self.beats_left and played.frame.beat:
            self.beats_left -= 1
