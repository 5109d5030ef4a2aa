"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    movement: example
"""

from rhythm_dungeon.plugins import Enemy, Movement, Scene, Tile, neighbours


class Example(Movement):
    """Hunts while it is unhurt, and then runs away."""

    def steps(self, scene: Scene, enemy: Enemy) -> list[Tile] | None:
        if enemy.health == enemy.full_health:
            return None
        # The game grants the first of these that is free, on the enemy's own beats.
        return sorted(neighbours(enemy.tile), key=enemy.target.steps_to, reverse=True)
