"""The bubble and the tornado, which share a cooldown."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.combat.blows import hero_blow
from rhythm_dungeon.engine.combat.hits import hit
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.hero.hands import launch, shot_ahead
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World


def ready_beat(world: World) -> int:
    return world.hero.ability_beat + world.rules.hero.ability_beats


def bubble(world: World) -> bool:
    """Traps the first enemy ahead. Pressed again, it homes in on that enemy and pops it."""
    definition = world.rules.hero
    for enemy in world.awake.values():
        near = steps_to(enemy.tile, enemy.size, world.hero.tile) <= definition.throw_tiles
        if enemy.bubbled and near:
            hit(world, enemy, hero_blow(world, definition, Style.SHOT))
            return True
    return _cast(world, Ability.BUBBLE)


def tornado(world: World) -> bool:
    """Kills every enemy in a line ahead."""
    return _cast(world, Ability.TORNADO)


def _cast(world: World, ability: Ability) -> bool:
    if ability not in world.rules.abilities_of(world.hero.items) or world.beat < ready_beat(world):
        return False
    blow = replace(
        hero_blow(world, world.rules.hero, Style.SHOT), ability=ability, unblockable=True
    )
    shot = shot_ahead(world, ability, blow)
    if shot is not None:
        world.hero.ability_beat = world.beat
        launch(world, shot)
    return shot is not None
