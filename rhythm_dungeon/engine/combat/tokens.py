"""Attack tokens limit how many enemies of a group attack at once."""

from collections.abc import Callable

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

GROUP_RULES: Registry[Callable[[World, Enemy], bool]] = Registry("group_rule")


@GROUP_RULES.add("take_turns")
def take_turns(world: World, enemy: Enemy) -> bool:
    """As many of a group attack at once as it has tokens."""
    return len(attackers(world, enemy.links.group)) < token_count(world, enemy.links.group)


def can_take_token(world: World, enemy: Enemy) -> bool:
    return enemy.id in world.tokens or GROUP_RULES.of(world)[world.rules.combat.group_rule](
        world, enemy
    )


def attackers(world: World, group: int | None) -> list[Enemy]:
    """Returns the enemies of a group that hold an attack token."""
    return [world.enemies[id_] for id_ in world.tokens if world.enemies[id_].links.group == group]


def token_count(world: World, group: int | None) -> int:
    settings = world.rules.combat if group is None else world.level.groups[group]
    return settings.max_attackers + world.profile.extra_attackers
