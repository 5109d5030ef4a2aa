"""Traps keep time with the beat, but only those near the player stir."""

from collections.abc import Iterator

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import hit, victims_on
from rhythm_dungeon.engine.definitions.level import Trap
from rhythm_dungeon.engine.definitions.trap import TrapDefinition
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Style, Threat
from rhythm_dungeon.engine.world.world import World

SAFE_BEATS = 4
"""No trap fires in so many of a level's first beats."""
_STIRRING_TILES = 12


def mark_traps(world: World) -> None:
    firings: dict[tuple[int, str, int], list[Tile]] = {}
    for trap in _due(world):
        firing = (trap.id, trap.kind, world.beat + trap.warning_beats)
        firings.setdefault(firing, []).append(trap.tile)
    for (id_, kind, due_beat), tiles in firings.items():
        damage = world.rules.placed_traps[id_].damage
        blow = Blow(id_, kind, NEUTRAL, Style.TRAP, tiles[0], damage, unblockable=True)
        world.threats.append(Threat(id_, tuple(tiles), due_beat, blow))


def fire(world: World, threat: Threat) -> None:
    blow = threat.blow
    world.sprung.append(threat)
    world.events.append(Event(Moment.TRAP, threat.owner, blow.source, name=blow.name))
    trap = world.rules.placed_traps[threat.owner]
    for victim in victims_on(world, threat.tiles, blow):
        if not isinstance(victim, Enemy) or _catches(world, trap, victim):
            hit(world, victim, blow)


def _due(world: World) -> Iterator[Trap]:
    for trap in world.traps.near(world.hero.tile, _STIRRING_TILES):
        due_beat = world.beat + trap.warning_beats
        if due_beat > SAFE_BEATS and trap.fires_on(due_beat):
            yield trap


def _catches(world: World, trap: TrapDefinition, enemy: Enemy) -> bool:
    above = world.definition(enemy).flies and not trap.hurts_flyers
    return trap.hurts_enemies and enemy.awareness is Awareness.ALERT and not above
