"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    actions:
      example:
        attack: {type: example, sprite: fireball, range_tiles: 6, speed_tiles: 2, cooldown_beats: 8}
        weight: 0.95
        when: [is_alert, in_attack_range]
"""

from rhythm_dungeon.plugins import Director, Fighter, Projectile, Scene, Shot, Tile


class Example(Projectile):
    """Flies straight, and bounces off walls toward the player until its `flight_tiles` run out."""

    def steer(self, scene: Scene, shot: Shot) -> Tile:
        # This runs on every beat of its flight. Return `scene.player.tile` for a homing shot.
        return shot.heading

    # The methods below are hooks. Delete those that you do not need, or add an attack's.

    def on_impact(self, director: Director, shot: Shot, victim: Fighter | None) -> Tile | None:
        return None if victim else director.player.tile

    def can_reflect(self, scene: Scene, shot: Shot) -> bool:
        return True

    def on_reflect(self, director: Director, shot: Shot) -> None:
        director.award(10)
