"""Whatever a floor's rooms leave open is filled in here: keys, prisoners, shops and loot."""

from collections.abc import Callable, Mapping

from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draft import (
    FloorDraft,
    PlacedRoom,
    RngStream,
)
from rhythm_dungeon.content.floors.enemy_selection import EnemySelector
from rhythm_dungeon.content.floors.rooms import SIDE_ROOMS, RoomRole, is_locked, setting
from rhythm_dungeon.content.levels.object_classes import PLAIN_PROP
from rhythm_dungeon.content.levels.object_settings import PLAIN_KEY
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.items import ItemDefinition, Ware, WareSort, WeaponDefinition
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.loot import price_in_tier

_WareFilter = Callable[[Ware], bool]

_OWN_TIER_WEIGHT = 3
_REWARD_ROOMS = (*SIDE_ROOMS, RoomRole.ARENA)

_ANY_PRISONER = "any"


def furnish(
    draft: FloorDraft,
    library: Library,
    zone: ZoneDefinition,
    unlocked: frozenset[str],
    prisoner: str,
    rng: RngStream,
) -> None:
    """Fills in every enemy, trap, prop, prisoner and piece of loot that the rooms leave open."""
    selector = EnemySelector(library, zone, rng.substream("enemies"))
    for placed in draft.placed_rooms:
        selector.fill(placed)
        _apply_zone_theme(placed, zone)
        _place_prisoner(placed, prisoner)
    _LootPlacer(library.own_rules, zone, unlocked, rng.substream("loot")).fill(draft)


def _apply_zone_theme(placed: PlacedRoom, zone: ZoneDefinition) -> None:
    """Gives a room's unspecified traps and its pillars the zone's kinds."""
    for trap in placed.unfilled("trap"):
        if zone.hazard:
            placed.change(trap, kind=zone.hazard)
        else:
            placed.remove(trap)
    for prop in placed.objects_of_class("prop"):
        if prop.tile is None and match(setting(prop, "kind") or PLAIN_PROP, [PLAIN_PROP]):
            placed.change(prop, kind=zone.prop)


def _place_prisoner(placed: PlacedRoom, prisoner: str) -> None:
    """Puts the prisoner behind the door that says `any`, or else behind a cell's first door."""
    doors = placed.objects_of_class("door")
    cells = [door for door in doors if match(setting(door, "prisoner"), [_ANY_PRISONER])]
    if placed.room.role is RoomRole.CELL and not any(setting(door, "prisoner") for door in doors):
        cells = doors
    for index, door in enumerate(cells):
        placed.change(door, prisoner="" if index else prisoner)


def wares_of(rules: Rules) -> Mapping[str, Ware]:
    """Returns every weapon and item, by name."""
    return {**rules.weapons, **rules.items}


def remaining_prisoners(rules: Rules, unlocked: frozenset[str], zone: str = "") -> list[str]:
    """Returns the prisoners whose rescue would still unlock something, and whom a zone may hold.

    A zone in which some hero is held holds none of those who are held elsewhere.
    """
    heroes = rules.heroes.values()
    prisoners = {ware.unlocked_by for ware in wares_of(rules).values()}
    prisoners |= {hero.unlocked_by for hero in heroes}
    if any(hero.held_in == zone for hero in heroes):
        prisoners -= {hero.unlocked_by for hero in heroes if hero.held_in not in (None, zone)}
    return sorted(prisoners - {"", *unlocked})


def _is_food(ware: Ware) -> bool:
    return isinstance(ware, ItemDefinition) and ware.is_food


def _is_weapon(ware: Ware) -> bool:
    return isinstance(ware, WeaponDefinition)


def _is_permanent(ware: Ware) -> bool:
    return not (isinstance(ware, ItemDefinition) and ware.is_used_up)


_SHOP_STAND_INS = ("any_relic", "any_treasure", "any_supply")
"""A shop's pedestals hold these in turn, after the first, which has food."""
_HEART_STAND_IN = "any_treasure"


class _LootPlacer:
    """Fills the shops, chests and racks that rooms leave open, and scatters food and gold."""

    def __init__(
        self, rules: Rules, zone: ZoneDefinition, unlocked: frozenset[str], rng: RngStream
    ) -> None:
        self._rules, self._zone, self._rng = rules, zone, rng
        self._stock = {
            name: ware
            for name, ware in sorted(wares_of(rules).items())
            if 0 < ware.tier <= zone.tier
            and ware.unlocked_by in ("", *unlocked)
            and not WareSort.RELIC.includes(ware)
        }

    def fill(self, draft: FloorDraft) -> None:
        for placed in draft.placed_rooms:
            self._stock_shop(placed)
            for entry in (*placed.unfilled("rack"), *placed.unfilled("weapon")):
                self._set_kind(placed, entry, self._draw(_is_weapon))
        self._fill_chests(draft)
        self._convert_gold_items(draft)
        self._scatter(draft)

    def _stock_shop(self, placed: PlacedRoom) -> None:
        """Leaves most wares to be drawn in play, when the hero's own gear is known."""
        for entry in placed.unfilled("shop"):
            if setting(entry, "hearts").strip("0"):
                placed.change(entry, kind=_HEART_STAND_IN)
        for index, entry in enumerate(placed.unfilled("shop")):
            if index or not self._zone.shop_food:
                placed.change(entry, kind=_SHOP_STAND_INS[(index - 1) % len(_SHOP_STAND_INS)])
                continue
            foods = [name for name, ware in self._stock.items() if _is_food(ware)]
            food = min(foods, key=lambda name: self._stock[name].price, default="")
            self._set_kind(placed, entry, food)
            price = self._stock[food].price if food else 0
            too_expensive = (
                price_in_tier(self._rules, self._zone.tier, price) > self._zone.food_price
            )
            if too_expensive and not setting(entry, "price"):
                placed.change(entry, price=str(self._zone.food_price))

    def _fill_chests(self, draft: FloorDraft) -> None:
        plain: list[tuple[PlacedRoom, MapObject]] = []
        for placed in draft.placed_rooms:
            for chest in (e for e in placed.unfilled("chest", "item") if not setting(e, "gold")):
                if placed.room.role in _REWARD_ROOMS or is_locked(chest):
                    self._fill_chest(placed, chest, self._draw(_is_permanent))
                else:
                    plain.append((placed, chest))
        for placed in self._rng.shuffled(_ordinary_rooms(draft)):
            if len(plain) < self._zone.chests and (corners := _corners(placed)):
                plain.append((placed, draft.add(placed, "chest", self._rng.one_of(corners))))
        for index, (placed, chest) in enumerate(self._rng.shuffled(plain)):
            has_item = index < self._zone.chests
            self._fill_chest(
                placed, chest, self._draw(lambda ware: not _is_food(ware)) if has_item else ""
            )

    def _convert_gold_items(self, draft: FloorDraft) -> None:
        """Turns each item that has `gold` and no kind into a pile of that much gold."""
        for placed in draft.placed_rooms:
            for entry in placed.unfilled("item"):
                if (gold := setting(entry, "gold")).strip("0"):
                    whole = gold.isdecimal() and len(gold) < 10  # The loader refuses others.
                    placed.change(
                        entry, **(self._gold_properties(int(gold)) if whole else {"kind": "coin"})
                    )

    def _scatter(self, draft: FloorDraft) -> None:
        """Scatters food and gold, first where the rooms have empty items, and then anywhere.

        Food takes the places nearest to the stairs, where it is known whether it is needed.
        """
        places = []
        for placed in draft.placed_rooms:
            for index, entry in enumerate(placed.unfilled("item")):
                if placed.room.role not in _REWARD_ROOMS:
                    places.append((placed, entry))
                elif placed.room.role is RoomRole.ARENA and not index:
                    self._set_kind(placed, entry, self._draw(_is_food))
                else:
                    placed.change(entry, **self._gold_properties())
        others = max(0, len(places) - self._zone.food)
        places[:others] = self._rng.shuffled(places[:others])
        for number in range(self._zone.food + self._zone.gold_piles):
            if not places and (
                with_space := [each for each in _ordinary_rooms(draft) if each.inner_free_tiles()]
            ):
                placed = self._rng.one_of(with_space)
                places = [
                    (placed, draft.add(placed, "item", self._rng.one_of(placed.inner_free_tiles())))
                ]
            if places and number < self._zone.food:
                self._set_kind(*places.pop(), self._draw(_is_food))
            elif places:
                placed, entry = places.pop()
                placed.change(entry, **self._gold_properties())
        for placed, entry in places:
            placed.remove(entry)

    def _draw(self, accepts: _WareFilter) -> str:
        """Draws an item or weapon that passes a filter. Only consumables can be drawn twice."""
        choices = [
            (name, _OWN_TIER_WEIGHT if ware.tier == self._zone.tier else 1)
            for name, ware in self._stock.items()
            if accepts(ware)
        ]
        name = self._rng.weighted(choices) if choices else ""
        if name and _is_permanent(self._stock[name]):
            del self._stock[name]
        return name

    def _set_kind(self, placed: PlacedRoom, entry: MapObject, kind: str) -> None:
        """Gives an object its kind, or removes it if there is no kind to give."""
        if kind:
            placed.change(entry, kind=kind)
        else:
            placed.remove(entry)

    def _fill_chest(self, placed: PlacedRoom, chest: MapObject, item: str) -> None:
        placed.change(chest, item=item, gold=0 if item else self._zone.chest_gold)

    def _gold_properties(self, own_gold: int = 0) -> dict[str, object]:
        """Returns the properties of a pile of gold, by default of the zone's usual amount."""
        gold, items = own_gold or self._zone.pile_gold, self._rules.items
        kind = "coins" if items["coins"].gold <= gold else "coin"
        return {"kind": kind, "gold": max(0, gold - items[kind].gold)}


def _ordinary_rooms(draft: FloorDraft) -> list[PlacedRoom]:
    return [placed for placed in draft.placed_rooms if placed.room.role is RoomRole.ORDINARY]


def _corners(placed: PlacedRoom) -> list[Tile]:
    """Returns the corners where a chest is in nobody's way, and shuts nothing else away."""
    corners = []
    for x, y in placed.inner_free_tiles():
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        floor = [tile for tile in around if tile in placed.floor]
        box = len({x for x, _ in floor}), len({y for _, y in floor})
        if len(floor) == 4 and box == (2, 2) and all(tile in placed.free_tiles for tile in floor):
            corners.append((x, y))
    return corners


def scatter_keys(draft: FloorDraft, rng: RngStream) -> None:
    """Adds a key for each plain lock whose room has none, where no lock is in the way.

    There are then enough keys whichever locks the player opens first.
    """
    wanted = sum(map(_missing_key_count, draft.placed_rooms))
    hosts = [
        placed for placed in draft.placed_rooms if placed.room.role is RoomRole.ORDINARY
    ] or draft.placed_rooms
    for _ in range(wanted):
        placed = rng.one_of(hosts)
        tile = rng.one_of(placed.inner_free_tiles() or sorted(placed.main_area))
        draft.add(placed, "item", tile, kind=PLAIN_KEY)


def _missing_key_count(placed: PlacedRoom) -> int:
    def is_plain(name: str) -> bool:
        return bool(match(name, [PLAIN_KEY]))

    locks = [
        e
        for e in placed.objects.values()
        if is_locked(e) and is_plain(setting(e, "key") or PLAIN_KEY)
    ]
    lying = [e for e in placed.objects_of_class("item") if e.shape.tile() in placed.main_area]
    return max(0, len(locks) - sum(is_plain(setting(entry, "kind")) for entry in lying))
