"""The solver takes a fight to be won as soon as the hero can get to it."""

from collections.abc import Iterable, Iterator

from rhythm_dungeon.engine.basics.tiles import Tile, adjacent_tiles, footprint
from rhythm_dungeon.engine.definitions.level import Placement, Role
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.wiring import When
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.solver.errands import Errand, Task
from rhythm_dungeon.engine.solver.sandbox import Sandbox
from rhythm_dungeon.engine.solver.walking import Chance, Walk
from rhythm_dungeon.engine.world.world import World

_FLIGHT_STEPS = 8
"""A flyer comes to a hero who is this near."""


def fights_in_reach(sandbox: Sandbox, walk: Walk) -> Iterator[Chance]:
    """Yields a chance for each fight that sends a signal, yields a key or holds a barrier up."""
    world = walk.first_world
    for id_, tile, places in _fights(sandbox, world):
        if visits := [walk.visits[place] for place in places if place in walk.visits]:
            visit = min(visits, key=lambda each: each.beat)
            yield Chance(Errand(Task.FIGHT, tile, id=id_), visit, visit.beat, Command.WAIT)


def _fights(sandbox: Sandbox, world: World) -> Iterator[tuple[int, Tile, Iterable[Tile]]]:
    """Yields the id and the middle of each fight that is left, and the tiles where it is fought."""
    level, signals, nodes = sandbox.level, world.signals, sandbox.level.wiring.nodes

    def is_left(id_: int) -> bool:
        signals_yet = id_ in nodes and nodes[id_].targets and signals.source(id_).sent_beat is None
        return bool(signals_yet or id_ in sandbox.drops) and str(id_) not in world.notes

    def is_summoned(id_: int) -> bool:
        sources = nodes[id_].sources if id_ in nodes else ()
        return not sources or any(signals.source(each).sent_beat is not None for each in sources)

    for placed in (*level.placements, *(e for e in level.hidden if is_summoned(e.id))):
        if is_left(placed.id):
            yield placed.id, placed.tile, _places_near(world, placed)
    raised = {thing.spawner for thing in world.thing_index.of(Role.BARRIER) if thing.blocks}
    for id_, spawner in level.spawners.items():
        if id_ in raised or (is_left(id_) and is_summoned(id_)):
            yield id_, spawner.centre, spawner.arena
    for node in level.wiring.of("trigger"):
        is_on = node.when is When.FIGHT and signals.source(node.id).on
        if node.tile and (is_on or (node.when in (When.FIGHT, When.CLEARED) and is_left(node.id))):
            yield node.id, node.tile, node.area


def _places_near(world: World, placed: Placement) -> Iterable[Tile]:
    kind = world.rules.enemies[definition_name(placed.kind, placed.variant)]
    if kind.flies:
        return world.floor(flies=True).within_steps(placed.tile, _FLIGHT_STEPS)
    return (*footprint(placed.tile, kind.size), *adjacent_tiles(placed.tile, kind.size))
