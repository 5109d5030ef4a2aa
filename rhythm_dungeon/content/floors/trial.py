"""A room as a floor of its own, so that its faults are told by its own file, ids and tiles."""

from collections.abc import Mapping

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.draft import Draft
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.furnishing import furnish
from rhythm_dungeon.content.floors.gates import strew_keys
from rhythm_dungeon.content.floors.loot import captives
from rhythm_dungeon.content.floors.masonry import drawn
from rhythm_dungeon.content.floors.roles import BOSS
from rhythm_dungeon.content.floors.rooms import Purpose, Room, setting
from rhythm_dungeon.content.floors.turning import Turn
from rhythm_dungeon.content.levels.stage import stage_of
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.maps import MapTile, TiledMap
from rhythm_dungeon.engine.basics.dice import Dice
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError


def alone(room: Room, library: Library, zone: str, tiles: Mapping[str, MapTile]) -> TiledMap:
    """Unturned, and with the player in a doorway."""
    draft, draws, definition = Draft(), Draws(Dice(0, 0), "trial"), library.zones[zone]
    wing = draft.add_room(room, Turn())
    if not wing.having("player"):
        doorways = [tile for tiles in room.doorways.values() for tile in tiles]
        wing.entrances.append(next((t for t in doorways if t in wing.spots), wing.spots[0]))
        draft.add(wing, "player", wing.entrances[0])
    strew_keys(draft, draws)
    captive = next(iter(captives(library.own_rules, frozenset())), "")
    furnish(draft, library, definition, frozenset(), captive, draws)
    return drawn(draft, tiles, room.path, {}, draws)


def try_out(
    room: Room, library: Library, zone: str, tiles: Mapping[str, MapTile]
) -> tuple[str, ...]:
    """Returns any warnings."""
    stage = stage_of(alone(room, library, zone, tiles), library, strictly=True)
    if room.purpose is Purpose.ARENA:
        _check_arena(room)
    return (*room.warnings, *stage.warnings)


def _check_arena(room: Room) -> None:
    if not any(match(setting(entry, "role"), [BOSS]) for entry in room.objects):
        raise InputError(f"{shown(room.path)}: an arena needs an enemy whose `role` is boss")
    if any(e.shape.tile() in room.hall for e in room.objects if e.class_name == "exit"):
        cause = "its exit is open before the boss is dead; put it behind a golden door"
        raise InputError(f"{shown(room.path)}: {cause}")
