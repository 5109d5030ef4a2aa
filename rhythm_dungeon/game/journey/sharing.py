"""Turns a recording into a replay that can be passed on, and says what one lacks here."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from rhythm_dungeon.content import local_files
from rhythm_dungeon.content.images import missing_original, png_of, read_image, stand_ins
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.privacy import Boundary, json_without_paths
from rhythm_dungeon.content.settings.pinning import Pinned
from rhythm_dungeon.content.tiled.writing.export import shareable_tmx
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.recording import Recording, found_pack
from rhythm_dungeon.game.journey.squeezing import squeezed, unsqueezed

_MOST_SPRITE_BYTES = 16 << 20
"""Any more stay at home, so that the file keeps within the size that can be read."""


def shareable(recording: Recording) -> Recording:
    """Returns the recording with its packs' sprites, and with no path and no outside picture.

    What it leaves out is kept in the player's home, so it still shows whole there.
    """
    try:
        return _shareable(recording)
    except (ValueError, RecursionError) as error:  # It may come from a save that was edited.
        raise InputError(f"the run is damaged, and cannot become a replay: {error}") from error


def _shareable(recording: Recording) -> Recording:
    packs = recording.packs_now()
    boundary = Boundary.of(packs)
    legs = tuple(
        replace(
            leg,
            map=squeezed(shareable_tmx(unsqueezed(leg.map), boundary)),
            film=_lines_without_paths(leg.film),
            music=_reference(leg.music),
        )
        for leg in recording.legs
    )
    shared = replace(
        recording,
        legs=legs,
        data=_lines_without_paths(recording.data),
        state=recording.state and _lines_without_paths(recording.state),
        packs=tuple(dict.fromkeys(map(_reference, recording.packs))),
    )
    return replace(_plain_fields_without_paths(shared), sprites=_sprites(recording, packs))


def carried_sprites(recording: Recording) -> dict[str, bytes]:
    """Returns the PNG of each sprite that came with a replay and can be drawn here."""
    sprites = {name: b64decode(text) for name, text in recording.sprites.items()}
    return {name: png for name, png in sprites.items() if png and not missing_original(png)}


def missing_packs(recording: Recording) -> list[str]:
    return [local_files.name_of(pack) for pack in recording.packs if not found_pack(pack)]


def missing_sprites(recording: Recording, packs: Packs) -> list[str]:
    """Returns the sprites that the run had, and that neither the replay nor `packs` can supply."""
    names = Pinned.parsed(unsqueezed(recording.data)).pictures
    had = {*names.get("sprite", ()), *(f"things/{name}" for name in names.get("prop", ()))}
    had |= {name if "/" in name else f"signals/{name}" for name in names.get("picture", ())}
    wanted = (had - packs.sprites().keys()) | recording.sprites.keys()
    return sorted(wanted - carried_sprites(recording).keys())


def _reference(text: str) -> str:
    """Replaces a path. The name of one of the packs' songs, or a reference, stays as it is."""
    return local_files.reference_to(Path(text)) if Path(text).is_absolute() else text


def _lines_without_paths(part: str) -> str:
    """Cleans squeezed lines of JSON. Most hold no slash, and need not be parsed."""
    lines = unsqueezed(part).split("\n")
    cleaned = [
        _line_without_paths(line) if "/" in line or "\\\\" in line else line for line in lines
    ]
    return part if cleaned == lines else squeezed("\n".join(cleaned))


def _line_without_paths(line: str) -> str:
    cleaned = json_without_paths(value := json.loads(line))
    return line if cleaned == value else json.dumps(cleaned, separators=(",", ":"))


def _plain_fields_without_paths(recording: Recording) -> Recording:
    """Cleans titles, tunings and every other field that is not base64, which has slashes too."""
    adapter = TypeAdapter(Recording)
    bare_legs = tuple(replace(leg, map="", film="") for leg in recording.legs)
    bare = replace(recording, legs=bare_legs, data="", state=None, sprites={})
    clean = adapter.validate_python(json_without_paths(adapter.dump_python(bare, mode="json")))
    legs = (
        replace(new, map=old.map, film=old.film)
        for new, old in zip(clean.legs, recording.legs, strict=True)
    )
    return replace(clean, legs=tuple(legs), data=recording.data, state=recording.state)


def _sprites(recording: Recording, packs: Packs) -> dict[str, str]:
    """Each is encoded afresh, which drops whatever its editor wrote into the file."""
    boundary, room = Boundary.of(packs), _MOST_SPRITE_BYTES
    sprites = dict(recording.sprites)
    for name, path in packs.sprites().items():
        if path.is_relative_to(BUILT_IN / "data"):
            continue
        with suppress(InputError):  # A faulty one is reported as missing when the replay shows.
            png = png_of(read_image(path))
            if len(png) > room or not boundary.holds(path):
                [png] = stand_ins([(name, png, 0)])
            room -= len(png)
            sprites[name] = b64encode(png).decode()
    return sprites
