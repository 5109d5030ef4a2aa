"""All that is kept of a run. One that is not over is a save, and one that is, a replay.

A recording holds paths and outside pictures until `sharing.shareable` has taken them out.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary, finalize

from rhythm_dungeon.content import local_files
from rhythm_dungeon.content.floors.stops import Stop
from rhythm_dungeon.content.levels.migration import migrate_floor
from rhythm_dungeon.content.levels.stage import Stage, stage_of
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, is_pack
from rhythm_dungeon.content.privacy import Boundary
from rhythm_dungeon.content.settings.pinning import Pinned, without_behaviour
from rhythm_dungeon.content.tiled.maps import Layer, ObjectLayer, TiledMap
from rhythm_dungeon.content.tiled.reading import read_map_text
from rhythm_dungeon.content.tiled.writing import floor_format, tmx_text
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

_maps: dict[int, str] = {}
"""The squeezed TMX of each map that is still in use, by its `id`. A save is made often."""
_data: WeakKeyDictionary[Library, str] = WeakKeyDictionary()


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
    """The song that it was played to: a name under music/, a path, or a `local_files` reference."""
    orders: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, run: Run, music: Path | None = None, alone: bool = False) -> Self:
        """A level that is played `alone` may be a loose map, with pictures in its own folder."""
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
            map=_map_of(run.stage, alone),
            film=run.film().squeezed(),
            music=next(names, str(song.absolute())),
            orders=tuple(entry for entry in orders if entry.beat <= last_beat),
        )

    @property
    def commands(self) -> list[Command | None]:
        return [None if letter == "." else Command(letter) for letter in self.moves]

    def frames(self) -> Iterator[Frame]:
        return frames_of(unsqueezed(self.film))

    def stage(self, library: Library, inert: bool = False) -> Stage:
        """Returns it with the song that it was played to or, if that has gone, the usual one.

        The objects of an `inert` stage have no behaviour, and so need no plug-in.
        """
        name = re.sub(r"[/\\:\0]", " ", self.title)  # A title must not lead to a file.
        text = unsqueezed(self.map)
        tiled = read_map_text(text, Path(f"{name} (recorded)"))
        if floor_format(text) == 1:
            tiled = migrate_floor(tiled, library.kinds)
        properties = {k: v for k, v in tiled.properties.items() if not match(k, ["music"])}
        layers = tuple(map(_inert, tiled.layers)) if inert else tiled.layers
        stage = stage_of(replace(tiled, properties=properties, layers=layers), library)
        _remember(stage.tiled, self.map)  # Only this text knows where its pictures came from.
        level = replace(stage.level, start=self.start, title=self.title)
        return replace(stage, level=level, music=self.song(library.packs) or stage.music)

    def song(self, packs: Packs) -> Path | None:
        """Returns the song that it was played to, if that is here."""
        return packs.songs().get(self.music) or local_files.song_at(self.music)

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
    """Each is a path, or a `local_files` reference."""
    freed: tuple[str, ...] = ()
    """The prisoners whom it was the first to rescue."""
    sprites: dict[str, str] = field(default_factory=dict)
    """A replay carries its packs' sprites, by name, as PNG in base64."""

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
        return Packs.including((*dict.fromkeys(filter(None, map(found_pack, self.packs))), *more))

    def library_then(self, alone: bool = False, more: tuple[Path, ...] = ()) -> Library:
        """Its own settings. Unless `alone`, entries that have been added since come too, as new
        rooms may need them.
        """
        pinned, packs = Pinned.parsed(unsqueezed(self.data)), self.packs_now(more)
        if not alone:
            with suppress(InputError):
                return Library(packs, pinned=pinned)
        return Library(packs, pinned=replace(pinned, alone=True))

    def library_for_showing(self) -> Library:
        """Returns enough of its settings to draw its frames, even without its plug-ins."""
        return Library(self.packs_now(), pinned=Pinned.parsed(unsqueezed(self.data)).for_showing())


def found_pack(recorded: str) -> Path | None:
    """Returns the folder of one of a recording's packs, if that is here."""
    folder = local_files.path_of(recorded)
    with suppress(OSError):
        return folder if folder and is_pack(folder) else None
    return None


def sources_of(library: Library, earlier_packs: tuple[str, ...] = ()) -> dict[str, Any]:
    """A recording's fields that say what it was played with. An earlier pack may only be away."""
    packs = (str(folder.resolve()) for folder in library.packs.folders[1:])
    if library not in _data:
        _data[library] = squeezed(library.pinned().text())
    return {"data": _data[library], "packs": tuple(dict.fromkeys((*earlier_packs, *packs)))}


def level_recording(run: Run, terms: Terms, totals: Totals, music: Path | None = None) -> Recording:
    """Of one attempt at a single level."""
    leg = Leg.of(run, music, alone=True)
    return Recording(terms, (leg,), totals=totals, **sources_of(run.stage.library))


def _inert(layer: Layer) -> Layer:
    if not isinstance(layer, ObjectLayer):
        return layer
    objects = (replace(e, properties=without_behaviour(e.properties)) for e in layer.objects)
    return replace(layer, objects=tuple(objects))


def _map_of(stage: Stage, alone: bool) -> str:
    if id(stage.tiled) not in _maps:
        boundary = Boundary.of(stage.packs, stage.tiled.path if alone else None)
        _remember(stage.tiled, squeezed(tmx_text(stage.tiled, boundary)))
    return _maps[id(stage.tiled)]


def _remember(tiled: TiledMap, text: str) -> None:
    _maps[id(tiled)] = text
    finalize(tiled, _maps.pop, id(tiled), None)
