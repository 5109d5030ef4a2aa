"""How far an enemy's attack goes, with what it holds and where it stands."""

from rhythm_dungeon.engine.combat.blows import extra_reach
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


def range_tiles(world: World, enemy: Enemy, attack: AttackDefinition) -> int:
    if attack.uses_weapon:
        return attack.range_tiles + extra_reach(world, enemy)
    raised = attack.gains_from_height and enemy.tile in world.level.high_ground
    return attack.range_tiles + raised * world.rules.combat.high_ground_tiles


def most_extra_range(world: World, attack: AttackDefinition) -> int:
    """That any weapon or high ground could add."""
    if attack.uses_weapon:
        return world.longest_reach_tiles
    return attack.gains_from_height * world.rules.combat.high_ground_tiles
