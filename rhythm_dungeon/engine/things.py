"""Doors, chests, items and the stairs."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.engine.world.world import World


def try_to_open(world: World, tile: Tile) -> bool:
    """Whether there was something to try. Opening takes the beat, and uses up the key."""
    thing = next((thing for thing in world.things_at.get(tile, ()) if thing.shut), None)
    if thing is None:
        return False
    hero = world.hero
    if thing.key:
        if thing.key not in hero.items:
            world.events.append(Event(Moment.LOCKED, HERO, tile, name=thing.key))
            return True
        hero.items.remove(thing.key)
    world.change_things(replace(t, opened=True) if t.id == thing.id else t for t in world.things)
    world.events.append(Event(Moment.OPEN, HERO, tile, name=thing.role))
    if thing.prisoner:
        hero.rescued.append(thing.prisoner)
        world.events.append(Event(Moment.RESCUE, HERO, tile, name=thing.prisoner))
    if thing.item:
        _receive(world, thing.item, tile)
    return True


def find_underfoot(world: World) -> None:
    tile = world.hero.tile
    if world.outcome is not None:
        return
    while item := world.thing_on(tile, Role.ITEM):
        world.swap_thing(item, None)
        _receive(world, item.item, tile)
    if tile in world.level.exits:
        world.outcome = Outcome.WON
        world.events.append(Event(Moment.WON, HERO, tile))


def _receive(world: World, name: str, tile: Tile) -> None:
    hero, item = world.hero, world.rules.items[name]
    heal(world, hero, item.heals)
    hero.potions += item.potions
    hero.haste += fixed(item.haste_beats)
    if not (item.heals or item.potions or item.haste_beats):
        hero.items.append(name)
    world.events.append(Event(Moment.PICK_UP, HERO, tile, name=name))
