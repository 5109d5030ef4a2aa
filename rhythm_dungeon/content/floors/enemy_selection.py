"""The enemies that rooms leave open are drawn from the zone's mix, and fitted to its budget."""

from collections.abc import Sequence

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draft import FloorDraft, PlacedRoom, RngStream
from rhythm_dungeon.content.floors.room_reader import route_tiles
from rhythm_dungeon.content.floors.rooms import (
    BOSS,
    GOLD_KEY,
    ROLES,
    KindFilter,
    RoomRole,
    comes_to_fight,
    has_golden_lock,
    setting,
    walks,
)
from rhythm_dungeon.content.levels.object_classes import IN_ROOM
from rhythm_dungeon.content.levels.spawners import MAX_WAVE_ENTRY_COUNT, WrittenWave, parse_waves
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Direction, footprint
from rhythm_dungeon.errors import InputError, suggestion

_DEFAULT_WAVES = "2 any; 2 any"

_SETTINGS_BY_LINK = {
    "boundary": ("idle", "boundary"),
    "detection_area": ("detection", "area"),
}
"""An enemy with one of these links gets its setting. One on a route patrols it instead."""


class EnemySelector:
    """Chooses a kind from the zone's mix for each enemy that a room leaves open."""

    def __init__(self, library: Library, zone: ZoneDefinition, rng: RngStream) -> None:
        self._kinds, self._zone, self._rng = library.kinds, zone, rng

    def remove_unfillable(self, placed: PlacedRoom) -> None:
        """Removes the enemies that no kind suits, such as one over a pit where nothing flies.

        A boss stays, and so does an enemy that is wired, or that drops something such as a key.
        """
        for entry in placed.unfilled("enemy"):
            needed = _role(entry, placed) == BOSS or _is_needed(entry)
            if not (needed or self._candidates(_needs(entry, placed))):
                placed.remove(entry)

    def fill(self, placed: PlacedRoom) -> None:
        """Gives every enemy and every wave of a room its kind and its facing."""
        self.remove_unfillable(placed)
        for entry in placed.objects_of_class("enemy"):
            if not setting(entry, "kind"):
                self._choose_kind(entry, placed)
            self._set_facing(placed.objects[entry.id], placed)
        for entry in placed.objects_of_class("spawner"):
            waves = [[self._kind_for_wave(name) for name in wave] for wave in _read_waves(entry)]
            placed.change(entry, waves=_format_waves(entry, waves))
            self._set_facing(placed.objects[entry.id], placed)

    def _choose_kind(self, entry: MapObject, placed: PlacedRoom) -> None:
        if (role := _role(entry, placed)) == BOSS:
            kind = self._zone.boss or self._draw(ROLES["tough"], _needs(entry, placed))
            prize = GOLD_KEY if has_golden_lock(placed.objects.values()) else self._zone.boss_prize
            prize = prize if prize == GOLD_KEY else setting(entry, "drops") or prize
            placed.change(entry, role="", kind=kind)
            if prize:
                placed.change(placed.objects[entry.id], drops=prize, drop_chance=1)
            return
        linked = (pair for link, pair in _SETTINGS_BY_LINK.items() if setting(entry, link))
        link_settings = {name: value for name, value in linked if not setting(entry, name)}
        if setting(entry, "route"):
            link_settings.pop("idle", None)
        placed.change(
            entry, role="", kind=self._draw(ROLES[role], _needs(entry, placed)), **link_settings
        )

    def _kind_for_wave(self, name: str) -> str:
        """Returns the kind for a name in a wave.

        The barriers stay up until the enemy is dead, so a role gets a kind that comes to fight.
        """
        role = None if match(name, self._kinds) else match(name, ROLES)
        needs: list[KindFilter] = [comes_to_fight, lambda kind: kind.size == 1]
        return self._draw(ROLES[role], needs) if role else name

    def _candidates(self, needs: Sequence[KindFilter]) -> list[tuple[str, int]]:
        """Returns the kinds in the mix that meet every need, with their weights."""
        mix = ((name, weight) for name, weight in self._zone.mix.items() if weight)
        return [each for each in mix if all(need(self._kinds[each[0]]) for need in needs)]

    def _draw(self, preferred: KindFilter, needs: Sequence[KindFilter]) -> str:
        """Draws a kind that meets the needs, and is `preferred` if possible.

        If nothing in the mix will do, returns the smallest kind that there is.
        """
        if choices := self._candidates([*needs, preferred]) or self._candidates(needs):
            return self._rng.weighted(choices)
        return min([*self._zone.mix, *self._kinds], key=lambda name: self._kinds[name].size)

    def _set_facing(self, entry: MapObject, placed: PlacedRoom) -> None:
        """Rotates an enemy's facing with its room. One that sees and has none faces the middle."""
        kind = self._kinds.get(setting(entry, "kind"))
        if facing := match(setting(entry, "facing"), Direction):
            placed.change(entry, facing=placed.transform.direction(Direction(facing)))
        elif kind and kind.detection == "sight" and not setting(entry, "facing"):
            inwards = placed.inwards(entry.shape.tile())
            placed.change(entry, facing="" if inwards is kind.facing else inwards)


def _role(entry: MapObject, placed: PlacedRoom) -> str:
    typed = setting(entry, "role") or "any"
    if role := match(typed, [*ROLES, BOSS]):
        return role
    cause = f'role "{typed}" is unknown; {suggestion(typed, [*ROLES, BOSS])}'
    raise InputError(f"{display_path(placed.room.path)}: object {entry.id} (enemy): {cause}")


def _needs(entry: MapObject, placed: PlacedRoom) -> list[KindFilter]:
    """Returns the tests that a kind must pass to fit an enemy's place and route."""
    left, top, right, _ = map(int, entry.shape.bounds)
    route = placed.objects.get(int(setting(entry, "route") or 0))
    size = 1 if route else right - left
    tiles = [*footprint((left, top), size), *(route_tiles(route) if route else ())]
    needs: list[KindFilter] = [lambda kind: kind.size <= size]
    if placed.pits.intersection(tiles):
        needs.append(lambda kind: kind.flies)
    in_the_way = tiles[0] in placed.entrances or placed.is_narrow_at(tiles[0])
    if route or setting(entry, "boundary") or setting(entry, "drops") or in_the_way:
        needs.append(walks)
    return needs


def fit_enemy_budget(draft: FloorDraft, wanted: int, rng: RngStream) -> None:
    """Adds or removes enemies to bring a floor to the `wanted` number.

    Side rooms keep their guards, and a room keeps every enemy whose kind it names.
    """
    roles = RoomRole.ORDINARY, RoomRole.EXIT
    placed_rooms = rng.shuffled(
        each for each in draft.placed_rooms if each.room.role in roles and each.room.has_enemies
    )
    surplus = sum(map(_enemy_count, draft.placed_rooms)) - wanted
    for _ in range(-surplus):
        if with_space := [placed for placed in placed_rooms if placed.inner_free_tiles()]:
            placed = max(
                with_space, key=lambda placed: len(placed.free_tiles) // (1 + _enemy_count(placed))
            )
            draft.add(placed, "enemy", rng.one_of(placed.inner_free_tiles()))
    for _ in range(surplus):
        placed = max(placed_rooms, key=_removal_priority)
        # Every room keeps one for as long as the waves can be thinned instead.
        if (len(_removable_enemies(placed)) > 1 or not _thin_a_wave(draft)) and _removable_enemies(
            placed
        ):
            placed.remove(_removable_enemies(placed)[-1])


def _enemy_count(placed: PlacedRoom) -> int:
    waves = (
        wave for spawner in placed.objects_of_class("spawner") for wave in _read_waves(spawner)
    )
    return len(placed.objects_of_class("enemy")) + sum(map(len, waves))


def _removable_enemies(placed: PlacedRoom) -> list[MapObject]:
    return [entry for entry in placed.unfilled("enemy") if not _is_needed(entry)]


def _is_needed(entry: MapObject) -> bool:
    return bool(setting(entry, "drops") or setting(entry, IN_ROOM))


def _removal_priority(placed: PlacedRoom) -> tuple[bool, int, bool]:
    """Returns a sort key that is highest for the room that should lose an enemy next.

    The exit room is the first to lose all but one, as the player need not stay to fight there, and
    the last to lose that one.
    """
    removable, is_exit = len(_removable_enemies(placed)), placed.room.role is RoomRole.EXIT
    return is_exit and removable > 1, removable, not is_exit


def _thin_a_wave(draft: FloorDraft) -> bool:
    """Removes one enemy that is given by role from a wave, and returns whether it could."""
    for placed in draft.placed_rooms:
        for spawner in placed.objects_of_class("spawner"):
            waves = _read_waves(spawner)
            open_waves = [wave for wave in waves if any(match(name, ROLES) for name in wave)]
            if len(largest := max(open_waves, key=len, default=[])) > 1:
                del largest[max(n for n, name in enumerate(largest) if match(name, ROLES))]
                placed.change(spawner, waves=_format_waves(spawner, waves))
                return True
    return False


def _read_waves(spawner: MapObject) -> list[list[str]]:
    """Returns a spawner's waves as lists with a name for each enemy, which is a kind or a role."""
    return [
        [each for name, count in wave.counts for each in _expand_entry(name, count)]
        for wave in _written_waves(spawner)
    ]


def _written_waves(spawner: MapObject) -> list[WrittenWave]:
    return parse_waves(setting(spawner, "waves") or _DEFAULT_WAVES)


def _format_waves(spawner: MapObject, waves: Sequence[Sequence[str]]) -> str:
    """Returns the text of a spawner's waves with other enemies in them, and the same headings."""
    headings = (f"{wave.heading}: " if wave.heading else "" for wave in _written_waves(spawner))
    return "; ".join(text + ", ".join(wave) for text, wave in zip(headings, waves, strict=True))


def _expand_entry(name: str, count: int) -> list[str]:
    """Repeats a name `count` times. Too large a count stays one entry, for the loader to refuse."""
    return [name] * count if count <= MAX_WAVE_ENTRY_COUNT else [f"{count} {name}"]
