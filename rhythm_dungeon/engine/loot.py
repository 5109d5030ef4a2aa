"""What becomes of an item that the hero finds or buys."""

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.gear import is_gear
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.belongings import take_stock
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def earn(world: World, gold: int, tile: Tile) -> None:
    if gold:
        world.hero.gold += gold
        world.events.append(Event(Moment.COIN, HERO, tile, amount=gold))


def has_enough(world: World, name: str) -> bool:
    item = world.rules.items[name]
    return is_gear(name, item) and world.hero.items.count(name) >= item.most


def would_be_wasted(world: World, name: str) -> bool:
    """Whether it only heals, and the hero is unhurt."""
    item = world.rules.items[name]
    more = is_gear(name, item) or item.potions or item.bombs or item.gold or item.haste_beats
    return bool(item.heals) and not more and world.hero.health >= world.full_health


def would_replace(world: World, name: str) -> str | None:
    """The other item that the hero wears in this one's slot."""
    items, slot = world.rules.items, world.rules.items[name].slot
    worn = (each for each in world.hero.items if each in items and items[each].slot == slot)
    return next((each for each in worn if each != name), None) if slot else None


def receive(world: World, name: str, tile: Tile) -> None:
    """What it replaces is left on that tile."""
    hero, item = world.hero, world.rules.items[name]
    if has_enough(world, name):
        earn(world, max(1, item.price // 2), tile)
        return
    if old := would_replace(world, name):
        hero.items.remove(old)
        world.swap_thing(None, Thing(world.new_id(), Role.ITEM, tile, item=old))
    if is_gear(name, item) or not item.has_effect:
        hero.items.append(name)
        take_stock(world)
    if item.heals:
        heal(world, hero, item.heals + world.boons.healing)
    hero.potions += item.potions
    hero.bombs += item.bombs
    hero.haste += fixed(item.haste_beats)
    earn(world, item.gold, tile)
    if not item.gold:
        moment = Moment.EQUIP if item.boons else Moment.PICK_UP
        world.events.append(Event(moment, HERO, tile, name=name))
