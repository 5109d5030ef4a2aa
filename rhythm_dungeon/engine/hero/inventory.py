"""The hero can pick things up, buy them, throw them and drop them."""

from dataclasses import replace

from rhythm_dungeon.engine import shops, shrines, things
from rhythm_dungeon.engine.basics.tiles import ahead, neighbours
from rhythm_dungeon.engine.combat.blows import hero_blow
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.equipment import can_take, take
from rhythm_dungeon.engine.world.sight import shot_path
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Shot, Style
from rhythm_dungeon.engine.world.world import World


def thing_in_reach(world: World) -> Thing | None:
    """Returns the thing that the hero would take or use: underfoot, else ahead, else beside."""
    hero = world.hero
    for tile in (hero.tile, ahead(hero.tile, hero.facing), *neighbours(hero.tile)):
        for thing in world.things_at.get(tile, ()):
            is_ware = thing.item and thing.role in (Role.SHOP, Role.ITEM)
            is_deal = thing.role is Role.REROLL or shrines.is_on_offer(thing)
            if (is_ware or is_deal or can_take(hero, thing)) and _can_reach(world, thing):
                return thing
    return None


def _can_reach(world: World, thing: Thing) -> bool:
    """A hero who has only the directions lifts nothing, and must stand on whatever allows it."""
    if not world.rules.hero.directions_only:
        return True
    return thing.role is Role.RACK or (thing.tile == world.hero.tile and not thing.blocks)


def pick_up(world: World) -> bool:
    """Picks up or buys the thing in reach. It replaces the held weapon or the gear in its slot."""
    thing = thing_in_reach(world)
    if thing is None:
        return False
    if thing.role is Role.SHOP:
        return shops.buy(world, thing)
    if thing.role is Role.REROLL:
        return shops.use_reroll(world, thing)
    if thing.role is Role.SHRINE:
        return shrines.accept(world, thing)
    if thing.role is Role.ITEM:
        things.collect(world, thing)
    else:
        take(world, world.hero, thing)
    return True


def throw(world: World) -> bool:
    """Throws what the hero carries or, failing that, the weapon."""
    hero = world.hero
    if hero.carrying:
        kind = world.rules.throwables[hero.carrying]
        blow = replace(hero_blow(world, kind, Style.SHOT), noise_tiles=kind.noise_tiles)
        shot = shot_ahead(world, hero.carrying, blow)
        shot = shot and replace(shot, throwable=hero.carrying)
        if shot and kind.blast_tiles:
            blow = replace(blow, team=NEUTRAL, name=hero.carrying)
            shot = replace(
                shot, blow=blow, blast_tiles=kind.blast_tiles, fuse_beats=kind.fuse_beats
            )
    else:
        blow = hero_blow(world, world.rules.hero, Style.SHOT, hero.weapon)
        shot = shot_ahead(world, hero.weapon, blow) if hero.weapon else None
        shot = shot and replace(shot, weapon=hero.weapon)
    if shot is None:
        return False
    hero.carrying, hero.weapon = "", hero.weapon if hero.carrying else ""
    launch(world, shot)
    return True


def drop(world: World) -> bool:
    """Puts down what the hero carries or, failing that, the weapon."""
    hero = world.hero
    if hero.carrying:
        tile = ahead(hero.tile, hero.facing)
        taken = tile in world.holders or tile in world.things_at or tile in world.level.exits
        if taken or tile not in world.floor():
            return False
        thing, hero.carrying = Thing(world.new_id(), Role.BARREL, tile, item=hero.carrying), ""
    elif hero.weapon:
        thing, hero.weapon = Thing(world.new_id(), Role.WEAPON, hero.tile, item=hero.weapon), ""
    else:
        return False
    world.swap_thing(None, thing)
    world.events.append(Event(Moment.DROP, HERO, thing.tile, name=thing.item))
    return True


def shot_ahead(world: World, sprite: str, blow: Blow, tiles: int | None = None) -> Shot | None:
    """Returns a shot that flies its whole way on this beat, or None if the hero faces a wall."""
    hero, reach = world.hero, tiles or world.rules.hero.throw_tiles
    path = tuple(shot_path(world, hero.tile, ahead(hero.tile, hero.facing), reach))
    if not path or path[0] not in world.terrain.open_tiles:
        return None
    return Shot(world.new_id(), HERO, sprite, hero.tile, path, reach, world.beat, blow)


def launch(world: World, shot: Shot) -> None:
    world.shots.append(shot)
    world.hero.struck_beat = world.beat
    world.events.append(Event(Moment.THROW, HERO, world.hero.tile, by=shot.id, name=shot.sprite))
