"""To use this plug-in, set a spawner's `rule` to `example` in Tiled."""

from collections.abc import Sequence

from rhythm_dungeon.plugins import Scene, Spawner


class Example(Spawner):
    """Adds a slime to each of the map's waves while the player is unhurt."""

    def wave(self, scene: Scene, number: int, drawn: Sequence[str]) -> Sequence[str]:
        # An empty first wave makes the spawner wait, and an empty later one ends the fight.
        unhurt = scene.player.health == scene.player.full_health
        return [*drawn, "slime"] if drawn and unhurt else drawn
