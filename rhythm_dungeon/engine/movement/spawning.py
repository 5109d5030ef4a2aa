"""These functions create enemies, from a map's placements or from other enemies."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Links, Placement
from rhythm_dungeon.engine.definitions.rules import definition_name, scale_hits
from rhythm_dungeon.engine.world.bodies import FOREVER, NEVER, ActiveStatus, Enemy
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.world import World


def create_enemy(world: World, placement: Placement) -> Enemy:
    """Creates an idle enemy in full health. It is not in the world until `add_enemy` adds it."""
    kind, variant = placement.kind, placement.variant
    overlay = world.due_overlay(world.rules.enemies[definition_name(kind, variant)])
    name = definition_name(kind, variant, overlay)
    definition = world.rules.enemies[name]
    health = scale_hits(definition.health, world.profile_for(definition).health_percent)
    is_held = any(world.rules.statuses[each].holds for each in definition.statuses)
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
        overlay=overlay,
        statuses=tuple(map(ActiveStatus, dict.fromkeys(definition.statuses))),
        stunned_until=FOREVER if is_held else NEVER,
        team=world.rules.team_given(definition.statuses),
    )


def links_at(world: World, definition: EnemyDefinition, tile: Tile, given: Links) -> Links:
    """Returns the links of an enemy that arrives in play: those given, over those of its tile.

    It drops a route that the body cannot follow, and a ground that the enemy is not standing on.
    """
    level, size = world.level, definition.size
    links = given.over(level.link_map.at(tile))
    if links.route is not None and size > 1:
        floor = world.floor(size, definition.flies)
        if not all(place in floor for place in level.routes[links.route].tiles):
            links = replace(links, route=None)
    if links.boundary is not None and definition.movement == "stand_ground":
        ground = level.boundaries[links.boundary]
        if not all(each in ground for each in footprint(tile, size)):
            links = replace(links, boundary=None)
    return links


def needed_links(vocabulary: Vocabulary, definition: EnemyDefinition) -> dict[str, str]:
    """Maps each link that an enemy cannot work without to the setting that needs it."""
    needs: dict[str, str] = {}
    for each in (definition, *definition.overlays.values()):
        if link := vocabulary["idle"][each.idle].needs:
            needs.setdefault(link, f'idle "{each.idle}"')
        if each.detection == "area":
            needs["detection_area"] = 'detection "area"'
    return needs


def placement_of(enemy: Enemy) -> Placement:
    return Placement(enemy.id, enemy.kind, enemy.spawn, enemy.variant, enemy.links, enemy.source)


def create_child(world: World, parent: Enemy, kind: str) -> Enemy:
    """Creates an enemy with its parent's overrides, and its spawn and route if its body fits.

    It has its parent's target, and its parent's team unless its own kind names one.
    """
    child = create_enemy(world, replace(placement_of(parent), id=world.next_id, kind=kind))
    own, parents = world.definition(child), team_of(world, parent)
    if own.team != parents and (parent.team or "team" not in own.model_fields_set):
        child.team = parents
    child.target = parent.target
    floor = world.floor(child.size, world.definition(child).flies)
    (x, y), links, overhang = parent.spawn, parent.links, child.size - 1
    spawns = [
        tile
        for tile in reversed(footprint((x - overhang, y - overhang), child.size))
        if tile in floor
    ]
    if links.boundary is not None:
        inside = world.level.boundaries[links.boundary].fitting(child.size)
        spawns.sort(key=lambda tile: tile not in inside)
    child.spawn = spawns[0] if spawns else parent.tile
    if (
        overhang
        and links.route
        and not all(t in floor for t in world.level.routes[links.route].tiles)
    ):
        child.links = replace(links, route=None)
    return child


def respawns_of(world: World, enemy: Enemy) -> list[Placement]:
    """Returns what respawns when an enemy dies: itself or, if it was merged, its parts."""
    if enemy.respawns or not world.definition(enemy).respawn_beats:
        return enemy.respawns
    return [placement_of(enemy)]
