"""What the hero carries from one floor to the next."""

from dataclasses import dataclass

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import Hero
from rhythm_dungeon.engine.world.world import World


@dataclass(frozen=True, slots=True)
class Kit:
    """None stands for what the hero's definition starts with. Keys are left behind."""

    health: int | None = None
    potions: int | None = None
    bombs: int | None = None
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


def kit_of(world: World) -> Kit:
    hero, items = world.hero, world.rules.items
    return Kit(
        health=hero.health,
        potions=hero.potions,
        bombs=hero.bombs,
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
    )


def hero_with(kit: Kit, rules: Rules, tile: Tile) -> Hero:
    """Before its boons are counted. Whatever the rules no longer know is left out."""
    own = rules.hero
    known = kit.weapon == "" or kit.weapon in rules.weapons
    return Hero(
        tile=tile,
        health=own.health,
        guard_points=own.guard_points,
        potions=own.potions if kit.potions is None else kit.potions,
        bombs=own.bombs if kit.bombs is None else kit.bombs,
        weapon=(kit.weapon or "") if known else own.weapon,
        carrying=kit.carrying if kit.carrying in rules.throwables else "",
        items=[name for name in kit.items if name in rules.items],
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
    )


def arrive(world: World, kit: Kit) -> None:
    """A new floor mends armour and the guard, but no wounds."""
    hero, boons, full = world.hero, world.boons, world.full_health
    hero.health = full if kit.health is None else max(1, min(kit.health, full))
    hero.guard_points += boons.guard_points
    hero.bombs += boons.bombs_per_floor
