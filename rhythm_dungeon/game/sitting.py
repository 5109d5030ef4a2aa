from collections import deque
from collections.abc import Callable, Container
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.orders.tuning import Tuning
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import Conductor, Played
from rhythm_dungeon.game.patience import PatientConductor
from rhythm_dungeon.game.programme import Programme
from rhythm_dungeon.game.reports import Tally
from rhythm_dungeon.game.run import Pilot, Run
from rhythm_dungeon.rhythm.metronome import Metronome

_MOST_BEATS_UNTALLIED = 1000


@dataclass
class Sitting(Programme[Run]):
    """Any number of attempts at a level, to music that never stops for a retry."""

    stage: Stage
    metronome: Metronome
    seed: int = 0
    god: bool = False
    difficulty: str = NORMAL
    last_beat: int | None = None
    new_pilot: Callable[[Stage], Pilot | None] = lambda _: None
    on_frame: Callable[[Frame], None] | None = None
    no_beat: bool = False
    on_attempt: Callable[[Conductor[Run]], None] | None = None
    """Is given each attempt, with its frames, as it is left."""
    conductor: Conductor[Run] = field(init=False)
    tally: Tally = field(init=False)
    faults: list[str] = field(default_factory=list)
    _tallies: deque[Tally] = field(default_factory=lambda: deque(maxlen=_MOST_BEATS_UNTALLIED))
    """As each stood before a recent beat."""
    _saved: list[Tuning] = field(default_factory=list)

    @property
    def unsaved(self) -> list[Tuning]:
        tunings = self.conductor.run.tunings if hasattr(self, "conductor") else []
        return [each for each in tunings if not any(each is saved for saved in self._saved)]

    def mark_saved(self, refused: Container[Tuning]) -> None:
        self._saved += [each for each in self.unsaved if each not in refused]

    def step_back(self) -> None:
        if self.conductor.paused and self.conductor.run.frame.beat:
            self.conductor.step_back()
            for _ in range(min(2, len(self._tallies))):  # The beat before is about to count again.
                self.tally = self._tallies.pop()

    def attempt(self, now: float) -> None:
        self._attempt(self.stage, now)

    def reload(self, stage: Stage, now: float) -> None:
        """Starts the changed level afresh, but leaves a player who is exploring where they are."""
        old, tile = self.conductor, self.conductor.run.frame.player.tile
        exploring = tile != self.stage.level.start and not (old.finished or self.new_pilot(stage))
        self.stage = stage
        if self.difficulty not in stage.rules.difficulties:
            self.difficulty = NORMAL
        self._attempt(_starting_at(stage, tile) if exploring else stage, now)
        if old.paused:
            self.conductor.pause(now)

    def leave(self) -> None:
        if self.on_attempt and hasattr(self, "conductor"):
            self.on_attempt(self.conductor)

    def _attempt(self, stage: Stage, now: float) -> None:
        self.leave()
        run = Run(stage, self.seed, self.god, self.difficulty, recorded=bool(self.on_attempt))
        for tuning in self.unsaved:  # A retry is no reason to lose a designer's work.
            with suppress(InputError):
                run.tune(tuning.setting, tuning.value, tuning.scope)
        self._tallies.clear()
        kind, pilot = PatientConductor if self.no_beat else Conductor[Run], self.new_pilot(stage)
        self.conductor = kind(run, self.metronome, now, pilot=pilot, last_beat=self.last_beat)
        self.tally = Tally()

    def _note(self, played: Played) -> None:
        self._tallies.append(deepcopy(self.tally))
        self.tally.add(played.frame)
        if self.on_frame:
            self.on_frame(played.frame)


def _starting_at(stage: Stage, tile: Tile) -> Stage:
    """The level with its start moved to `tile`, if the hero has room there."""
    level = stage.level
    taken = {*level.exits, *(thing.tile for thing in level.things if thing.blocks)}
    for placed in level.placements:
        size = stage.rules.enemies[definition_name(placed.kind, placed.variant)].size
        taken.update(footprint(placed.tile, size))
    if tile not in level.open_tiles or tile in level.pits or tile in taken:
        return stage
    return replace(stage, level=replace(level, start=tile))
