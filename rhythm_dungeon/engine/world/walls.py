"""Walls break by blows and signals, and signals show and hide layers with their terrain."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.terrain_areas import SwitchedLayer, TerrainArea
from rhythm_dungeon.engine.definitions.wiring import layer_id
from rhythm_dungeon.engine.world.secrets import find_secrets, seal_secrets
from rhythm_dungeon.engine.world.signals import send
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.terrain_changes import change_terrain
from rhythm_dungeon.engine.world.world import World

_MAX_SHOWN_TILES = 12
"""Of the tiles of a wall that comes or goes, this many near the hero each have an event."""


def breakable_wall(world: World, tile: Tile) -> TerrainArea | None:
    """Returns the breakable wall that still stands on a tile, if there is one."""
    area = world.level.changing_terrain.area_at.get(tile)
    breakable = area and world.terrain.kinds[area.kind].breakable
    return area if area and breakable and area.kind in world.terrain.kinds_at(tile) else None


def break_walls(world: World, tiles: Iterable[Tile]) -> None:
    """Breaks the whole of each breakable wall that has one of these tiles."""
    for tile in tiles if world.level.changing_terrain.areas else ():
        if wall := breakable_wall(world, tile):
            change_terrain(world, wall.tiles, remove=[wall.kind])
            _report(world, Moment.WALL_BROKEN, wall.id, wall.tiles, wall.kind)
            send(world, wall.id)
            find_secrets(world)


def begin_walls(world: World) -> None:
    """Seals a new level's secret rooms, and quietly breaks what was broken before a reload."""
    changing, events = world.level.changing_terrain, len(world.events)
    seal_secrets(world)
    for wall in (changing.areas[id_] for id_ in sorted(changing.begins_broken)):
        change_terrain(world, wall.tiles, remove=[wall.kind])
        find_secrets(world)
    for tile, beat in changing.begins_gone.items():
        gap = world.terrain.kinds[changing.area_at[tile].kind].gives_way_to
        change_terrain(world, [tile], add=[gap or ""], return_beat=beat)
    del world.events[events:]


def crumble_wall(world: World, id_: int) -> None:
    """Breaks the wall that has an id. Any other id does nothing."""
    if area := world.level.changing_terrain.areas.get(id_):
        break_walls(world, area.tiles[:1])


def switch_layers(world: World) -> None:
    """Shows and hides the layers as their signals say. One that would bury something waits."""
    layers = world.level.changing_terrain.layers
    for layer in layers:
        signalled = layer_id(layer.index) in world.signals.signalled
        shows = layer.shown != signalled
        if signalled == (layer.index in world.switched_layers) or (shows and _waits(world, layer)):
            continue
        world.switched_layers = tuple(sorted({*world.switched_layers} ^ {layer.index}))
        others = [each for each in layers if each.is_shown(world.switched_layers)]
        for name, tiles in layer.tiles.items():
            if shows:
                change_terrain(world, sorted(tiles), add=[name])
            else:
                alone = tiles.difference(*(each.tiles.get(name, ()) for each in others))
                change_terrain(world, sorted(alone), remove=[name])
        changed = {tile for tiles in layer.tiles.values() for tile in tiles}
        _report(world, Moment.LAYER, layer_id(layer.index), changed, "shown" if shows else "hidden")
        find_secrets(world)


def _waits(world: World, layer: SwitchedLayer) -> bool:
    """Tells whether a body, or a thing that can be moved, is where a layer would leave no floor."""
    return any(
        world.fighter_on(tile)
        or ((thing := world.thing_on(tile, Role.BARREL, Role.BLOCK)) and thing.blocks)
        for name, tiles in layer.tiles.items()
        if not world.terrain.kinds[name].walkable
        for tile in tiles
    )


def _report(world: World, moment: Moment, id_: int, tiles: Iterable[Tile], name: str) -> None:
    seen = (tile for tile in tiles if tile not in world.terrain.hidden)
    nearest = sorted(seen, key=lambda tile: (steps_to(tile, 1, world.hero.tile), tile))
    world.events += (Event(moment, id_, tile, name=name) for tile in nearest[:_MAX_SHOWN_TILES])
