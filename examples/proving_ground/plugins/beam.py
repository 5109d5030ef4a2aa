from rhythm_dungeon.plugins import Aim, Attack, Enemy, Reach, Scene


class Beam(Attack):
    """A line through the player that only a wall stops. It burns whoever stands in it."""

    length_tiles: Reach = 12
    unblockable: bool = True

    def aim(self, scene: Scene, enemy: Enemy) -> Aim:
        return Aim(scene.line(enemy.tile, scene.player.tile, self.length_tiles))
