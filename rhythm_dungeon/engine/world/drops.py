"""What an enemy would leave if it fell now."""

from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


def loot_of(world: World, enemy: Enemy) -> list[str]:
    definition = world.definition(enemy)
    lucky = definition.drops and world.dice.chance(definition.drop_chance, enemy.id, "drop")
    return [*enemy.loot, definition.drops] if lucky else enemy.loot
