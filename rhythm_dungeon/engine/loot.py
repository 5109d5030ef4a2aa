"""Stand-ins such as `any_relic` are drawn here, from the wares that the hero lacks."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.items import ItemDefinition, Ware, WareSort
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.world.world import World

_PRICE_STEP = 5
_SPREAD_TILES = 4


def stand_in(world: World, name: str) -> ItemDefinition | None:
    """Returns the item of this name if it stands for another, which has yet to be drawn."""
    item = world.rules.items.get(name)
    return item if item and item.draws else None


def tier_price(world: World, gold: int) -> int:
    """Returns what a price, or a prize of gold, comes to in the level's tier."""
    return price_in_tier(world.rules, world.level.loot_tier, gold)


def price_in_tier(rules: Rules, tier: int, gold: int) -> int:
    percent = max(0, tier - 1) * rules.hero.loot.tier_price_percent
    return gold + gold * percent // (100 * _PRICE_STEP) * _PRICE_STEP


def pick(world: World, weights: Sequence[tuple[str, int]], who: int, purpose: str) -> str:
    """Returns one of some names, each as often as its weight says, or "" if none has any."""
    totals = list(accumulate(weight for _, weight in weights))
    if not (totals and totals[-1]):
        return ""
    roll = world.rng.below(totals[-1], who, purpose)
    return next(name for (name, _), total in zip(weights, totals, strict=True) if roll < total)


def draw(world: World, name: str, who: int, besides: Collection[str] = ()) -> str:
    """Returns the ware that a stand-in stands for, or "" if none is left. Other names stay.

    A blank name stands for any ware. Nothing is drawn that is in `besides` or already on offer.
    A hero who can use no supply gets food in its place.
    """
    wanted = stand_in(world, name)
    if name and wanted is None:
        return name
    sort, family = (wanted.draws, wanted.family) if wanted else (WareSort.WARE, "")
    if sort is WareSort.SUPPLY and not any(
        sort.includes(ware) and _turns_up(world, each, ware)
        for each, ware in world.rules.wares.items()
    ):
        sort = WareSort.FOOD
    shown = {*besides, *_on_offer(world)}
    weights = [
        (each, _weight(world, each, ware))
        for each, ware in sorted(world.rules.wares.items())
        if sort
        and sort.includes(ware)
        and (not family or _family(ware) == family)
        and _turns_up(world, each, ware)
    ]
    fresh = [(each, weight) for each, weight in weights if each not in shown]
    repeats = [(each, weight) for each, weight in weights if _is_used_up(world.rules.wares[each])]
    drawn = pick(world, fresh or repeats, who, "ware")
    if _family(world.rules.wares.get(drawn)) and drawn not in world.hero.seen_relics:
        world.hero.seen_relics.append(drawn)
    return drawn


def place(world: World, thing: Thing) -> None:
    """Puts a loose thing down. A stand-in becomes what is drawn for it, or gold if nothing is.

    The items of a choice lie side by side, and each knows the others by its `choice`.
    """
    wanted = stand_in(world, thing.item) if thing.role is Role.ITEM else None
    if wanted is None:
        world.swap_thing(None, thing)
        return
    tiles = [thing.tile, *clear_tiles(world, thing.tile, _SPREAD_TILES)][: wanted.choices]
    for number, tile in enumerate(tiles):
        id_ = world.new_id() if number else thing.id
        if name := draw(world, thing.item, id_):
            role = Role.ITEM if name in world.rules.items else Role.WEAPON
            choice = thing.id if wanted.choices > 1 else None
            world.swap_thing(None, Thing(id_, role, tile, item=name, choice=choice))
        elif not number:
            world.swap_thing(None, Thing(id_, Role.GOLD, tile, gold=max(1, wanted.price // 2)))
    if thing.gold:
        world.swap_thing(None, Thing(world.new_id(), Role.GOLD, thing.tile, gold=thing.gold))


def draw_first_loot(world: World) -> None:
    """Draws the stand-ins that the hero starts with, and those that lie on the level."""
    hero = world.hero
    for name in [name for name in hero.items if stand_in(world, name)]:
        hero.items.remove(name)
        world.dropped.append(Thing(world.new_id(), Role.ITEM, hero.tile, item=name))
    for thing in world.thing_index.of(Role.ITEM):
        if stand_in(world, thing.item):
            world.swap_thing(thing, None)
            place(world, thing)


def clear_tiles(world: World, start: Tile, tiles: int) -> list[Tile]:
    """Returns the empty floor that can be walked to near a tile, nearest first."""
    field = DistanceField(world.floor().around(start, tiles), [start])
    taken = {start, world.hero.tile, *world.level.exits}
    reached = (tile for _, ring in field.rings() for tile in ring)
    return [tile for tile in reached if tile not in taken and tile not in world.things_at]


def _on_offer(world: World) -> Iterator[str]:
    """Yields the wares that are for sale, and the lasting ones that are anywhere on the level."""
    wares = world.rules.wares
    for thing in world.things:
        is_there = thing.item in wares and not thing.opened
        if is_there and (thing.role is Role.SHOP or not _is_used_up(wares[thing.item])):
            yield thing.item


def _turns_up(world: World, name: str, ware: Ware) -> bool:
    level = world.level
    unlocked = ware.unlocked_by in ("", *level.unlocked)
    if not (unlocked and 0 < ware.tier <= (level.loot_tier or ware.tier)):
        return False
    return items.appraise_for_hero(world, name).refusal in (None, items.WareRefusal.UNHURT)


def _weight(world: World, name: str, ware: Ware) -> int:
    hero, settings = world.hero, world.rules.hero.loot
    if not (family := _family(ware)):
        return settings.own_tier_weight if ware.tier == world.level.loot_tier else 1
    if name in hero.seen_relics:
        return settings.seen_weight
    held = any(_family(world.rules.items.get(each)) == family for each in hero.items)
    return settings.family_weight if held else 1


def _family(ware: Ware | None) -> str:
    return ware.family if isinstance(ware, ItemDefinition) else ""


def _is_used_up(ware: Ware) -> bool:
    return isinstance(ware, ItemDefinition) and ware.is_used_up
