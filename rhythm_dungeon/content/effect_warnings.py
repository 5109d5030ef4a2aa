"""These checks warn of statuses, triggers and uses that are valid, but can never do anything."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.content.settings.validation import users_origin
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.action import BlowSettings
from rhythm_dungeon.engine.definitions.effects import (
    CAUSED_MOMENTS,
    EACH_BEAT,
    LEVEL_START,
    ConditionSettings,
    EffectSettings,
    Party,
    Place,
    Reaction,
    Target,
    Trigger,
    Whose,
)
from rhythm_dungeon.engine.definitions.feedback import Moment
from rhythm_dungeon.engine.definitions.status import StatusDefinition
from rhythm_dungeon.engine.definitions.team import team_warnings
from rhythm_dungeon.errors import suggestion

HERO_MOMENTS = (
    *(Moment.STEP, Moment.BUMP, Moment.LOUD_STEP, Moment.STRIKE, Moment.NOT_READY, Moment.CHARGE),
    *(Moment.HEAVY_STRIKE, Moment.DODGE, Moment.THROW, Moment.USE, Moment.STRUGGLE, Moment.JUMP),
    *(Moment.OPEN, Moment.LOCKED, Moment.RESCUE, Moment.GROOVE, Moment.GROOVE_LOST, Moment.COIN),
    *(Moment.BUY, Moment.CANNOT_AFFORD, Moment.EQUIP, Moment.LEVEL_UP, Moment.SKILL, Moment.PRIZE),
    *(Moment.ABSORBED, Moment.REVIVED, Moment.RELIC, Moment.SPEND, Moment.REROLL, Moment.BARGAIN),
    *(Moment.SPIN, Moment.MISSED_BEAT),
    *(Moment.PAY_HEARTS, Moment.TOO_WEAK, Moment.CHALLENGE_WON),
)
"""These moments happen only to the hero."""
ENEMY_MOMENTS = (
    *(Moment.ALERT, Moment.SUSPICIOUS, Moment.GAVE_UP, Moment.JOINED, Moment.APPEAR, Moment.WINDUP),
    *(Moment.SWING, Moment.TOUCH, Moment.DASH, Moment.TELEPORT, Moment.TAUNT, Moment.ALARM),
    *(Moment.ROAR, Moment.CAST, Moment.HIDE, Moment.EMERGE, Moment.STAGGERED, Moment.SLIPPED),
    *(Moment.LEAPT_OVER, Moment.SLAIN, Moment.RESISTED, Moment.ENTRANCE, Moment.SAY),
)
"""These moments happen only to enemies."""
PAIRED_MOMENTS = (
    *(Moment.HURT, Moment.DIED, Moment.BLOCKED, Moment.PARRIED, Moment.GUARD_BROKEN, Moment.EVADED),
    *(Moment.SLIPPED, Moment.ABSORBED, Moment.LEAPT_OVER, Moment.SLAIN, Moment.PUSHED),
    *(Moment.STATUS, Moment.STATUS_ENDED, Moment.RESISTED, Moment.APPEAR, Moment.CUSTOM),
)
"""Only these moments, and those that a status reports, can involve a second fighter."""

_EFFECTS_ON_ENEMIES = ("push", "stagger", "strike")
_CONDITIONS_ON_ENEMIES = ("boss", "kind", "unaware", "phase")
_CONDITIONS_ON_EVENTS = ("named", "amount_at_least")

EventNames = Mapping[str, Collection[str]]


def effect_warnings(
    library: Library, hero: Node, event_names: EventNames
) -> Iterator[tuple[Origin, str]]:
    """Yields the place and the cause of each warning. `hero` is that section of the data."""
    rules, entries = library.own_rules, library.vocabulary
    checker = _TriggerChecker(rules.statuses.values(), event_names)
    base = hero.get("triggers")  # Each of the heroes has these first, and then its own.
    inherited = len(base.value) if base and isinstance(base.value, tuple) else int(bool(base))
    owners = [
        (hero, rules.hero.triggers, Place.HERO),
        *(
            (entries["hero"][n], e.triggers[inherited:], Place.HERO)
            for n, e in rules.heroes.items()
        ),
        *((entries["item"][n], e.triggers, Place.HERO) for n, e in rules.items.items()),
        *((entries["skill"][n], e.triggers, Place.HERO) for n, e in rules.skills.items()),
        *((entries["kind"][n], e.triggers, Place.ENEMY) for n, e in library.kinds.items()),
        *((entries["weapon"][n], e.triggers, Place.ANYONE) for n, e in rules.weapons.items()),
        *((entries["status"][n], e.triggers, None) for n, e in rules.statuses.items()),
    ]
    for entry, triggers, place in owners:
        # An entry that only inherits its triggers is warned of where they are written.
        if node := entry.get("triggers"):
            nodes = node.value if isinstance(node.value, tuple) else (node,)
            for written, trigger in zip(nodes, triggers, strict=False):
                yield from ((written.origin, cause) for cause in checker.causes(trigger, place))
    for name, item in rules.items.items():
        if item.use and (node := entries["item"][name].get("use")):
            causes = _reaction_causes(item.use, Place.HERO, has_event=False)
            yield from ((users_origin(node), cause) for cause in causes)
    for name, status in rules.statuses.items():
        origin = users_origin(entries["status"][name])
        yield from ((origin, cause) for cause in _status_causes(name, status, rules.teams))


def enemy_trigger_causes(library: Library, triggers: Iterable[Trigger]) -> Iterator[str]:
    """Yields the cause of each warning about the triggers that a map gives an enemy."""
    checker = _TriggerChecker(library.own_rules.statuses.values(), {})
    return (cause for trigger in triggers for cause in checker.causes(trigger, Place.ENEMY))


def _status_causes(name: str, status: StatusDefinition, teams: Collection[str]) -> Iterator[str]:
    if status.break_damage and not status.ends_on_hit:
        yield f"the break_damage of {name} does nothing without `ends_on_hit: true`"
    if not (status.sign or status.cover or status.tint):
        yield f"nobody can see {name}; give it a sign, a cover or a tint"
    if status.team:
        yield from team_warnings(status.team, teams)


class _TriggerChecker:
    """Finds the parts of a trigger that can never fire, hold or act."""

    def __init__(self, statuses: Iterable[StatusDefinition], event_names: EventNames) -> None:
        self._event_names = event_names
        self._status_moments = {m for each in statuses for m in (each.moment, each.end_moment)}

    def causes(self, trigger: Trigger, place: Place | None) -> Iterator[str]:
        """Checks a trigger that is written in a place, or in a status if that is None."""
        on, is_own = trigger.on, trigger.whose is Whose.OWN
        if is_own and on not in self._status_moments:
            if cause := _why_it_never_fires(on, place):
                yield f"`on: {on}` never fires here, as {cause}"
                return
            alone = place and on not in (*CAUSED_MOMENTS, *PAIRED_MOMENTS)
            if alone and trigger.setting_with_other:
                yield f"`on: {on}` has no `other`; try `to: nearest_foe`, or `to: self`"
        for effect in trigger.do if is_own and on == Moment.DIED else ():
            if getattr(effect, "to", None) is Target.SELF:
                yield f"`{effect.type}` does nothing to `self`, who has died"
        yield from _reaction_causes(trigger, place, has_event=on not in (EACH_BEAT, LEVEL_START))
        known = self._event_names.get(trigger.moment)
        for condition in (*trigger.when, *trigger.unless):
            wanted = getattr(condition, "named", None)
            if wanted and known and not match(wanted, known):
                yield f'no {on} event is named "{wanted}"; {suggestion(wanted, known)}'


def _why_it_never_fires(on: str, place: Place | None) -> str | None:
    if place is Place.HERO and on == Moment.DIED:
        return "nothing follows the hero's death; try `on: kill`, or `revives`"
    if place is Place.HERO and on in ENEMY_MOMENTS:
        return "it happens only to enemies; add `whose: foe`"
    if place is Place.ENEMY and on == "leap_over":
        return "only the hero leaps over; try `on: leapt_over`"
    if place is Place.ENEMY and on in HERO_MOMENTS:
        return "it happens only to the hero; add `whose: foe`"
    return None


def _reaction_causes(reaction: Reaction, place: Place | None, has_event: bool) -> Iterator[str]:
    for condition in (*reaction.when, *reaction.unless):
        if condition.type in _CONDITIONS_ON_EVENTS and not has_event:
            yield f"`{condition.type}` never holds here, as there is no event to ask about"
        if place is Place.HERO and _asks_if_owner_is_an_enemy(condition):
            yield f"`{condition.type}` asks about the hero here, so it never holds; add `of: other`"
    for effect in reaction.do:
        if place is Place.HERO and _treats_owner_as_an_enemy(effect):
            yield f"`{effect.type}` acts only on enemies, and `self` is the hero here"
        if isinstance(effect, BlowSettings) and not getattr(effect, "slays", False):
            yield from (f"`{effect.type}` {cause}" for cause in effect.warnings())


def _asks_if_owner_is_an_enemy(condition: ConditionSettings) -> bool:
    return condition.type in _CONDITIONS_ON_ENEMIES and getattr(condition, "of", None) is Party.SELF


def _treats_owner_as_an_enemy(effect: EffectSettings) -> bool:
    return effect.type in _EFFECTS_ON_ENEMIES and getattr(effect, "to", None) is Target.SELF
