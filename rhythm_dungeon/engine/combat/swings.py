"""Threats fall due."""

from rhythm_dungeon.engine.combat.hits import hit_hero
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


def swing(world: World) -> None:
    due = [threat for threat in world.threats if threat.due_beat == world.beat]
    world.threats = [threat for threat in world.threats if threat.due_beat > world.beat]
    for threat in due:
        world.events.append(Event(Moment.SWING, threat.owner, threat.tiles[0]))
        if world.hero.tile in threat.tiles and world.outcome is None:
            hit_hero(world, threat.blow, world.enemies[threat.owner])
