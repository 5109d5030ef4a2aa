"""A block is pushed a tile at a time, fills a pit, and can be sent back to where it began."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.wiring import WiringNode
from rhythm_dungeon.engine.movement.reservation import move_together
from rhythm_dungeon.engine.movement.riders import block_on
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.terrain_changes import change_terrain
from rhythm_dungeon.engine.world.world import World


def push_block(world: World, tile: Tile, direction: Direction) -> bool:
    """Pushes the block on a tile, if there is one and the next tile is free. Tells whether so."""
    block, onward = block_on(world, tile), ahead(tile, direction)
    if block is None or not move_together(world, {block.id: onward}):
        return False
    world.events.append(Event(Moment.BLOCK_PUSHED, block.id, onward, HERO, name=direction))
    sink_blocks(world, [onward])
    return True


def sink_blocks(world: World, tiles: Iterable[Tile]) -> None:
    """Drops each block that has come over a pit on one of these tiles, which makes floor of it."""
    for tile in tiles:
        if tile in world.terrain.gaps and (block := block_on(world, tile)):
            world.swap_thing(block, replace(block, opened=True))
            change_terrain(world, [tile], remove=world.terrain.kinds_at(tile))
            world.events.append(Event(Moment.BLOCK_SUNK, block.id, tile))


def recall_block(world: World, node: WiringNode, on: bool) -> None:
    """Answers a signal. A plain lever recalls a block whichever way it is pulled."""
    sources = [world.level.wiring.nodes[id_] for id_ in node.sources]
    levers = [each for each in sources if each.class_name == Role.LEVER and not each.for_beats]
    if on or (sources and len(levers) == len(sources) and not node.needs_all):
        world.returning_blocks = tuple(sorted({*world.returning_blocks, node.id}))


def return_blocks(world: World) -> None:
    """Puts each recalled block back where it began, once that tile is free.

    A block that has sunk leaves its pit again, so it also waits until nothing stands on it.
    """
    if not world.returning_blocks:
        return
    nodes = world.level.wiring.nodes
    blocks = [block for id_ in world.returning_blocks for block in world.thing_index.with_id(id_)]
    homes = {
        block: tile for block in blocks if block.id in nodes and (tile := nodes[block.id].tile)
    }
    leaving = dict(homes)
    while held := [block for block in leaving if not _can_return(world, block, leaving)]:
        leaving = {block: tile for block, tile in leaving.items() if block not in held}
    world.returning_blocks = tuple(block.id for block in homes if block not in leaving)
    for block, home in leaving.items():
        if block.opened:
            change_terrain(world, [block.tile], add=world.level.terrain.kinds_at(block.tile))
        if block.opened or block.tile != home:
            world.swap_thing(block, replace(block, tile=home, opened=False))
            world.events.append(Event(Moment.BLOCK_RETURNED, block.id, home))


def _can_return(world: World, block: Thing, leaving: Mapping[Thing, Tile]) -> bool:
    home = leaving[block]
    return home in world.terrain.walkable and not any(
        world.fighter_on(tile)
        or any(each.blocks and each not in leaving for each in world.things_at.get(tile, ()))
        for tile in ((home, block.tile) if block.opened else (home,))
    )
