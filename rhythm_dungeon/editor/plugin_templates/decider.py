"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    decider: example
"""

from collections.abc import Mapping

from rhythm_dungeon.plugins import Decider, Enemy, Scene


class Example(Decider):
    """Picks either of its two best actions, by chance."""

    def choose(self, scene: Scene, enemy: Enemy, scores: Mapping[str, float]) -> str:
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        # Draw with `roll`, never with `random`, so that a replay gives the same game.
        return best[scene.roll(len(best), "choice", enemy)]
