"""To use this plug-in, put these lines in a new YAML file in the pack's data folder.

throwables:
  pot:
    power: {type: example, kind: slime}
"""

from rhythm_dungeon.plugins import Director, Throwable, Tile


class Example(Throwable):
    """Lets an enemy out where it breaks."""

    kind: str = "slime"
    """The kind of enemy that was inside."""

    def land(self, director: Director, tile: Tile) -> None:
        director.summon(self.kind, tile)
