"""The `check` command loads maps, packs, data and songs as play would, and lists their faults."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.content.files import display_path, find_file, read_text
from rhythm_dungeon.content.floors.assembly import floor_map, room_cache_of
from rhythm_dungeon.content.floors.campaigns import campaign_floors, floor_specs
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import doorway_markers
from rhythm_dungeon.content.levels.level_lint import left_alone
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.map_objects import MapObjects
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.pack_faults import pack_faults, shadowed_exports, unread_files
from rhythm_dungeon.content.packs import (
    BUILT_IN,
    MAP_SUFFIXES,
    POSES_FOLDER,
    SHEET_POSES,
    YAML_SUFFIXES,
    Packs,
    files_in,
    is_pack,
    is_room,
    pack_of,
    subfolder,
)
from rhythm_dungeon.content.songs import check_layer, load_song
from rhythm_dungeon.content.tiled.model import TiledMap
from rhythm_dungeon.content.tiled.reader import check_support_file, is_support_file, read_map
from rhythm_dungeon.content.tiled.tilesets import TilesetCache
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.definitions.feedback import Moment
from rhythm_dungeon.errors import InputError, Problems, suggestion
from rhythm_dungeon.picture.level_art import check_sprites
from rhythm_dungeon.picture.map_picture import MapPicture
from rhythm_dungeon.rhythm.decoding import SUFFIXES, decode
from rhythm_dungeon.rhythm.song import SiblingFiles, song_of

_MAX_PLUGIN_MEGABYTES = 2
_BEAT_FILE = re.compile(r"\.beats(\.ya?ml)?(\.txt|\.[ct]sv)?$", re.IGNORECASE)
_UNKNOWN_NAME = re.compile(r': (?:kind|item|key|weapon|sprite) "([^"]*)".* is unknown')

_AFFIXES = re.compile(r"^(?:trap|shot|door|skill)_|_(?:unarmed|enraged|lit|held)$")
"""The game adds these prefixes and suffixes to a name from the data to find its sprites."""


class Checker:
    """Checks files and folders, and collects their problems, warnings and counts."""

    def __init__(self, folders: tuple[Path, ...], changes: tuple[str, ...]) -> None:
        self.problems = Problems()
        self.warnings: dict[str, None] = {}
        self.unproven: set[str] = set()
        """These warnings are of exits that may be out of reach."""
        self.notes: dict[str, None] = {}
        self.counts: Counter[str] = Counter()
        self._request = LevelRequest("", folders, changes)
        self._library = cache(self._load_library)
        self._check_runs_once = cache(self._check_runs)
        self._check_song_once = cache(self._check_song)

    def check(self, name: str) -> None:
        """Checks a file, a folder, or the level that has the given name."""
        with self.problems.collect():
            if Path(name).is_dir():
                self._check_folder(Path(name))
            else:
                self._check_file(
                    find_file(Path(), name) or replace(self._request, level=name).path()
                )

    def _check_folder(self, folder: Path) -> None:
        if is_pack(folder):
            self.counts["pack"] += 1
            self._check_runs_once(self._request.packs_with(folder))
            files = files_in(subfolder(folder, "maps"), *MAP_SUFFIXES) + files_in(
                subfolder(folder, "music"), *SUFFIXES
            )
            for sound in files_in(subfolder(folder, "data/sounds"), *SUFFIXES):
                with self.problems.collect():
                    decode(sound)
            if library := self._library(self._request.packs_with(folder)):
                self.warnings.update(dict.fromkeys(_unused_sprite_warnings(folder, library)))
            self.warnings.update(dict.fromkeys(shadowed_exports(folder)))
        elif not (files := files_in(folder, *MAP_SUFFIXES, *SUFFIXES, *YAML_SUFFIXES)):
            raise InputError(
                f"{display_path(folder)}: holds no map, data file or song",
                *_unread_file_problems(folder),
            )
        else:
            self.problems.extend(_unread_file_problems(folder))
        for path in files:
            with self.problems.collect():
                if not (is_support_file(path) or _BEAT_FILE.search(path.name)):
                    self._check_file(path)

    def _check_file(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if _BEAT_FILE.search(path.name):
            self._check_song_once(_song_beside(path).resolve())
        elif suffix in SUFFIXES:
            self._check_song_once((song_of(path) or path).resolve())
        elif suffix in YAML_SUFFIXES:
            self.counts["data file"] += 1
            own = pack_of(path, under="data")
            if (around := pack_of(path) or path.parent) and not own and is_pack(around):
                self.problems.extend(
                    x for x in unread_files(around) if x.startswith(display_path(path))
                )
            packs = self._request.packs_with(own)
            known = any(path.samefile(each) for each in packs.data_files())
            self._check_runs_once(packs if known else replace(packs, loose_files=(path,)))
        elif is_support_file(path):
            self.counts["Tiled file"] += 1
            check_support_file(path)
        elif is_room(path):
            self.counts["room"] += 1
            self._check_room(path)
        else:
            self.counts["map"] += 1
            self._check_map(path)

    def _check_map(self, path: Path) -> None:
        packs = self._request.packs_for(path)
        library, tiled = self._library(packs), read_map(path)
        with self.problems.collect():
            MapPicture(tiled)
        try:
            loaded = build_level(tiled, library or Library(Packs()), strictly=True)
            self.warnings.update(dict.fromkeys(loaded.warnings))
            self.unproven.update(loaded.unproven)
            self.notes.update(dict.fromkeys(loaded.notes))
            self._check_song_once(loaded.music.resolve())
        except InputError as error:
            self.problems.extend(
                error.problems if library else _problems_despite_broken_data(error, packs)
            )
            if library:
                self._add_warnings_of_play(tiled, library)

    def _add_warnings_of_play(self, tiled: TiledMap, library: Library) -> None:
        """Adds the warnings of a faulty map that plays, as one may be the cause of its problem."""
        with suppress(InputError):
            loaded = build_level(tiled, library)
            self.warnings.update({w: None for w in loaded.warnings if w not in loaded.forgiven})

    def _check_room(self, path: Path) -> None:
        library = self._library(self._request.packs_for(path))
        with self.problems.collect():
            MapPicture(read_map(path))
        if library:
            warnings = room_cache_of(library).check_room(read_room(path, library))
            map_objects = MapObjects(read_map(path), library)
            self.notes.update(dict.fromkeys(left_alone(map_objects, doorway_markers(map_objects))))
            self.warnings.update(dict.fromkeys(warnings))

    def _check_runs(self, packs: Packs) -> None:
        """Checks that every campaign's floors exist, and that each zone's floors can be built."""
        if (library := self._library(packs)) is None:
            return
        for campaign in library.campaigns:
            with self.problems.collect():
                campaign_floors(library, campaign)
        for zone in _changed_zones(library):
            with self.problems.collect():
                room_cache_of(library).tiles(zone)
            with self.problems.collect():  # Its later floors would only repeat a fault.
                specs = list(floor_specs(library, zone))
                forks = library.zones[zone].forked if library.zones[zone].floors > 1 else ()
                for spec in (*specs, *(replace(specs[1], fork=fork) for fork in forks)):
                    build_level(floor_map(library, spec, 0, frozenset()), library, strictly=True)

    def _load_library(self, packs: Packs) -> Library | None:
        with self.problems.collect():
            check_sprites(packs)
        self.problems.extend(faults := list(pack_faults(packs)))
        with self.problems.collect():
            library = Library(packs, self._request.changes)
            self.problems.extend(broken := [*library.broken_plugins, *faults])
            self.warnings.update(
                {line: None for line in library_warnings(library) if line not in broken}
            )
            return library
        return None

    def _check_song(self, path: Path) -> None:
        self.counts["song"] += 1
        with self.problems.collect():
            check_layer(load_song(Path(display_path(path))))


def _changed_zones(library: Library) -> list[str]:
    """Returns the zones that the packs may change or, with no pack, all of the game's own."""
    if library.packs == Packs() or library.packs.rooms() != Packs().rooms():
        return list(library.zones)
    built_in = Library(Packs()).zones
    return [name for name, zone in library.zones.items() if zone != built_in.get(name)]


def _unread_file_problems(folder: Path) -> list[str]:
    """Returns a problem for each data file at the top of a folder that lacks a data/ folder."""
    if pack_of(folder / "file", under="data") or folder.resolve().is_relative_to(BUILT_IN / "data"):
        return []
    top = [display_path(path) for path in folder.glob("*")]
    return [line for line in unread_files(folder) if line.partition(": is not read")[0] in top]


def _song_beside(beat_file: Path) -> Path:
    stem = _BEAT_FILE.sub("", beat_file.name)
    siblings = SiblingFiles(beat_file.parent)
    whole, suffix = Path(stem), Path(stem).suffix
    named_in_full = suffix.lower() in SUFFIXES
    if song := next(siblings.audio(whole.stem if named_in_full else stem, "", suffix), None):
        return song
    raise InputError(f'{display_path(beat_file)}: has no song called "{stem}" beside it')


def _problems_despite_broken_data(error: InputError, packs: Packs) -> list[str]:
    """Returns the problems of a map whose pack's data does not load.

    The map was checked against the game's own data, so unknown names that the pack may define are
    left out.
    """
    words: set[str] = set()
    for path in packs.data_files():
        if not path.is_relative_to(BUILT_IN / "data"):
            with suppress(InputError):  # Loading the data has reported the error.
                words.update(map(normalise_name, re.findall(r"(\w[\w -]*):", read_text(path, 16))))
    names = ((line, _UNKNOWN_NAME.search(line)) for line in error.problems)
    return [line for line, name in names if not (name and normalise_name(name[1]) in words)]


def _unused_sprite_warnings(pack: Path, library: Library) -> Iterator[str]:
    """Yields a warning for each sprite of a pack that nothing will show.

    Such a sprite replaces none of the game's, and no data or map names it. The usual cause is a
    misspelt file name.
    """
    built_in, own = Packs().sprites(), Packs((pack,)).sprites()
    new = {name: path for name, path in own.items() if name not in built_in}
    if not new:
        return
    settings, written = library.settings_snapshot().sections, list(_words_in_files(library))
    words = set(map(normalise_name, (*written, *_strings_in(settings))))
    poses = set(map(normalise_name, (*written, *_poses_in(settings))))
    expected = [*built_in, *_entry_sprite_names(library)]
    for name, path in new.items():
        folder, _, stem = name.rpartition("/")
        base_name = _AFFIXES.sub("", stem)
        is_named = words.intersection(map(normalise_name, (stem, base_name, f"{base_name}_key")))
        if folder.startswith(f"{POSES_FOLDER}/"):
            if cause := _why_pose_is_unused(folder.partition("/")[2], stem, poses, library):
                yield f"{display_path(path)}: warning: {cause}"
        elif not (is_named and _could_be_found(name, expected, library)):
            hint = _sprite_suggestion(folder, stem, expected)
            yield f"{display_path(path)}: warning: nothing uses a sprite of this name; {hint}"


def _why_pose_is_unused(pose: str, character: str, words: set[str], library: Library) -> str | None:
    """Says why a picture of a named pose is never drawn, or returns None if it can be."""
    sheets, known = library.vocabulary["sprite"], Packs().poses()
    if character not in sheets:
        return f'no character\'s sheet is named "{character}"; {suggestion(character, sheets)}'
    asked = {normalise_name(name) for name in (pose, pose.removesuffix("_windup"))}
    if pose in SHEET_POSES:
        return f'the pose "{pose}" is a row of the character\'s sheet; draw it there'
    if not (pose in known or pose in Moment.__members__.values() or asked & words):
        return f'nothing asks for the pose "{pose}"; {suggestion(pose, known)}'
    return None


def _could_be_found(name: str, expected: list[str], library: Library) -> bool:
    """Returns whether a sprite is spelt and placed so that the game could find it.

    Only an enemy's sheet may be spelt loosely, and each sort of picture has its own folder.
    """
    folder, _, stem = name.rpartition("/")
    if name in expected or (
        not folder and normalise_name(stem) in map(normalise_name, library.kinds)
    ):
        return True
    misplaced = any(
        normalise_name(each.rpartition("/")[2]) == normalise_name(stem) for each in expected
    )
    return not misplaced and folder in {each.rpartition("/")[0] for each in expected}


def _sprite_suggestion(folder: str, stem: str, expected: list[str]) -> str:
    same = [
        each for each in expected if normalise_name(each.rpartition("/")[2]) == normalise_name(stem)
    ]
    beside = [each for each in expected if each.rpartition("/")[0] == folder]
    if same or not beside:
        nearest = next((each for each in same if each in beside), same[0] if same else None)
        return suggestion(nearest or f"{folder}/{stem}", expected)
    return suggestion(stem, {each.rpartition("/")[2] for each in beside})


def _entry_sprite_names(library: Library) -> Iterator[str]:
    rules = library.own_rules
    yield from library.kinds
    yield from (f"things/{name}_held" for name in rules.weapons)
    yield from (f"things/{name}" for name in (*rules.items, *rules.weapons, *rules.throwables))
    for name in rules.terrain:
        parts = ("", "_broken", "_gone", "_coming", *(f"_rim_{side}" for side in "nswe"))
        yield from (f"things/{name}{part}" for part in parts)
    yield from (f"things/trap_{name}" for name in rules.traps)
    yield from (f"things/skill_{name}" for name in rules.skills)


def _poses_in(value: object) -> Iterator[str]:
    """Yields the names that `pose` settings give, as other things may share a pose's name."""
    if isinstance(value, dict):
        for key, part in value.items():
            is_pose = normalise_name(str(key)).endswith("pose")
            yield from _strings_in(part) if is_pose else _poses_in(part)
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _poses_in(part)


def _words_in_files(library: Library) -> Iterator[str]:
    """Yields every word in the code of a library's packs, and in their maps' objects."""
    shared = TilesetCache()
    for pack in library.packs.folders[1:]:
        for path in files_in(subfolder(pack, "plugins"), ".py"):
            with suppress(InputError):
                yield from re.findall(r"\w+", read_text(path, _MAX_PLUGIN_MEGABYTES))
        for path in files_in(subfolder(pack, "maps"), *MAP_SUFFIXES):
            with suppress(InputError):  # The map's own check reports the error.
                layers = read_map(path, shared).object_layers
                yield from _strings_in(
                    [dict(e.properties) for layer in layers for e in layer.objects]
                )


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value.rpartition("/")[2]
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings_in(part)
