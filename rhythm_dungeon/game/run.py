"""A run takes the hero through a campaign's floors, by whichever stairs the hero takes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from rhythm_dungeon.content.floors.assembly import floor_map
from rhythm_dungeon.content.floors.campaigns import (
    FloorSpec,
    Way,
    campaign_floors,
    find_floor,
    floors_left,
    title_case,
    ways_from,
)
from rhythm_dungeon.content.floors.definitions import ENDING
from rhythm_dungeon.content.floors.stairs import Stairs
from rhythm_dungeon.content.heroes import fixed_hero, stored_name
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.privacy import name_of, path_of
from rhythm_dungeon.content.songs import stated_arrangement
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.definitions.story import Speech
from rhythm_dungeon.engine.orders import SetSong
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.bots import play_out
from rhythm_dungeon.game.frame_codec import compress, decompress
from rhythm_dungeon.game.recording import FloorRecord, Recording, RunTotals, source_fields
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.soundtrack import Soundtrack

MAX_RUN_BEATS = 20_000
"""No run takes nearly this many beats, so a bot that is still going has stalled."""
PILOT_TRIES = 3
"""Where a floor may be retried, a bot or a script gives up after this many tries at one."""
_FLOOR_SEEDS = 1 << 48


class Run:
    """Plays a campaign floor by floor. Step its `attempt` until `at_stairs`, and then `descend`.

    If the campaign allows it, a death leaves the run at `awaits_retry`, until `retry` or `give_up`.
    """

    def __init__(
        self,
        library: Library,
        config: RunConfig,
        recorded: bool = True,
        saved: Recording | None = None,
    ) -> None:
        campaign = library.campaigns.get(match(config.campaign, library.campaigns) or "")
        if not saved and (hero := fixed_hero(library, config.campaign)):
            config = replace(config, hero=hero, hero_is_locked=False)
        library = library.for_hero(config.hero)
        if not saved:  # A save's own settings already have its rung's.
            library = library.on_rung(config.rung)
        config = replace(config, hero=stored_name(library.own_rules))
        self.library, self.config, self._campaign = library, config, campaign
        self.floor_specs = saved.floor_specs if saved else campaign_floors(library, config.campaign)
        """These are the campaign's floors, on every branch."""
        self._floors_left = floors_left(self.floor_specs)
        self.floor = config.first_floor
        """This is the present floor's number along the route that was taken."""
        self._spec_index, self._fork = 0, ""
        if not saved:
            self._spec_index, self.floor = find_floor(
                self.floor_specs, self.floor, config.first_stop
            )
            self.config = replace(config, first_floor=self.floor)
        self.floor_retries = 0
        """The present floor has been begun again this many times."""
        self.piloted = False
        """This says whether a bot or a script is playing, which gives up after a few tries."""
        self._gave_up = False
        self.music: Path | None = None
        """This is the song that the player has put on instead of the floor's own."""
        self.playlist_folder: Path | None = None
        """That song came from the playlist of this folder, if from any."""
        self.beats_gone = 0
        """This many beats were played on earlier floors and tries."""
        self.freed = saved.freed if saved else ()
        """These are the prisoners whom this run was the first to rescue."""
        self._saved_packs = saved.packs if saved else ()
        self._recorded = recorded
        self._floor_records: list[FloorRecord] = []
        self._earlier_totals = RunTotals()
        """These totals cover earlier floors, all presses, and saved beats whose frames are lost."""
        self.attempt = (
            self._restore(saved)
            if saved
            else self._new_attempt(self.floor, self._spec_index, "", None)
        )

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
        return replace(self.floor_specs[self._spec_index], fork=self._fork)

    @property
    def floor_count(self) -> int:
        """Returns how many floors the run has, if it goes on by the longest route that is left."""
        if self.outcome is Outcome.WON:
            return self.floor
        return self.floor - 1 + self._floors_left[self._spec_index]

    @property
    def title(self) -> str:
        return (self._campaign and self._campaign.title) or title_case(self.config.campaign)

    @property
    def fork_title(self) -> str:
        """Returns the title of the fork that the present floor was built with, if any."""
        fork = self._fork and self.library.zones[self.floor_spec.zone].forks.get(self._fork)
        return (fork.title or title_case(self._fork)) if fork else ""

    @property
    def route(self) -> list[str]:
        """Returns the title of each zone or level that the run has entered, in order."""
        records = enumerate(self._floor_records, self.config.first_floor - 1)
        indexes = [each.spec_index if each.number else place for place, each in records]
        specs = (self.floor_specs[index] for index in (*indexes, self._spec_index))
        zones = self.library.zones
        titles = ((zones[s.zone].title or title_case(s.zone)) if s.zone else s.title for s in specs)
        return list(dict.fromkeys(titles))

    @property
    def opening(self) -> tuple[Speech, ...]:
        """Returns the campaign's opening while the run has yet to begin, and nothing after that."""
        has_begun = self.floor > 1 or self.floor_retries or self.attempt.frame.beat
        return self._campaign.opening if self._campaign and not has_begun else ()

    @property
    def ending_name(self) -> str:
        """Returns the name of the ending that the run has reached, or "" unless it is won."""
        return self._way_taken.ending if self.outcome is Outcome.WON else ""

    @property
    def ending(self) -> tuple[Speech, ...]:
        """Returns the pages of the ending that the run has reached, if any."""
        if self._campaign is None:
            return ()
        endings = {ENDING: self._campaign.ending, **self._campaign.endings}
        return endings.get(self.ending_name, ())

    @property
    def floors_gone(self) -> int:
        return self.floor - self.config.first_floor

    @property
    def at_stairs(self) -> bool:
        return self.attempt.frame.outcome is Outcome.WON and self._way_taken.to is not None

    @property
    def may_retry(self) -> bool:
        """Says whether the floor may be begun again, which a living hero may ask for too."""
        is_spent = self._gave_up or (self.piloted and self.floor_retries + 1 >= PILOT_TRIES)
        is_allowed = self._campaign is not None and self._campaign.retry
        return is_allowed and not is_spent and self.attempt.frame.outcome is not Outcome.WON

    @property
    def awaits_retry(self) -> bool:
        return self.attempt.frame.outcome is Outcome.DEAD and self.may_retry

    @property
    def pilot_seed(self) -> int:
        """Returns the seed for this floor's bot, which differs from one try to the next."""
        return self.attempt.world.seed + self.floor_retries

    @property
    def outcome(self) -> Outcome | None:
        return None if self.at_stairs or self.awaits_retry else self.attempt.frame.outcome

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
        """Starts the floor to which the hero's stairs lead.

        If that cannot be made, it raises InputError and changes nothing.
        """
        way = self._way_taken
        assert way.to is not None, "the campaign is over"
        self._go_on(self._new_attempt(self.floor + 1, way.to, way.fork, kit_of(self.attempt.world)))
        self.floor, self.floor_retries = self.floor + 1, 0
        self._spec_index, self._fork = way.to, way.fork

    def retry(self) -> None:
        """Begins the same floor again, with the kit and the score that the hero entered it with."""
        old, config = self.attempt, self.config
        self._go_on(
            Attempt(
                old.loaded,
                old.world.seed,
                config.god,
                config.difficulty,
                kit=old.kit,
                recorded=self._recorded,
            )
        )
        self.floor_retries += 1
        totals = self._earlier_totals
        self._earlier_totals = replace(totals, killer="", retries=totals.retries + 1)

    def give_up(self) -> None:
        """Declines a retry, so that the hero's death ends the run."""
        self._gave_up = True

    def play_out(
        self,
        new_pilot: Callable[[Attempt, int], Autopilot],
        max_beats: int,
        soundtrack: Soundtrack | None = None,
    ) -> Iterator[Frame]:
        """Yields the present frame and each one after it, floor after floor.

        Each try at a floor has its own beat 0, and its own pilot, which is told how many beats the
        earlier ones took.
        """
        self.piloted = True
        while True:
            first_beat, pilot = self.attempt.frame.beat, new_pilot(self.attempt, self.beats_gone)
            song = soundtrack.song(self.floors_gone) if soundtrack else None
            self.music = song.path if song else self.music
            yield from play_out(self.attempt, pilot, first_beat + max_beats, song)
            max_beats -= self.attempt.frame.beat - first_beat
            if not (max_beats and (self.at_stairs or self.awaits_retry)):
                return
            (self.descend if self.at_stairs else self.retry)()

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
            title=self.title,
            **source_fields(self.library, self._saved_packs),
        )

    @property
    def _way_taken(self) -> Way:
        """Returns the way of the exit on which the hero stands, or else the floor's first way."""
        exits, tile = self.attempt.loaded.exits, self.attempt.frame.player.tile
        ways = self._stairs(self.floor, self._spec_index).ways([each.name for each in exits])
        taken = (way for each, way in zip(exits, ways, strict=True) if each.tile == tile)
        return next(taken, ways_from(self.floor_specs, self._spec_index)[0])

    def _stairs(self, floor: int, spec_index: int) -> Stairs:
        return Stairs(self.library, self.floor_specs, spec_index, Rng(self.config.seed, floor))

    def _go_on(self, attempt: Attempt) -> None:
        """Files the present attempt, and puts another in its place."""
        if self._recorded:
            self._floor_records.append(self._floor_record())
            self._earlier_totals = self.totals
        self.beats_gone += self.attempt.frame.beat
        self.attempt = attempt

    def _floor_record(self) -> FloorRecord:
        record = FloorRecord.of(self.attempt, self.music)
        record = replace(record, number=self.floor, spec_index=self._spec_index, fork=self._fork)
        if self.playlist_folder is None:
            return record
        song = (self.music or self.attempt.loaded.music).absolute()
        return replace(record, playlist_depth=1 if song.parent == self.playlist_folder else 2)

    def _restore(self, saved: Recording) -> Attempt:
        assert saved.state is not None, "it is over"
        *self._floor_records, floor_record = saved.floor_records
        self._earlier_totals = saved.totals
        self.beats_gone = sum(len(each.moves) for each in self._floor_records)
        *earlier_floors, self.floor = saved.floor_numbers
        self.floor_retries, self._fork = earlier_floors.count(self.floor), floor_record.fork
        self._spec_index = floor_record.spec_index if floor_record.number else self.floor - 1
        if self._spec_index not in self._floors_left:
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

    def _new_attempt(self, floor: int, spec_index: int, fork: str, kit: Kit | None) -> Attempt:
        config, seed = self.config, Rng(self.config.seed, floor).below(_FLOOR_SEEDS, 0, "floor")
        stairs = self._stairs(floor, spec_index)
        spec = replace(self.floor_specs[spec_index], fork=fork, stairs=stairs.count)
        tiled = floor_map(self.library, spec, seed, frozenset(config.unlocked))
        loaded = build_level(stairs.labelled(tiled), self.library)
        if loaded.arrangement and not loaded.arrangement.loops:
            par_bars = loaded.level.par_beats // loaded.arrangement.beats_per_bar
            tempos = spec.settings(self.library.zones).tempo_percents if spec.zone else (100,)
            arrangement = stated_arrangement(
                loaded.music, par_bars, floor, config.seed, tempos, spec.floor
            )
            loaded = replace(loaded, arrangement=arrangement)
        return Attempt(
            loaded, seed, config.god, config.difficulty, kit=kit, recorded=self._recorded
        )
