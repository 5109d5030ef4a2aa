"""What a blow does to whoever it lands on."""

from rhythm_dungeon.engine.combat import binding, groove
from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.engine.world.threats import Blow, Push
from rhythm_dungeon.engine.world.world import World


def hit_enemy(world: World, enemy: Enemy, blow: Blow, by: int) -> None:
    world.wake([enemy])
    enemy.health -= blow.damage
    enemy.hit_beat = world.beat
    world.events.append(Event(Moment.HURT, enemy.id, enemy.tile, by=by, amount=blow.damage))
    if enemy.health <= 0:
        points = world.definition(enemy).points * groove.multiplier(world)
        world.hero.score += points
        world.events.append(Event(Moment.DIED, enemy.id, enemy.tile, by, points, enemy.kind))
        world.remove(enemy)
    elif blow.knockback_tiles:
        world.pushes.append(Push(enemy.id, blow.direction, blow.knockback_tiles))


def hit_hero(world: World, blow: Blow, by: Enemy) -> None:
    hero = world.hero
    if blow.damage:
        world.events.append(Event(Moment.HURT, HERO, hero.tile, by.id, blow.damage, by.kind))
        groove.lose(world)
        if not world.god:
            hero.health = max(0, hero.health - blow.damage)
    if not hero.health:
        world.outcome = Outcome.DEAD
        world.events.append(Event(Moment.DIED, HERO, hero.tile, by.id, name=by.kind))
    elif blow.bind_presses:
        binding.bind(world, by.id, blow.bind_presses)
    elif blow.knockback_tiles and hero.bound_by is None:
        world.pushes.append(Push(HERO, blow.direction, blow.knockback_tiles))
