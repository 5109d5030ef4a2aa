"""These functions describe items, weapons and skills in the words that the player reads."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rhythm_dungeon.content.heroes import describe_rescues
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.effects import (
    ConditionSettings,
    EffectSettings,
    ItemUse,
    Trigger,
)
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.engine.items import WareRefusal, appraise
from rhythm_dungeon.engine.shops import gold_short
from rhythm_dungeon.engine.shrines import is_on_offer
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.play.status_looks import status_icon

_LABEL_RANGE_STEPS = 2
_MAX_NAMED_KIN = 2
_UNSPOKEN_SETTINGS = {
    "price",
    "tier",
    "unlocked_by",
    "ranks",
    "shortcut",
    "sign",
    "cover",
    "tint",
    "family",
}
_NESTED = (Trigger, EffectSettings, ConditionSettings)
_SILENT_KEYS = ("triggers", "do")
_ITEM_ROLES = (Role.SHOP, Role.ITEM, Role.WEAPON, Role.RACK)
_REFUSALS = {
    WareRefusal.USELESS: "It is of no use to this hero",
    WareRefusal.HAS_ONE: "You have one",
    WareRefusal.HAS_ENOUGH: "You can carry no more",
    WareRefusal.UNHURT: "You are not hurt",
}


@dataclass(frozen=True)
class ItemLabel:
    """An item label holds the name, icon and text that describe an item, a weapon or a skill."""

    name: str
    sprite: str
    description: str
    note: str = ""
    family: str = ""
    """A relic is of this family."""


def killer_name(killer: str, rules: Rules) -> str:
    """Returns the display name of the enemy, trap or thing that killed the hero."""
    return rules.enemies[killer].title if killer in rules.enemies else readable_name(killer)


def _describe(entry: Settings | None) -> str:
    """Returns an entry's description or, if it has none, its non-default settings in words."""
    given = _given_settings(entry) if entry else {}
    return given.get("description") or ", ".join(_settings_as_words(given)).capitalize()


def _given_settings(entry: Settings) -> dict[str, Any]:
    fields = type(entry).model_fields
    return {
        name: value
        for name, value in entry
        if name in fields.keys() - _UNSPOKEN_SETTINGS
        and not (name == "type" and value in fields)
        and value != fields[name].get_default(call_default_factory=True)
    }


def _settings_as_words(settings: Mapping[str, Any]) -> Iterator[str]:
    """Yields a phrase for each setting. A trigger reads as its YAML does, with its moment first."""
    for name, value in sorted(settings.items(), key=lambda setting: setting[0] != "on"):
        parts = value if isinstance(value, tuple) else (value,)
        if isinstance(value, Mapping):
            yield from _settings_as_words(value)
        elif parts and all(isinstance(part, _NESTED) for part in parts):
            words = (" ".join(_settings_as_words(_given_settings(part))) for part in parts)
            yield ("" if name in _SILENT_KEYS else f"{name} ") + " and ".join(words)
        elif isinstance(value, Settings):
            yield from _settings_as_words(_given_settings(value))
        else:
            phrase = name if isinstance(value, tuple | bool) else f"{name} {value}"
            yield phrase.removeprefix("type ").replace("_", " ")


def item_label(name: str, rules: Rules, note: str = "") -> ItemLabel:
    """Returns the label of an item or a weapon."""
    ware = rules.items.get(name) or rules.weapons.get(name)
    use = rules.items[name].use if name in rules.items else None
    description = " ".join((_describe(ware), *_use_limits(use))) if use else _describe(ware)
    family = rules.items[name].family if name in rules.items else ""
    return ItemLabel(readable_name(name), f"things/{name}", description, note, family)


def family_note(name: str, player: Player, rules: Rules) -> str:
    """Returns text that gives a relic's family, and the others of it that the hero has."""
    if not (name in rules.items and (family := rules.items[name].family)):
        return ""
    held = (each for each in dict.fromkeys(player.items) if each != name and each in rules.items)
    kin = [readable_name(each) for each in held if rules.items[each].family == family]
    heading = f"{readable_name(family)} relic"
    if len(kin) > _MAX_NAMED_KIN:
        return f"{heading}: you have {len(kin)} more"
    return f"{heading}: you have {' and '.join(kin)}" if kin else heading


def _use_limits(use: ItemUse) -> Iterator[str]:
    if use.charges > 1:
        yield f"{use.charges} uses."
    if use.cooldown_beats > 1:
        yield f"Once in {use.cooldown_beats} beats."


def status_labels(rules: Rules) -> list[ItemLabel]:
    """Returns the label of every status, for the pause menu."""
    return [
        ItemLabel(readable_name(name), status_icon(status), _describe(status))
        for name, status in rules.statuses.items()
    ]


def _skill_label(name: str, rank: int, rules: Rules) -> ItemLabel:
    skill = rules.skills.get(name)
    note = f"Rank {rank} of {skill.ranks}" if skill and skill.ranks > 1 else ""
    return ItemLabel(readable_name(name), f"things/skill_{name}", _describe(skill), note)


def offered_skill_labels(player: Player, rules: Rules) -> list[ItemLabel]:
    """Returns the labels of the skills that the player may choose from now."""
    return [_skill_label(name, player.skills.count(name) + 1, rules) for name in player.offer]


def inventory_labels(player: Player, rules: Rules) -> list[ItemLabel]:
    """Returns the labels of the player's weapon, items and skills."""
    names = Counter(filter(None, (player.weapon, *player.items)))
    names |= Counter(player.charges)
    return [
        *(item_label(name, rules, f"\xd7{n}" if n > 1 else "") for name, n in names.items()),
        *(_skill_label(name, rank, rules) for name, rank in Counter(player.skills).items()),
    ]


def found_labels(frame: Frame, rules: Rules) -> list[ItemLabel]:
    """Returns the labels of the items, weapons, skills and prisoners that a beat has won."""
    labels = []
    for event in frame.events:
        if event.who != HERO or not event.name:
            continue
        if event.moment is Moment.SKILL:
            labels.append(_skill_label(event.name, event.amount or 1, rules))
        elif event.moment in (Moment.PICK_UP, Moment.EQUIP) and event.name in rules.wares:
            labels.append(item_label(event.name, rules))
        elif event.moment is Moment.RESCUE and (gains := describe_rescues(rules, [event.name])):
            heroes = (hero for hero in rules.heroes.values() if hero.unlocked_by == event.name)
            sprite = next((hero.sprite for hero in heroes), "things/prisoner")
            labels.append(ItemLabel(f"{readable_name(event.name)} freed", sprite, gains))
    return labels


def nearest_item(frame: Frame, rules: Rules) -> Thing | None:
    """Returns the item that picking up would take or, failing that, the nearest one in view.

    A reroll or a shrine counts as an item. Loose gold is left out, because it needs no explaining.
    """
    player, sight = frame.player, frame.sight
    near = (
        thing
        for thing in frame.things
        if steps_to(thing.tile, 1, player.tile) <= _LABEL_RANGE_STEPS
        and _has_card(thing, rules)
        and (sight is None or thing.tile in sight.visible)
    )
    return min(
        near,
        key=lambda each: (each != player.at_hand, steps_to(each.tile, 1, player.tile)),
        default=None,
    )


def _has_card(thing: Thing, rules: Rules) -> bool:
    if thing.role not in _ITEM_ROLES:
        return thing.role is Role.REROLL or (is_on_offer(thing) and thing.bargain in rules.shrines)
    is_ware = thing.item in rules.wares
    return is_ware and not (thing.role is Role.ITEM and rules.items[thing.item].is_money)


def pick_up_note(name: str, player: Player, rules: Rules) -> str:
    """Returns text that says what an item would replace, or why it would be of no use."""
    appraisal = appraise(rules, name, player)
    if appraisal.refusal:
        return _REFUSALS[appraisal.refusal]
    return f"Replaces your {appraisal.replaces.replace('_', ' ')}" if appraisal.replaces else ""


def pick_up_prompt(thing: Thing, player: Player, rules: Rules) -> str:
    """Returns the prompt to take or buy an item if that would work, or else what is short."""
    if thing.role is not Role.SHOP:
        words = "take" if thing.choice is None else "take it, and lose the rest"
        return use_prompt(thing, player, words)
    if appraise(rules, thing.item, player).refusal:
        return ""
    words = f"buy for {hearts_in_words(thing.hearts)}" if thing.hearts else "buy"
    return use_prompt(thing, player, words)


def use_prompt(thing: Thing, player: Player, words: str) -> str:
    """Returns why the hero cannot pay for a thing or else, if it is in reach, what Use does."""
    if short := gold_short(thing, player.gold):
        return f"You are {short} gold short"
    if thing.hearts >= player.health:
        return f"It costs {hearts_in_words(thing.hearts)}, and never your last"
    if thing == player.at_hand and not player.carrying:
        if player.spin:
            return f"Spin to {words}: {' '.join(f'{{{way}}}' for way in player.spin)}"
        return "" if player.directions_only else f"{{use}} {words}"
    if player.directions_only and not thing.hearts:
        return f"Stand on it and spin to {words}"
    return f"Costs {hearts_in_words(thing.hearts)}" if thing.hearts and not thing.bargain else ""


def hearts_in_words(hearts: int) -> str:
    return "1 heart" if hearts == 1 else f"{hearts} hearts"


def status_description(name: str, rules: Rules) -> str:
    return _describe(rules.statuses[name])
