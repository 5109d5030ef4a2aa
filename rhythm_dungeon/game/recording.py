"""A recording holds all that is kept of a run. It is a save until the run ends, then a replay."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary, finalize

from pydantic import with_config

from rhythm_dungeon.content import privacy
from rhythm_dungeon.content.floors.assembly import FloorSpec
from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.levels.migration import migrate_floor
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, is_pack
from rhythm_dungeon.content.privacy import Boundary
from rhythm_dungeon.content.settings.settings_snapshot import SettingsSnapshot, without_behaviour
from rhythm_dungeon.content.tiled.model import Layer, ObjectLayer, TiledMap
from rhythm_dungeon.content.tiled.reader import read_map_text
from rhythm_dungeon.content.tiled.writer import floor_format, tmx_text
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import JumpToZone, Order, SetDifficulty, SetGod, Tuning
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.frame_codec import compress, decode_frames, decompress
from rhythm_dungeon.game.run_config import STORED_KEYS, RunConfig

# MERGED totals: What a run adds up to.


@dataclass(frozen=True)
class RunTotals:
    beats: int = 0
    kills: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    """Health lost, by what took it."""
    best_streak: int = 0
    killer: str = ""
    presses: int = 0
    presses_on_beat: int = 0

    @property
    def on_beat_percent(self) -> int:
        return 100 * self.presses_on_beat // max(1, self.presses)

    def with_frames(self, frames: Iterable[Frame]) -> Self:
        kills, wounds = Counter(self.kills), Counter(self.wounds)
        beats, best_streak, killer = self.beats, self.best_streak, self.killer
        for frame in frames:
            beats += bool(frame.beat)
            best_streak = max(best_streak, frame.player.streak)
            for event in frame.events:
                if event.moment is Moment.DIED and event.who == HERO:
                    killer = event.name or ""
                elif event.moment is Moment.DIED:
                    kills[event.name or ""] += 1
                elif event.moment is Moment.HURT and event.who == HERO:
                    wounds[event.name or ""] += event.amount or 0
        totals = replace(self, kills=dict(kills), wounds=dict(wounds))
        return replace(totals, beats=beats, best_streak=best_streak, killer=killer)

    def with_presses(self, presses: int, on_beat: int) -> Self:
        return replace(
            self, presses=self.presses + presses, presses_on_beat=self.presses_on_beat + on_beat
        )


# MERGED recording: All that is kept of a run. One that is not over is a save, and one that is, a replay. A recording holds paths and outside pictures until `sharing.shareable` has taken them out.  # noqa: E501

_maps: dict[int, str] = {}
"""The squeezed TMX of each map that is still in use, by its `id`. A save is made often."""
_data: WeakKeyDictionary[Library, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class OrderRecord:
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

    def give_to(self, attempt: Attempt) -> None:
        """Raises InputError if it no longer makes sense."""
        if self.tuning is not None:
            attempt.tune(self.tuning.setting, self.tuning.value, self.tuning.scope)
        elif self.god is not None:
            attempt.order(SetGod(self.god))
        elif self.difficulty and self.difficulty in attempt.loaded.rules.difficulties:
            attempt.order(SetDifficulty(self.difficulty))
        elif self.zone is not None and self.zone in range(len(attempt.loaded.level.zones)):
            attempt.order(JumpToZone(self.zone))
        else:
            raise InputError(f"the order on beat {self.beat} names nothing that there is")


@with_config(STORED_KEYS)
@dataclass(frozen=True)
class FloorRecord:
    """One floor: how it began, its inputs, and what came of them."""

    title: str
    seed: int
    start: Tile
    kit: Kit | None
    moves: str
    """As for `--moves`."""
    map: str
    """A whole TMX, squeezed."""
    encoded_frames: str
    """Squeezed."""
    music: str
    """The song that it was played to: a name under music/, a path, or a `privacy` reference."""
    orders: tuple[OrderRecord, ...] = ()

    @classmethod
    def of(cls, attempt: Attempt, music: Path | None = None, alone: bool = False) -> Self:
        """A level that is played `alone` may be a loose map, with pictures in its own folder."""
        last_beat = attempt.frame.beat
        orders = (
            OrderRecord.of(beat, order) for beat, due in attempt.orders.items() for order in due
        )
        song = music or attempt.loaded.music
        names = (name for name, path in attempt.loaded.packs.songs().items() if path == song)
        return cls(
            title=attempt.loaded.level.title,
            seed=attempt.world.seed,
            start=attempt.loaded.level.start,
            kit=attempt.kit,
            moves="".join(command or "." for command in attempt.commands[:last_beat]),
            map=_map_of(attempt.loaded, alone),
            encoded_frames=attempt.film().squeezed(),
            music=next(names, str(song.absolute())),
            orders=tuple(entry for entry in orders if entry.beat <= last_beat),
        )

    @property
    def commands(self) -> list[Command | None]:
        return [None if letter == "." else Command(letter) for letter in self.moves]

    def frames(self) -> Iterator[Frame]:
        return decode_frames(decompress(self.encoded_frames))

    def load_level(self, library: Library, inert: bool = False) -> LoadedLevel:
        """Returns it with the song that it was played to or, if that has gone, the usual one.

        The objects of an `inert` stage have no behaviour, and so need no plug-in.
        """
        name = re.sub(r"[/\\:\0]", " ", self.title)  # A title must not lead to a file.
        text = decompress(self.map)
        tiled = read_map_text(text, Path(f"{name} (recorded)"))
        if floor_format(text) == 1:
            tiled = migrate_floor(tiled, library.kinds)
        properties = {k: v for k, v in tiled.properties.items() if not match(k, ["music"])}
        layers = tuple(map(_inert, tiled.layers)) if inert else tiled.layers
        loaded = build_level(replace(tiled, properties=properties, layers=layers), library)
        _remember(loaded.tiled, self.map)  # Only this text knows where its pictures came from.
        level = replace(loaded.level, start=self.start, title=self.title)
        return replace(loaded, level=level, music=self.song(library.packs) or loaded.music)

    def song(self, packs: Packs) -> Path | None:
        """Returns the song that it was played to, if that is here."""
        return packs.songs().get(self.music) or privacy.song_at(self.music)

    def begun(self, library: Library, config: RunConfig) -> Attempt:
        """At its beat 0."""
        loaded = self.load_level(library)
        if config.difficulty not in loaded.rules.difficulties:
            raise InputError(f'the difficulty "{config.difficulty}" is no longer in the data')
        return Attempt(
            loaded, self.seed, config.god, config.difficulty, kit=self.kit, recorded=True
        )


@with_config(STORED_KEYS)
@dataclass(frozen=True)
class Recording:
    config: RunConfig
    floor_records: tuple[FloorRecord, ...]
    data: str
    """Every setting that it was played with, as squeezed JSON."""
    totals: RunTotals = field(default_factory=RunTotals)
    """Of the floors that are over."""
    state: str | None = None
    """A squeezed snapshot of the last floor, if the run can go on."""
    floor_specs: tuple[FloorSpec, ...] = ()
    """Of a whole run."""
    packs: tuple[str, ...] = ()
    """Each is a path, or a `privacy` reference."""
    freed: tuple[str, ...] = ()
    """The prisoners whom it was the first to rescue."""
    sprites: dict[str, str] = field(default_factory=dict)
    """A replay carries its packs' sprites, by name, as PNG in base64."""

    def check(self) -> None:
        """Raises ValueError if any of it is damaged."""
        if not self.floor_records:
            raise ValueError("it has no floor")
        parts = (
            part
            for floor_record in self.floor_records
            for part in (floor_record.map, floor_record.encoded_frames)
        )
        for part in filter(None, (self.data, self.state, *parts)):
            decompress(part)
        for floor_record in self.floor_records:
            _ = floor_record.commands

    def bare_paths(self) -> list[str]:
        """Returns the packs and songs that it names by their paths."""
        named = (*self.packs, *(floor.music for floor in self.floor_records))
        return list(filter(privacy.is_bare_path, named))

    def following_only(self, trusted: Callable[[str], bool]) -> Self:
        """Returns a copy in which no other bare path leads anywhere."""

        def checked(text: str) -> str:
            return (
                privacy.unfollowed(text)
                if privacy.is_bare_path(text) and not trusted(text)
                else text
            )

        floors = (replace(floor, music=checked(floor.music)) for floor in self.floor_records)
        return replace(self, packs=tuple(map(checked, self.packs)), floor_records=tuple(floors))

    def packs_now(self, more: tuple[Path, ...] = ()) -> Packs:
        """Those that are still there."""
        return Packs.including((*dict.fromkeys(filter(None, map(found_pack, self.packs))), *more))

    def library_then(self, alone: bool = False, more: tuple[Path, ...] = ()) -> Library:
        """Its own settings. Unless `alone`, entries that have been added since come too, as new
        rooms may need them.
        """
        settings_snapshot, packs = (
            SettingsSnapshot.parsed(decompress(self.data)),
            self.packs_now(more),
        )
        if not alone:
            with suppress(InputError):
                return Library(packs, settings_snapshot=settings_snapshot)
        return Library(packs, settings_snapshot=replace(settings_snapshot, alone=True))

    def library_for_showing(self) -> Library:
        """Returns enough of its settings to draw its frames, even without its plug-ins."""
        return Library(
            self.packs_now(),
            settings_snapshot=SettingsSnapshot.parsed(decompress(self.data)).for_showing(),
        )


def found_pack(recorded: str) -> Path | None:
    """Returns the folder of one of a recording's packs, if that is here."""
    folder = privacy.path_of(recorded)
    with suppress(OSError):
        return folder if folder and is_pack(folder) else None
    return None


def sources_of(library: Library, earlier_packs: tuple[str, ...] = ()) -> dict[str, Any]:
    """A recording's fields that say what it was played with. An earlier pack may only be away."""
    packs = (str(folder.resolve()) for folder in library.packs.folders[1:])
    if library not in _data:
        _data[library] = compress(library.settings_snapshot().text())
    return {"data": _data[library], "packs": tuple(dict.fromkeys((*earlier_packs, *packs)))}


def level_recording(
    attempt: Attempt, config: RunConfig, totals: RunTotals, music: Path | None = None
) -> Recording:
    """Of one attempt at a single level."""
    floor_record = FloorRecord.of(attempt, music, alone=True)
    return Recording(config, (floor_record,), totals=totals, **sources_of(attempt.loaded.library))


def _inert(layer: Layer) -> Layer:
    if not isinstance(layer, ObjectLayer):
        return layer
    objects = (replace(e, properties=without_behaviour(e.properties)) for e in layer.objects)
    return replace(layer, objects=tuple(objects))


def _map_of(loaded: LoadedLevel, alone: bool) -> str:
    if id(loaded.tiled) not in _maps:
        boundary = Boundary.of(loaded.packs, loaded.tiled.path if alone else None)
        _remember(loaded.tiled, compress(tmx_text(loaded.tiled, boundary)))
    return _maps[id(loaded.tiled)]


def _remember(tiled: TiledMap, text: str) -> None:
    _maps[id(tiled)] = text
    finalize(tiled, _maps.pop, id(tiled), None)
