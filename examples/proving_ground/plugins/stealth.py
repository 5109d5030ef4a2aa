from rhythm_dungeon.plugins import Enemy, Scene, Senses, neighbours


class Stealth(Senses):
    """Sight that misses a player beside a prop, and is slow to spot one who keeps still."""

    def notice(self, scene: Scene, enemy: Enemy, usual: float) -> float:
        player = scene.player
        if enemy.steps_to(player.tile) == 1:
            return usual
        if any("prop" in scene.things_on(tile) for tile in neighbours(player.tile)):
            return 0
        return usual / 4 if player.still_beats else usual
