"""A bot estimates what a trigger is worth from how often it would fire, and what it would do.

The figures are rough assumptions about an ordinary run. They name moments, conditions and effects,
and never an item.
"""

from collections.abc import Iterable, Mapping
from math import prod

from rhythm_dungeon.engine.definitions.effects import (
    EffectSettings,
    Target,
    TargetedSettings,
    Trigger,
    Whose,
)
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.effects.common import GiveSettings

_TIMES: Mapping[str, float] = {
    "beat": 100,
    "step": 60,
    "hit": 22,
    "strike": 18,
    "kill": 8,
    "coin": 6,
    "dodge": 4,
    "heavy_strike": 3,
    "groove": 2,
    "section": 2,
    "parried": 1.5,
    "level_start": 0.5,
}
"""Each moment comes this often in a hundred beats, and any other about once."""
_OTHERS_TIMES = 6
"""A moment that happens to somebody else comes this often."""
_SHARES: Mapping[str, float] = {
    "downbeat": 0.25,
    "bar_beat": 0.25,
    "unaware": 0.15,
    "helpless": 0.2,
    "boss": 0.15,
    "has": 0.1,
    "health_at_most": 0.3,
    "attacking": 0.3,
    "named": 0.35,
    "foe_within": 0.4,
    "gold_at_least": 0.9,
    "alive": 0.65,
    "groove_at_least": 0.65,
}
"""Each condition holds this share of the time, and any other half of it."""
_DAMAGE_HEARTS = 0.45
"""One more damage in every hundred beats is worth this many hearts over the rest of a run."""
_DAMAGES: Mapping[str, float] = {
    "hurt": 1,
    "strike": 1.3,
    "blast": 0.4,
    "shoot": 1.5,
    "stagger": 0.4,
    "push": 0.3,
    "heal": 12,
    "gold": 0.2,
    "spend": -0.1,
    "groove": 0.08,
    "noise": -0.03,
    "ready": 0.7,
}
"""One point of each effect is worth as much as this damage, and any other effect is worth half."""
_STATUS_DAMAGE = 2.0
_MAX_POINTS = 100
_FOES_IN_AREA = 0.8


def triggers_hearts(triggers: Iterable[Trigger], rules: Rules) -> float:
    """Returns what having some triggers is worth over the rest of a run, in hearts."""
    return _DAMAGE_HEARTS * sum(
        _firings(trigger) * sum(_damage(effect, rules) for effect in trigger.do)
        for trigger in triggers
    )


def _firings(trigger: Trigger) -> float:
    """Returns how often a trigger fires in a hundred beats."""
    times = _TIMES.get(trigger.on, 1) if trigger.whose is Whose.OWN else _OTHERS_TIMES
    times *= prod(_SHARES.get(each.type, 0.5) for each in trigger.when)
    times *= prod(1 - _SHARES.get(each.type, 0.5) for each in trigger.unless)
    return 100 / (100 * trigger.every / times + trigger.cooldown_beats)


def _damage(effect: EffectSettings, rules: Rules) -> float:
    """Returns the damage that one effect is as good as. Harm to the hero counts against it."""
    amount = getattr(effect, effect.type, 1)
    worth = _DAMAGES.get(effect.type, 0.5) * min(amount if type(amount) is int else 1, _MAX_POINTS)
    if not isinstance(effect, TargetedSettings):
        return worth
    if isinstance(effect, GiveSettings):
        boons = rules.statuses[effect.give].boons
        helps_hero = boons is not None and (boons.haste_beats > 0 or boons.damage > 0)
        worth = _STATUS_DAMAGE if helps_hero == (effect.to is Target.SELF) else -_STATUS_DAMAGE / 2
    elif effect.to is Target.SELF and effect.type == "hurt":
        worth = -worth
    return worth if effect.to in (Target.SELF, Target.OTHER) else worth * _FOES_IN_AREA
