"""Items, weapons and skills in the player's words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rhythm_dungeon.engine.basics.tiles import ahead, neighbours, steps_to
from rhythm_dungeon.engine.definitions.gear import is_gear
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.wording import titled

_READING_STEPS = 2
_TRADE = {"price", "tier", "unlocked_by", "ranks"}
_HOLDERS = (Role.SHOP, Role.ITEM, Role.WEAPON, Role.RACK)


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
    reach = (player.tile, ahead(player.tile, player.facing), *neighbours(player.tile))
    near = (
        thing
        for thing in frame.things
        if thing.role in _HOLDERS
        and steps_to(thing.tile, 1, player.tile) <= _READING_STEPS
        and thing.item in wares
        and (thing.role is Role.SHOP or not getattr(wares[thing.item], "gold", 0))
        and (sight is None or thing.tile in sight.visible)
    )
    return min(near, key=lambda each: (*reach, each.tile).index(each.tile), default=None)


def consequence(name: str, player: Player, rules: Rules) -> str:
    """What it would replace, or why it would be of no use."""
    item = rules.items.get(name)
    if item is None:
        if name == player.weapon:
            return "You have one"
        return f"Replaces your {player.weapon.replace('_', ' ')}" if player.weapon else ""
    if is_gear(name, item) and player.items.count(name) >= item.most:
        return "You can carry no more"
    worn = (each for each in player.items if each in rules.items and each != name)
    old = next((each for each in worn if item.slot and rules.items[each].slot == item.slot), None)
    if old:
        return f"Replaces your {old.replace('_', ' ')}"
    return "You are not hurt" if item.heals and player.health >= player.full_health else ""
