"""Experience, levels and the choice of a skill."""

from rhythm_dungeon.engine.world.belongings import take_stock
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World

OFFERED_SKILLS = 3


def next_level_experience(world: World) -> int:
    own = world.rules.hero
    return own.level_experience + own.level_experience_step * (world.hero.level - 1)


def gain_experience(world: World, amount: int) -> None:
    if world.level.grows:
        world.hero.experience += amount
        _level_up(world)


def take_skill(world: World, place: int) -> bool:
    hero = world.hero
    if place >= len(hero.offer):
        return False
    hero.skills.append(hero.offer[place])
    hero.offer = []
    take_stock(world)
    name = hero.skills[-1]
    rank = hero.skills.count(name)
    world.events.append(Event(Moment.SKILL, HERO, hero.tile, amount=rank, name=name))
    _level_up(world)
    return True


def _level_up(world: World) -> None:
    """The next level waits until the offer in hand is taken, so none is lost."""
    hero, needed = world.hero, next_level_experience(world)
    if hero.offer or hero.experience < needed:
        return
    hero.experience -= needed
    hero.level += 1
    names = [n for n, skill in world.rules.skills.items() if hero.skills.count(n) < skill.ranks]
    names.sort(key=lambda name: world.dice.below(1 << 32, hero.level, f"offer {name}"))
    hero.offer = names[:OFFERED_SKILLS]
    world.events.append(Event(Moment.LEVEL_UP, HERO, hero.tile, amount=hero.level))
