"""Melee blows, lunges and charges are the attacks made at close range."""

from dataclasses import replace
from enum import StrEnum
from itertools import takewhile
from typing import Annotated, ClassVar

from rhythm_dungeon.engine.actions.attack_kinds.kind import (
    ATTACK_KINDS,
    AttackAim,
    AttackKind,
    lead_tiles_for,
    line_length,
)
from rhythm_dungeon.engine.basics.tiles import edge_toward, footprint, ray, to_the_right, toward
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach, one_of
from rhythm_dungeon.engine.movement.move_requests import MotionKind, walkable_region
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground, shot_path
from rhythm_dungeon.engine.world.world import World


class MeleePattern(StrEnum):
    """Says which tiles a melee blow covers."""

    TARGET = "target"
    """The blow covers the player's tile."""
    ARC = "arc"
    """The blow covers the player's tile and one to each side."""
    LINE = "line"
    """The blow covers every tile up to the player's, and one beyond."""


class MeleeSettings(AttackDefinition):
    uses_weapon: ClassVar[bool] = True

    pattern: Annotated[MeleePattern, one_of(MeleePattern)] = MeleePattern.TARGET
    """The player's tile; that and one to each side; or a line through it."""
    lunge: bool = False
    """Whether it dashes up to the player as it strikes, marking its path."""


@ATTACK_KINDS.add_class("melee")
class Melee(AttackKind[MeleeSettings]):
    """A blow at arm's length, or a lunge. A parry staggers its attacker."""

    settings = MeleeSettings

    def motion(self, attack: MeleeSettings) -> MotionKind:
        return MotionKind.CLOSING if attack.lunge else MotionKind.NONE

    def aim(self, world: World, enemy: Enemy, attack: MeleeSettings) -> AttackAim | None:
        target = world.target_tile(enemy)
        edge = edge_toward(enemy.tile, enemy.size, target)
        facing = toward(enemy.tile, enemy.size, target)
        tiles = [target, *lead_tiles_for(world, enemy, attack)]
        if attack.pattern is MeleePattern.ARC:
            tiles += [to_the_right(target, facing, side) for side in (-1, 1)]
        elif attack.pattern is MeleePattern.LINE:
            tiles += shot_path(world, edge, target, line_length(edge, target) + 1)
        if not attack.lunge:
            return AttackAim(open_ground(world, tiles))
        dash = _dash(world, enemy, beyond_tiles=-1)
        return dash and replace(dash, tiles=open_ground(world, [*tiles, *dash.tiles]))


class ChargeSettings(AttackDefinition):
    unblockable: bool = True
    overshoot_tiles: Reach = 2
    """How far it runs on past the player."""

    @property
    def min_windup_beats(self) -> int:
        return min(2, self.windup_beats)


@ATTACK_KINDS.add_class("charge")
class Charge(AttackKind[ChargeSettings]):
    """A dash through the player's tile and out beyond it."""

    settings = ChargeSettings

    def motion(self, attack: ChargeSettings) -> MotionKind:
        return MotionKind.CLOSING

    def aim(self, world: World, enemy: Enemy, attack: ChargeSettings) -> AttackAim | None:
        dash = _dash(world, enemy, attack.overshoot_tiles + enemy.size - 1)
        if dash is None:
            return None
        return replace(
            dash, tiles=open_ground(world, [*dash.tiles, *lead_tiles_for(world, enemy, attack)])
        )


def _dash(world: World, enemy: Enemy, beyond_tiles: int) -> AttackAim | None:
    """Aims a dash at the target as far as the ground allows, or returns None if it falls short."""
    (x, y), target, size = enemy.tile, world.target_tile(enemy), enemy.size
    edge, places = edge_toward(enemy.tile, size, target), walkable_region(world, enemy)
    through, length = (x + target[0] - edge[0], y + target[1] - edge[1]), line_length(edge, target)
    path = list(takewhile(places.__contains__, ray(enemy.tile, through, length + beyond_tiles)))
    if len(path) < length - 1:
        return None
    own = footprint(enemy.tile, size)
    swept = (tile for place in path for tile in footprint(place, size) if tile not in own)
    return AttackAim(open_ground(world, swept), landings=tuple(reversed(path)))
