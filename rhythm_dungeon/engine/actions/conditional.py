"""This consideration lets a brain ask whatever a trigger's conditions can."""

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.brain.batch import Batch, Numbers
from rhythm_dungeon.engine.brain.considerations import CONSIDERATIONS, ConsiderationType
from rhythm_dungeon.engine.definitions.action import ActionSettings, ConsiderationSettings
from rhythm_dungeon.engine.definitions.effects import Conditions
from rhythm_dungeon.engine.effects.conditions import conditions_hold
from rhythm_dungeon.engine.effects.effect import Cause


class ConditionalSettings(ConsiderationSettings):
    conditions: Conditions = ()
    """These must all hold. Their `other` is the enemy's target."""
    unless: Conditions = ()
    """Conditions of which none may hold."""

    @property
    def when(self) -> Conditions:
        return self.conditions


@CONSIDERATIONS.add_class("conditions")
class Conditional(ConsiderationType[ConditionalSettings]):
    """1 if some of a trigger's conditions hold, and otherwise 0."""

    settings = ConditionalSettings

    def score(self, batch: Batch, settings: ConditionalSettings, action: ActionSettings) -> Numbers:
        causes = (Cause(enemy, enemy.kind, enemy.id, batch.target) for enemy in batch.enemies)
        return [ONE if conditions_hold(batch.world, cause, settings) else 0 for cause in causes]
