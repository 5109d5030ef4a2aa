"""Threats fall due."""

from rhythm_dungeon.engine.combat import barrels, traps
from rhythm_dungeon.engine.combat.hits import hit, victims_on
from rhythm_dungeon.engine.combat.powers import land_throwable
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.threats import Noise, Style, Threat
from rhythm_dungeon.engine.world.world import World

_MOMENTS = {Style.BLAST: Moment.BLAST, Style.TOUCH: Moment.TOUCH}


def swing(world: World) -> None:
    # One at a time, as a parry or a kill withdraws the threats of its victim.
    while threat := next((t for t in world.threats if t.due_beat == world.beat), None):
        world.threats.remove(threat)
        if threat.blow.style is Style.TRAP:
            traps.fire(world, threat)
        else:
            _fall(world, threat)


def _fall(world: World, threat: Threat) -> None:
    blow = threat.blow
    victims = victims_on(world, threat.tiles, blow)
    if blow.style is Style.TOUCH and not victims:
        return
    world.events.append(Event(_MOMENTS.get(blow.style, Moment.SWING), threat.owner, blow.source))
    world.noises.append(Noise(blow.source, blow.noise_tiles))
    if blow.style is Style.TOUCH:
        world.enemies[threat.owner].touched_beat = world.beat
    else:
        barrels.use_up(world, threat.owner)
        barrels.hit_barrels(world, threat.tiles)
        land_throwable(world, threat.lobbed, blow.source)
    for victim in victims:
        hit(world, victim, blow)
    if victims:  # An attack hits once however long it is active, so its later marks go.
        world.threats = [t for t in world.threats if (t.owner, t.blow) != (threat.owner, blow)]
