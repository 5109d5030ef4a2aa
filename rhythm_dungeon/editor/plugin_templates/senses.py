"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    detection: example
"""

from rhythm_dungeon.plugins import Enemy, Scene, Senses


class Example(Senses):
    """Sees only a player who has just moved."""

    def notice(self, scene: Scene, enemy: Enemy, usual: float) -> float:
        # The answer is added to the awareness meter, which is full at 1.
        return 0 if scene.player.still_beats else usual
