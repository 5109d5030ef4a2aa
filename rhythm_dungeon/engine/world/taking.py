"""Taking up a weapon or a throwable, for the hero and enemies alike."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def can_take(fighter: Fighter, thing: Thing) -> bool:
    if thing.role is Role.BARREL:
        return not (thing.lit or fighter.carrying)
    return thing.role in (Role.WEAPON, Role.RACK) and bool(thing.item)


def take(world: World, fighter: Fighter, thing: Thing) -> None:
    """A weapon already in hand is left in the new one's place."""
    if thing.role is Role.BARREL:
        fighter.carrying = thing.item
        world.swap_thing(thing, None)
    else:
        stays = fighter.weapon or thing.role is Role.RACK
        world.swap_thing(thing, replace(thing, item=fighter.weapon) if stays else None)
        fighter.weapon = thing.item
    world.events.append(Event(Moment.PICK_UP, fighter.id, thing.tile, name=thing.item))


def usable_near(world: World, enemy: Enemy, roles: tuple[Role, ...], tiles: int) -> list[Thing]:
    """Things of these roles that are so near, walls aside, and are not empty or alight."""
    return [
        thing
        for role in roles
        for thing in world.thing_index.near(role, enemy.tile, tiles + enemy.size - 1)
        if steps_to(enemy.tile, enemy.size, thing.tile) <= tiles
        and (role in (Role.SEAT, Role.BED) or can_take(enemy, thing))
    ]
