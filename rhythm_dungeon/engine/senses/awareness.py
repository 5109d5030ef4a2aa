"""Idle enemies notice the player, and alert ones give up."""

from rhythm_dungeon.engine.basics.tiles import span, span_of
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def sense(world: World) -> None:
    definitions, alert = world.rules.enemies, Awareness.ALERT
    for enemy in world.awake.values():
        definition = definitions[enemy.definition]
        if enemy.awareness is not alert:
            if notices(world, enemy):
                _raise_alert(world, enemy)
        elif (
            (definition.disengage_tiles or definition.leash_tiles)
            and not enemy.busy
            and _out_of_bounds(world, enemy, definition)
        ):
            _give_up(world, enemy, definition)


def notices(world: World, enemy: Enemy) -> bool:
    """Never when it would give up again at once, which would make the "!" flicker."""
    definition = world.definition(enemy)
    struck = enemy.hit_beat == world.beat
    if not struck and (enemy.returning or not DETECTION_TYPES[definition.detection](world, enemy)):
        return False
    return not _out_of_bounds(world, enemy, definition)


def _out_of_bounds(world: World, enemy: Enemy, definition: EnemyDefinition) -> bool:
    if 0 < span_of(definition.disengage_tiles) <= span(enemy.tile, enemy.size, world.hero.tile):
        return True
    return enemy.home is not None and (
        0 < span_of(definition.leash_tiles) <= span(enemy.tile, 1, enemy.home)
    )


def _raise_alert(world: World, enemy: Enemy) -> None:
    enemy.home = enemy.home or enemy.tile
    enemy.returning, enemy.adrift_at = False, None
    _become(enemy, Awareness.ALERT)
    world.events.append(Event(Moment.ALERT, enemy.id))


def _give_up(world: World, enemy: Enemy, definition: EnemyDefinition) -> None:
    enemy.returning = True
    enemy.adrift_at = None if definition.leash_tiles else enemy.tile
    _become(enemy, Awareness.IDLE)
    world.events.append(Event(Moment.GAVE_UP, enemy.id))


def _become(enemy: Enemy, awareness: Awareness) -> None:
    enemy.awareness = awareness
    enemy.refusals, enemy.path = 0, []
