"""Melee blows, lunges and charges."""

from dataclasses import replace
from enum import StrEnum
from itertools import takewhile
from typing import Annotated, ClassVar

from rhythm_dungeon.engine.actions.attack_kinds.kind import (
    ATTACK_KINDS,
    Aim,
    AttackKind,
    led,
    run_between,
)
from rhythm_dungeon.engine.basics.tiles import abreast, edge_toward, footprint, ray, toward
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach, one_of
from rhythm_dungeon.engine.movement.move_requests import Motion, footing
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import flight, open_ground
from rhythm_dungeon.engine.world.world import World


class Pattern(StrEnum):
    TARGET = "target"
    """The player's tile."""
    ARC = "arc"
    """That, and one to each side."""
    LINE = "line"
    """Every tile up to it, and one beyond."""


class MeleeSettings(AttackDefinition):
    uses_weapon: ClassVar[bool] = True

    pattern: Annotated[Pattern, one_of(Pattern)] = Pattern.TARGET
    """The player's tile; that and one to each side; or a line through it."""
    lunge: bool = False
    """Whether it dashes up to the player as it strikes, marking its path."""


@ATTACK_KINDS.add_class("melee")
class Melee(AttackKind[MeleeSettings]):
    """A blow at arm's length, or a lunge. A parry staggers its attacker."""

    settings = MeleeSettings

    def motion(self, attack: MeleeSettings) -> Motion:
        return Motion.CLOSING if attack.lunge else Motion.NONE

    def aim(self, world: World, enemy: Enemy, attack: MeleeSettings) -> Aim | None:
        target = world.target(enemy).tile
        edge = edge_toward(enemy.tile, enemy.size, target)
        facing = toward(enemy.tile, enemy.size, target)
        tiles = [target, *led(world, enemy, attack)]
        if attack.pattern is Pattern.ARC:
            tiles += [abreast(target, facing, side) for side in (-1, 1)]
        elif attack.pattern is Pattern.LINE:
            tiles += flight(world, edge, target, run_between(edge, target) + 1)
        if not attack.lunge:
            return Aim(open_ground(world, tiles))
        dash = _dash(world, enemy, beyond_tiles=-1)
        return dash and replace(dash, tiles=open_ground(world, [*tiles, *dash.tiles]))


class ChargeSettings(AttackDefinition):
    unblockable: bool = True
    overshoot_tiles: Reach = 2
    """How far it runs on past the player."""

    @property
    def least_windup_beats(self) -> int:
        return min(2, self.windup_beats)


@ATTACK_KINDS.add_class("charge")
class Charge(AttackKind[ChargeSettings]):
    """A dash through the player's tile and out beyond it."""

    settings = ChargeSettings

    def motion(self, attack: ChargeSettings) -> Motion:
        return Motion.CLOSING

    def aim(self, world: World, enemy: Enemy, attack: ChargeSettings) -> Aim | None:
        dash = _dash(world, enemy, attack.overshoot_tiles + enemy.size - 1)
        if dash is None:
            return None
        return replace(dash, tiles=open_ground(world, [*dash.tiles, *led(world, enemy, attack)]))


def _dash(world: World, enemy: Enemy, beyond_tiles: int) -> Aim | None:
    """Along the line to the player, as far as its footing goes; None if that is short of them."""
    (x, y), target, size = enemy.tile, world.target(enemy).tile, enemy.size
    edge, places = edge_toward(enemy.tile, size, target), footing(world, enemy)
    through, run = (x + target[0] - edge[0], y + target[1] - edge[1]), run_between(edge, target)
    way = list(takewhile(places.__contains__, ray(enemy.tile, through, run + beyond_tiles)))
    if len(way) < run - 1:
        return None
    own = footprint(enemy.tile, size)
    swept = (tile for place in way for tile in footprint(place, size) if tile not in own)
    return Aim(open_ground(world, swept), landings=tuple(reversed(way)))
