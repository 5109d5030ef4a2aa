"""Rays and bombs hit whole lines of tiles at once. Walls cut the lines short."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.actions.attack_kinds.kind import (
    ATTACK_KINDS,
    AttackAim,
    AttackKind,
    lead_tiles_for,
)
from rhythm_dungeon.engine.basics.tiles import edge_toward, neighbours
from rhythm_dungeon.engine.combat.blows import enemy_blow
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach, name_in
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground, shot_path
from rhythm_dungeon.engine.world.threats import Shot, Style
from rhythm_dungeon.engine.world.world import World


class RaySettings(AttackDefinition):
    token: bool = False


@ATTACK_KINDS.add_class("ray")
class Ray(AttackKind[RaySettings]):
    """A beam through the player, to the end of its range."""

    settings = RaySettings
    style = Style.AREA

    def aim(self, world: World, enemy: Enemy, attack: RaySettings) -> AttackAim | None:
        target = world.target_tile(enemy)
        beam = shot_path(
            world, edge_toward(enemy.tile, enemy.size, target), target, attack.range_tiles
        )
        return AttackAim(open_ground(world, [*beam, *lead_tiles_for(world, enemy, attack)]))


class BombSettings(AttackDefinition):
    unblockable: bool = True
    token: bool = False
    sprite: Annotated[str, name_in("shot")] = "ember"
    """The bomb: `shot_NAME` in data/sprites/signals."""
    arm_tiles: Annotated[Reach, Field(ge=1)] = 2
    """How far the blast runs each way."""

    @property
    def min_windup_beats(self) -> int:
        return 2


@ATTACK_KINDS.add_class("bomb")
class Bomb(AttackKind[BombSettings]):
    """Lobbed over heads onto the player's tile, it bursts along its row and column."""

    settings = BombSettings
    style = Style.AREA
    must_leave_escape = True

    def aim(self, world: World, enemy: Enemy, attack: BombSettings) -> AttackAim | None:
        target = world.target_tile(enemy)
        arms = (
            t
            for side in neighbours(target)
            for t in shot_path(world, target, side, attack.arm_tiles)
        )
        return AttackAim(open_ground(world, [target, *arms, *lead_tiles_for(world, enemy, attack)]))

    def announce(
        self, world: World, enemy: Enemy, attack: BombSettings, aim: AttackAim, due_beat: int
    ) -> None:
        """Marks the arms as a threat, and the middle as a shot whose path is that one tile."""
        middle, arms = aim.tiles[:1], aim.tiles[1:]
        super().announce(world, enemy, attack, replace(aim, tiles=arms), due_beat)
        blow = enemy_blow(world, enemy, attack, self.style)
        bomb = Shot(world.new_id(), enemy.id, attack.sprite, blow.source, middle, 1, due_beat, blow)
        world.shots.append(bomb)
