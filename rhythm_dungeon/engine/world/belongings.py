"""Gaining and losing what has boons."""

from rhythm_dungeon.engine.world.world import World


def take_stock(world: World) -> None:
    """After the hero's items or skills have changed. New hearts and guard come full."""
    hero, before = world.hero, world.boons
    world.count_boons()
    now = world.boons
    hero.health = min(hero.health + max(0, now.health - before.health), world.full_health)
    hero.guard_points = max(0, hero.guard_points + now.guard_points - before.guard_points)
    hero.bombs += max(0, now.bombs_per_floor - before.bombs_per_floor)


def armour_left(world: World) -> int:
    return max(0, world.boons.armour - world.hero.dents)
