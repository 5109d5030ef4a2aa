"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    actions:
      example: {type: example, weight: 0.95, cooldown_beats: 12, when: [is_alert, hurt]}
"""

from rhythm_dungeon.plugins import Action, Beats, Director, Enemy, Hits, Scene, Step, neighbours


class Example(Action):
    """Backs away from its target for some beats, and then heals."""

    retreat_beats: Beats = 3
    """For which it backs away."""
    heals: Hits = 1
    """The health that it then regains."""

    def can_start(self, scene: Scene, enemy: Enemy) -> bool:
        # The action's `when` scores it. This is a last check, once it has won.
        return enemy.health < enemy.full_health

    def act(self, director: Director, enemy: Enemy, beats: int) -> Step | None:
        # This runs on every beat, with `beats` counted from 0, until it returns None.
        if beats >= self.retreat_beats:
            director.heal(enemy, self.heals)
            return None
        free = [tile for tile in neighbours(enemy.tile) if director.is_floor(tile)]
        return Step(max(free, key=enemy.target.steps_to, default=None))
