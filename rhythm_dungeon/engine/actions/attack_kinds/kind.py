"""The shape of a kind of attack: it says which tiles it would threaten."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, steps_to
from rhythm_dungeon.engine.combat.blows import enemy_blow
from rhythm_dungeon.engine.combat.reach import range_tiles
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.movement.wishes import Motion, movement_type
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_hero
from rhythm_dungeon.engine.world.threats import Shot, Style, Threat
from rhythm_dungeon.engine.world.world import World

A = TypeVar("A", bound=AttackDefinition)


@dataclass(frozen=True)
class Aim:
    tiles: tuple[Tile, ...] = ()
    flights: tuple[tuple[Tile, ...], ...] = ()
    """The path of each shot."""
    landings: tuple[Tile, ...] = ()
    """Where the attacker would dash to as the blow falls, best first."""


class AttackKind(ABC, Generic[A]):
    settings: type[A]
    style = Style.MELEE

    def motion(self, attack: A) -> Motion:
        return Motion.NONE

    @abstractmethod
    def aim(self, world: World, enemy: Enemy, attack: A) -> Aim | None:
        """Changes nothing. It is asked only when the player is in range and in sight."""

    def announce(self, world: World, enemy: Enemy, attack: A, aim: Aim, due_beat: int) -> None:
        blow = replace(enemy_blow(world, enemy, attack, self.style), noise_tiles=attack.noise_tiles)
        for beat in range(due_beat, due_beat + attack.active_beats):
            world.threats.append(Threat(enemy.id, aim.tiles, beat, blow))

    def steer(self, world: World, shot: Shot, settings: str) -> Shot:
        """Gives a shot in flight a new path."""
        return shot


ATTACK_KINDS: Registry[AttackKind[Any]] = Registry("attack")


def aim_at_hero(world: World, enemy: Enemy, attack: AttackDefinition) -> Aim | None:
    """None unless it would cover the player, as a range counts steps and a pattern may not."""
    steps = steps_to(enemy.tile, enemy.size, world.hero.tile)
    if not attack.min_range_tiles <= steps <= range_tiles(world, enemy, attack):
        return None
    kind = ATTACK_KINDS.of(world)[attack.type]
    permitted = kind.motion(attack) in movement_type(world, enemy).permits
    seen = permitted and sees_hero(world, enemy.tile, enemy.size)
    aim = kind.aim(world, enemy, attack) if seen else None
    return (
        aim
        if aim and any(world.hero.tile in tiles for tiles in (aim.tiles, *aim.flights))
        else None
    )


def steer_shots(world: World) -> None:
    """Only while planning, so that a shot flies where the frame has marked."""
    for index, shot in enumerate(world.shots):
        if shot.steering and shot.owner == shot.id:
            kind, settings = shot.steering
            world.shots[index] = ATTACK_KINDS.of(world)[kind].steer(world, shot, settings)


def led(world: World, attack: AttackDefinition) -> list[Tile]:
    """The tile ahead of a player who has just stepped, if the attack leads."""
    hero = world.hero
    moving = attack.lead and hero.stepped_beat == world.beat
    return [tile for tile in [ahead(hero.tile, hero.facing)] * moving if tile in world.floor()]


def run_between(start: Tile, end: Tile) -> int:
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))
