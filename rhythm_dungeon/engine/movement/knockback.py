"""A blow's push moves its victim a tile at a time, for as long as reservation grants the tiles."""

from rhythm_dungeon.engine.basics.tiles import (
    ahead,
)
from rhythm_dungeon.engine.movement.reservation import put_enemy, put_hero
from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.marks import marks
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Push
from rhythm_dungeon.engine.world.world import World


def knock_back(world: World) -> list[Enemy]:
    """Carries out the pushes that combat has recorded, and returns the enemies that moved."""
    pushes, world.pushes = world.pushes, []
    displaced = []
    for push in pushes:
        if push.who == HERO:
            _push_hero(world, push)
        elif (enemy := world.enemies.get(push.who)) and _push_enemy(world, enemy, push):
            displaced.append(enemy)
        elif body := next((enemy for enemy in world.fallen if enemy.id == push.who), None):
            _throw_body(world, body, push)
    return displaced


def _push_enemy(world: World, enemy: Enemy, push: Push) -> bool:
    moved = 0
    while moved < push.tiles and put_enemy(world, enemy, ahead(enemy.tile, push.direction)):
        moved += 1
    if moved:
        world.events.append(Event(Moment.PUSHED, enemy.id, enemy.tile, amount=moved))
    return moved > 0


def _throw_body(world: World, body: Enemy, push: Push) -> None:
    """Moves the place where a dead enemy is seen to fall. The body holds no tile."""
    air, moved = world.floor(body.size, flies=True), 0
    while moved < push.tiles and ahead(body.tile, push.direction) in air:
        body.tile, moved = ahead(body.tile, push.direction), moved + 1
    if moved:
        world.events.append(Event(Moment.PUSHED, body.id, body.tile, amount=moved))


def _push_hero(world: World, push: Push) -> None:
    """Pushes the hero, but stops before a marked tile, so that no harm is unavoidable."""
    moved, marked = 0, {mark.tile for mark in marks(world)}
    while moved < push.tiles and not world.hero.struggles_left and world.outcome is None:
        tile = ahead(world.hero.tile, push.direction)
        if tile in marked or not put_hero(world, tile):
            break
        moved += 1
    if moved:
        world.events.append(Event(Moment.PUSHED, HERO, world.hero.tile, amount=moved))
