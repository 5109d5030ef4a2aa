"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

enemies:
  cultist:
    interceptors: [{type: example, blows: 1}]
"""

from dataclasses import replace

from rhythm_dungeon.plugins import Director, Fighter, Hit, Hits, Interceptor


class Example(Interceptor):
    """Stops the first few blows, and then wears out."""

    blows: Hits = 1
    """How many it stops."""

    def intercept(self, director: Director, victim: Fighter, hit: Hit) -> Hit:
        # Keep state with `remember`, never on `self`, so that saves and replays hold it.
        stopped = director.recall("example", 0, victim)
        if stopped >= self.blows:
            return hit
        director.remember("example", stopped + 1, victim)
        return replace(hit, damage=0, poise=0, knockback_tiles=0, blocked=True)
