"""A whole run, floor after floor, and its record."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from rhythm_dungeon.content.floors.assembly import FloorSpec, campaign_floors, floor_map
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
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
        terms: RunConfig,
        recorded: bool = True,
        saved: Recording | None = None,
    ) -> None:
        self.library, self.terms = library, terms
        self.stops = saved.stops if saved else campaign_floors(library, terms.campaign)
        if not (saved or 1 <= terms.first_floor <= len(self.stops)):
            raise InputError(f"--floor: should be from 1 to {len(self.stops)}")
        self.floor = terms.first_floor
        self.music: Path | None = None
        """The song that the player has put on instead of the floor's own."""
        self.beats_gone = 0
        """On the floors that are behind it."""
        self.freed = saved.freed if saved else ()
        """The prisoners whom it was the first to rescue."""
        self._saved_packs = saved.packs if saved else ()
        self._recorded = recorded
        self._legs: list[FloorRecord] = []
        self._earlier = RunTotals()
        """Of the floors that are behind it, of every press, and of saved beats that no film has."""
        self.run = self._taken_up(saved) if saved else self._run_of(self.floor, None)

    @classmethod
    def resumed(cls, saved: Recording, more_packs: tuple[Path, ...] = ()) -> Self:
        """With the settings that it began with, whatever has become of the data since."""
        return cls(saved.library_then(more=more_packs), saved.terms, saved=saved)

    def again(self, terms: RunConfig) -> "Run":
        """A new run with the same packs, and their data as it is today."""
        return Run(Library(self.library.packs, self.library.changes), terms)

    @property
    def pack_folders(self) -> tuple[Path, ...]:
        """Lists every pack that has had a part in the run, even one that has gone since."""
        return (*map(Path, self._saved_packs), *self.library.packs.folders[1:])

    @property
    def stop(self) -> FloorSpec:
        return self.stops[self.floor - 1]

    @property
    def at_stairs(self) -> bool:
        return self.run.frame.outcome is Outcome.WON and self.floor < len(self.stops)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.at_stairs else self.run.frame.outcome

    @property
    def totals(self) -> RunTotals:
        return self._earlier.with_frames(self.run.frames)

    @property
    def score(self) -> int:
        """Perfect timing doubles it."""
        return self.run.frame.player.score * (100 + self._earlier.on_beat_percent) // 100

    def add_presses(self, presses: int, on_beat: int) -> None:
        self._earlier = self._earlier.with_presses(presses, on_beat)

    def descend(self) -> None:
        """If the next floor cannot be made, it raises InputError and stays at the stairs."""
        below = self._run_of(self.floor + 1, kit_of(self.run.world))
        if self._recorded:
            self._legs.append(FloorRecord.of(self.run, self.music))
            self._earlier = self.totals
        self.beats_gone += self.run.frame.beat
        self.floor, self.run = self.floor + 1, below

    def play_out(
        self, new_pilot: Callable[[Attempt, int], Autopilot], most_beats: int
    ) -> Iterator[Frame]:
        """The present frame and each one after it. Each floor has a beat 0 of its own, and a pilot
        that is told how many beats the floors before it took.
        """
        while True:
            first_beat = self.run.frame.beat
            yield from self.run.play_out(
                new_pilot(self.run, self.beats_gone), first_beat + most_beats
            )
            most_beats -= self.run.frame.beat - first_beat
            if not (self.at_stairs and most_beats):
                return
            self.descend()

    def recording(self) -> Recording:
        over = self.outcome is not None
        unfilmed = self.run.frames[self.run.film().frame_count :]
        return Recording(
            self.terms,
            (*self._legs, FloorRecord.of(self.run, self.music)),
            stops=self.stops,
            totals=self.totals if over else self._earlier.with_frames(unfilmed),
            state=None if over else compress(snapshot(self.run.world)),
            freed=self.freed,
            **sources_of(self.library, self._saved_packs),
        )

    def _taken_up(self, saved: Recording) -> Attempt:
        assert saved.state is not None, "it is over"
        *self._legs, leg = saved.legs
        self._earlier = saved.totals
        self.beats_gone = sum(len(each.moves) for each in self._legs)
        self.floor += len(self._legs)
        if self.floor > len(self.stops):
            raise ValueError("it has more floors than its campaign")
        if unknown := {stop.zone for stop in self.stops} - {"", *self.library.zones}:
            raise ValueError(f'its data has no zone "{min(unknown)}"')
        run = leg.begun(self.library, self.terms)
        run.resume(decompress(saved.state), leg.commands, decompress(leg.film))
        return run

    def _run_of(self, floor: int, kit: Kit | None) -> Attempt:
        terms, seed = self.terms, Rng(self.terms.seed, floor).below(_FLOOR_SEEDS, 0, "floor")
        tiled = floor_map(self.library, self.stops[floor - 1], seed, frozenset(terms.unlocked))
        stage = build_level(tiled, self.library)
        return Attempt(stage, seed, terms.god, terms.difficulty, kit=kit, recorded=self._recorded)
