"""A reloaded level starts afresh, but keeps the hero's place and the state of its wiring."""

from dataclasses import replace

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules, definition_name
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.definitions.wiring import Wiring
from rhythm_dungeon.engine.solver.sandbox import Sandbox
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment


def carried_over(loaded: LoadedLevel, before: Level, frame: Frame) -> LoadedLevel:
    """Returns a changed level as it should begin for a player who was at `frame` of the old one.

    An object keeps its state if it still has its id and its class.
    """
    level, old_nodes = loaded.level, before.wiring.nodes
    kept = {
        id_
        for id_, node in level.wiring.nodes.items()
        if id_ in old_nodes and old_nodes[id_].class_name == node.class_name
    }
    opened = {each.id for each in frame.things if each.role is Role.GATE and each.opened} & kept
    things = tuple(replace(t, opened=True) if t.id in opened else t for t in level.things)
    level = replace(level, things=things, wiring=_resumed_wiring(level, before, frame, kept))
    level = _with_broken_walls(level, before.terrain.after(frame.terrain_changes), before)
    bodies = {
        tile
        for each in level.placements
        for size in [loaded.rules.enemies[definition_name(each.kind, each.variant)].size]
        for tile in footprint(each.tile, size)
    }
    # A hero who has not left the start goes with it, if it has been moved.
    hero = level.start if frame.player.tile == before.start else frame.player.tile
    unmoved = {id_ for id_ in kept if level.wiring.nodes[id_].tile == old_nodes[id_].tile}
    pushed = {t.id: t.tile for t in frame.things if t.role is Role.BLOCK and t.id in unmoved}
    level = replace(level, begins_teleported=frozenset(frame.teleported))
    for blocks, start in ((pushed, hero), ({}, hero), (pushed, level.start)):
        each = _with_crumbled_floor(
            _with_blocks(replace(level, start=start), blocks), frame, bodies
        )
        if _has_room(each, loaded.rules, bodies):
            return replace(loaded, level=each)
    return replace(loaded, level=level)


def _resumed_wiring(level: Level, before: Level, frame: Frame, kept: set[int]) -> Wiring:
    """Returns a level's wiring with the signals of the `kept` objects as they were at `frame`."""
    nodes, signals = level.wiring.nodes, frame.signals
    same = {id_ for id_ in kept if nodes[id_].when == before.wiring.nodes[id_].when}
    sources = {id_: source for id_, source in signals.sources.items() if id_ in same}
    pulses = (
        *((0, id_, True, False) for id_, source in sources.items() if source.arrived),
        *((0, id_, True, True) for id_ in signals.direct if id_ in same),
        *(
            (min(p.due_beat - frame.beat, nodes[p.id].delay_beats), p.id, p.on, p.direct)
            for p in signals.pulses
            if p.id in same
        ),
    )
    speaking = {event.who for event in frame.events if event.moment is Moment.SPEAK}
    answered = (
        id_
        for id_ in same.intersection(signals.signalled) - speaking
        if nodes[id_].class_name in (Role.BLOCK, Role.SPEAKER)
        if level.speeches.get(id_) == before.speeches.get(id_)  # New words are spoken again.
    )
    return replace(
        level.wiring,
        begins_on={i: signals.beats_left(i, frame.beat) for i, each in sources.items() if each.on},
        begins_pulses=pulses,
        begins_spent=frozenset(
            id_ for id_, each in sources.items() if nodes[id_].once and each.sent_beat is not None
        ),
        answered=frozenset(answered),
    )


def _with_broken_walls(level: Level, now: Terrain, before: Level) -> Level:
    """Returns the level with those walls broken that were, and that are still where they were."""
    gone = {
        area.tiles
        for area in before.changing_terrain.areas.values()
        if now.kinds[area.kind].breakable and area.tiles
        if area.kind not in now.kinds_at(area.tiles[0])
    }
    changing, kinds = level.changing_terrain, level.terrain.kinds
    ids = (a.id for a in changing.areas.values() if a.tiles in gone and kinds[a.kind].breakable)
    return replace(level, changing_terrain=replace(changing, begins_broken=frozenset(ids)))


def _with_crumbled_floor(level: Level, frame: Frame, bodies: set[Tile]) -> Level:
    """Returns the level without the floor that had crumbled, unless something now starts on it."""
    changing = level.changing_terrain
    taken = {level.start, *bodies, *(thing.tile for thing in level.things if thing.blocks)}
    gone = {
        tile: return_beat - frame.beat
        for tile, _, return_beat in frame.terrain_changes
        if return_beat and tile not in taken and (area := changing.area_at.get(tile))
        if level.terrain.kinds[area.kind].crumble_beats
    }
    return replace(level, changing_terrain=replace(changing, begins_gone=gone))


def _with_blocks(level: Level, places: dict[int, Tile]) -> Level:
    """Returns the level with its blocks where they were pushed."""

    def moved(thing: Thing) -> Thing:
        return replace(thing, tile=places[thing.id]) if thing.id in places else thing

    return replace(level, things=tuple(map(moved, level.things)))


def _has_room(level: Level, rules: Rules, bodies: set[Tile]) -> bool:
    """Says whether the hero and the blocks have free floor, once the signals have taken effect."""
    world = Sandbox(level, rules).first_world()
    blocks = [block.tile for block in world.thing_index.of(Role.BLOCK) if block.blocks]
    ground = world.terrain.walkable
    fits = (
        tile not in bodies
        and (tile in ground or tile in world.terrain.hidden)
        and sum(thing.blocks for thing in world.things_at[tile]) == 1
        for tile in blocks
    )
    return all(fits) and level.start in world.floor() and level.start not in {*level.exits, *bodies}
