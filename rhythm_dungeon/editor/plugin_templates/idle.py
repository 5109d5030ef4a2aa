"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    idle: example
"""

from rhythm_dungeon.plugins import Direction, Enemy, Idle, Scene, Tile, ahead


class Example(Idle):
    """Paces to the right for a bar, and back for a bar."""

    def steps(self, scene: Scene, enemy: Enemy) -> list[Tile]:
        # The game grants the first of these that is free, on the enemy's own beats.
        return [ahead(enemy.tile, Direction.LEFT if scene.beat // 4 % 2 else Direction.RIGHT)]
