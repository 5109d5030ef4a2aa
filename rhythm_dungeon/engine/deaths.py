"""Enemies that die or are disarmed drop loot and weapons, and kills reward the hero."""

from dataclasses import replace

from rhythm_dungeon.engine import items, loot
from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, neighbours, steps_to
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import definition_name, scale_hits
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.spawning import respawns_of
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.deeds import note_deed, slaying
from rhythm_dungeon.engine.world.equipment import loot_of
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment
from rhythm_dungeon.engine.world.teams import is_players_kill
from rhythm_dungeon.engine.world.world import World

_SEARCH_TILES = 8
_FLUNG_TILES = 2


def resolve_deaths(world: World) -> None:
    """Handles the drops, rewards and respawns of the enemies just killed or disarmed."""
    for enemy in world.disarmed:
        _drop_weapon(world, enemy, ahead(enemy.tile, enemy.facing, -_FLUNG_TILES))
    for enemy in world.fallen:
        definition = world.definition(enemy)
        for item in loot_of(world, enemy):
            world.dropped.append(Thing(world.new_id(), Role.ITEM, enemy.tile, item=item))
        if _gives_reward(world, enemy):
            _reward(world, enemy)
        if definition.phase_percents and is_players_kill(world, enemy):
            note_deed(world, slaying(enemy.kind))
        if definition.disarmable:
            _drop_weapon(world, enemy, enemy.tile)
        for placement in respawns_of(world, enemy):
            own = world.rules.enemies[definition_name(placement.kind, placement.variant)]
            own = own.under(enemy.overlay)
            if own.respawn_beats:  # It may have been tuned since the merge.
                world.arrivals.append(Arrival(placement, world.beat + own.respawn_beats))
    for thing in world.dropped:
        loot.place(world, replace(thing, tile=_reachable_near(world, thing.tile)))
    world.disarmed, world.fallen, world.dropped = [], [], []


def _gives_reward(world: World, enemy: Enemy) -> bool:
    """Says whether a kill is rewarded.

    An endless supply of enemies would pay for standing about.
    """
    spawner = None if enemy.master is None else world.level.spawners.get(enemy.master)
    endless = spawner.rearm_beats if spawner else enemy.master is not None
    return is_players_kill(world, enemy) and not (endless or respawns_of(world, enemy))


def _reward(world: World, enemy: Enemy) -> None:
    hero, boons, definition = world.hero, world.boons, world.definition(enemy)
    gold = scale_hits(definition.gold * hits.groove_multiplier(world), 100 + boons.gold_percent)
    if gold := gold + boons.gold_per_kill:
        world.dropped.append(Thing(world.new_id(), Role.GOLD, enemy.tile, gold=gold))
    if world.outcome is not None:
        return
    items.gain_experience(world, definition.experience)
    healed, hero.spare_health = divmod(hero.spare_health + fixed(boons.health_per_kill), ONE)
    heal(world, hero, healed)
    if hero.dents:
        repaired, hero.spare_armour = divmod(hero.spare_armour + fixed(boons.armour_per_kill), ONE)
        hero.dents = max(0, hero.dents - repaired)


def _drop_weapon(world: World, enemy: Enemy, tile: Tile) -> None:
    if enemy.weapon:
        world.events.append(Event(Moment.DROP, enemy.id, enemy.tile, name=enemy.weapon))
        world.dropped.append(Thing(world.new_id(), Role.WEAPON, tile, item=enemy.weapon))
        enemy.weapon = ""


def _reachable_near(world: World, tile: Tile) -> Tile:
    """Returns the nearest clear tile that the hero can walk to, as a flyer may die over a pit."""
    hero = world.hero.tile
    if not world.floor().spans(hero):  # The solver looks ahead with the hero off the map.
        hero = next((side for side in neighbours(tile) if side in world.floor()), tile)
    floor = world.floor().around(hero, steps_to(hero, 1, tile) + _SEARCH_TILES)
    if tile not in world.things_at and DistanceField(floor, [hero]).steps(tile) is not None:
        return tile
    reached = (each for _, ring in DistanceField(floor, [hero]).rings() for each in ring)
    clear = (each for each in reached if each not in world.things_at)
    nearest = min(clear, key=lambda each: steps_to(each, 1, tile), default=hero)
    # A drop in another room altogether can wait there for the player.
    far_off = steps_to(nearest, 1, tile) > _SEARCH_TILES and tile in world.floor()
    return tile if far_off else nearest
