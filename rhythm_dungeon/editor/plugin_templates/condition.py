"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

weapons:
  sword:
    triggers: {on: hit, when: example, do: {gold: 5}}
"""

from rhythm_dungeon.plugins import Condition, Fighter, Scene


class Example(Condition):
    """Holds when the owner has more health than the other fighter."""

    def holds(self, scene: Scene, owner: Fighter, other: Fighter | None) -> bool:
        return other is not None and owner.health > other.health
