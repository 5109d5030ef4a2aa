from rhythm_dungeon.plugins import Aim, Attack, Projectile


class Tell(Attack):
    """Announces each of its hooks."""

    style = "melee"
    combo: bool = True

    def aim(self, scene, enemy):
        return Aim([enemy.target_tile])

    def on_windup(self, director, enemy):
        director.announce("windup")

    def on_active(self, director, enemy, beats):
        director.announce(f"active {beats}")

    def on_recovery(self, director, enemy):
        director.announce("recovery")

    def can_follow_up(self, scene, enemy):
        return self.combo

    def damage_to(self, scene, victim, usual):
        return usual + 2

    def on_hit(self, director, attacker, victim, result):
        director.announce(result, attacker)


class Bounce(Projectile):
    """Bounces off a wall toward the player, and announces where it stops."""

    returns: bool = True

    def steer(self, scene, shot):
        return shot.heading

    def on_impact(self, director, shot, victim):
        director.announce(f"impact at {shot.tile} on {victim}")
        return None if victim else director.player.tile

    def can_reflect(self, scene, shot):
        return self.returns

    def on_reflect(self, director, shot):
        director.announce("reflected")
