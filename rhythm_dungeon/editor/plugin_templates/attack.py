"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    actions:
      example:
        attack: {type: example, range_tiles: 3, windup_beats: 2, cooldown_beats: 6}
        weight: 0.95
        when: [is_alert, in_attack_range]
"""

from rhythm_dungeon.plugins import Aim, Attack, Director, Enemy, Fighter, Hits, Scene


class Example(Attack):
    """Strikes along a line, harder at a wounded victim, and feeds on the blow."""

    drains: Hits = 1
    """The health that the attacker regains when the blow lands."""

    def aim(self, scene: Scene, enemy: Enemy) -> Aim | None:
        # The game marks these tiles, winds up, and hurts whoever is still on them.
        return Aim(scene.line(enemy.tile, enemy.target_tile, self.range_tiles))

    # The methods below are hooks. Delete those that you do not need.

    def on_windup(self, director: Director, enemy: Enemy) -> None:
        director.make_noise(enemy.tile, 6)

    def damage_to(self, scene: Scene, victim: Fighter, usual: int) -> int:
        return usual + 1 if victim.health < victim.full_health else usual

    def on_hit(
        self, director: Director, attacker: Fighter | None, victim: Fighter, result: str
    ) -> None:
        if attacker and result == "landed":
            director.heal(attacker, self.drains)

    def on_active(self, director: Director, enemy: Enemy, beats: int) -> None:
        """Runs after each beat on which the blow can hurt, with `beats` counted from 0."""

    def on_recovery(self, director: Director, enemy: Enemy) -> None:
        """Runs as the attacker begins to recover."""

    def can_follow_up(self, scene: Scene, enemy: Enemy) -> bool:
        return enemy.health == enemy.full_health
