"""Wares on pedestals."""

from dataclasses import replace

from rhythm_dungeon.engine import loot
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def stock(world: World) -> None:
    """Draws a ware, no two alike, for each pedestal that names none, and puts prices on them."""
    wares, shops = world.rules.wares, world.thing_index.of(Role.SHOP)
    names = [name for name, ware in wares.items() if ware.tier and not ware.unlocked_by]
    taken = [shop.item for shop in shops]
    for shop in shops:
        left = [name for name in names if name not in taken] or names or [""]
        name = shop.item or left[world.dice.below(len(left), shop.id, "ware")]
        taken.append(name)
        price = wares[name].price if name and shop.price is None else shop.price
        world.swap_thing(shop, replace(shop, item=name, price=price))


def buy(world: World, shop: Thing) -> bool:
    """False for what would do the hero no good. A weapon in hand is left by the pedestal."""
    hero, name, price = world.hero, shop.item, shop.price or 0
    if name not in world.rules.wares or loot.appraise_for_hero(world, name).refusal:
        return False
    if price > hero.gold:
        world.events.append(Event(Moment.CANNOT_AFFORD, HERO, shop.tile, amount=price, name=name))
        return True
    hero.gold -= price
    world.swap_thing(shop, replace(shop, item="", price=None))
    world.events.append(Event(Moment.BUY, HERO, shop.tile, amount=price, name=name))
    if name in world.rules.items:
        loot.receive(world, name, shop.tile)
        return True
    if hero.weapon:
        world.swap_thing(None, Thing(world.new_id(), Role.WEAPON, shop.tile, item=hero.weapon))
    hero.weapon = name
    world.events.append(Event(Moment.EQUIP, HERO, shop.tile, name=name))
    return True
