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
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.signals import send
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
        asked = encounter.start_asked
        if encounter.reset_asked:
            _reset(world, spawner, encounter)
        encounter.start_asked = encounter.reset_asked = False
        if encounter.awaits_hero:
            encounter.awaits_hero = bool(encounter.wave) and not _holds_hero(world, spawner)
        if not encounter.wave:
            if asked or _is_triggered(world, spawner, encounter):
                encounter.awaits_hero = asked and not _holds_hero(world, spawner)
                _begin_wave(world, spawner, encounter)
        elif world.hero.tile not in spawner.arena and not encounter.awaits_hero:
            _reset(world, spawner, encounter)
        elif not _any_left(world, spawner):
            _next_wave_or_finish(world, spawner, encounter)
    _update_barriers(world)


def ask_to_start(world: World, spawner: Spawner) -> None:
    """Has a fight begin when the spawners next run, wherever the hero is, unless it is on."""
    world.encounters.setdefault(spawner.id, Encounter()).start_asked = True


def start_by_signal(world: World, spawner: Spawner) -> None:
    """Has a fight begin, unless it is over for good or has yet to rearm."""
    if _is_armed(world, world.encounters.setdefault(spawner.id, Encounter())):
        ask_to_start(world, spawner)


def is_won(world: World, spawner: Spawner) -> bool:
    """Says whether a spawner's fight has been cleared, and has not begun again."""
    encounter = world.encounters.get(spawner.id)
    return encounter is not None and encounter.won and not encounter.wave


def is_awaited(world: World, each: Enemy | Arrival) -> bool:
    """Says whether a room waits for an enemy's death.

    It waits for no friend, for none of the song's pursuers, and for no respawn that is yet to come.
    """
    if each.master is not None and each.master < 0:
        return False
    if isinstance(each, Enemy):
        return not is_friend(world, each)
    return each.master is not None or each.alert  # A respawn has no master, and comes unaware.


def any_from(world: World, area: Region) -> bool:
    """Says whether an enemy that was placed or spawned in an area is alive, or on its way."""
    return any(e.spawn in area and is_awaited(world, e) for e in world.enemies.values()) or any(
        each.placement.tile in area and is_awaited(world, each) for each in world.arrivals
    )


def ask_to_reset(world: World, spawner: Spawner) -> None:
    """Has a fight called off and armed afresh when the spawners next run."""
    encounter = world.encounters.setdefault(spawner.id, Encounter())
    encounter.start_asked, encounter.reset_asked = False, True


def spawn_arrivals(world: World) -> None:
    """Spawns the enemies that are due. One whose portal is blocked waits until it is clear.

    If the enemy belongs to a wave, its portal moves elsewhere after a few beats. One that makes an
    entrance waits for a downbeat.
    """
    for arrival in [arrival for arrival in world.arrivals if arrival.due_beat <= world.beat]:
        enemy = create_enemy(world, replace(arrival.placement, id=world.next_id))
        entrance_beats = world.definition(enemy).entrance_beats
        if entrance_beats and world.song.bar_beat(world.beat):
            continue
        if add_enemy(world, enemy, [enemy.spawn]):
            world.new_id()
            world.arrivals.remove(arrival)
            enemy.master = arrival.master
            if beats := entrance_beats or world.rules.combat.rising_beats:
                enemy.risen_beat = world.beat + beats
                enemy.stunned_until = max(enemy.stunned_until, enemy.risen_beat)
            world.events.append(Event(Moment.APPEAR, enemy.id, enemy.tile, by=arrival.placement.id))
            if entrance_beats:
                world.events.append(Event(Moment.ENTRANCE, enemy.id, enemy.tile, name=enemy.kind))
            if arrival.alert:
                raise_alert(world, enemy)
        elif world.beat >= arrival.due_beat + _MAX_PORTAL_WAIT_BEATS:
            _move_portal(world, arrival, world.definition(enemy))


def _move_portal(world: World, arrival: Arrival, definition: EnemyDefinition) -> None:
    spawner = world.level.spawners.get(arrival.master or 0)
    taken = [each.placement.tile for each in world.arrivals]
    if spawner and (
        places := _portal_tiles(world, spawner, _portal_ground(world, spawner), definition, taken)
    ):
        tile = places[world.rng.below(len(places), spawner.id, "portal elsewhere")]
        links = links_at(world, definition, tile, spawner.links)
        world.arrivals[world.arrivals.index(arrival)] = replace(
            arrival,
            placement=replace(arrival.placement, tile=tile, links=links),
            due_beat=world.beat + world.rules.combat.portal_beats,
        )


def _is_triggered(world: World, spawner: Spawner, encounter: Encounter) -> bool:
    """Says whether the hero starts a fight by being where it is.

    A spawner that is a target starts that way only while it is signalled, as after a retreat.
    """
    hero, within = world.hero.tile, spawner.trigger_tiles
    is_wired = world.level.wiring.is_target(spawner.id)
    ready = spawner.id in world.signals.signalled if is_wired else spawner.automatic
    near = not within or squared_distance(hero, 1, spawner.centre) <= squared_radius(within)
    return ready and _is_armed(world, encounter) and near and _holds_hero(world, spawner)


def _is_armed(world: World, encounter: Encounter) -> bool:
    return encounter.armed_beat is not None and encounter.armed_beat <= world.beat


def _holds_hero(world: World, spawner: Spawner) -> bool:
    """Says whether the hero is so far into the arena that its barriers would shut the hero in."""
    if world.hero.tile not in spawner.arena:
        return False
    reachable = _reachable_arena(world, spawner)
    return spawner.centre in reachable or 2 * len(reachable) >= len(spawner.arena & world.floor())


def _reachable_arena(world: World, spawner: Spawner) -> Region:
    """Returns the part of the arena that the hero can walk to with the barriers up."""
    barriers = Region.of(barrier.tile for barrier in world.thing_index.of(Role.BARRIER))
    field = DistanceField((spawner.arena & world.floor()) - barriers, [world.hero.tile])
    return Region.of(tile for _, tiles in field.rings() for tile in tiles)


def _portal_ground(world: World, spawner: Spawner) -> Region:
    """Returns the floor on which portals may open: the hero's part of the arena, or all of it."""
    if not world.encounters[spawner.id].awaits_hero:
        return _reachable_arena(world, spawner)
    barriers = Region.of(barrier.tile for barrier in world.thing_index.of(Role.BARRIER))
    return (spawner.arena & world.floor()) - barriers


def _any_left(world: World, spawner: Spawner) -> bool:
    coming = any(arrival.master == spawner.id for arrival in world.arrivals)
    if coming or not all(is_friend(world, enemy) for enemy in world.members(spawner.id)):
        return True
    # One that has wandered off does not count, or the barriers could keep the hero from it.
    return spawner.waits_for_placed and any(
        enemy.spawn in spawner.arena and enemy.tile in spawner.arena and is_awaited(world, enemy)
        for enemy in world.enemies.values()
    )


def _next_wave_or_finish(world: World, spawner: Spawner, encounter: Encounter) -> None:
    _report_wave(world, Moment.WAVE_CLEARED, spawner, encounter.wave)
    if _begin_wave(world, spawner, encounter):
        return
    encounter.wave, encounter.won = 0, True
    send(world, spawner.id)
    encounter.armed_beat = world.beat + spawner.rearm_beats if spawner.rearm_beats else None
    world.events.append(Event(Moment.CLEARED, spawner.id, world.hero.tile))


def _begin_wave(world: World, spawner: Spawner, encounter: Encounter) -> bool:
    """Begins the spawner's next wave, and returns whether there was one."""
    wave = SPAWN_RULES.of(world)[spawner.rule](world, spawner, encounter.wave + 1)
    if not wave:
        return False
    delay_beats = spawner.heading(encounter.wave + 1).delay_beats
    if delay_beats is None:
        delay_beats = spawner.delay_beats if encounter.wave else 0
    encounter.wave += 1
    due_beat = world.beat + delay_beats + world.rules.combat.portal_beats
    reachable = _portal_ground(world, spawner)
    points = [p.area for p in spawner.points if not p.waves or encounter.wave in p.waves]
    taken: list[Tile] = []
    for number, (kind, variant) in enumerate(wave):
        definition = world.rules.enemies[definition_name(kind, variant)]
        if places := _portal_tiles(world, spawner, reachable, definition, taken, points):
            place = places[world.rng.below(len(places), spawner.id, f"portal {number}")]
            taken += footprint(place, definition.size)
            links = links_at(world, definition, place, spawner.links)
            placement = Placement(spawner.id, kind, place, variant, links, spawner.id)
            world.arrivals.append(Arrival(placement, due_beat, spawner.id, spawner.alert))
    _report_wave(world, Moment.WAVE, spawner, encounter.wave)
    return True


def _report_wave(world: World, moment: Moment, spawner: Spawner, number: int) -> None:
    name = spawner.heading(number).name or None
    world.events.append(Event(moment, spawner.id, world.hero.tile, amount=number, name=name))


def _portal_tiles(
    world: World,
    spawner: Spawner,
    reachable: Region,
    definition: EnemyDefinition,
    taken: list[Tile],
    points: Sequence[Region] = (),
) -> list[Tile]:
    """Returns the least crowded tiles that give an enemy the links that its settings need.

    In a crowded arena, enemies come through one portal in turn. Given the tiles of spawn `points`,
    it returns the free places on those, or else the nearest to them.
    """
    size, needs = definition.size, list(needed_links(world.vocabulary, definition))
    if spawner.links.boundary is not None:
        needs.append("boundary")

    spots = [tile for area in points for tile in area]

    def crowding(place: Tile) -> tuple[int, bool, int]:
        links = links_at(world, definition, place, spawner.links) if needs else None
        lacking = sum(getattr(links, link) is None for link in needs)
        used = any(tile in taken or tile in world.holders for tile in footprint(place, size))
        if spots:
            used = used or not steps_to(place, size, world.hero.tile)
            on_one = any(place in area for area in points)
            return lacking, used, 0 if on_one else 1 + min(steps_to(place, size, s) for s in spots)
        return lacking, used, steps_to(place, size, world.hero.tile) < _MIN_PORTAL_DISTANCE_TILES

    places = {place: crowding(place) for place in reachable.fitting(size)}
    least = min(places.values(), default=None)
    return [place for place, crowded in places.items() if crowded == least]


def _reset(world: World, spawner: Spawner, encounter: Encounter) -> None:
    for enemy in world.members(spawner.id):
        world.remove(enemy)
    world.arrivals = [arrival for arrival in world.arrivals if arrival.master != spawner.id]
    encounter.wave, encounter.armed_beat, encounter.awaits_hero = 0, world.beat, False
    world.events.append(Event(Moment.RESET, spawner.id))


def _update_barriers(world: World) -> None:
    """Raises barriers during their fight and lowers them after. None rises on an occupied tile."""
    for barrier in world.thing_index.of(Role.BARRIER):
        assert barrier.spawner is not None
        stood_on = barrier.tile == world.hero.tile or barrier.tile in world.holders
        encounter = world.encounters[barrier.spawner]
        opened = stood_on or encounter.awaits_hero or not encounter.wave
        if opened != barrier.opened:
            world.swap_thing(barrier, replace(barrier, opened=opened))
