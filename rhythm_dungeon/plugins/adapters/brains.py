from collections.abc import Mapping
from typing import Any

import numpy as np

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.brain.batch import Batch, Column
from rhythm_dungeon.engine.brain.considerations import Consideration
from rhythm_dungeon.engine.brain.deciders import best
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.adapter import Adapter, NamedAdapter
from rhythm_dungeon.plugins.fighters import Crowd, Enemy
from rhythm_dungeon.plugins.scene import Scene


class PluggedConsideration(Adapter[seams.Consideration], Consideration[seams.Consideration]):
    def score(self, batch: Batch, settings: seams.Consideration, action: ActionSettings) -> Column:
        scene = Scene(batch.world)
        return batch.column(
            self.ask(batch.world, settings.score, scene, enemy, check=checks.share, otherwise=0)
            for enemy in Crowd(batch)
        )


class PluggedBatchConsideration(
    Adapter[seams.BatchConsideration], Consideration[seams.BatchConsideration]
):
    def score(
        self, batch: Batch, settings: seams.BatchConsideration, action: ActionSettings
    ) -> Column:
        def check(answer: Any) -> Column:
            scores, count = np.asarray(answer), len(batch.enemies)
            fits = scores.dtype.kind in "biuf" and scores.shape in ((), (count,))
            if not (fits and ((scores >= 0) & (scores <= 1)).all()):
                raise checks.NonsenseError(answer, f"a number from 0 to 1 for each of {count}")
            return batch.filled(0) + np.rint(scores.astype(np.float64) * ONE).astype(np.int64)

        view = Scene(batch.world), Crowd(batch)
        return self.ask(batch.world, settings.score, *view, check=check, otherwise=batch.filled(0))


class PluggedDecider(NamedAdapter[seams.Decider]):
    def __call__(self, world: World, enemy: bodies.Enemy, scores: Mapping[str, int]) -> list[str]:
        ranked = best(world, enemy, scores)
        if not ranked:
            return ranked
        pick = self.ask(
            world,
            self.plugin.choose,
            *(Scene(world), Enemy(world, enemy), {name: scores[name] / ONE for name in ranked}),
            check=lambda answer: checks.name(answer, scores),
            otherwise=ranked[0],
        )
        return sorted(ranked, key=lambda name: name != pick)
