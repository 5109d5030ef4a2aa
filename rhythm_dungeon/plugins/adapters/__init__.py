"""Makes a plug-in's class into an entry of the engine's registries. None of this is public."""

import re
from collections.abc import Mapping
from inspect import isabstract
from typing import Any

from rhythm_dungeon.plugins import seams
from rhythm_dungeon.plugins.adapters import actions, attacks, brains, feedback, hits, rules, ways
from rhythm_dungeon.plugins.adapters.adapter import Adapter
from rhythm_dungeon.plugins.checks import UnusableError

_ADAPTERS: Mapping[type[seams.Plugin], tuple[str, type[Adapter[Any]]]] = {
    seams.Action: ("action", actions.PluggedAction),
    seams.Consideration: ("consideration", brains.PluggedConsideration),
    seams.BatchConsideration: ("consideration", brains.PluggedBatchConsideration),
    seams.Decider: ("decider", brains.PluggedDecider),
    seams.Attack: ("attack", attacks.PluggedAttack),
    seams.Projectile: ("attack", attacks.PluggedProjectile),
    seams.Throwable: ("throwable_power", hits.PluggedThrowable),
    seams.Weapon: ("weapon_power", hits.PluggedWeapon),
    seams.Interceptor: ("interceptor", hits.PluggedInterceptor),
    seams.TeamRule: ("team_rule", rules.PluggedTeamRule),
    seams.GroupRule: ("group_rule", rules.PluggedGroupRule),
    seams.Spawner: ("spawn_rule", rules.PluggedSpawner),
    seams.Listener: ("listener", rules.PluggedListener),
    seams.Senses: ("detection", ways.PluggedSenses),
    seams.Movement: ("movement", ways.PluggedMovement),
    seams.Idle: ("idle", ways.PluggedIdle),
    seams.FeedbackOutput: ("feedback_output", feedback.PluggedOutput),
}
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def is_plugin(candidate: object) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, tuple(_ADAPTERS))


def adapted(plugin: type[seams.Plugin]) -> tuple[str, str, object]:
    """Its sort, its name and its entry."""
    if isabstract(plugin):
        raise UnusableError(f"it needs a method `{min(plugin.__abstractmethods__)}`")
    plugin.model_rebuild()
    sort, adapter = next(found for seam, found in _ADAPTERS.items() if issubclass(plugin, seam))
    name = _WORD_START.sub("_", plugin.__name__).lower()
    # A class of its own, as an entry is described by its class.
    described = {"__doc__": plugin.__doc__, "__module__": plugin.__module__}
    return sort, name, type(plugin.__name__, (adapter,), described)(name, plugin)
