"""Attack tokens limit how many enemies of a group attack one target at once."""

from collections.abc import Callable

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.world import World

GROUP_RULES: Registry[Callable[[World, Enemy], bool]] = Registry("group_rule")


@GROUP_RULES.add("take_turns")
def take_turns(world: World, enemy: Enemy) -> bool:
    """As many of a group attack at once as it has tokens."""
    return len(attackers(world, enemy)) < token_count(world, enemy.links.group)


def can_take_token(world: World, enemy: Enemy) -> bool:
    return enemy.id in world.tokens or GROUP_RULES.of(world)[world.rules.combat.group_rule](
        world, enemy
    )


def attackers(world: World, enemy: Enemy) -> list[Enemy]:
    """Returns those of an enemy's group that hold a token to attack its target."""
    group, holders = enemy.links.group, map(world.enemies.__getitem__, world.tokens)
    return [each for each in holders if each.links.group == group and each.target == enemy.target]


def token_count(world: World, group: int | None) -> int:
    """Returns a group's tokens, with the most that the game's or a member's difficulty adds."""
    settings = world.rules.combat if group is None else world.level.groups[group]
    extra = world.profile.extra_attackers
    if world.rules.own_difficulties:
        extra = max(extra, world.cached_for_beat("tokens", lambda: _extras(world)).get(group, 0))
    return settings.max_attackers + extra


def _extras(world: World) -> dict[int | None, int]:
    """Maps each group to the most tokens that the own difficulty of an alert member adds."""
    extras: dict[int | None, int] = {}
    for enemy in world.awake.values():
        if world.definition(enemy).difficulty and enemy.awareness is Awareness.ALERT:
            group = enemy.links.group
            extras[group] = max(extras.get(group, 0), world.profile_of(enemy).extra_attackers)
    return extras
