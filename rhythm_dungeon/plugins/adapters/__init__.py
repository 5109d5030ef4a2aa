"""Adapters turn a plug-in's class into an entry of the engine's registries. They are not public."""

import re
from collections.abc import Mapping
from inspect import isabstract
from typing import Any

from rhythm_dungeon.plugins import seams
from rhythm_dungeon.plugins.adapters import attacks, behaviour, combat, effects, rules
from rhythm_dungeon.plugins.adapters.base import Adapter
from rhythm_dungeon.plugins.checks import PluginError

_ADAPTERS: Mapping[type[seams.Plugin], tuple[str, type[Adapter[Any]]]] = {
    seams.Action: ("action", behaviour.PluggedAction),
    seams.Consideration: ("consideration", behaviour.PluggedConsideration),
    seams.BatchConsideration: ("consideration", behaviour.PluggedBatchConsideration),
    seams.Decider: ("decider", behaviour.PluggedDecider),
    seams.Attack: ("attack", attacks.PluggedAttack),
    seams.Projectile: ("attack", attacks.PluggedProjectile),
    seams.Throwable: ("throwable_power", combat.PluggedThrowable),
    seams.Weapon: ("weapon_power", combat.PluggedWeapon),
    seams.Interceptor: ("interceptor", combat.PluggedInterceptor),
    seams.Effect: ("effect", effects.PluggedEffect),
    seams.Condition: ("condition", effects.PluggedCondition),
    seams.TeamRule: ("team_rule", rules.PluggedTeamRule),
    seams.GroupRule: ("group_rule", rules.PluggedGroupRule),
    seams.Spawner: ("spawn_rule", rules.PluggedSpawner),
    seams.Listener: ("listener", rules.PluggedListener),
    seams.Senses: ("detection", behaviour.PluggedSenses),
    seams.Movement: ("movement", behaviour.PluggedMovement),
    seams.Idle: ("idle", behaviour.PluggedIdle),
    seams.FeedbackOutput: ("feedback_output", rules.PluggedOutput),
}
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def plugin_name(class_name: str) -> str:
    """Returns a class's name in snake case, as data spells it."""
    return _WORD_START.sub("_", class_name).lower()


SEAM_SORTS = {plugin_name(seam.__name__): sort for seam, (sort, _) in _ADAPTERS.items()}
"""This maps each seam's name to the sort of registry that its plug-ins join."""


def is_plugin(candidate: object) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, tuple(_ADAPTERS))


def adapt_plugin(plugin: type[seams.Plugin]) -> tuple[str, str, object]:
    """Returns the registry sort, the name and the registry entry for a plug-in's class."""
    if isabstract(plugin):
        raise PluginError(f"it needs a method `{min(plugin.__abstractmethods__)}`")
    plugin.model_rebuild()
    sort, adapter = next(found for seam, found in _ADAPTERS.items() if issubclass(plugin, seam))
    name = plugin_name(plugin.__name__)
    # The library describes an entry by its class, so each entry gets a class of its own.
    namespace = {"__doc__": plugin.__doc__, "__module__": plugin.__module__}
    return sort, name, type(plugin.__name__, (adapter,), namespace)(name, plugin)
