"""Ground that slows a walker costs it every other step, and ground that slides carries it on.

Neither holds the hero on a marked tile, so terrain makes no blow unavoidable.
"""

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Noise
from rhythm_dungeon.engine.world.world import World


def hero_wades(world: World, beat: int) -> bool:
    """Tells whether a step on this beat would only wade, as the hero has just moved in water."""
    hero = world.hero
    return hero.stepped_beat == beat - 1 and world.terrain.slows(hero.tile) and _is_safe(world)


def hero_slides(world: World) -> bool:
    """Tells whether the hero is sliding, and so can neither step nor dodge."""
    return HERO in world.slides and _is_safe(world)


def _is_safe(world: World) -> bool:
    return all(world.hero.tile not in tiles for _, tiles, _, _ in threats_to_hero(world))


def holds_hero(world: World, tile: Tile) -> bool:
    """Spends the hero's step toward a tile on the ground underfoot, and tells whether it did."""
    if hero_slides(world):
        return True
    if tile in world.floor() and hero_wades(world, world.beat):
        world.events.append(Event(Moment.WADE, HERO, world.hero.tile))
        return True
    return False


def holds_enemy(world: World, enemy: Enemy) -> bool:
    """Tells whether the ground keeps an enemy from the step that is due on the next beat."""
    if enemy.id in world.slides:
        return True
    if world.definition(enemy).flies or not world.terrain.slows(enemy.tile):
        return False
    return world.step_rhythm(enemy).next_beat(enemy.stepped_beat + 1) > world.beat


def sound_ground(world: World) -> None:
    """Makes the noise of the ground onto which the hero has moved on this beat."""
    tile = world.hero.tile
    for name in world.terrain.kinds_at(tile) if world.hero.stepped_beat == world.beat else ():
        if radius := world.terrain.kinds[name].noise_tiles:
            world.noises.append(Noise(tile, radius))
            world.events.append(Event(Moment.SPLASH, HERO, tile, amount=radius, name=name))
