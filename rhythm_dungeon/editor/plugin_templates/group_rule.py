"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

combat:
  group_rule: example
"""

from collections.abc import Sequence

from rhythm_dungeon.plugins import Enemy, GroupRule, Scene


class Example(GroupRule):
    """Lets only one enemy of each kind attack at a time."""

    def may_attack(
        self, scene: Scene, enemy: Enemy, attackers: Sequence[Enemy], tokens: int
    ) -> bool:
        others = [other for other in attackers if other != enemy]
        return len(others) < tokens and all(other.kind != enemy.kind for other in others)
