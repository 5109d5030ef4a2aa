"""A jump attack lands the attacker on the player's tile."""

from rhythm_dungeon.engine.actions.attack_kinds.kind import (
    ATTACK_KINDS,
    AttackAim,
    AttackKind,
    lead_tiles_for,
)
from rhythm_dungeon.engine.basics.tiles import adjacent_positions, disc, footprint, steps_to
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach
from rhythm_dungeon.engine.movement.move_requests import MotionKind, walkable_region
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World


class JumpSettings(AttackDefinition):
    unblockable: bool = True
    radius_tiles: Reach = 1
    """Round the player's tile. 1 takes in the corners."""

    @property
    def min_windup_beats(self) -> int:
        return self.radius_tiles + 2  # One to spare, as the jumper may come down in the way.


@ATTACK_KINDS.add_class("jump")
class Jump(AttackKind[JumpSettings]):
    """Leaps over pits and heads onto the player's tile, or beside a player who is still there."""

    settings = JumpSettings
    style = Style.AREA
    must_leave_escape = True

    def motion(self, attack: JumpSettings) -> MotionKind:
        return MotionKind.CLOSING

    def aim(self, world: World, enemy: Enemy, attack: JumpSettings) -> AttackAim | None:
        (x, y), size, floor = world.target_tile(enemy), enemy.size, walkable_region(world, enemy)
        onto = footprint((x - size + 1, y - size + 1), size)
        landings = [
            place
            for places in (onto, adjacent_positions((x, y), size))
            for place in sorted(places, key=lambda place: steps_to(place, 1, enemy.tile))
            if place in floor
        ]
        tiles = open_ground(
            world, [*disc((x, y), 1, attack.radius_tiles), *lead_tiles_for(world, enemy, attack)]
        )
        return AttackAim(tiles, landings=tuple(landings)) if landings else None
