"""An evasive enemy slips the next plain strike, by a rule that has no chance in it.

A frame shows the stance, so the player can tell beforehand whether a strike would land.
"""

from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.threats import Blow, Style
from rhythm_dungeon.engine.world.world import World


def can_evade(world: World, enemy: Enemy, beat: int) -> bool:
    """Says whether an enemy would slip a plain strike on a beat.

    It must be alert and rested, and free or winding up: not recovering, guarding or stunned.
    """
    definition = world.definition(enemy)
    return (
        definition.evade_beats > 0
        and world.profile_for(definition).dodge_percent > 0
        and enemy.awareness is Awareness.ALERT
        and not (enemy.hidden or enemy.invulnerable or enemy.guard_points is not None)
        and enemy.stunned_until < beat
        and enemy.evade_beat <= beat
        and (not enemy.busy or world.is_attacking(enemy))
    )


def try_to_evade(world: World, enemy: Enemy, blow: Blow) -> bool:
    """Returns whether an enemy slips a blow. If it does, it must rest before it can again."""
    plain = blow.style is Style.MELEE and not (blow.heavy or blow.unblockable)
    if not (plain and can_evade(world, enemy, world.beat)):
        return False
    rest_beats = world.definition(enemy).evade_beats * 100 // world.profile_of(enemy).dodge_percent
    enemy.evade_beat = world.beat + rest_beats
    return True
