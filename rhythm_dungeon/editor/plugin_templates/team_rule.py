"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

combat:
  team_rule: example
"""

from rhythm_dungeon.plugins import TeamRule


class Example(TeamRule):
    """Lets the dungeon's own enemies hurt each other, as well as every other team."""

    def can_hurt(self, attacker: str, victim: str) -> bool:
        # This is asked once for each pair of teams. Traps and explosions are `neutral`.
        return attacker != victim or attacker == "enemy"
