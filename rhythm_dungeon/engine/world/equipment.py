"""These rules cover what the hero and enemies carry, pick up and drop."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import ActiveStatus, Enemy, Fighter, Hero
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


def refresh_boons(world: World) -> None:
    """Recounts the boons after the hero's items, skills or statuses change.

    New hearts and guard come full.
    """
    hero, before = world.hero, world.boons
    world.count_boons()
    now = world.boons
    hero.health = min(hero.health + max(0, now.health - before.health), world.full_health)
    guard_points = hero.guard_points + now.guard_points - before.guard_points
    hero.guard_points = max(0, min(guard_points, world.rules.hero.guard_points + now.guard_points))


def add_charges(hero: Hero, charges: Mapping[str, int]) -> None:
    hero.charges = dict(Counter(hero.charges) + Counter(charges))


def armour_left(world: World) -> int:
    return max(0, world.boons.armour - world.hero.dents)


def can_take(fighter: Fighter, thing: Thing) -> bool:
    if thing.role is Role.BARREL:
        return not (thing.lit or fighter.carrying)
    return thing.role in (Role.WEAPON, Role.RACK) and bool(thing.item)


def take(world: World, fighter: Fighter, thing: Thing) -> None:
    """Gives a fighter a weapon or a throwable. A weapon in hand is left in the new one's place."""
    if thing.role is Role.BARREL:
        fighter.carrying = thing.item
        world.swap_thing(thing, None)
    else:
        stays = fighter.weapon or thing.role is Role.RACK
        world.swap_thing(thing, replace(thing, item=fighter.weapon) if stays else None)
        fighter.weapon = thing.item
    world.events.append(Event(Moment.PICK_UP, fighter.id, thing.tile, name=thing.item))


def usable_near(world: World, enemy: Enemy, roles: tuple[Role, ...], tiles: int) -> list[Thing]:
    """Returns the things of these roles within `tiles`, ignoring walls, unless empty or lit."""
    return [
        thing
        for role in roles
        for thing in world.thing_index.near(role, enemy.tile, tiles + enemy.size - 1)
        if steps_to(enemy.tile, enemy.size, thing.tile) <= tiles
        and (role in (Role.SEAT, Role.BED) or can_take(enemy, thing))
    ]


def loot_of(world: World, enemy: Enemy) -> list[str]:
    """Returns the items that an enemy would drop if it died now."""
    definition = world.definition(enemy)
    lucky = definition.drops and world.rng.chance(definition.drop_chance, enemy.id, "drop")
    return [*enemy.loot, definition.drops] if lucky else enemy.loot


@dataclass(frozen=True, slots=True)
class Kit:
    """A kit is what the hero carries from one floor to the next. Keys are left behind.

    A field that is None stands for what the hero's definition starts with.
    """

    health: int | None = None
    charges: dict[str, int] | None = None
    weapon: str | None = None
    carrying: str = ""
    items: tuple[str, ...] = ()
    gold: int = 0
    score: int = 0
    streak: int = 0
    level: int = 1
    experience: int = 0
    skills: tuple[str, ...] = ()
    offer: tuple[str, ...] = ()
    rescued: tuple[str, ...] = ()
    spare_damage: int = 0
    spare_health: int = 0
    tallies: dict[str, int] = field(default_factory=dict)
    seen_relics: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    """These statuses linger, and so go down the stairs."""


def kit_of(world: World) -> Kit:
    hero, items, statuses = world.hero, world.rules.items, world.rules.statuses
    return Kit(
        health=hero.health,
        charges=dict(hero.charges),
        weapon=hero.weapon,
        carrying=hero.carrying,
        items=tuple(name for name in hero.items if name in items and items[name].is_gear),
        gold=hero.gold,
        score=hero.score,
        streak=hero.streak,
        level=hero.level,
        experience=hero.experience,
        skills=tuple(hero.skills),
        offer=tuple(hero.offer),
        rescued=tuple(hero.rescued),
        spare_damage=hero.spare_damage,
        spare_health=hero.spare_health,
        tallies=dict(hero.tallies),
        seen_relics=tuple(hero.seen_relics),
        statuses=tuple(each.name for each in hero.statuses if statuses[each.name].lingers),
    )


def create_hero(kit: Kit, rules: Rules, tile: Tile) -> Hero:
    """Returns a hero with this kit, before boons are counted.

    Names that the rules lack are left out.
    """
    own = rules.hero
    known = kit.weapon == "" or kit.weapon in rules.weapons
    items, charges = list(kit.items), Counter(own.charges if kit.charges is None else kit.charges)
    for name in own.items if kit.charges is None else ():
        item = rules.items[name]
        items += [] if item.is_used_up else [name]
        charges += Counter(item.charges) + Counter({name: item.own_charges})
    return Hero(
        tile=tile,
        health=own.health,
        guard_points=own.guard_points,
        charges={name: n for name, n in charges.items() if n and name in rules.items},
        weapon=(kit.weapon or "") if known else own.weapon,
        carrying=kit.carrying if kit.carrying in rules.throwables else "",
        items=[name for name in items if name in rules.items],
        gold=kit.gold,
        score=kit.score,
        streak=kit.streak,
        level=kit.level,
        experience=kit.experience,
        skills=[name for name in kit.skills if name in rules.skills],
        offer=[name for name in kit.offer if name in rules.skills],
        rescued=list(kit.rescued),
        spare_damage=kit.spare_damage,
        spare_health=kit.spare_health,
        tallies=dict(kit.tallies),
        seen_relics=list(kit.seen_relics),
        statuses=tuple(ActiveStatus(name) for name in kit.statuses if name in rules.statuses),
    )


def start_floor(world: World, kit: Kit) -> None:
    """Sets the hero up for a new floor, which restores armour and the guard but heals no wounds."""
    hero, boons, full = world.hero, world.boons, world.full_health
    hero.health = full if kit.health is None else max(1, min(kit.health, full))
    hero.guard_points = max(0, hero.guard_points + boons.guard_points)
    for name in hero.items:
        add_charges(hero, world.rules.items[name].floor_charges)
    for name in hero.skills:
        add_charges(hero, world.rules.skills[name].floor_charges)
