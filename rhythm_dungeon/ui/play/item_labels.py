"""Items, weapons and skills in the player's words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.engine.items import Refusal, appraise, gold_short
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.notices import titled

_READING_STEPS = 2
_TRADE = {"price", "tier", "unlocked_by", "ranks"}
_HOLDERS = (Role.SHOP, Role.ITEM, Role.WEAPON, Role.RACK)
_REFUSALS = {
    Refusal.HAS_ONE: "You have one",
    Refusal.HAS_ENOUGH: "You can carry no more",
    Refusal.UNHURT: "You are not hurt",
}


@dataclass(frozen=True)
class Label:
    name: str
    sprite: str
    description: str
    note: str = ""


def killer_name(killer: str, rules: Rules) -> str:
    """It may be an enemy, a trap or a thing."""
    return rules.enemies[killer].title if killer in rules.enemies else titled(killer)


def _effects(entry: Settings | None) -> str:
    """Its description or, with none, the settings that make it what it is."""
    given = entry.model_dump(mode="json", exclude_defaults=True, exclude=_TRADE) if entry else {}
    return given.get("description") or ", ".join(_in_words(given)).capitalize()


def _in_words(settings: Mapping[str, Any]) -> Iterator[str]:
    for name, value in settings.items():
        if isinstance(value, Mapping):
            yield from _in_words(value)
        else:
            words = name if isinstance(value, list | bool) else f"{name} {value}"
            yield words.replace("_", " ")


def ware_label(name: str, rules: Rules, note: str = "") -> Label:
    ware = rules.items.get(name) or rules.weapons.get(name)
    return Label(titled(name), f"things/{name}", _effects(ware), note)


def skill_label(name: str, rank: int, rules: Rules) -> Label:
    skill = rules.skills.get(name)
    note = f"Rank {rank} of {skill.ranks}" if skill and skill.ranks > 1 else ""
    return Label(titled(name), f"things/skill_{name}", _effects(skill), note)


def offered(player: Player, rules: Rules) -> list[Label]:
    return [skill_label(name, player.skills.count(name) + 1, rules) for name in player.offer]


def carried(player: Player, rules: Rules) -> list[Label]:
    names = Counter(filter(None, (player.weapon, *player.items)))
    names += Counter(potion=player.potions, bomb=player.bombs)
    return [
        *(ware_label(name, rules, f"\xd7{count}" * (count > 1)) for name, count in names.items()),
        *(skill_label(name, rank, rules) for name, rank in Counter(player.skills).items()),
    ]


def ware_at_hand(frame: Frame, rules: Rules) -> Thing | None:
    """The one that picking up would take or, with none in reach, the nearest in view.

    Loose gold needs no card, which would only hide a sign.
    """
    player, sight, wares = frame.player, frame.sight, rules.wares
    near = (
        thing
        for thing in frame.things
        if thing.role in _HOLDERS
        and steps_to(thing.tile, 1, player.tile) <= _READING_STEPS
        and thing.item in wares
        and not (thing.role is Role.ITEM and rules.items[thing.item].is_money)
        and (sight is None or thing.tile in sight.visible)
    )
    return min(
        near,
        key=lambda each: (each != player.at_hand, steps_to(each.tile, 1, player.tile)),
        default=None,
    )


def consequence(name: str, player: Player, rules: Rules) -> str:
    """Says what a ware would replace, or why it would be of no use."""
    appraisal = appraise(rules, name, player)
    if appraisal.refusal:
        return _REFUSALS[appraisal.refusal]
    return f"Replaces your {appraisal.replaces.replace('_', ' ')}" if appraisal.replaces else ""


def way_to_take(thing: Thing, player: Player, rules: Rules) -> str:
    """Names the key that would take or buy a ware, but only if a press now would do so."""
    if thing.role is Role.SHOP:
        if appraise(rules, thing.item, player).refusal:
            return ""
        if short := gold_short(thing, player.gold):
            return f"You are {short} gold short"
    if thing != player.at_hand:
        return ""
    return "{pick_up} buy" if thing.role is Role.SHOP else "{pick_up} take"
