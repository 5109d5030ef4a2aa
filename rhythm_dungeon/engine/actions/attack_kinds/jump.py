"""A jump onto the player's tile."""

from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS, Aim, AttackKind, led
from rhythm_dungeon.engine.basics.tiles import berths, disc, footprint, steps_to
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach
from rhythm_dungeon.engine.movement.move_requests import Motion, footing
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World


class JumpSettings(AttackDefinition):
    unblockable: bool = True
    radius_tiles: Reach = 1
    """Round the player's tile. 1 takes in the corners."""

    @property
    def least_windup_beats(self) -> int:
        return self.radius_tiles + 2  # One to spare, as the jumper may come down in the way.


@ATTACK_KINDS.add_class("jump")
class Jump(AttackKind[JumpSettings]):
    """Leaps over pits and heads onto the player's tile, or beside a player who is still there."""

    settings = JumpSettings
    style = Style.AREA
    must_leave_a_way = True

    def motion(self, attack: JumpSettings) -> Motion:
        return Motion.CLOSING

    def aim(self, world: World, enemy: Enemy, attack: JumpSettings) -> Aim | None:
        (x, y), size, floor = world.target(enemy).tile, enemy.size, footing(world, enemy)
        onto = footprint((x - size + 1, y - size + 1), size)
        landings = [
            place
            for places in (onto, berths((x, y), size))
            for place in sorted(places, key=lambda place: steps_to(place, 1, enemy.tile))
            if place in floor
        ]
        tiles = open_ground(
            world, [*disc((x, y), 1, attack.radius_tiles), *led(world, enemy, attack)]
        )
        return Aim(tiles, landings=tuple(landings)) if landings else None
