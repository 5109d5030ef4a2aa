"""A kind of attack says which tiles it would threaten, and may follow its phases and shots."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, offset_to
from rhythm_dungeon.engine.combat.blows import enemy_blow, range_tiles
from rhythm_dungeon.engine.combat.hooks import NO_HOOKS, BlowHooks
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.movement.move_requests import MotionKind, movement_type
from rhythm_dungeon.engine.movement.step_shapes import attack_distance
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.threats import Shot, Style, Threat
from rhythm_dungeon.engine.world.world import World

A = TypeVar("A", bound=AttackDefinition)


@dataclass(frozen=True)
class AttackAim:
    """Holds the tiles that an attack would hurt, and where its attacker would move."""

    tiles: tuple[Tile, ...] = ()
    flights: tuple[tuple[Tile, ...], ...] = ()
    """These are the paths of the attack's shots."""
    landings: tuple[Tile, ...] = ()
    """The attacker dashes to the first free one of these as the blow lands."""
    later: tuple[tuple[Tile, ...], ...] = ()
    """A moving blow goes on to these groups of tiles, in order."""

    def by_beat(self, active_beats: int) -> list[tuple[Tile, ...]]:
        """Returns the tiles that hurt on each beat, from the beat on which the blow lands."""
        return [tiles for tiles in (self.tiles, *self.later) for _ in range(active_beats)]


class AttackKind(ABC, Generic[A]):
    """All kinds of attack extend this class."""

    settings: type[A]
    style = Style.MELEE
    must_cover_target = True
    """If this is true, the attack starts only when it `covers` the target."""
    must_leave_escape = False
    """If this is true, an unblockable attack starts only when the player can step clear."""

    def motion(self, attack: A) -> MotionKind:
        return MotionKind.NONE

    @abstractmethod
    def aim(self, world: World, enemy: Enemy, attack: A) -> AttackAim | None:
        """Aims at a target that is in range and in sight. This must change nothing."""

    def covers(self, aim: AttackAim, target: Tile) -> bool:
        return any(target in tiles for tiles in (aim.tiles, *aim.flights))

    def style_of(self, attack: A) -> Style:
        return self.style

    def danger_by_beat(self, attack: A, aim: AttackAim) -> list[tuple[Tile, ...]]:
        return aim.by_beat(attack.active_beats)

    def announce(
        self, world: World, enemy: Enemy, attack: A, aim: AttackAim, due_beat: int
    ) -> None:
        """Adds the attack's threats to the world, which marks their tiles."""
        blow = enemy_blow(world, enemy, attack, self.style_of(attack), attack.noise_tiles)
        for beat, tiles in enumerate(aim.by_beat(attack.active_beats), start=due_beat):
            world.threats.append(Threat(enemy.id, tiles, beat, blow))

    def steer(self, world: World, shot: Shot, settings: str) -> Shot:
        """Gives a shot in flight a new path."""
        return shot

    def on_windup(self, world: World, enemy: Enemy, attack: A) -> None:
        """Runs when a blow, or a follow-up, has been marked."""

    def on_active(self, world: World, enemy: Enemy, attack: A, beats: int) -> None:
        """Runs after each beat on which the blow is active, with `beats` counted from 0."""

    def on_recovery(self, world: World, enemy: Enemy, attack: A) -> None:
        """Runs when the blow is over, and its recovery begins."""

    def can_follow_up(self, world: World, enemy: Enemy, attack: A) -> bool:
        return True

    def blow_hooks(self, world: World, settings: str) -> BlowHooks:
        """Returns the hooks of a blow that names this kind, and carries these settings."""
        return NO_HOOKS


ATTACK_KINDS: Registry[AttackKind[Any]] = Registry("attack")


def aim_at_target(world: World, enemy: Enemy, attack: AttackDefinition) -> AttackAim | None:
    """Returns the attack's aim, or None if the target is out of range, unseen or not covered."""
    target = world.target_tile(enemy)
    steps = attack_distance(world, enemy, enemy.tile, target)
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
    return aim if not kind.must_cover_target or kind.covers(aim, target) else None


def lead_tiles_for(world: World, enemy: Enemy, attack: AttackDefinition) -> list[Tile]:
    """Returns the tiles ahead of a target that has just stepped, if the attack leads."""
    target = world.target(enemy)
    if not (attack.lead and target.stepped_beat == world.beat):
        return []
    tiles_ahead = (
        ahead(world.target_tile(enemy), target.facing, steps + 1)
        for steps in range(attack.lead_tiles)
    )
    return list(takewhile(world.floor().__contains__, tiles_ahead))


def line_length(start: Tile, end: Tile) -> int:
    """Returns the length of a line between two tiles, counting a diagonal as one step."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def steer_shots(world: World) -> None:
    """Lets steered shots change path. It runs in planning, so shots fly where they are marked."""
    for index, shot in enumerate(world.shots):
        if shot.steering and shot.owner == shot.id:
            name, settings = shot.steering
            kind = ATTACK_KINDS.of(world)[name]
            if world.profile.min_warning_beats == 1:
                world.shots[index] = kind.steer(world, shot, settings)
            elif onward := shot.after_stretch():  # Its next stretch was marked a beat ago.
                path = shot.stretch + kind.steer(world, onward, settings).path
                world.shots[index] = replace(shot, path=path)
