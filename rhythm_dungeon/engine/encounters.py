"""Spawners send waves of enemies, which arrive through portals."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    footprint,
    squared_distance,
    squared_radius,
    steps_to,
)
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Role, Spawner
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.reservation import add_enemy
from rhythm_dungeon.engine.movement.spawning import create_enemy, links_at, needed_links
from rhythm_dungeon.engine.senses.awareness import raise_alert
from rhythm_dungeon.engine.world.state import Arrival, Encounter, Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.world import World

_MIN_PORTAL_DISTANCE_TILES = 3
_MAX_PORTAL_WAIT_BEATS = 8

Wave = Sequence[tuple[str, str]]
"""A wave lists the kind and variant of each of its enemies."""

SPAWN_RULES: Registry[Callable[[World, Spawner, int], Wave]] = Registry("spawn_rule")


@SPAWN_RULES.add("waves")
def drawn_waves(world: World, spawner: Spawner, number: int) -> Wave:
    """The waves that the map gives, in order."""
    return spawner.waves[number - 1] if number <= len(spawner.waves) else ()


def run_spawners(world: World) -> None:
    """Starts, continues or resets each spawner's fight, and raises or lowers its barriers."""
    for spawner in world.level.spawners.values():
        encounter = world.encounters.setdefault(spawner.id, Encounter())
        if not encounter.wave:
            if _is_triggered(world, spawner, encounter):
                _begin_wave(world, spawner, encounter, delay_beats=0)
        elif world.hero.tile not in spawner.arena:
            _reset(world, spawner, encounter)
        elif not _any_left(world, spawner):
            _next_wave_or_finish(world, spawner, encounter)
    _update_barriers(world)


def spawn_arrivals(world: World) -> None:
    """Spawns the enemies that are due. One whose portal is blocked waits until it is clear.

    If the enemy belongs to a wave, its portal moves elsewhere after a few beats.
    """
    for arrival in [arrival for arrival in world.arrivals if arrival.due_beat <= world.beat]:
        enemy = create_enemy(world, replace(arrival.placement, id=world.next_id))
        if add_enemy(world, enemy, [enemy.spawn]):
            world.new_id()
            world.arrivals.remove(arrival)
            enemy.master = arrival.master
            if beats := world.rules.combat.rising_beats:
                enemy.risen_beat = world.beat + beats
                enemy.stunned_until = max(enemy.stunned_until, enemy.risen_beat)
            world.events.append(Event(Moment.APPEAR, enemy.id, enemy.tile, by=arrival.placement.id))
            if arrival.alert:
                raise_alert(world, enemy)
        elif world.beat >= arrival.due_beat + _MAX_PORTAL_WAIT_BEATS:
            _move_portal(world, arrival, world.definition(enemy))


def _move_portal(world: World, arrival: Arrival, definition: EnemyDefinition) -> None:
    spawner = world.level.spawners.get(arrival.master or 0)
    taken = [each.placement.tile for each in world.arrivals]
    if spawner and (
        places := _portal_tiles(world, spawner, _reachable_arena(world, spawner), definition, taken)
    ):
        tile = places[world.rng.below(len(places), spawner.id, "portal elsewhere")]
        links = links_at(world, definition, tile, spawner.links)
        world.arrivals[world.arrivals.index(arrival)] = replace(
            arrival,
            placement=replace(arrival.placement, tile=tile, links=links),
            due_beat=world.beat + world.rules.combat.portal_beats,
        )


def _is_triggered(world: World, spawner: Spawner, encounter: Encounter) -> bool:
    """Says whether a fight starts, which it does only if the barriers would shut the hero in."""
    hero, within = world.hero.tile, spawner.trigger_tiles
    armed = encounter.armed_beat is not None and encounter.armed_beat <= world.beat
    near = not within or squared_distance(hero, 1, spawner.centre) <= squared_radius(within)
    if not (armed and near and hero in spawner.arena):
        return False
    reachable = _reachable_arena(world, spawner)
    return spawner.centre in reachable or 2 * len(reachable) >= len(spawner.arena & world.floor())


def _reachable_arena(world: World, spawner: Spawner) -> Region:
    """Returns the part of the arena that the hero can walk to with the barriers up."""
    barriers = Region.of(barrier.tile for barrier in world.thing_index.of(Role.BARRIER))
    field = DistanceField((spawner.arena & world.floor()) - barriers, [world.hero.tile])
    return Region.of(tile for _, tiles in field.rings() for tile in tiles)


def _any_left(world: World, spawner: Spawner) -> bool:
    coming = any(arrival.master == spawner.id for arrival in world.arrivals)
    return coming or not all(is_friend(world, enemy) for enemy in world.members(spawner.id))


def _next_wave_or_finish(world: World, spawner: Spawner, encounter: Encounter) -> None:
    if _begin_wave(world, spawner, encounter, spawner.delay_beats):
        return
    encounter.wave = 0
    encounter.armed_beat = world.beat + spawner.rearm_beats if spawner.rearm_beats else None
    world.events.append(Event(Moment.CLEARED, spawner.id, world.hero.tile))


def _begin_wave(world: World, spawner: Spawner, encounter: Encounter, delay_beats: int) -> bool:
    """Begins the spawner's next wave, and returns whether there was one."""
    wave = SPAWN_RULES.of(world)[spawner.rule](world, spawner, encounter.wave + 1)
    if not wave:
        return False
    due_beat = world.beat + delay_beats + world.rules.combat.portal_beats
    reachable = _reachable_arena(world, spawner)
    taken: list[Tile] = []
    for number, (kind, variant) in enumerate(wave):
        definition = world.rules.enemies[definition_name(kind, variant)]
        if places := _portal_tiles(world, spawner, reachable, definition, taken):
            place = places[world.rng.below(len(places), spawner.id, f"portal {number}")]
            taken += footprint(place, definition.size)
            links = links_at(world, definition, place, spawner.links)
            placement = Placement(spawner.id, kind, place, variant, links, spawner.id)
            world.arrivals.append(Arrival(placement, due_beat, spawner.id, spawner.alert))
    encounter.wave += 1
    world.events.append(Event(Moment.WAVE, spawner.id, world.hero.tile, amount=encounter.wave))
    return True


def _portal_tiles(
    world: World,
    spawner: Spawner,
    reachable: Region,
    definition: EnemyDefinition,
    taken: list[Tile],
) -> list[Tile]:
    """Returns the least crowded tiles that give an enemy the links that its settings need.

    In a crowded arena, enemies come through one portal in turn.
    """
    size, needs = definition.size, list(needed_links(world.vocabulary, definition))
    if spawner.links.boundary is not None:
        needs.append("boundary")

    def crowding(place: Tile) -> tuple[int, bool, bool]:
        links = links_at(world, definition, place, spawner.links) if needs else None
        lacking = sum(getattr(links, link) is None for link in needs)
        used = any(tile in taken or tile in world.holders for tile in footprint(place, size))
        return lacking, used, steps_to(place, size, world.hero.tile) < _MIN_PORTAL_DISTANCE_TILES

    places = {place: crowding(place) for place in reachable.fitting(size)}
    least = min(places.values(), default=None)
    return [place for place, crowded in places.items() if crowded == least]


def _reset(world: World, spawner: Spawner, encounter: Encounter) -> None:
    for enemy in world.members(spawner.id):
        world.remove(enemy)
    world.arrivals = [arrival for arrival in world.arrivals if arrival.master != spawner.id]
    encounter.wave = 0
    world.events.append(Event(Moment.RESET, spawner.id))


def _update_barriers(world: World) -> None:
    """Raises barriers during their fight and lowers them after. None rises on an occupied tile."""
    for barrier in world.thing_index.of(Role.BARRIER):
        assert barrier.spawner is not None
        stood_on = barrier.tile == world.hero.tile or barrier.tile in world.holders
        opened = stood_on or not world.encounters[barrier.spawner].wave
        if opened != barrier.opened:
            world.swap_thing(barrier, replace(barrier, opened=opened))
