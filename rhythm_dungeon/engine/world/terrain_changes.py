"""`change_terrain` is the one function through which terrain changes in play."""

from collections.abc import Collection, Iterable

from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.terrain import TerrainChange
from rhythm_dungeon.engine.world.world import World


def change_terrain(
    world: World,
    tiles: Iterable[Tile],
    remove: Collection[str] = (),
    add: Collection[str] = (),
    return_beat: int | None = None,
) -> None:
    """Takes some kinds of terrain from tiles, and gives them others. Plain floor has no kind.

    The caller sees to it that no body is left where it cannot be. A tile keeps an earlier
    `return_beat` until a change leaves it walkable.
    """
    before, drawn = world.terrain, world.level.terrain
    changes, touched = dict(before.changed), []
    for tile in filter(drawn.open_tiles.spans, tiles):
        old = changes.get(tile) or TerrainChange(tile, drawn.kinds_at(tile))
        kinds = tuple(sorted({*old.kinds}.difference(remove).union(add)))
        walkable = all(drawn.kinds[name].walkable for name in kinds)
        new = TerrainChange(tile, kinds, return_beat or (None if walkable else old.return_beat))
        if new != old:
            touched.append(tile)
            changes[tile] = new
            if new == (tile, drawn.kinds_at(tile), None):
                del changes[tile]
    if touched:
        world.terrain_changes = tuple(sorted(changes.values()))
        world.terrain = drawn.after(world.terrain_changes)
        world.forget_regions(touched)
        now = world.terrain
        if now.transparent is not before.transparent or now.open_tiles is not before.open_tiles:
            world.views.clear()
        if remove and world.slides:
            _stop_slides_off_ice(world)


def _stop_slides_off_ice(world: World) -> None:
    """Stops whatever was about to slide on from ice that has gone."""
    enemies = (world.enemies[id_] for id_ in world.slides if id_ in world.enemies)
    under = {each.id: list(footprint(each.tile, each.size)) for each in enemies}
    under[world.hero.id] = [world.hero.tile]
    under |= {block.id: [block.tile] for block in world.thing_index.of(Role.BLOCK)}
    world.slides = {
        id_: way
        for id_, way in world.slides.items()
        if all(map(world.terrain.slides, under.get(id_, ())))
    }
