"""Teams decide who can hurt whom, who fights whom, and who is on the player's side."""

from collections.abc import Callable

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.world.bodies import NOBODY, Enemy, Fighter, Side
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
    rules = world.rules
    if (attacker, victim) in rules.friendships:
        return False
    return TEAM_RULES.of(world)[rules.combat.team_rule](world, attacker, victim)


def fights(world: World, attacker: str, victim: str) -> bool:
    """Says whether one team seeks another out. Friendly fire is no reason to."""
    own = world.rules.teams.get(attacker)
    if (own and victim in own.ignores) or attacker == victim != world.rules.hero.team:
        return False
    return can_hurt(world, attacker, victim)


def team_of(world: World, fighter: Fighter) -> str:
    """Returns the team that a fighter is on now. No other rule decides that."""
    if isinstance(fighter, Enemy):
        return fighter.team or world.definition(fighter).team
    return world.rules.hero.team


def set_team(world: World, enemy: Enemy, team: str) -> None:
    """Moves an enemy to a team or, given "", back to that of its definition.

    A blow that is due on this beat still falls as it was marked. The enemy then picks a new
    target, which cancels its attack.
    """
    before, enemy.team = team_of(world, enemy), team
    if team_of(world, enemy) != before:
        change_sides(world, enemy, team_of(world, enemy))


def change_sides(world: World, enemy: Enemy, team: str) -> None:
    """Makes an enemy that is joining a team forget whom it fought and followed."""
    world.note_team(team)
    world.wake([enemy])
    enemy.target = enemy.hit_by = NOBODY
    enemy.poised, enemy.following = "", False


def side_of(world: World, team: str) -> Side:
    """Returns how a team stands toward the player."""
    players = world.rules.hero.team
    if fights(world, team, players):
        return Side.FOE
    hurts = can_hurt(world, team, players) or can_hurt(world, players, team)
    return Side.BYSTANDER if hurts else Side.FRIEND


def is_friend(world: World, enemy: Enemy) -> bool:
    """Says whether an enemy and the hero cannot hurt each other."""
    return side_of(world, team_of(world, enemy)) is Side.FRIEND


def has_factions(world: World) -> bool:
    """Says whether any enemy could have a target other than the hero, or none."""
    teams = world.teams
    return len(teams) > 1 or (bool(teams) and side_of(world, teams[0]) is not Side.FOE)


def is_hostile(world: World, enemy: Enemy, other: Fighter) -> bool:
    """Says whether an enemy would fight another fighter, for its team or to pay back a blow."""
    own, others = team_of(world, enemy), team_of(world, other)
    return fights(world, own, others) or (
        other.id == enemy.hit_by and own != others and can_hurt(world, own, others)
    )


def is_players_kill(world: World, dead: Enemy) -> bool:
    """Says whether the player has the credit for a death: not for a friend's, nor a rival's work.

    Traps, blasts and a blow from the enemy's own team all count, as the player can arrange them.
    """
    killers = dead.hit_team
    return not is_friend(world, dead) and (
        killers in (NEUTRAL, team_of(world, dead), world.rules.hero.team)
        or side_of(world, killers) is Side.FRIEND
    )
