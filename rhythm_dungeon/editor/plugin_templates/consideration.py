"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    actions:
      pursue: {when: [is_alert, {type: example, within_tiles: 4}]}
"""

from rhythm_dungeon.plugins import Consideration, Enemy, Reach, Scene


class Example(Consideration):
    """Is keen when the target is near, and has no interest from further away."""

    within_tiles: Reach = 4
    """Beyond this many steps, it scores 0."""

    def score(self, scene: Scene, enemy: Enemy) -> float:
        # The score multiplies the action's weight, so 0 is a veto.
        steps = enemy.steps_to(enemy.target_tile)
        return max(0, 1 - steps / (self.within_tiles + 1))
