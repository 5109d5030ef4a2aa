"""An area attack covers the ground round the attacker or round the player."""

from collections.abc import Iterator

from rhythm_dungeon.engine.actions.attack_kinds.kind import (
    ATTACK_KINDS,
    AttackAim,
    AttackKind,
    lead_tiles_for,
)
from rhythm_dungeon.engine.basics.tiles import disc, footprint
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World


class AreaSettings(AttackDefinition):
    unblockable: bool = True
    radius_tiles: Reach = 1
    """1 takes in the corners."""
    on_target: bool = False
    """Round the player, instead of round the attacker."""

    @property
    def min_windup_beats(self) -> int:
        return self.radius_tiles + self.on_target

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        if not self.on_target and 2 * self.radius_tiles < max(1, self.min_range_tiles):
            yield f"can never connect: its radius_tiles is only {self.radius_tiles}"


@ATTACK_KINDS.add_class("area")
class AreaAttack(AttackKind[AreaSettings]):
    """Covers the ground round the attacker, or round the player."""

    settings = AreaSettings
    style = Style.AREA

    def aim(self, world: World, enemy: Enemy, attack: AreaSettings) -> AttackAim | None:
        centre = (world.target_tile(enemy), 1) if attack.on_target else (enemy.tile, enemy.size)
        own = footprint(enemy.tile, enemy.size)
        tiles = [*disc(*centre, attack.radius_tiles), *lead_tiles_for(world, enemy, attack)]
        return AttackAim(open_ground(world, (tile for tile in tiles if tile not in own)))
