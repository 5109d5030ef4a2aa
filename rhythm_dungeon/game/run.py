"""A whole run, floor after floor, and its record."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from rhythm_dungeon.content.floors.assembly import FloorSpec, campaign_floors, floor_map
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.privacy import name_of, path_of
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.frame_codec import compress, decompress
from rhythm_dungeon.game.recording import FloorRecord, Recording, RunTotals, sources_of
from rhythm_dungeon.game.run_config import RunConfig

# MERGED journey: A run of many floors, with one life.

MOST_BEATS = 20_000
"""Far more than any run takes: a bot that is still going has stalled."""
_FLOOR_SEEDS = 1 << 48


class Run:
    """Step its `run` until it is `at_stairs`, and then `descend`."""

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
        """The song that the player has put on instead of the floor's own."""
        self.beats_gone = 0
        """On the floors that are behind it."""
        self.freed = saved.freed if saved else ()
        """The prisoners whom it was the first to rescue."""
        self._saved_packs = saved.packs if saved else ()
        self._recorded = recorded
        self._floor_records: list[FloorRecord] = []
        self._earlier = RunTotals()
        """Of the floors that are behind it, of every press, and of saved beats that no film has."""
        self.attempt = self._taken_up(saved) if saved else self._run_of(self.floor, None)

    @classmethod
    def resumed(cls, saved: Recording, more_packs: tuple[Path, ...] = ()) -> Self:
        """With the settings that it began with, whatever has become of the data since."""
        return cls(saved.library_then(more=more_packs), saved.config, saved=saved)

    def again(self, config: RunConfig) -> "Run":
        """A new run with the same packs, and their data as it is today."""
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
    def at_stairs(self) -> bool:
        return self.attempt.frame.outcome is Outcome.WON and self.floor < len(self.floor_specs)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.at_stairs else self.attempt.frame.outcome

    @property
    def totals(self) -> RunTotals:
        return self._earlier.with_frames(self.attempt.frames)

    @property
    def score(self) -> int:
        """Perfect timing doubles it."""
        return self.attempt.frame.player.score * (100 + self._earlier.on_beat_percent) // 100

    def add_presses(self, presses: int, on_beat: int) -> None:
        self._earlier = self._earlier.with_presses(presses, on_beat)

    def descend(self) -> None:
        """If the next floor cannot be made, it raises InputError and stays at the stairs."""
        below = self._run_of(self.floor + 1, kit_of(self.attempt.world))
        if self._recorded:
            self._floor_records.append(FloorRecord.of(self.attempt, self.music))
            self._earlier = self.totals
        self.beats_gone += self.attempt.frame.beat
        self.floor, self.attempt = self.floor + 1, below

    def play_out(
        self, new_pilot: Callable[[Attempt, int], Autopilot], most_beats: int
    ) -> Iterator[Frame]:
        """The present frame and each one after it. Each floor has a beat 0 of its own, and a pilot
        that is told how many beats the floors before it took.
        """
        while True:
            first_beat = self.attempt.frame.beat
            yield from self.attempt.play_out(
                new_pilot(self.attempt, self.beats_gone), first_beat + most_beats
            )
            most_beats -= self.attempt.frame.beat - first_beat
            if not (self.at_stairs and most_beats):
                return
            self.descend()

    def recording(self) -> Recording:
        over = self.outcome is not None
        unfilmed = self.attempt.frames[self.attempt.film().frame_count :]
        return Recording(
            self.config,
            (*self._floor_records, FloorRecord.of(self.attempt, self.music)),
            floor_specs=self.floor_specs,
            totals=self.totals if over else self._earlier.with_frames(unfilmed),
            state=None if over else compress(snapshot(self.attempt.world)),
            freed=self.freed,
            **sources_of(self.library, self._saved_packs),
        )

    def _taken_up(self, saved: Recording) -> Attempt:
        assert saved.state is not None, "it is over"
        *self._floor_records, floor_record = saved.floor_records
        self._earlier = saved.totals
        self.beats_gone = sum(len(each.moves) for each in self._floor_records)
        self.floor += len(self._floor_records)
        if self.floor > len(self.floor_specs):
            raise ValueError("it has more floors than its campaign")
        if unknown := {stop.zone for stop in self.floor_specs} - {"", *self.library.zones}:
            raise ValueError(f'its data has no zone "{min(unknown)}"')
        attempt = floor_record.begun(self.library, self.config)
        attempt.resume(
            decompress(saved.state), floor_record.commands, decompress(floor_record.encoded_frames)
        )
        return attempt

    def _run_of(self, floor: int, kit: Kit | None) -> Attempt:
        config, seed = self.config, Rng(self.config.seed, floor).below(_FLOOR_SEEDS, 0, "floor")
        tiled = floor_map(
            self.library, self.floor_specs[floor - 1], seed, frozenset(config.unlocked)
        )
        loaded = build_level(tiled, self.library)
        return Attempt(
            loaded, seed, config.god, config.difficulty, kit=kit, recorded=self._recorded
        )
