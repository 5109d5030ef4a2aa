"""A kind of attack says which tiles it would threaten, and may steer its shots."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, offset_to, steps_to
from rhythm_dungeon.engine.combat.blows import enemy_blow, range_tiles
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.movement.move_requests import Motion, movement_type
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.threats import Shot, Style, Threat
from rhythm_dungeon.engine.world.world import World

# MERGED kind: The shape of a kind of attack: it says which tiles it would threaten.

A = TypeVar("A", bound=AttackDefinition)


@dataclass(frozen=True)
class Aim:
    tiles: tuple[Tile, ...] = ()
    flights: tuple[tuple[Tile, ...], ...] = ()
    """The path of each shot."""
    landings: tuple[Tile, ...] = ()
    """Where the attacker would dash to as the blow falls, best first."""
    later: tuple[tuple[Tile, ...], ...] = ()
    """For a blow that moves: the tiles that it goes on to, in turn."""

    def by_beat(self, active_beats: int) -> list[tuple[Tile, ...]]:
        """The tiles that hurt on each beat, from the one on which the blow falls."""
        return [tiles for tiles in (self.tiles, *self.later) for _ in range(active_beats)]


class AttackKind(ABC, Generic[A]):
    settings: type[A]
    style = Style.MELEE
    must_cover_target = True
    """Whether it is made only if its first marks are under the target."""
    must_leave_a_way = False
    """Whether, when no guard stops it, it is made only if the player can step through it."""

    def motion(self, attack: A) -> Motion:
        return Motion.NONE

    @abstractmethod
    def aim(self, world: World, enemy: Enemy, attack: A) -> Aim | None:
        """Changes nothing. It is asked only when the target is in range and in sight."""

    def harm_by_beat(self, attack: A, aim: Aim) -> list[tuple[Tile, ...]]:
        return aim.by_beat(attack.active_beats)

    def announce(self, world: World, enemy: Enemy, attack: A, aim: Aim, due_beat: int) -> None:
        blow = enemy_blow(world, enemy, attack, self.style, attack.noise_tiles)
        for beat, tiles in enumerate(aim.by_beat(attack.active_beats), start=due_beat):
            world.threats.append(Threat(enemy.id, tiles, beat, blow))

    def steer(self, world: World, shot: Shot, settings: str) -> Shot:
        """Gives a shot in flight a new path."""
        return shot


ATTACK_KINDS: Registry[AttackKind[Any]] = Registry("attack")


def aim_at_target(world: World, enemy: Enemy, attack: AttackDefinition) -> Aim | None:
    """Returns the attack's aim, or None if the target is out of range, unseen or not covered."""
    target = world.target(enemy).tile
    steps = steps_to(enemy.tile, enemy.size, target)
    if not attack.min_range_tiles <= steps <= range_tiles(world, enemy, attack):
        return None
    if attack.straight and all(offset_to(enemy.tile, enemy.size, target)):
        return None
    kind = ATTACK_KINDS.of(world)[attack.type]
    permitted = kind.motion(attack) in movement_type(world, enemy).permits
    seen = permitted and sees_target(world, enemy)
    aim = kind.aim(world, enemy, attack) if seen else None
    if aim is None:
        return None
    covered = any(target in tiles for tiles in (aim.tiles, *aim.flights))
    return aim if covered or not kind.must_cover_target else None


def led(world: World, enemy: Enemy, attack: AttackDefinition) -> list[Tile]:
    """Returns the tiles ahead of a target that has just stepped, if the attack leads."""
    target = world.target(enemy)
    if not (attack.lead and target.stepped_beat == world.beat):
        return []
    way = (ahead(target.tile, target.facing, steps + 1) for steps in range(attack.lead_tiles))
    return list(takewhile(world.floor().__contains__, way))


def run_between(start: Tile, end: Tile) -> int:
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


# MERGED steering: Shots whose kind of attack changes their path in flight.


def steer_shots(world: World) -> None:
    """Only while planning, so that a shot flies where the frame has marked."""
    for index, shot in enumerate(world.shots):
        if shot.steering and shot.owner == shot.id:
            kind, settings = shot.steering
            world.shots[index] = ATTACK_KINDS.of(world)[kind].steer(world, shot, settings)
