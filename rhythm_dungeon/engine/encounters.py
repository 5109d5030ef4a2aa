"""Spawners and their waves, and the portals through which enemies arrive."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import Tile, span, span_of, steps_to
from rhythm_dungeon.engine.definitions.level import Links, Placement, Role, Spawner
from rhythm_dungeon.engine.movement.reservation import admit
from rhythm_dungeon.engine.movement.spawning import hatch
from rhythm_dungeon.engine.senses.alerts import raise_alert
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.state import Arrival, Encounter
from rhythm_dungeon.engine.world.world import World

_ELBOW_ROOM_TILES = 3


def run_spawners(world: World) -> None:
    for spawner in world.level.spawners.values():
        encounter = world.encounters.setdefault(spawner.id, Encounter())
        if not encounter.wave:
            if _triggered(world, spawner, encounter):
                _begin_wave(world, spawner, encounter, delay_beats=0)
        elif world.hero.tile not in spawner.arena:
            _reset(world, spawner, encounter)
        elif not _any_left(world, spawner):
            _go_on(world, spawner, encounter)
    _work_barriers(world)


def let_in(world: World) -> None:
    """An enemy whose portal is stood on waits until it is clear."""
    for arrival in [arrival for arrival in world.arrivals if arrival.due_beat <= world.beat]:
        enemy = hatch(world, replace(arrival.placement, id=world.next_id))
        if admit(world, enemy, [enemy.spawn]):
            world.new_id()
            world.arrivals.remove(arrival)
            enemy.master = arrival.master
            world.events.append(Event(Moment.APPEAR, enemy.id, enemy.tile, by=arrival.placement.id))
            if arrival.alert:
                raise_alert(world, enemy)


def _triggered(world: World, spawner: Spawner, encounter: Encounter) -> bool:
    hero = world.hero.tile
    near = not spawner.trigger_tiles or span(hero, 1, spawner.centre) <= span_of(
        spawner.trigger_tiles
    )
    armed = encounter.armed_beat is not None and encounter.armed_beat <= world.beat
    return armed and near and hero in spawner.arena and not world.thing_on(hero, Role.BARRIER)


def _any_left(world: World, spawner: Spawner) -> bool:
    return any(arrival.master == spawner.id for arrival in world.arrivals) or any(
        enemy.links.group == spawner.id for enemy in world.enemies.values()
    )


def _go_on(world: World, spawner: Spawner, encounter: Encounter) -> None:
    if encounter.wave < len(spawner.waves):
        _begin_wave(world, spawner, encounter, spawner.delay_beats)
        return
    encounter.wave = 0
    encounter.armed_beat = world.beat + spawner.rearm_beats if spawner.rearm_beats else None
    world.events.append(Event(Moment.CLEARED, spawner.id, world.hero.tile))


def _begin_wave(world: World, spawner: Spawner, encounter: Encounter, delay_beats: int) -> None:
    due_beat = world.beat + delay_beats + world.rules.combat.portal_beats
    taken: list[Tile] = []
    for number, (kind, variant) in enumerate(spawner.waves[encounter.wave]):
        if places := _places(world, spawner, kind, taken):
            taken.append(places[world.dice.below(len(places), spawner.id, f"portal {number}")])
            placement = Placement(spawner.id, kind, taken[-1], variant, Links(group=spawner.id))
            world.arrivals.append(Arrival(placement, due_beat, spawner.id, spawner.alert))
    encounter.wave += 1
    world.events.append(Event(Moment.WAVE, spawner.id, world.hero.tile, amount=encounter.wave))


def _places(world: World, spawner: Spawner, kind: str, taken: list[Tile]) -> list[Tile]:
    """Clear of the other portals and, if the arena allows, of the player."""
    size = world.rules.enemies[kind].size
    free = [
        tile
        for tile in spawner.arena.fitting(size) & world.floor(size)
        if tile not in world.things_at
        and tile not in world.holders
        and all(steps_to(other, 1, tile) > 2 * (size - 1) for other in taken)
    ]
    return [t for t in free if steps_to(t, size, world.hero.tile) >= _ELBOW_ROOM_TILES] or free


def _reset(world: World, spawner: Spawner, encounter: Encounter) -> None:
    for enemy in [enemy for enemy in world.enemies.values() if enemy.links.group == spawner.id]:
        world.remove(enemy)
    world.arrivals = [arrival for arrival in world.arrivals if arrival.master != spawner.id]
    encounter.wave = 0
    world.events.append(Event(Moment.RESET, spawner.id))


def _work_barriers(world: World) -> None:
    """A barrier waits for its tile to be clear before it rises."""
    for barrier in world.things_of[Role.BARRIER]:
        assert barrier.spawner is not None
        stood_on = barrier.tile == world.hero.tile or barrier.tile in world.holders
        opened = stood_on or not world.encounters[barrier.spawner].wave
        if opened != barrier.opened:
            world.swap_thing(barrier, replace(barrier, opened=opened))
