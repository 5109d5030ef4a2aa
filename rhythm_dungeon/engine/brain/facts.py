"""What an enemy knows: flags, which are 0 or 1, and values, which are whole numbers."""

import numpy as np

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import rim
from rhythm_dungeon.engine.brain.batch import Batch, Column, Fact
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy

FLAGS: Registry[Fact] = Registry()
VALUES: Registry[Fact] = Registry()


@FLAGS.add("is_alert")
def is_alert(batch: Batch) -> Column:
    alert = Awareness.ALERT
    return batch.column([enemy.awareness is alert for enemy in batch.enemies])


@FLAGS.add("beside_own_kind")
def beside_own_kind(batch: Batch) -> Column:
    def has_twin(enemy: Enemy) -> bool:
        others = map(batch.world.holders.get, rim(enemy.tile, enemy.size))
        return any(other is not None and other.kind == enemy.kind for other in others)

    return batch.column(map(has_twin, batch.enemies))


@VALUES.add("distance_tiles")
def distance_tiles(batch: Batch) -> Column:
    """Steps from the body's edge to the player, as if there were no walls."""
    steps: Column = np.abs(batch.offsets[:, 0]) + np.abs(batch.offsets[:, 1])
    return steps


@VALUES.add("health_percent")
def health_percent(batch: Batch) -> Column:
    return batch.column([enemy.health for enemy in batch.enemies]) * 100 // batch.definition.health
