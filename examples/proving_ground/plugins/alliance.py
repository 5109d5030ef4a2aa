from rhythm_dungeon.plugins import TeamRule

ALLIES = {"enemy", "bandit"}


class Alliance(TeamRule):
    """Bandits and the dungeon's own never hurt each other. Every other team is fair game."""

    def can_hurt(self, attacker: str, victim: str) -> bool:
        if attacker == "neutral":
            return True
        return attacker != victim and not {attacker, victim} <= ALLIES
