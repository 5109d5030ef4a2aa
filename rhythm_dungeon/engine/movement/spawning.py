"""New enemies."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import footprint
from rhythm_dungeon.engine.definitions.difficulty import scaled
from rhythm_dungeon.engine.definitions.level import Placement
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


def hatch(world: World, placement: Placement) -> Enemy:
    """An idle enemy in full health. It is not in the world until the prioritiser admits it."""
    name = definition_name(placement.kind, placement.variant)
    definition = world.rules.enemies[name]
    health = scaled(definition.health, world.profile.health_percent)
    return Enemy(
        id=placement.id,
        kind=placement.kind,
        variant=placement.variant,
        definition=name,
        size=definition.size,
        health=health,
        full_health=health,
        weapon=definition.weapon,
        links=placement.links,
        spawn=placement.tile,
        source=placement.source or placement.id,
        tile=placement.tile,
        next=placement.tile,
        facing=definition.facing,
    )


def placement_of(enemy: Enemy) -> Placement:
    return Placement(enemy.id, enemy.kind, enemy.spawn, enemy.variant, enemy.links, enemy.source)


def hatch_from(world: World, parent: Enemy, kind: str) -> Enemy:
    """With its parent's overrides, and its parent's spawn and route as far as its body allows."""
    young = hatch(world, replace(placement_of(parent), id=world.next_id, kind=kind))
    floor = world.floor(young.size, world.definition(young).flies)
    (x, y), links, spare = parent.spawn, parent.links, young.size - 1
    spawns = [
        tile for tile in reversed(footprint((x - spare, y - spare), young.size)) if tile in floor
    ]
    if links.boundary is not None:
        inside = world.level.boundaries[links.boundary].fitting(young.size)
        spawns.sort(key=lambda tile: tile not in inside)
    young.spawn = spawns[0] if spawns else parent.tile
    if spare and links.route and not all(t in floor for t in world.level.routes[links.route].tiles):
        young.links = replace(links, route=None)
    return young


def respawns_of(world: World, enemy: Enemy) -> list[Placement]:
    """Who comes back after its death: itself or, if it was merged, its parts as they were."""
    if enemy.respawns or not world.definition(enemy).respawn_beats:
        return enemy.respawns
    return [placement_of(enemy)]
