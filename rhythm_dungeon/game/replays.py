"""A recording can be made safe to pass on as a replay, and verified against the rules."""

import json
import re
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from rhythm_dungeon import home
from rhythm_dungeon.content import privacy
from rhythm_dungeon.content.images import make_stand_ins, missing_original, png_of, read_image
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.privacy import ShareableFolders, json_without_paths, without_paths
from rhythm_dungeon.content.settings.settings_snapshot import SettingsSnapshot
from rhythm_dungeon.content.tiled.export import shareable_tmx
from rhythm_dungeon.engine.world.equipment import kit_of
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.frame_codec import compress, decompress
from rhythm_dungeon.game.migration import StoredKit
from rhythm_dungeon.game.recording import FloorRecord, OrderRecord, Recording, find_pack

_CACHED_FLOORS = 64
_CACHED_SPRITES = 1024
_SLASH = re.compile(r"[/\\]")
_MAX_SPRITE_BYTES = 16 << 20
"""Sprites past this total are left out, so that the file stays small enough to be read."""


@dataclass(frozen=True)
class Divergence:
    """Describes the first beat on which the game no longer goes as it was recorded."""

    floor: int
    title: str
    beat: int
    difference: str

    def __str__(self) -> str:
        return (
            f"diverges on beat {self.beat} of floor {self.floor} ({self.title}): {self.difference}"
        )


def make_shareable(recording: Recording) -> Recording:
    """Returns the recording with its packs' sprites, and with no path and no outside picture.

    What it leaves out is kept in the player's home, so it still shows whole there.
    """
    try:
        return _shareable(recording)
    except (ValueError, RecursionError) as error:  # It may come from a save that was edited.
        raise InputError(f"the run is damaged, and cannot become a replay: {error}") from error


def prepare_replay(recording: Recording) -> None:
    """Does the slow parts of `make_shareable` ahead, so that they are cached when the run ends."""
    with suppress(InputError):
        make_shareable(recording)


def _shareable(recording: Recording) -> Recording:
    packs = recording.available_packs()
    boundary = ShareableFolders.of(packs)
    floor_records = tuple(
        replace(
            floor.with_song_names(_reference),
            map=_shareable_map(floor.map, boundary, home.data_folder()),
            encoded_frames=_lines_without_paths(floor.encoded_frames),
        )
        for floor in recording.floor_records
    )
    shared = replace(
        recording,
        floor_records=floor_records,
        data=_lines_without_paths(recording.data),
        state=recording.state and _lines_without_paths(recording.state),
        packs=tuple(dict.fromkeys(map(_reference, recording.packs))),
    )
    return replace(_plain_fields_without_paths(shared), sprites=_encode_sprites(recording, packs))


def carried_sprites(recording: Recording) -> dict[str, bytes]:
    """Returns the PNG of each sprite that came with a replay and can be drawn here."""
    sprites = {name: b64decode(text) for name, text in recording.sprites.items()}
    return {name: png for name, png in sprites.items() if png and not missing_original(png)}


def missing_packs(recording: Recording) -> list[str]:
    return [privacy.name_of(pack) for pack in recording.packs if not find_pack(pack)]


def missing_sprites(recording: Recording, packs: Packs) -> list[str]:
    """Returns the sprites that the run had, and that neither the replay nor `packs` can supply."""
    names = SettingsSnapshot.parsed(decompress(recording.data)).pictures
    had = {*names.get("sprite", ()), *(f"things/{name}" for name in names.get("prop", ()))}
    had |= {name if "/" in name else f"signals/{name}" for name in names.get("picture", ())}
    wanted = (had - packs.sprites().keys()) | recording.sprites.keys()
    return sorted(wanted - carried_sprites(recording).keys())


def _reference(text: str) -> str:
    """Turns a path into a `privacy` reference. A pack song's name, or a reference, is unchanged."""
    return privacy.reference_to(Path(text)) if Path(text).is_absolute() else text


@lru_cache(_CACHED_FLOORS)
def _shareable_map(part: str, boundary: ShareableFolders, data_folder: Path) -> str:
    """Cleans a compressed map. Its stand-ins lead to `data_folder`, so that is in the cache key."""
    return compress(shareable_tmx(decompress(part), boundary))


@lru_cache(_CACHED_FLOORS)
def _lines_without_paths(part: str) -> str:
    """Cleans compressed lines of JSON. They are parsed only if a string in them holds a path."""
    text = decompress(part)
    pieces = set(text.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").split('"'))
    strings = (json.loads(f'"{each}"', strict=False) for each in pieces if _SLASH.search(each))
    if all(without_paths(string) == string for string in strings):
        return part
    return compress("\n".join(map(_line_without_paths, text.split("\n"))))


def _line_without_paths(line: str) -> str:
    cleaned = json_without_paths(value := json.loads(line))
    return line if cleaned == value else json.dumps(cleaned, separators=(",", ":"))


def _plain_fields_without_paths(recording: Recording) -> Recording:
    """Cleans titles, tunings and every other field that is not base64, which has slashes too."""
    adapter = TypeAdapter(Recording)
    bare_floors = tuple(
        replace(floor, map="", encoded_frames="") for floor in recording.floor_records
    )
    bare = replace(recording, floor_records=bare_floors, data="", state=None, sprites={})
    clean = adapter.validate_python(json_without_paths(adapter.dump_python(bare, mode="json")))
    floor_records = (
        replace(new, map=old.map, encoded_frames=old.encoded_frames)
        for new, old in zip(clean.floor_records, recording.floor_records, strict=True)
    )
    return replace(
        clean, floor_records=tuple(floor_records), data=recording.data, state=recording.state
    )


def _encode_sprites(recording: Recording, packs: Packs) -> dict[str, str]:
    """Returns the sprites to carry. Each is encoded afresh, which drops its editor's metadata."""
    boundary, bytes_left = ShareableFolders.of(packs), _MAX_SPRITE_BYTES
    sprites = dict(recording.sprites)
    for name, path in packs.sprites().items():
        if path.is_relative_to(BUILT_IN / "data"):
            continue
        with suppress(InputError, OSError):  # The replay reports a faulty one as missing.
            status = path.stat()
            png = _fresh_png(path.absolute(), (status.st_mtime_ns, status.st_size))
            if len(png) > bytes_left or not boundary.holds(path):
                [png] = make_stand_ins([(name, png, 0)])
            bytes_left -= len(png)
            sprites[name] = b64encode(png).decode()
    return sprites


@lru_cache(_CACHED_SPRITES)
def _fresh_png(path: Path, version: tuple[int, int]) -> bytes:
    """Encodes a picture once for each `version` of its file."""
    return png_of(read_image(path))


def first_divergence(recording: Recording, library: Library) -> Divergence | None:
    """Plays a recording's inputs again, and returns where the game first differs, if it does."""
    attempt, last_number = None, 0
    for number, floor in zip(recording.floor_numbers, recording.floor_records, strict=True):
        beat = 0
        try:
            carried = floor
            if attempt:  # A retry begins with the kit that the try before it began with.
                kit = attempt.kit if number == last_number else kit_of(attempt.world)
                carried = replace(floor, kit=StoredKit.of(kit) if kit else None)
            attempt, last_number = carried.start_attempt(library, recording.config), number
            played = _replay_inputs(floor, attempt)
            for recorded, frame in zip(floor.frames(), played, strict=False):
                if difference := _difference(recorded, frame):
                    return Divergence(number, floor.title, beat, difference)
                beat += 1
            for _ in played:  # The stored frames may end before the floor does.
                beat += 1
        except InputError as error:
            return Divergence(number, floor.title, beat, error.problems[0])
    return None


def _replay_inputs(floor: FloorRecord, attempt: Attempt) -> Iterator[Frame]:
    orders: dict[int, list[OrderRecord]] = defaultdict(list)
    for entry in floor.orders:
        orders[entry.beat].append(entry)
    yield attempt.frame
    for beat, command in enumerate(floor.commands, 1):
        if attempt.frame.outcome is None:
            for entry in orders[beat]:
                entry.apply_to(attempt)
            yield attempt.step(command)


def _difference(recorded: Frame, frame: Frame) -> str | None:
    then, now = _facts(recorded), _facts(frame)
    name = next((name for name in then | now if then.get(name) != now.get(name)), None)
    return name and f"{name} was {then.get(name, 'absent')}, and is now {now.get(name, 'absent')}"


def _facts(frame: Frame) -> dict[str, object]:
    """Returns the parts of a frame that matter to play. The rest only affect how it is drawn."""
    player = frame.player
    facts: dict[str, object] = {"the outcome": frame.outcome or "open"}
    for name in ("tile", "health", "gold", "score", "weapon", "items", "skills", "offer"):
        facts[f"the hero's {name}"] = getattr(player, name)
    for body in frame.enemies:
        for name in ("tile", "next", "health", "awareness", "action"):
            facts[f"the {name} of {body.traits.kind} {body.id}"] = getattr(body, name)
    return facts | {"the danger": frame.danger}
