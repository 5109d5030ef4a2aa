"""Team rules decide who can hurt whom."""

from collections.abc import Callable

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.threats import NEUTRAL
from rhythm_dungeon.engine.world.world import World

TEAM_RULES: Registry[Callable[[World, str, str], bool]] = Registry("team_rule")


@TEAM_RULES.add("sides")
def sides(world: World, attacker: str, victim: str) -> bool:
    """Allies are safe from each other, and nobody is from an explosion."""
    return attacker != victim or attacker == NEUTRAL


@TEAM_RULES.add("friendly_fire")
def friendly_fire(world: World, attacker: str, victim: str) -> bool:
    """Enemies hit whoever stands on their marks."""
    return attacker != victim or attacker != world.rules.hero.team


def can_hurt(world: World, attacker: str, victim: str) -> bool:
    """Says whether the team `attacker` can hurt the team `victim`."""
    return TEAM_RULES.of(world)[world.rules.combat.team_rule](world, attacker, victim)


def team_of(world: World, fighter: Fighter) -> str:
    return (world.definition(fighter) if isinstance(fighter, Enemy) else world.rules.hero).team
