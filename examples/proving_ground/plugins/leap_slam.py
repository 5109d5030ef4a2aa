from rhythm_dungeon.plugins import Aim, Attack, Enemy, Reach, Scene, neighbours


class LeapSlam(Attack):
    """Leaps to the player's side, over anything, and hurts all round where it comes down."""

    radius_tiles: Reach = 1
    """Round the place where it lands."""
    unblockable: bool = True

    def aim(self, scene: Scene, enemy: Enemy) -> Aim | None:
        sides = neighbours(scene.player.tile)
        free = [tile for tile in sides if scene.is_floor(tile) and not scene.fighter_on(tile)]
        if not free:
            return None
        landing = min(free, key=enemy.steps_to)
        return Aim(scene.disc(landing, self.radius_tiles), landings=[landing])
