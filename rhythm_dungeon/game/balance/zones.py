"""One fight out of a level, so that it can be measured without the walk to it."""

from dataclasses import replace

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.errors import InputError, suggestion


def zone_alone(stage: Stage, name: str) -> Stage:
    """The hero starts on the zone, walled in at its doors with whatever is there, and no exit."""
    level = stage.level
    starts = {zone.name: zone.tile for zone in level.zones}
    found = match(name, starts)
    if found is None:
        raise InputError(f'--zone: "{name}" is unknown; {suggestion(name, starts)}')
    room = _room(level, starts[found])
    placements = tuple(placement for placement in level.placements if placement.tile in room)
    bodies = (
        (each.tile, stage.rules.enemies[definition_name(each.kind, each.variant)].size)
        for each in placements
    )
    if any(starts[found] in footprint(tile, size) for tile, size in bodies):
        raise InputError(f"--zone {found}: an enemy stands where the hero would start; move one")
    spawners = {id_: each for id_, each in level.spawners.items() if each.centre in room}
    alone = replace(
        level,
        start=starts[found],
        exits=(),
        placements=placements,
        spawners=spawners,
        things=tuple(thing for thing in level.things if thing.spawner in (None, *spawners)),
        open_tiles=level.open_tiles & room,
    )
    return replace(stage, level=alone)


def _room(level: Level, start: Tile) -> Region:
    """An arena has a barrier for its door, so a zone in front of one means what lies behind it."""
    near = (start, *neighbours(start))
    for thing in level.things:
        if thing.spawner is not None and thing.tile in near:
            return Region.of([start, thing.tile, *level.spawners[thing.spawner].arena])
    shut = Region.of(t.tile for t in level.things if t.role in (Role.DOOR, Role.BARRIER))
    rings = DistanceField(level.open_tiles - shut, [start]).rings()
    return Region.of(tile for _, ring in rings for tile in ring)
