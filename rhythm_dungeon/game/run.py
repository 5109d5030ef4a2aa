"""A run takes the hero through a campaign's floors, with one life."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from rhythm_dungeon.content.floors.assembly import floor_map
from rhythm_dungeon.content.floors.campaigns import FloorSpec, campaign_floors
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.privacy import name_of, path_of
from rhythm_dungeon.content.songs import stated_arrangement
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.orders import SetSong
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.bots import play_out
from rhythm_dungeon.game.frame_codec import compress, decompress
from rhythm_dungeon.game.recording import FloorRecord, Recording, RunTotals, source_fields
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.soundtrack import Soundtrack

MAX_RUN_BEATS = 20_000
"""No run takes nearly this many beats, so a bot that is still going has stalled."""
_FLOOR_SEEDS = 1 << 48


class Run:
    """Plays a campaign floor by floor. Step its `attempt` until `at_stairs`, and then `descend`."""

    def __init__(
        self,
        library: Library,
        config: RunConfig,
        recorded: bool = True,
        saved: Recording | None = None,
    ) -> None:
        self.library, self.config = library, config
        self.floor_specs = saved.floor_specs if saved else campaign_floors(library, config.campaign)
        if not (saved or 1 <= config.first_floor <= len(self.floor_specs)):
            raise InputError(f"--floor: should be from 1 to {len(self.floor_specs)}")
        self.floor = config.first_floor
        self.music: Path | None = None
        """This is the song that the player has put on instead of the floor's own."""
        self.playlist_folder: Path | None = None
        """That song came from the playlist of this folder, if from any."""
        self.beats_gone = 0
        """This many beats were played on earlier floors."""
        self.freed = saved.freed if saved else ()
        """These are the prisoners whom this run was the first to rescue."""
        self._saved_packs = saved.packs if saved else ()
        self._recorded = recorded
        self._floor_records: list[FloorRecord] = []
        self._earlier_totals = RunTotals()
        """These totals cover earlier floors, all presses, and saved beats whose frames are lost."""
        self.attempt = self._restore(saved) if saved else self._new_attempt(self.floor, None)

    @classmethod
    def resumed(cls, saved: Recording, more_packs: tuple[Path, ...] = ()) -> Self:
        """Continues a saved run with its original settings, even if the data has changed."""
        return cls(saved.recorded_library(more=more_packs), saved.config, saved=saved)

    def again(self, config: RunConfig) -> "Run":
        """Returns a new run with the same packs, and their data as it is today."""
        return Run(Library(self.library.packs, self.library.changes), config)

    @property
    def pack_folders(self) -> tuple[Path, ...]:
        """Lists every pack that has had a part in the run, even one that has gone since."""
        saved = (path_of(pack) or Path(name_of(pack)) for pack in self._saved_packs)
        return (*saved, *self.library.packs.folders[1:])

    @property
    def floor_spec(self) -> FloorSpec:
        return self.floor_specs[self.floor - 1]

    @property
    def floors_gone(self) -> int:
        return self.floor - self.config.first_floor

    @property
    def at_stairs(self) -> bool:
        return self.attempt.frame.outcome is Outcome.WON and self.floor < len(self.floor_specs)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.at_stairs else self.attempt.frame.outcome

    @property
    def totals(self) -> RunTotals:
        return self._earlier_totals.with_frames(self.attempt.frames)

    @property
    def score(self) -> int:
        """Returns the run's score, which perfect timing doubles."""
        return self.attempt.frame.player.score * (100 + self._earlier_totals.on_beat_percent) // 100

    def add_presses(self, presses: int, on_beat: int) -> None:
        self._earlier_totals = self._earlier_totals.with_presses(presses, on_beat)

    def descend(self) -> None:
        """Starts the next floor.

        If that cannot be made, it raises InputError and changes nothing.
        """
        next_attempt = self._new_attempt(self.floor + 1, kit_of(self.attempt.world))
        if self._recorded:
            self._floor_records.append(self._floor_record())
            self._earlier_totals = self.totals
        self.beats_gone += self.attempt.frame.beat
        self.floor, self.attempt = self.floor + 1, next_attempt

    def play_out(
        self,
        new_pilot: Callable[[Attempt, int], Autopilot],
        max_beats: int,
        soundtrack: Soundtrack | None = None,
    ) -> Iterator[Frame]:
        """Yields the present frame and each one after it, floor after floor.

        Each floor has its own beat 0, and its own pilot, which is told how many beats the earlier
        floors took.
        """
        while True:
            first_beat, pilot = self.attempt.frame.beat, new_pilot(self.attempt, self.beats_gone)
            song = soundtrack.song(self.floors_gone) if soundtrack else None
            self.music = song.path if song else self.music
            yield from play_out(self.attempt, pilot, first_beat + max_beats, song)
            max_beats -= self.attempt.frame.beat - first_beat
            if not (self.at_stairs and max_beats):
                return
            self.descend()

    def recording(self) -> Recording:
        """Returns the run so far, as a save or, if it is over, as a replay."""
        over = self.outcome is not None
        unstored = self.attempt.frames[self.attempt.frame_encoder().frame_count :]
        return Recording(
            self.config,
            (*self._floor_records, self._floor_record()),
            floor_specs=self.floor_specs,
            totals=self.totals if over else self._earlier_totals.with_frames(unstored),
            state=None if over else compress(snapshot(self.attempt.world)),
            freed=self.freed,
            **source_fields(self.library, self._saved_packs),
        )

    def _floor_record(self) -> FloorRecord:
        record = FloorRecord.of(self.attempt, self.music)
        if self.playlist_folder is None:
            return record
        song = (self.music or self.attempt.loaded.music).absolute()
        return replace(record, playlist_depth=1 if song.parent == self.playlist_folder else 2)

    def _restore(self, saved: Recording) -> Attempt:
        assert saved.state is not None, "it is over"
        *self._floor_records, floor_record = saved.floor_records
        self._earlier_totals = saved.totals
        self.beats_gone = sum(len(each.moves) for each in self._floor_records)
        self.floor += len(self._floor_records)
        if self.floor > len(self.floor_specs):
            raise ValueError("it has more floors than its campaign")
        if unknown := {spec.zone for spec in self.floor_specs} - {"", *self.library.zones}:
            raise ValueError(f'its data has no zone "{min(unknown)}"')
        attempt = floor_record.start_attempt(self.library, self.config)
        attempt.resume(
            decompress(saved.state), floor_record.commands, decompress(floor_record.encoded_frames)
        )
        for entry in floor_record.orders:  # They are in the snapshot, but a replay needs them too.
            if entry.song:
                attempt.orders.setdefault(entry.beat, []).append(SetSong(entry.song))
        attempt.heard_songs = list(floor_record.heard_songs)
        if song := floor_record.playlist_song(self.library.packs):
            self.music = song
            in_subfolder = floor_record.playlist_depth == 2
            self.playlist_folder = song.parent.parent if in_subfolder else song.parent
        return attempt

    def _new_attempt(self, floor: int, kit: Kit | None) -> Attempt:
        config, seed = self.config, Rng(self.config.seed, floor).below(_FLOOR_SEEDS, 0, "floor")
        spec = self.floor_specs[floor - 1]
        tiled = floor_map(self.library, spec, seed, frozenset(config.unlocked))
        loaded = build_level(tiled, self.library)
        if loaded.arrangement:
            par_bars = loaded.level.par_beats // loaded.arrangement.beats_per_bar
            tempos = self.library.zones[spec.zone].tempo_percents if spec.zone else (100,)
            arrangement = stated_arrangement(
                loaded.music, par_bars, floor, config.seed, tempos, spec.floor
            )
            loaded = replace(loaded, arrangement=arrangement)
        return Attempt(
            loaded, seed, config.god, config.difficulty, kit=kit, recorded=self._recorded
        )
