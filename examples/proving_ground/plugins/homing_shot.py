from rhythm_dungeon.plugins import Projectile, Reach, Scene, Shot, Tile


class HomingShot(Projectile):
    """Turns toward the player on every beat. Outrun it, hide from it or send it back."""

    lock_tiles: Reach = 8
    """Beyond this it loses the player, and flies straight on."""

    def steer(self, scene: Scene, shot: Shot) -> Tile:
        locked = scene.player.steps_to(shot.tile) <= self.lock_tiles
        return scene.player.tile if locked else shot.heading
