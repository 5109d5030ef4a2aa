"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

weapons:
  sword:
    power: {type: example, extra_damage: 1}
"""

from dataclasses import replace

from rhythm_dungeon.plugins import Director, Fighter, Hit, Hits, Weapon


class Example(Weapon):
    """Strikes harder at a victim who is unhurt."""

    extra_damage: Hits = 1
    """Added to the first wound."""

    def strike(self, director: Director, wielder: Fighter, victim: Fighter, hit: Hit) -> Hit:
        if victim.health < victim.full_health:
            return hit
        return replace(hit, damage=hit.damage + self.extra_damage)
