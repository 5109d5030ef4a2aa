"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

weapons:
  sword:
    triggers: {on: hit, do: {type: example, beats: 4}}
"""

from rhythm_dungeon.plugins import Beats, Director, Effect, Fighter


class Example(Effect):
    """Slows the other fighter, or freezes one that is slowed already."""

    beats: Beats = 4
    """For which the status lasts."""

    def apply(self, director: Director, owner: Fighter, other: Fighter | None) -> None:
        if other:
            status = "freeze" if "slow" in other.statuses else "slow"
            director.give(other, status, self.beats, by=owner)
