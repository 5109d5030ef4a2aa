"""Pedestals sell wares for gold or for hearts, and a reroll restocks them at a rising price."""

from collections.abc import Iterable
from dataclasses import replace

from rhythm_dungeon.engine import items, loot
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World

REROLL_STEPS = 8
"""A reroll restocks the pedestals within this many steps."""


def gold_short(seller: Thing, gold: int) -> int:
    """Returns how much more gold it would take to pay a pedestal, a reroll or a shrine."""
    return max(0, (seller.price or 0) - gold)


def can_pay(seller: Thing, gold: int, health: int) -> bool:
    """Says whether the hero has a price's gold and hearts. The last heart is never taken."""
    return not gold_short(seller, gold) and seller.hearts < health


def pay(world: World, seller: Thing, name: str) -> bool:
    """Takes a price from the hero, or reports that it is too high. Returns whether it was paid.

    Hearts that are paid are no wound, so they cost no groove and no armour stops them.
    """
    hero, price = world.hero, seller.price or 0
    if gold_short(seller, hero.gold):
        world.events.append(Event(Moment.CANNOT_AFFORD, HERO, seller.tile, amount=price, name=name))
        return False
    if seller.hearts >= hero.health:
        world.events.append(Event(Moment.TOO_WEAK, HERO, seller.tile, amount=seller.hearts))
        return False
    hero.gold -= price
    if seller.hearts:
        hero.health -= 0 if world.god else seller.hearts
        world.events.append(Event(Moment.PAY_HEARTS, HERO, hero.tile, amount=seller.hearts))
    return True


def stock_shops(world: World) -> None:
    """Draws a ware for each pedestal that leaves it to chance, and puts prices on everything."""
    for shop in world.thing_index.of(Role.SHOP):
        _stock(world, shop, shop, ())
    for reroll in world.thing_index.of(Role.REROLL):
        world.swap_thing(reroll, replace(reroll, price=_first_reroll_price(world, reroll)))


def buy(world: World, shop: Thing) -> bool:
    """Tries to buy a shop's ware. Returns False if there is none, or it would do the hero no good.

    A weapon that the purchase replaces is left by the pedestal.
    """
    hero, name = world.hero, shop.item
    appraisal = items.appraise_for_hero(world, name)
    if name not in world.rules.wares or appraisal.refusal:
        return False
    if not pay(world, shop, name):
        return True
    world.swap_thing(shop, replace(shop, item="", price=None))
    world.events.append(Event(Moment.BUY, HERO, shop.tile, amount=shop.price or 0, name=name))
    if name in world.rules.items:
        items.receive_item(world, name, shop.tile)
        return True
    if left := appraisal.replaces:
        world.swap_thing(None, Thing(world.new_id(), Role.WEAPON, shop.tile, item=left))
    hero.weapon = name
    world.events.append(Event(Moment.EQUIP, HERO, shop.tile, name=name))
    return True


def restocked_by(reroll: Thing, things: Iterable[Thing]) -> list[Thing]:
    """Returns the pedestals that a reroll would restock, whether they are sold out or not."""
    return [
        thing
        for thing in things
        if thing.restocks and steps_to(thing.tile, 1, reroll.tile) <= REROLL_STEPS
    ]


def use_reroll(world: World, reroll: Thing) -> bool:
    """Tries to pay for new wares. Returns False if no pedestal nearby would get one."""
    shops = restocked_by(reroll, world.thing_index.of(Role.SHOP))
    if not shops:
        return False
    if pay(world, reroll, ""):
        placed = {thing.id: thing for thing in world.level.things}
        for shop in shops:
            _stock(world, shop, placed[shop.id], [each.item for each in shops])
        price = reroll.price or 0
        dearer = price + _first_reroll_price(world, placed[reroll.id])
        world.swap_thing(reroll, replace(reroll, price=dearer))
        world.events.append(Event(Moment.REROLL, HERO, reroll.tile, amount=price))
    return True


def _first_reroll_price(world: World, placed: Thing) -> int:
    usual = loot.tier_price(world, world.rules.hero.loot.reroll_price)
    return usual if placed.price is None else placed.price


def _stock(world: World, shop: Thing, placed: Thing, old_wares: Iterable[str]) -> None:
    """Stocks a pedestal as the map has it `placed`. One that costs hearts is stocked only once."""
    name, price = loot.draw(world, placed.item, shop.id, tuple(old_wares)), placed.price
    if name and price is None:
        price = 0 if placed.hearts else loot.tier_price(world, world.rules.wares[name].price)
    restocks = name != placed.item and not placed.hearts
    world.swap_thing(shop, replace(shop, item=name, price=price, restocks=restocks))
