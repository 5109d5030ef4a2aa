"""A recording holds all that is kept of a run. It is a save until the run ends, then a replay.

It holds paths and outside pictures until `make_shareable` has taken them out.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self
from weakref import WeakKeyDictionary, finalize

from pydantic import with_config

from rhythm_dungeon.content import privacy
from rhythm_dungeon.content.floors.campaigns import FloorSpec
from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.levels.migration import migrate_floor
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, is_pack
from rhythm_dungeon.content.privacy import ShareableFolders
from rhythm_dungeon.content.settings.settings_snapshot import SettingsSnapshot, without_behaviour
from rhythm_dungeon.content.tiled.model import MapLayer, ObjectLayer, TiledMap
from rhythm_dungeon.content.tiled.reader import read_map_text
from rhythm_dungeon.content.tiled.writer import floor_format, tmx_text
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import JumpToZone, Order, SetDifficulty, SetGod, SetSong, Tuning
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt, HeardSong
from rhythm_dungeon.game.frame_codec import compress, decode_frames, decompress
from rhythm_dungeon.game.migration import StoredKit
from rhythm_dungeon.game.run_config import STORED_KEYS, RunConfig, floor_numbers
from rhythm_dungeon.rhythm.arrangement import Arrangement

_map_cache: dict[int, str] = {}
"""This caches the compressed TMX of each map in use, by its `id`, as saves are frequent."""
_settings_cache: WeakKeyDictionary[Library, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class RunTotals:
    """Adds up a run's beats, kills, damage and presses."""

    beats: int = 0
    kills: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    """This is the health that the hero lost, by its cause."""
    best_streak: int = 0
    killer: str = ""
    presses: int = 0
    presses_on_beat: int = 0
    retries: int = 0

    @property
    def on_beat_percent(self) -> int:
        return 100 * self.presses_on_beat // max(1, self.presses)

    def with_frames(self, frames: Iterable[Frame]) -> Self:
        kills, wounds = Counter(self.kills), Counter(self.wounds)
        beats, best_streak, killer = self.beats, self.best_streak, self.killer
        for frame in frames:
            beats += 1 if frame.beat else 0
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


@dataclass(frozen=True)
class OrderRecord:
    """Stores an order as it was asked for. Exactly one of the fields after `beat` is set."""

    beat: int
    difficulty: str | None = None
    god: bool | None = None
    zone: int | None = None
    tuning: Tuning | None = None
    song: SongForm | None = None

    @classmethod
    def of(cls, beat: int, order: Order) -> Self:
        match order:
            case SetDifficulty(name):
                return cls(beat, difficulty=name)
            case SetGod(on):
                return cls(beat, god=on)
            case SetSong(song):
                return cls(beat, song=song)
            case JumpToZone(index):
                return cls(beat, zone=index)
        return cls(beat, tuning=order.tuning)

    def apply_to(self, attempt: Attempt) -> None:
        """Gives the order to an attempt. Raises InputError if it no longer makes sense."""
        if self.tuning is not None:
            attempt.tune(self.tuning.setting, self.tuning.value, self.tuning.scope)
        elif self.song is not None:
            attempt.order(SetSong(self.song))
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
    """Stores one try at a floor: how it began, its inputs, and the frames that came of them."""

    title: str
    seed: int
    start: Tile
    kit: StoredKit | None
    moves: str
    """The commands are stored as a letter for each beat, as `--moves` takes them."""
    map: str
    """The map is a whole TMX file, compressed."""
    encoded_frames: str
    """The frames are compressed lines of JSON, as `frame_codec` writes them."""
    music: str
    """The floor was played to this song: a name under music/, a path, or a `privacy` reference."""
    orders: tuple[OrderRecord, ...] = ()
    song_form: SongForm = field(default_factory=SongForm)
    """The floor began to a song of this form, so it can be verified without the song."""
    par_beats: int = 0
    """This is the floor's par, whose bars were those of its own song."""
    arrangement: Arrangement | None = None
    """The floor's own song was played in this arrangement."""
    playlist_depth: Literal[0, 1, 2] = 0
    """If this is not 0, the song came from a playlist, whose folder is this far above it."""
    heard_songs: tuple[HeardSong, ...] = ()
    """A floor that was played in time to music lists every song that was heard, in order."""
    number: int = 0
    """This is the floor's number in its run, which every try at it shares, or 0 if not stored."""
    spec_index: int = 0
    fork: str = ""
    """These say where the stairs before it led: to which of the run's specs, and to which fork."""

    @classmethod
    def of(cls, attempt: Attempt, music: Path | None = None, alone: bool = False) -> Self:
        """Records an attempt.

        A level played `alone` may be a loose map, with pictures beside it.
        """
        last_beat = attempt.frame.beat
        orders = (
            OrderRecord.of(beat, order) for beat, due in attempt.orders.items() for order in due
        )
        packs = attempt.loaded.packs
        heard = (each for each in attempt.heard_songs if each.beat <= last_beat)
        return cls(
            title=attempt.loaded.level.title,
            seed=attempt.world.seed,
            start=attempt.loaded.level.start,
            kit=StoredKit.of(attempt.kit) if attempt.kit else None,
            moves="".join(command or "." for command in attempt.commands[:last_beat]),
            map=_compressed_map(attempt.loaded, alone),
            encoded_frames=attempt.frame_encoder().compressed(),
            music=_stored_song(str((music or attempt.loaded.music).absolute()), packs),
            orders=tuple(entry for entry in orders if entry.beat <= last_beat),
            song_form=attempt.first_song,
            par_beats=attempt.loaded.level.par_beats,
            arrangement=None if music else attempt.loaded.arrangement,
            heard_songs=tuple(replace(e, music=_stored_song(e.music, packs)) for e in heard),
        )

    @property
    def commands(self) -> list[Command | None]:
        return [None if letter == "." else Command(letter) for letter in self.moves]

    def frames(self) -> Iterator[Frame]:
        return decode_frames(decompress(self.encoded_frames))

    def load_level(self, library: Library, inert: bool = False) -> LoadedLevel:
        """Loads the level, with the song that it was played to or, if that has gone, the usual one.

        The objects of an `inert` level have no behaviour, and so need no plug-in.
        """
        name = re.sub(r"[/\\:\0]", " ", self.title)  # A title must not lead to a file.
        text = decompress(self.map)
        tiled = read_map_text(text, Path(f"{name} (recorded)"))
        if floor_format(text) == 1:
            tiled = migrate_floor(tiled, library.kinds)
        properties = {k: v for k, v in tiled.properties.items() if not match(k, ["music"])}
        layers = tuple(map(_inert_layer, tiled.layers)) if inert else tiled.layers
        loaded = build_level(replace(tiled, properties=properties, layers=layers), library)
        _cache_map(loaded.tiled, self.map)  # Only this text knows where its pictures came from.
        level = replace(loaded.level, start=self.start, title=self.title, par_beats=self.par_beats)
        song = self.song(library.packs)
        arrangement = self.arrangement if song else None
        return replace(loaded, level=level, music=song or loaded.music, arrangement=arrangement)

    def song(self, packs: Packs) -> Path | None:
        """Returns the song that the floor was played to, if it is on this computer."""
        return find_song(self.music, packs)

    @property
    def song_names(self) -> list[str]:
        """Returns every song that the record names, as it names them."""
        return [self.music, *(heard.music for heard in self.heard_songs)]

    def with_song_names(self, rename: Callable[[str], str]) -> Self:
        heard = tuple(replace(each, music=rename(each.music)) for each in self.heard_songs)
        return replace(self, music=rename(self.music), heard_songs=heard)

    def playlist_song(self, packs: Packs) -> Path | None:
        """Returns the path of a song that came from a playlist, even if its file has gone."""
        return (self.song(packs) or privacy.path_of(self.music)) if self.playlist_depth else None

    def start_attempt(self, library: Library, config: RunConfig) -> Attempt:
        """Returns a new attempt at this floor, on its beat 0."""
        loaded = self.load_level(library.for_hero(config.hero))
        if config.difficulty not in loaded.rules.difficulties:
            raise InputError(f'the difficulty "{config.difficulty}" is no longer in the data')
        return Attempt(
            loaded,
            self.seed,
            config.god,
            config.difficulty,
            kit=self.kit and self.kit.upgraded(),
            recorded=True,
            song=self.song_form,
        )


@with_config(STORED_KEYS)
@dataclass(frozen=True)
class Recording:
    """Stores a run's configuration, settings and floors, to continue it or to replay it."""

    config: RunConfig
    floor_records: tuple[FloorRecord, ...]
    data: str
    """This holds every setting that the run was played with, as compressed JSON."""
    totals: RunTotals = field(default_factory=RunTotals)
    """The totals cover the floors that are over."""
    state: str | None = None
    """This is a compressed snapshot of the last floor, if the run can go on."""
    floor_specs: tuple[FloorSpec, ...] = ()
    """A whole run lists its campaign's floors here, and a single level lists none."""
    packs: tuple[str, ...] = ()
    """Each pack is named by a path, or by a `privacy` reference."""
    freed: tuple[str, ...] = ()
    """These are the prisoners whom this run was the first to rescue."""
    sprites: dict[str, str] = field(default_factory=dict)
    """A replay carries its packs' sprites, by name, as PNG in base64."""
    title: str = ""
    """This is the campaign's title."""

    @property
    def floor_numbers(self) -> list[int]:
        return floor_numbers(self.config, [record.number for record in self.floor_records])

    def check(self) -> None:
        """Raises ValueError if any part of the recording is damaged."""
        if not self.floor_records:
            raise ValueError("it has no floor")
        parts = (part for floor in self.floor_records for part in (floor.map, floor.encoded_frames))
        for part in filter(None, (self.data, self.state, *parts)):
            decompress(part)
        for floor in self.floor_records:
            _ = floor.commands

    def bare_paths(self) -> list[str]:
        """Returns the packs and songs that the recording names by their paths."""
        songs = (name for floor in self.floor_records for name in floor.song_names)
        return list(filter(privacy.is_bare_path, (*self.packs, *songs)))

    def with_trusted_paths(self, trusted: Callable[[str], bool]) -> Self:
        """Returns a copy in which only the `trusted` bare paths lead anywhere."""

        def checked(text: str) -> str:
            return (
                privacy.dead_reference(text)
                if privacy.is_bare_path(text) and not trusted(text)
                else text
            )

        floors = (floor.with_song_names(checked) for floor in self.floor_records)
        return replace(self, packs=tuple(map(checked, self.packs)), floor_records=tuple(floors))

    def available_packs(self, more: tuple[Path, ...] = ()) -> Packs:
        """Returns the recording's packs that still exist, followed by `more`."""
        return Packs.including((*dict.fromkeys(filter(None, map(find_pack, self.packs))), *more))

    def recorded_library(self, alone: bool = False, more: tuple[Path, ...] = ()) -> Library:
        """Returns a library of the settings that the run was played with.

        Unless `alone` is set, it also has the entries that were added since, as new rooms may need
        them.
        """
        settings_snapshot = SettingsSnapshot.parsed(decompress(self.data))
        packs, hero = self.available_packs(more), self.config.hero
        if not alone:
            with suppress(InputError):
                return Library(packs, settings_snapshot=settings_snapshot).for_hero(hero)
        settings_snapshot = replace(settings_snapshot, alone=True)
        return Library(packs, settings_snapshot=settings_snapshot).for_hero(hero)

    def library_for_showing(self) -> Library:
        """Returns enough of the run's settings to draw its frames, even without its plug-ins."""
        return Library(
            self.available_packs(),
            settings_snapshot=SettingsSnapshot.parsed(decompress(self.data)).for_showing(),
        ).for_hero(self.config.hero)


def find_pack(recorded: str) -> Path | None:
    """Returns the folder of one of a recording's packs, if that is here."""
    folder = privacy.path_of(recorded)
    with suppress(OSError):
        return folder if folder and is_pack(folder) else None
    return None


def find_song(recorded: str, packs: Packs) -> Path | None:
    """Returns the file of one of a recording's songs, if that is here."""
    return packs.songs().get(recorded) or privacy.song_at(recorded)


def _stored_song(song: str, packs: Packs) -> str:
    """Returns the name of a pack's song in place of its path. Any other text is unchanged."""
    return next(
        (name for name, path in packs.songs().items() if str(path.absolute()) == song), song
    )


def source_fields(library: Library, earlier_packs: tuple[str, ...] = ()) -> dict[str, Any]:
    """Returns a recording's `data` and `packs` fields.

    The earlier packs stay listed, as a missing one may come back.
    """
    packs = (str(folder.resolve()) for folder in library.packs.folders[1:])
    if library not in _settings_cache:
        _settings_cache[library] = compress(library.settings_snapshot().text())
    return {
        "data": _settings_cache[library],
        "packs": tuple(dict.fromkeys((*earlier_packs, *packs))),
    }


def level_recording(
    attempt: Attempt, config: RunConfig, totals: RunTotals, music: Path | None = None
) -> Recording:
    """Returns the recording of one attempt at a single level."""
    floor = FloorRecord.of(attempt, music, alone=True)
    return Recording(config, (floor,), totals=totals, **source_fields(attempt.loaded.library))


def _inert_layer(layer: MapLayer) -> MapLayer:
    if not isinstance(layer, ObjectLayer):
        return layer
    objects = (replace(e, properties=without_behaviour(e.properties)) for e in layer.objects)
    return replace(layer, objects=tuple(objects))


def _compressed_map(loaded: LoadedLevel, alone: bool) -> str:
    if id(loaded.tiled) not in _map_cache:
        boundary = ShareableFolders.of(loaded.packs, loaded.tiled.path if alone else None)
        _cache_map(loaded.tiled, compress(tmx_text(loaded.tiled, boundary)))
    return _map_cache[id(loaded.tiled)]


def _cache_map(tiled: TiledMap, text: str) -> None:
    _map_cache[id(tiled)] = text
    finalize(tiled, _map_cache.pop, id(tiled), None)
