"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    actions:
      pursue: {when: [is_alert, {type: example, within_tiles: 4}]}
"""

from numpy.typing import ArrayLike

from rhythm_dungeon.plugins import BatchConsideration, Crowd, Reach, Scene


class Example(BatchConsideration):
    """Holds for the enemies whose target is near."""

    within_tiles: Reach = 4
    """Beyond this many steps, it scores 0."""

    def score(self, scene: Scene, crowd: Crowd) -> ArrayLike:
        # One call scores a whole crowd. `rhythm-dungeon library values` lists the facts.
        return crowd.facts("distance_tiles") <= self.within_tiles
