"""These functions say which heroes a player has unlocked, and what a prisoner unlocks."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from rhythm_dungeon.content.floors.campaigns import title_case
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.rules import Rules


class Unlock(NamedTuple):
    """An unlock is a hero that the player has yet to earn."""

    hero: str
    title: str
    sprite: str
    rule: str
    task: str
    """This sentence says whom to free, and where."""


def stored_name(rules: Rules) -> str:
    """Returns the hero in play as runs and scores store it, which is blank for the default one."""
    return "" if rules.hero_name == next(iter(rules.heroes), "") else rules.hero_name


def fixed_hero(library: Library, campaign: str) -> str:
    """Returns the hero that a campaign is always played as, or "" if the player may choose."""
    definition = library.campaigns.get(match(campaign, library.campaigns) or "")
    return (definition and definition.hero) or ""


def unlocked_heroes(rules: Rules, rescued: Collection[str]) -> list[str]:
    """Returns the heroes that can be chosen after these rescues. The default one always can."""
    heroes = enumerate(rules.heroes.items())
    return [name for place, (name, h) in heroes if not place or h.unlocked_by in ("", *rescued)]


def is_locked(rules: Rules, rescued: Collection[str]) -> bool:
    """Says whether the hero in play has yet to be unlocked."""
    return rules.hero_name not in ("", *unlocked_heroes(rules, rescued))


def locked_heroes(library: Library, rescued: Collection[str]) -> list[Unlock]:
    """Returns the heroes that are still to be earned, in the order of the data."""
    unlocked, unlocks = unlocked_heroes(library.own_rules, rescued), []
    for name, hero in library.own_rules.heroes.items():
        if name not in unlocked:
            zone = hero.held_in and (library.zones[hero.held_in].title or title_case(hero.held_in))
            where = f" in the {zone.removeprefix('The ')}" if zone else ""
            task = f"Free the {hero.unlocked_by.replace('_', ' ')} from a cell{where}."
            unlocks.append(Unlock(name, hero.title, hero.sprite, hero.description, task))
    return unlocks


def next_unlock(library: Library, rescued: Collection[str]) -> Unlock | None:
    """Returns the next hero to earn after these rescues, or None if the player has them all."""
    return next(iter(locked_heroes(library, rescued)), None)


def describe_rescues(rules: Rules, prisoners: Iterable[str]) -> str:
    """Says which heroes and wares some prisoners unlock, or nothing if they unlock none."""
    prisoners = list(prisoners)
    heroes = [hero.title for hero in rules.heroes.values() if hero.unlocked_by in prisoners]
    wares = [n.replace("_", " ") for n, w in rules.wares.items() if w.unlocked_by in prisoners]
    sentences = [f"You can now play as the {', the '.join(heroes)}."] if heroes else []
    sentences += [f"Later runs may have: {', '.join(wares)}."] if wares else []
    return " ".join(sentences)
