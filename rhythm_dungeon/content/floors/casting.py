"""Draws a kind from the zone's mix for each enemy that a room leaves open."""

from collections.abc import Callable, Mapping

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draft import Wing
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.room_objects import route_tiles
from rhythm_dungeon.content.floors.rooms import GOLD_KEY, setting
from rhythm_dungeon.content.floors.waves import waves_of, waves_text
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, footprint
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.errors import InputError, suggestion

Test = Callable[[EnemyDefinition], bool]

_SHOOTING_TILES = 5
_TOUGH_HEALTH = 4


def _walks(kind: EnemyDefinition) -> bool:
    return kind.movement != "static"


def _shoots(kind: EnemyDefinition) -> bool:
    attacks = filter(None, (action.own_attack for action in kind.actions.values()))
    return any(a.type != "charge" and a.range_tiles >= _SHOOTING_TILES for a in attacks)


def _comes_to_fight(kind: EnemyDefinition) -> bool:
    return kind.movement not in ("static", "repelled")


def _can_keep_a_key(kind: EnemyDefinition) -> bool:
    merges = any(action.type == "merge" for action in kind.actions.values())
    return _comes_to_fight(kind) and not (merges or kind.flies or _shoots(kind))


ROLES: Mapping[str, Test] = {
    "any": lambda _: True,
    "melee": lambda kind: _walks(kind) and not _shoots(kind),
    "ranged": _shoots,
    "flyer": lambda kind: kind.flies,
    "turret": lambda kind: not _walks(kind),
    "small": lambda kind: kind.health < _TOUGH_HEALTH - 1,
    "tough": lambda kind: _walks(kind) and kind.health >= _TOUGH_HEALTH,
    "guard": _can_keep_a_key,
}
"""Each is a wish: where the mix has no such kind, any other that fits will do."""
BOSS = "boss"
_BY_LINK = {
    "route": ("idle", "waypoint"),
    "boundary": ("idle", "boundary"),
    "detection_area": ("detection", "area"),
}


class Casting:
    def __init__(self, library: Library, zone: ZoneDefinition, draws: Draws) -> None:
        self._kinds, self._zone, self._draws = library.kinds, zone, draws

    def fill(self, wing: Wing, pits: frozenset[Tile]) -> None:
        for entry in wing.left_open("enemy"):
            role = self._role(entry, wing)
            if role == BOSS and self._zone.boss:
                wing.change(entry, kind=self._zone.boss, drops=GOLD_KEY, drop_chance=1, role="")
            elif kind := self._draw(ROLES.get(role, ROLES["tough"]), *_needs(entry, wing, pits)):
                wing.change(entry, kind=kind, role="", **self._habits(entry))
            elif setting(entry, "drops"):  # Somebody must have the key.
                wing.change(entry, kind=self._smallest(), role="")
            else:
                wing.remove(entry)
        for entry in wing.having("enemy"):
            self._face(entry, wing)
        for entry in wing.having("spawner"):
            waves = [[self._for_wave(name) for name in wave] for wave in waves_of(entry)]
            wing.change(entry, waves=waves_text(waves))

    def _role(self, entry: MapObject, wing: Wing) -> str:
        typed = setting(entry, "role") or "any"
        if role := match(typed, [*ROLES, BOSS]):
            return role
        cause = f'role "{typed}" is unknown; {suggestion(typed, [*ROLES, BOSS])}'
        raise InputError(f"{shown(wing.room.path)}: object {entry.id} (enemy): {cause}")

    def _draw(self, wish: Test, *needs: Test) -> str | None:
        mix = [(name, weight) for name, weight in self._zone.mix.items() if weight]
        able = [each for each in mix if all(need(self._kinds[each[0]]) for need in needs)]
        wished = [each for each in able if wish(self._kinds[each[0]])]
        return self._draws.weighted(wished or able) if able else None

    def _smallest(self) -> str:
        """Of the mix, or of all kinds if the mix has only large ones."""
        return min([*self._zone.mix, *self._kinds], key=lambda name: self._kinds[name].size)

    def _for_wave(self, name: str) -> str:
        """The barriers stay up until it is dead, so it had better not hide or run."""
        role = None if match(name, self._kinds) else match(name, ROLES)
        if role is None:
            return name
        return self._draw(ROLES[role], _comes_to_fight, lambda k: k.size == 1) or self._smallest()

    def _habits(self, entry: MapObject) -> dict[str, str]:
        """It uses the route and the areas that it is linked to, unless its author says not to."""
        linked = (habit for link, habit in reversed(_BY_LINK.items()) if setting(entry, link))
        return {name: value for name, value in linked if not setting(entry, name)}

    def _face(self, entry: MapObject, wing: Wing) -> None:
        if kind := self._kinds.get(setting(entry, "kind")):
            if facing := match(setting(entry, "facing") or kind.facing, Direction):
                turned = wing.turn.direction(Direction(facing))
                wing.change(entry, facing="" if turned is kind.facing else turned)


def _needs(entry: MapObject, wing: Wing, pits: frozenset[Tile]) -> list[Test]:
    left, top, right, _ = map(int, entry.shape.bounds)
    tiles = list(footprint((left, top), right - left))
    needs: list[Test] = [lambda kind: kind.size <= right - left]
    route = wing.objects.get(int(setting(entry, "route") or 0))
    if route is not None:
        needs.append(lambda kind: kind.size == 1)
        tiles += route_tiles(route)
    if pits.intersection(tiles):
        needs.append(lambda kind: kind.flies)
    in_the_way = tiles[0] in wing.entrances or len(wing.ways_from(tiles[0])) == 2
    if route or setting(entry, "boundary") or setting(entry, "drops") or in_the_way:
        needs.append(_walks)
    return needs
