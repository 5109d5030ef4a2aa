"""These adapters run plug-ins' effects and conditions."""

from rhythm_dungeon.engine.effects.conditions import Condition
from rhythm_dungeon.engine.effects.effect import Cause, Effect
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import Adapter
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import Fighter, Scene, view_of


def _parties(world: World, cause: Cause) -> tuple[Fighter, Fighter | None]:
    return view_of(world, cause.owner), view_of(world, cause.other) if cause.other else None


class PluggedEffect(Adapter[seams.Effect], Effect[seams.Effect]):
    """Runs an `Effect` plug-in."""

    def apply(self, world: World, cause: Cause, settings: seams.Effect) -> None:
        self.tell(world, settings.apply, Director(world, self.name), *_parties(world, cause))


class PluggedCondition(Adapter[seams.Condition], Condition[seams.Condition]):
    """Runs a `Condition` plug-in. One that fails does not hold."""

    def holds(self, world: World, cause: Cause, settings: seams.Condition) -> bool:
        view = Scene(world), *_parties(world, cause)
        return self.ask(world, settings.holds, *view, check=checks.truth, otherwise=False)
