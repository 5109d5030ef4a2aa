"""All that is kept of a run. One that is not over is a save, and one that is, a replay."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from rhythm_dungeon.content.files import is_file
from rhythm_dungeon.content.floors.stops import Stop
from rhythm_dungeon.content.levels.stage import Stage, stage_of
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, is_pack
from rhythm_dungeon.content.settings.pinning import Pinned
from rhythm_dungeon.content.tiled.reading import read_map_text
from rhythm_dungeon.content.tiled.writing import tmx_text
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import JumpToZone, Order, SetDifficulty, SetGod
from rhythm_dungeon.engine.orders.tuning import Tuning
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.kit import Kit
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.film import frames_of
from rhythm_dungeon.game.journey.squeezing import squeezed, unsqueezed
from rhythm_dungeon.game.journey.terms import Terms
from rhythm_dungeon.game.journey.totals import Totals
from rhythm_dungeon.game.run import Run


@dataclass(frozen=True)
class Entry:
    """An order, as it was asked for. One of the fields after `beat` is given."""

    beat: int
    difficulty: str | None = None
    god: bool | None = None
    zone: int | None = None
    tuning: Tuning | None = None

    @classmethod
    def of(cls, beat: int, order: Order) -> Self:
        match order:
            case SetDifficulty(name):
                return cls(beat, difficulty=name)
            case SetGod(on):
                return cls(beat, god=on)
            case JumpToZone(index):
                return cls(beat, zone=index)
        return cls(beat, tuning=order.tuning)

    def give_to(self, run: Run) -> None:
        """Raises InputError if it no longer makes sense."""
        if self.tuning is not None:
            run.tune(self.tuning.setting, self.tuning.value, self.tuning.scope)
        elif self.god is not None:
            run.order(SetGod(self.god))
        elif self.difficulty and self.difficulty in run.stage.rules.difficulties:
            run.order(SetDifficulty(self.difficulty))
        elif self.zone is not None and self.zone in range(len(run.stage.level.zones)):
            run.order(JumpToZone(self.zone))
        else:
            raise InputError(f"the order on beat {self.beat} names nothing that there is")


@dataclass(frozen=True)
class Leg:
    """One floor: how it began, its inputs, and what came of them."""

    title: str
    seed: int
    start: Tile
    kit: Kit | None
    moves: str
    """As for `--moves`."""
    map: str
    """A whole TMX, squeezed."""
    film: str
    """Squeezed."""
    music: str
    """The song that it was played to."""
    orders: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, run: Run, music: Path | None = None) -> Self:
        last_beat = run.frame.beat
        orders = (Entry.of(beat, order) for beat, due in run.orders.items() for order in due)
        song = music or run.stage.music
        names = (name for name, path in run.stage.packs.songs().items() if path == song)
        return cls(
            title=run.stage.level.title,
            seed=run.world.seed,
            start=run.stage.level.start,
            kit=run.kit,
            moves="".join(command or "." for command in run.commands[:last_beat]),
            map=squeezed(tmx_text(run.stage.tiled)),
            film=run.film().squeezed(),
            music=next(names, str(song.absolute())),
            orders=tuple(entry for entry in orders if entry.beat <= last_beat),
        )

    @property
    def commands(self) -> list[Command | None]:
        return [None if letter == "." else Command(letter) for letter in self.moves]

    def frames(self) -> Iterator[Frame]:
        return frames_of(unsqueezed(self.film))

    def stage(self, library: Library) -> Stage:
        """With the song that it was played to or, if that has gone, the usual one."""
        tiled = read_map_text(unsqueezed(self.map), Path(self.title))
        properties = {k: v for k, v in tiled.properties.items() if not match(k, ["music"])}
        stage = stage_of(replace(tiled, properties=properties), library)
        song = library.packs.songs().get(self.music, Path(self.music))
        level = replace(stage.level, start=self.start, title=self.title)
        return replace(stage, level=level, music=song if is_file(song) else stage.music)

    def begun(self, library: Library, terms: Terms) -> Run:
        """At its beat 0."""
        stage = self.stage(library)
        if terms.difficulty not in stage.rules.difficulties:
            raise InputError(f'the difficulty "{terms.difficulty}" is no longer in the data')
        return Run(stage, self.seed, terms.god, terms.difficulty, kit=self.kit, recorded=True)


@dataclass(frozen=True)
class Recording:
    terms: Terms
    legs: tuple[Leg, ...]
    data: str
    """Every setting that it was played with, as squeezed JSON."""
    totals: Totals = field(default_factory=Totals)
    """Of the floors that are over."""
    state: str | None = None
    """A squeezed snapshot of the last floor, if the run can go on."""
    stops: tuple[Stop, ...] = ()
    """Of a whole run."""
    packs: tuple[str, ...] = ()
    freed: tuple[str, ...] = ()
    """The prisoners whom it was the first to rescue."""

    def check(self) -> None:
        """Raises ValueError if any of it is damaged."""
        if not self.legs:
            raise ValueError("it has no floor")
        parts = (part for leg in self.legs for part in (leg.map, leg.film))
        for part in filter(None, (self.data, self.state, *parts)):
            unsqueezed(part)
        for leg in self.legs:
            _ = leg.commands

    def packs_now(self, more: tuple[Path, ...] = ()) -> Packs:
        """Those that are still there."""
        return Packs.including((*filter(is_pack, map(Path, self.packs)), *more))

    def library_then(self, alone: bool = False, more: tuple[Path, ...] = ()) -> Library:
        """Its own settings. Unless `alone`, entries that have been added since come too, as new
        rooms may need them.
        """
        pinned, packs = Pinned.parsed(unsqueezed(self.data)), self.packs_now(more)
        if not alone:
            with suppress(InputError):
                return Library(packs, pinned=pinned)
        return Library(packs, pinned=replace(pinned, alone=True))


def sources_of(library: Library, earlier_packs: tuple[str, ...] = ()) -> dict[str, Any]:
    """A recording's fields that say what it was played with. An earlier pack may only be away."""
    packs = (str(folder.resolve()) for folder in library.packs.folders[1:])
    return {
        "data": squeezed(library.pinned().text()),
        "packs": tuple(dict.fromkeys((*earlier_packs, *packs))),
    }


def level_recording(run: Run, terms: Terms, totals: Totals, music: Path | None = None) -> Recording:
    """Of one attempt at a single level."""
    return Recording(terms, (Leg.of(run, music),), totals=totals, **sources_of(run.stage.library))
