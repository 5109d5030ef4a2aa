"""A reloaded level starts afresh, but keeps the hero's place and the state of its wiring."""

from dataclasses import replace

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.world.frame import Frame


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
    begins_on = {
        id_: frame.signals.beats_left(id_, frame.beat)
        for id_, source in frame.signals.sources.items()
        if source.on and id_ in kept and level.wiring.nodes[id_].when == old_nodes[id_].when
    }
    opened = {each.id for each in frame.things if each.role is Role.GATE and each.opened} & kept
    things = tuple(replace(t, opened=True) if t.id in opened else t for t in level.things)
    level = replace(level, things=things, wiring=replace(level.wiring, begins_on=begins_on))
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
    for each in (_with_blocks(level, pushed, bodies), level):
        if each and _has_room(each, hero, bodies):
            return replace(loaded, level=replace(each, start=hero))
    return replace(loaded, level=level)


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


def _with_blocks(level: Level, places: dict[int, Tile], bodies: set[Tile]) -> Level | None:
    """Returns the level with its blocks where they were pushed, or None if one has no room."""
    taken = bodies | {each.tile for each in level.things if each.blocks and each.id not in places}
    if any(tile in taken or tile not in level.terrain.open_tiles for tile in places.values()):
        return None

    def moved(thing: Thing) -> Thing:
        return replace(thing, tile=places[thing.id]) if thing.id in places else thing

    return replace(level, things=tuple(map(moved, level.things)))


def _has_room(level: Level, hero: Tile, bodies: set[Tile]) -> bool:
    taken = {*level.exits, *bodies, *(thing.tile for thing in level.things if thing.blocks)}
    area = level.changing_terrain.area_at.get(hero)
    in_gap = area is not None and area.id in level.changing_terrain.begins_broken
    return (in_gap or hero in level.terrain.walkable) and hero not in taken
