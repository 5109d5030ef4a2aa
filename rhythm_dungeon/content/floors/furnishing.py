"""This module fills in what a floor's rooms leave open: doors, keys, shops, chests and loot."""

from collections.abc import Callable, Mapping, Sequence

from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.enemy_selection import EnemySelector
from rhythm_dungeon.content.floors.layout import Cell, Draft, Link, Plan, RngStream, Wing
from rhythm_dungeon.content.floors.rooms import GOLD_KEY, SIDE_ROOMS, Purpose, is_locked, setting
from rhythm_dungeon.content.levels.object_classes import PLAIN_KEY, PLAIN_PROP
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.hero import ItemDefinition, Ware, WeaponDefinition
from rhythm_dungeon.engine.definitions.rules import Rules

# MERGED loot: Fills the shops, chests and racks that rooms leave open, and strews food and gold.

Sort = Callable[[Ware], bool]

_OWN_TIER_WEIGHT = 3
_REWARDING = (*SIDE_ROOMS, Purpose.ARENA)


def _is_food(ware: Ware) -> bool:
    return isinstance(ware, ItemDefinition) and ware.is_food


def _is_weapon(ware: Ware) -> bool:
    return isinstance(ware, WeaponDefinition)


def _lasts(ware: Ware) -> bool:
    return not (isinstance(ware, ItemDefinition) and ware.is_used_up)


_SHELVES: tuple[Sort, ...] = (
    _is_weapon,
    lambda ware: _lasts(ware) and not _is_weapon(ware),
    lambda ware: not (_is_weapon(ware) or _is_food(ware)),
)
"""What a shop's pedestals hold in turn, after the first, which has food."""


def wares_of(rules: Rules) -> Mapping[str, Ware]:
    return {**rules.weapons, **rules.items}


def captives(rules: Rules, unlocked: frozenset[str]) -> list[str]:
    """Those whose rescue would still unlock something."""
    return sorted({ware.unlocked_by for ware in wares_of(rules).values()} - {"", *unlocked})


class Loot:
    def __init__(
        self, rules: Rules, zone: ZoneDefinition, unlocked: frozenset[str], draws: RngStream
    ) -> None:
        self._rules, self._zone, self._draws = rules, zone, draws
        self._stock = {
            name: ware
            for name, ware in sorted(wares_of(rules).items())
            if 0 < ware.tier <= zone.tier and ware.unlocked_by in ("", *unlocked)
        }

    def fill(self, draft: Draft) -> None:
        for wing in draft.wings:
            self._stock_shop(wing)
            for entry in (*wing.left_open("rack"), *wing.left_open("weapon")):
                self._put(wing, entry, self._draw(_is_weapon))
        self._fill_chests(draft)
        self._keep_piles(draft)
        self._strew(draft)

    def _stock_shop(self, wing: Wing) -> None:
        for place, entry in enumerate(wing.left_open("shop")):
            if place:
                self._put(wing, entry, self._draw(_SHELVES[(place - 1) % len(_SHELVES)]))
                continue
            foods = [name for name, ware in self._stock.items() if _is_food(ware)]
            food = min(foods, key=lambda name: self._stock[name].price, default="")
            self._put(wing, entry, food)
            dear = food and self._stock[food].price > self._zone.food_price
            if dear and not setting(entry, "price"):
                wing.change(entry, price=str(self._zone.food_price))

    def _fill_chests(self, draft: Draft) -> None:
        plain: list[tuple[Wing, MapObject]] = []
        for wing in draft.wings:
            for chest in (e for e in wing.left_open("chest", "item") if not setting(e, "gold")):
                if wing.room.purpose in _REWARDING or is_locked(chest):
                    self._hide(wing, chest, self._draw(_lasts))
                else:
                    plain.append((wing, chest))
        for wing in self._draws.shuffled(_ordinary(draft)):
            if len(plain) < self._zone.chests and (corners := _corners(wing)):
                plain.append((wing, draft.add(wing, "chest", self._draws.one_of(corners))))
        for place, (wing, chest) in enumerate(self._draws.shuffled(plain)):
            fine = place < self._zone.chests
            self._hide(wing, chest, self._draw(lambda ware: not _is_food(ware)) if fine else "")

    def _keep_piles(self, draft: Draft) -> None:
        """An item that gives `gold` and no kind is a pile of that much."""
        for wing in draft.wings:
            for entry in wing.left_open("item"):
                if (gold := setting(entry, "gold")).strip("0"):
                    whole = gold.isdecimal() and len(gold) < 10  # The level refuses any other.
                    wing.change(entry, **(self._pile(int(gold)) if whole else {"kind": "coin"}))

    def _strew(self, draft: Draft) -> None:
        """First where the rooms suggest, and then anywhere."""
        places = []
        for wing in draft.wings:
            for place, entry in enumerate(wing.left_open("item")):
                if wing.room.purpose not in _REWARDING:
                    places.append((wing, entry))
                elif wing.room.purpose is Purpose.ARENA and not place:
                    self._put(wing, entry, self._draw(_is_food))
                else:
                    wing.change(entry, **self._pile())
        places = self._draws.shuffled(places)
        for number in range(self._zone.food + self._zone.gold_piles):
            if not places and (roomy := [w for w in _ordinary(draft) if w.inner_spots()]):
                wing = self._draws.one_of(roomy)
                places = [(wing, draft.add(wing, "item", self._draws.one_of(wing.inner_spots())))]
            if places and number < self._zone.food:
                self._put(*places.pop(), self._draw(_is_food))
            elif places:
                wing, entry = places.pop()
                wing.change(entry, **self._pile())
        for wing, entry in places:
            wing.remove(entry)

    def _draw(self, sort: Sort) -> str:
        """Nothing that lasts is on a floor twice."""
        choices = [
            (name, _OWN_TIER_WEIGHT if ware.tier == self._zone.tier else 1)
            for name, ware in self._stock.items()
            if sort(ware)
        ]
        name = self._draws.weighted(choices) if choices else ""
        if name and _lasts(self._stock[name]):
            del self._stock[name]
        return name

    def _put(self, wing: Wing, entry: MapObject, kind: str) -> None:
        if kind:
            wing.change(entry, kind=kind)
        else:
            wing.remove(entry)

    def _hide(self, wing: Wing, chest: MapObject, item: str) -> None:
        wing.change(chest, item=item, gold=0 if item else self._zone.chest_gold)

    def _pile(self, own_gold: int = 0) -> dict[str, object]:
        gold, items = own_gold or self._zone.pile_gold, self._rules.items
        kind = "coins" if items["coins"].gold <= gold else "coin"
        return {"kind": kind, "gold": max(0, gold - items[kind].gold)}


def _ordinary(draft: Draft) -> list[Wing]:
    return [wing for wing in draft.wings if wing.room.purpose is Purpose.ORDINARY]


def _corners(wing: Wing) -> list[Tile]:
    """Where a chest is in nobody's way, and shuts nothing else away."""
    corners = []
    for x, y in wing.inner_spots():
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        floor = [tile for tile in around if tile in wing.floor]
        box = len({x for x, _ in floor}), len({y for _, y in floor})
        if len(floor) == 4 and box == (2, 2) and all(tile in wing.spots for tile in floor):
            corners.append((x, y))
    return corners


# MERGED gates: Doors, barriers and the keys that go with them.


def hang_doors(
    draft: Draft, plan: Plan, wings: Mapping[Cell, Wing], corridors: Mapping[Link, Sequence[Tile]]
) -> None:
    """Only the player opens a door, so each room keeps its fight until the player comes to it."""
    for link, tiles in corridors.items():
        ends = [(wings[link[0]], tiles[0]), (wings[link[1]], tiles[-1])]
        for wing, tile in ends:
            if wing.room.purpose is Purpose.AMBUSH:
                whole = max(wing.having("spawner"), key=_extent)
                draft.add(wing, "barrier", tile, spawner=whole.id)
        # Far from the start, where no first beats reach it, and clear of any barrier.
        near = link == plan.gate or ends[1][0].room.purpose in (Purpose.START, Purpose.AMBUSH)
        wing, tile = ends[0 if near else 1]
        draft.add(wing, "door", tile, key=GOLD_KEY if link == plan.gate else "")


def hide_gold_key(
    draft: Draft, plan: Plan, wings: Mapping[Cell, Wing], corridors: Mapping[Link, Sequence[Tile]]
) -> None:
    if plan.gate is None:
        return
    if plan.guarded:
        wing, door = wings[plan.gate[0]], corridors[plan.gate][0]
        post = min(wing.spots, key=lambda tile: steps_to(door, 1, tile))
        draft.add(wing, "enemy", post, role="guard", drops=GOLD_KEY, drop_chance=1)
    else:
        wing = next(wing for wing in draft.wings if wing.room.purpose is Purpose.AMBUSH)
        furthest = max(wing.spots, key=lambda t: min(steps_to(w, 1, t) for w in wing.entrances))
        draft.add(wing, "item", furthest, kind=GOLD_KEY)


def strew_keys(draft: Draft, draws: RngStream) -> None:
    """A key for each plain lock whose room has none, where no lock is in the way.

    There are then keys enough whichever locks the player opens first.
    """
    wanted = sum(map(_keys_lacking, draft.wings))
    hosts = [wing for wing in draft.wings if wing.room.purpose is Purpose.ORDINARY] or draft.wings
    for _ in range(wanted):
        wing = draws.one_of(hosts)
        tile = draws.one_of(wing.inner_spots() or sorted(wing.hall))
        draft.add(wing, "item", tile, kind=PLAIN_KEY)


def _extent(area: MapObject) -> float:
    left, top, right, bottom = area.shape.bounds
    return (right - left) * (bottom - top)


def _keys_lacking(wing: Wing) -> int:
    def is_plain(name: str) -> bool:
        return bool(match(name, [PLAIN_KEY]))

    locks = [
        e
        for e in wing.objects.values()
        if is_locked(e) and is_plain(setting(e, "key") or PLAIN_KEY)
    ]
    lying = [e for e in wing.having("item") if e.shape.tile() in wing.hall]
    return max(0, len(locks) - sum(is_plain(setting(entry, "kind")) for entry in lying))


# MERGED furnishing: Settles, for one zone, everything that a floor's rooms leave open.

_ANYONE = "any"


def furnish(
    draft: Draft,
    library: Library,
    zone: ZoneDefinition,
    unlocked: frozenset[str],
    captive: str,
    draws: RngStream,
) -> None:
    casting = EnemySelector(library, zone, draws.apart("enemies"))
    for wing in draft.wings:
        casting.fill(wing)
        _suit(wing, zone)
        _imprison(wing, captive)
    Loot(library.own_rules, zone, unlocked, draws.apart("loot")).fill(draft)


def _suit(wing: Wing, zone: ZoneDefinition) -> None:
    for trap in wing.left_open("trap"):
        if zone.hazard:
            wing.change(trap, kind=zone.hazard)
        else:
            wing.remove(trap)
    for prop in wing.having("prop"):
        if prop.tile is None and match(setting(prop, "kind") or PLAIN_PROP, [PLAIN_PROP]):
            wing.change(prop, kind=zone.prop)


def _imprison(wing: Wing, captive: str) -> None:
    """Behind the door that says `any`, or else behind a cell's first."""
    doors = wing.having("door")
    cells = [door for door in doors if match(setting(door, "prisoner"), [_ANYONE])]
    if wing.room.purpose is Purpose.CELL and not any(setting(door, "prisoner") for door in doors):
        cells = doors
    for place, door in enumerate(cells):
        wing.change(door, prisoner="" if place else captive)
