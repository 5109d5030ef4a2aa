"""Fills the shops, chests and racks that rooms leave open, and strews food and gold."""

from collections.abc import Callable, Mapping

from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.doorways import is_locked
from rhythm_dungeon.content.floors.draft import Draft, Wing
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.rooms import SIDE_ROOMS, Purpose, setting
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.gear import ItemDefinition, Ware, WeaponDefinition
from rhythm_dungeon.engine.definitions.rules import Rules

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
        self, rules: Rules, zone: ZoneDefinition, unlocked: frozenset[str], draws: Draws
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
