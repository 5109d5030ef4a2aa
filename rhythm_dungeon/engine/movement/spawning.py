"""New enemies."""

from rhythm_dungeon.engine.definitions.level import Placement
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


def hatch(world: World, placement: Placement) -> Enemy:
    """An idle enemy in full health. It is not in the world until the prioritiser admits it."""
    name = definition_name(placement.kind, placement.variant)
    definition = world.rules.enemies[name]
    return Enemy(
        id=placement.id,
        kind=placement.kind,
        variant=placement.variant,
        definition=name,
        size=definition.size,
        health=definition.health,
        links=placement.links,
        spawn=placement.tile,
        tile=placement.tile,
        next=placement.tile,
        facing=definition.facing,
    )
