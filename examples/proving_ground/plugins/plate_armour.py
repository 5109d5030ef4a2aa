from dataclasses import replace

from rhythm_dungeon.plugins import Director, Fighter, Hit, Hits, Interceptor


class PlateArmour(Interceptor):
    """Each plate stops one blow from the front, and falls off. The back is bare."""

    plates: Hits = 2

    def intercept(self, director: Director, victim: Fighter, hit: Hit) -> Hit:
        left = director.recall("plates", self.plates, victim)
        if not (left and hit.damage) or victim.toward(hit.source) != victim.facing:
            return hit
        director.remember("plates", left - 1, victim)
        return replace(hit, damage=0, poise=0, knockback_tiles=0, blocked=True)
