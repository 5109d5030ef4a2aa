from rhythm_dungeon.plugins import Consideration, Enemy, Scene, neighbours


class Cornered(Consideration):
    """Rises from 0 in the open to 1 when the player has only one way out."""

    def score(self, scene: Scene, enemy: Enemy) -> float:
        sides = neighbours(scene.player.tile)
        shut = sum(not scene.is_floor(tile) or bool(scene.fighter_on(tile)) for tile in sides)
        return min(1, shut / 3)
