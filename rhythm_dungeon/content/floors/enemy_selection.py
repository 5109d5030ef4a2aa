"""This module chooses the enemies that rooms leave open, and fits their number to the zone."""

from collections.abc import Sequence

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.layout import Draft, RngStream, Wing
from rhythm_dungeon.content.floors.room_reader import route_tiles
from rhythm_dungeon.content.floors.rooms import (
    BOSS,
    GOLD_KEY,
    ROLES,
    Purpose,
    Test,
    comes_to_fight,
    setting,
    walks,
)
from rhythm_dungeon.content.levels.spawners import MOST_IN_A_WAVE, parsed_waves
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Direction, footprint
from rhythm_dungeon.errors import InputError, suggestion

# MERGED waves: A spawner's `waves` as lists of names, each a kind or a role, and back.

_USUAL = "2 any; 2 any"


def waves_of(spawner: MapObject) -> list[list[str]]:
    waves = (
        [each for name, count in wave for each in _spelt_out(name, count)]
        for wave in parsed_waves(setting(spawner, "waves") or _USUAL)
    )
    return [wave for wave in waves if wave]


def waves_text(waves: Sequence[Sequence[str]]) -> str:
    return "; ".join(map(", ".join, waves))


def _spelt_out(name: str, count: int) -> list[str]:
    """Too many stay as one entry, for the level's own reader to refuse."""
    return [name] * count if count <= MOST_IN_A_WAVE else [f"{count} {name}"]


# MERGED casting: Draws a kind from the zone's mix for each enemy that a room leaves open.

_HABITS = {
    "boundary": ("idle", "boundary"),
    "route": ("idle", "waypoint"),
    "detection_area": ("detection", "area"),
}
"""By the link that brings each. A route goes over a boundary."""


class EnemySelector:
    def __init__(self, library: Library, zone: ZoneDefinition, draws: RngStream) -> None:
        self._kinds, self._zone, self._draws = library.kinds, zone, draws

    def dismiss_misfits(self, wing: Wing) -> None:
        """Such as the flyer over a pit, in a zone where nothing flies. A key must be dropped."""
        for entry in wing.left_open("enemy"):
            needed = _role(entry, wing) == BOSS or setting(entry, "drops")
            if not (needed or self._able(_needs(entry, wing))):
                wing.remove(entry)

    def fill(self, wing: Wing) -> None:
        self.dismiss_misfits(wing)
        for entry in wing.having("enemy"):
            if not setting(entry, "kind"):
                self._cast(entry, wing)
            self._face(wing.objects[entry.id], wing)
        for entry in wing.having("spawner"):
            waves = [[self._for_wave(name) for name in wave] for wave in waves_of(entry)]
            wing.change(entry, waves=waves_text(waves))
            self._face(wing.objects[entry.id], wing)

    def _cast(self, entry: MapObject, wing: Wing) -> None:
        if (role := _role(entry, wing)) == BOSS:
            kind = self._zone.boss or self._draw(ROLES["tough"], _needs(entry, wing))
            wing.change(entry, role="", kind=kind, drops=GOLD_KEY, drop_chance=1)
            return
        linked = (habit for link, habit in _HABITS.items() if setting(entry, link))
        habits = {name: value for name, value in linked if not setting(entry, name)}
        wing.change(entry, role="", kind=self._draw(ROLES[role], _needs(entry, wing)), **habits)

    def _for_wave(self, name: str) -> str:
        """The barriers stay up until it is dead, so it had better not hide or run."""
        role = None if match(name, self._kinds) else match(name, ROLES)
        needs: list[Test] = [comes_to_fight, lambda kind: kind.size == 1]
        return self._draw(ROLES[role], needs) if role else name

    def _able(self, needs: Sequence[Test]) -> list[tuple[str, int]]:
        mix = ((name, weight) for name, weight in self._zone.mix.items() if weight)
        return [each for each in mix if all(need(self._kinds[each[0]]) for need in needs)]

    def _draw(self, wish: Test, needs: Sequence[Test]) -> str:
        """If nothing in the mix will do, the smallest kind that there is."""
        if choices := self._able([*needs, wish]) or self._able(needs):
            return self._draws.weighted(choices)
        return min([*self._zone.mix, *self._kinds], key=lambda name: self._kinds[name].size)

    def _face(self, entry: MapObject, wing: Wing) -> None:
        """Its author's way, turned with the room. Failing that, a watcher faces the middle."""
        kind = self._kinds.get(setting(entry, "kind"))
        if facing := match(setting(entry, "facing"), Direction):
            wing.change(entry, facing=wing.turn.direction(Direction(facing)))
        elif kind and kind.detection == "sight" and not setting(entry, "facing"):
            inwards = wing.inwards(entry.shape.tile())
            wing.change(entry, facing="" if inwards is kind.facing else inwards)


def _role(entry: MapObject, wing: Wing) -> str:
    typed = setting(entry, "role") or "any"
    if role := match(typed, [*ROLES, BOSS]):
        return role
    cause = f'role "{typed}" is unknown; {suggestion(typed, [*ROLES, BOSS])}'
    raise InputError(f"{shown(wing.room.path)}: object {entry.id} (enemy): {cause}")


def _needs(entry: MapObject, wing: Wing) -> list[Test]:
    left, top, right, _ = map(int, entry.shape.bounds)
    route = wing.objects.get(int(setting(entry, "route") or 0))
    size = 1 if route else right - left
    tiles = [*footprint((left, top), size), *(route_tiles(route) if route else ())]
    needs: list[Test] = [lambda kind: kind.size <= size]
    if wing.pits.intersection(tiles):
        needs.append(lambda kind: kind.flies)
    in_the_way = tiles[0] in wing.entrances or wing.is_narrow_at(tiles[0])
    if route or setting(entry, "boundary") or setting(entry, "drops") or in_the_way:
        needs.append(walks)
    return needs


# MERGED muster: Brings a floor's enemies to the number that its zone asks for.


def fit_enemy_budget(draft: Draft, wanted: int, draws: RngStream) -> None:
    """Side rooms keep their guards, and a room keeps every enemy whose kind it names."""
    wings = draws.shuffled(
        w for w in draft.wings if w.room.purpose in (Purpose.ORDINARY, Purpose.EXIT)
    )
    spare = sum(map(_strength, draft.wings)) - wanted
    for _ in range(-spare):
        if roomy := [wing for wing in wings if wing.inner_spots()]:
            wing = max(roomy, key=lambda wing: len(wing.spots) // (1 + _strength(wing)))
            draft.add(wing, "enemy", draws.one_of(wing.inner_spots()))
    for _ in range(spare):
        wing = max(wings, key=_expendable)
        # Every room keeps one for as long as the waves can be thinned instead.
        if (len(_extras(wing)) > 1 or not _thin_a_wave(draft)) and _extras(wing):
            wing.remove(_extras(wing)[-1])


def _strength(wing: Wing) -> int:
    waves = (wave for spawner in wing.having("spawner") for wave in waves_of(spawner))
    return len(wing.having("enemy")) + sum(map(len, waves))


def _extras(wing: Wing) -> list[MapObject]:
    return [entry for entry in wing.left_open("enemy") if not setting(entry, "drops")]


def _expendable(wing: Wing) -> tuple[bool, int]:
    """The stairs lose theirs first, as the player need not stay to fight there."""
    extras = len(_extras(wing))
    return wing.room.purpose is Purpose.EXIT and extras > 1, extras


def _thin_a_wave(draft: Draft) -> bool:
    for wing in draft.wings:
        for spawner in wing.having("spawner"):
            waves = waves_of(spawner)
            open_waves = [wave for wave in waves if any(match(name, ROLES) for name in wave)]
            if len(largest := max(open_waves, key=len, default=[])) > 1:
                del largest[max(n for n, name in enumerate(largest) if match(name, ROLES))]
                wing.change(spawner, waves=waves_text(waves))
                return True
    return False
