"""The hero opens doors and chests, collects what lies underfoot, and leaves by the stairs."""

from collections.abc import Container

from rhythm_dungeon.engine import items, loot
from rhythm_dungeon.engine.basics.tiles import Tile, disc
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.equipment import refresh_boons
from rhythm_dungeon.engine.world.signals import pull_lever, send
from rhythm_dungeon.engine.world.state import Event, Moment, Outcome
from rhythm_dungeon.engine.world.world import World


def can_open(thing: Thing, carried: Container[str]) -> bool:
    """A shut door or chest opens if it needs no key, or if its key is among the items carried."""
    return thing.shut and (not thing.key or thing.key in carried)


def try_to_open(world: World, tile: Tile) -> bool:
    """Tries to open a door or chest, which uses up its key, or to pull a lever.

    It returns whether the tile had one.
    """
    if pull_lever(world, tile):
        return True
    thing = next((thing for thing in world.things_at.get(tile, ()) if thing.shut), None)
    if thing is None:
        return False
    hero = world.hero
    if not can_open(thing, hero.items):
        world.events.append(Event(Moment.LOCKED, HERO, tile, name=thing.key))
        return True
    if thing.key:
        hero.items.remove(thing.key)
        refresh_boons(world)  # The key may have been gear.
    _open(world, thing, HERO)
    items.gain_gold(world, thing.gold, tile)
    if thing.item:
        give_contents(world, thing.item, tile)
    return True


def open_by_signal(world: World, id_: int) -> None:
    """Opens a door or chest without its key. A chest spills what it holds beside it."""
    thing = next((thing for thing in world.thing_index.with_id(id_) if thing.shut), None)
    if thing is None:
        return
    _open(world, thing, thing.id)
    if thing.gold:
        world.dropped.append(Thing(world.new_id(), Role.GOLD, thing.tile, gold=thing.gold))
    if thing.item:
        role = Role.ITEM if thing.item in world.rules.items else Role.WEAPON
        world.dropped.append(Thing(world.new_id(), role, thing.tile, item=thing.item))


def _open(world: World, thing: Thing, opener: int) -> None:
    world.open_thing(thing.id)
    world.events.append(Event(Moment.OPEN, opener, thing.tile, name=thing.role))
    if thing.prisoner:
        world.hero.rescued.append(thing.prisoner)
        world.events.append(Event(Moment.RESCUE, HERO, thing.tile, name=thing.prisoner))
    send(world, thing.id)


def collect_underfoot(world: World) -> None:
    """Collects nearby gold and any item underfoot, and wins the level if the hero is on an exit.

    A relic, one of a choice, or an item that would replace worn gear is left where it lies.
    """
    tile = world.hero.tile
    if world.outcome is not None:
        return
    for near in disc(tile, 1, 1) if world.things else ():
        for thing in world.things_at.get(near, ()):
            if _is_gold(world, thing) or (near == tile and _is_wanted(world, thing)):
                collect(world, thing)
    if tile in world.level.exits:
        _give_prize(world)
        world.outcome = Outcome.WON
        world.events.append(Event(Moment.WON, HERO, tile))


def _give_prize(world: World) -> None:
    """Gives the hero the prize at the stairs, unless the song is over.

    Gear that would replace some is paid out instead, as the hero cannot go back for what it left.
    """
    settings, tile = world.level.song_end, world.hero.tile
    if not settings.has_prize or world.end_beat is None or world.beat > world.end_beat:
        return
    world.events.append(Event(Moment.PRIZE, HERO, tile, name=settings.prize))
    items.gain_gold(world, settings.prize_gold, tile)
    prize = loot.draw(world, settings.prize, HERO) if settings.prize else ""
    if prize in world.rules.items and not items.appraise_for_hero(world, prize).replaces:
        items.receive_item(world, prize, tile)
    elif settings.prize:
        items.gain_gold(world, world.rules.wares[prize or settings.prize].price // 2, tile)


def collect(world: World, thing: Thing) -> None:
    """Gives the hero a loose thing. The rest of a choice that it was part of vanish."""
    world.swap_thing(thing, None)
    for other in world.thing_index.of(Role.ITEM) if thing.choice is not None else ():
        if other.choice == thing.choice:
            world.swap_thing(other, None)
    items.gain_gold(world, thing.gold, thing.tile)
    if thing.item:
        items.receive_item(world, thing.item, thing.tile)


def _is_gold(world: World, thing: Thing) -> bool:
    if thing.role is Role.ITEM:
        return world.rules.items[thing.item].is_money
    return thing.role is Role.GOLD


def _is_wanted(world: World, thing: Thing) -> bool:
    return (
        thing.role is Role.ITEM and thing.choice is None and not _needs_consent(world, thing.item)
    )


def _needs_consent(world: World, name: str) -> bool:
    """Says whether an item might leave the hero worse off, so that only Use picks it up."""
    return world.rules.items[name].is_relic or bool(items.appraise_for_hero(world, name).replaces)


def give_contents(world: World, name: str, tile: Tile, chosen: bool = False) -> None:
    """Gives the hero a chest's item.

    A weapon, a stand-in, or gear that would replace some, is dropped instead. So is a relic, unless
    the hero has `chosen` it.
    """
    if name not in world.rules.items:
        world.dropped.append(Thing(world.new_id(), Role.WEAPON, tile, item=name))
    elif loot.stand_in(world, name) or (_needs_consent(world, name) and not chosen):
        world.dropped.append(Thing(world.new_id(), Role.ITEM, tile, item=name))
    else:
        items.receive_item(world, name, tile)
