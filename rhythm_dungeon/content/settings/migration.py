"""Settings that version 0.1.0 had are rewritten as today's, wherever they were written.

That version built binding, the potion, the bomb, the bubble and the tornado into its rules, and
tuned them with settings of their own. Its packs, maps, options and recordings may all hold those.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rhythm_dungeon.content.settings.nodes import Node, merge_nodes, nest_under, node_of
from rhythm_dungeon.content.settings.validation import is_user_written
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.settings import phase_name, phase_number
from rhythm_dungeon.errors import InputError

_SOLID = {"walkable": "false", "flyable": "false", "stops_sight": "true", "stops_shots": "true"}
_FIRST_TERRAIN = {
    "wall": {"where": "in a wall", **_SOLID},
    "pit": {"where": "over a pit", "walkable": "false", "replaces_floor": "true"},
    "high_ground": {"raised": "true"},
}
_FIRST_KINDS = (
    *("archer", "beetle", "bellringer", "big_slime", "boss", "broodling", "broodmother", "cultist"),
    *("duelist", "dummy", "giant_slime", "golem", "heavy", "hound", "imp", "mage", "popup_shooter"),
    *("sentry", "skeleton", "slime", "soldier", "spider", "sporecap", "swarm", "toad", "wraith"),
)
_COUNTED_ITEMS = {"potions": "potion", "bombs": "bomb"}
_USED_ITEMS = ("potion", "bomb", "bubble", "tornado")
_HERO_SETTINGS: Mapping[str, tuple[str, ...]] = {
    "potions": ("hero.charges.potion",),
    "bombs": ("hero.charges.bomb",),
    "potion_heals": ("statuses.drinking.then.heal",),
    "potion_beats": ("statuses.drinking.beats",),
    "ability_beats": ("items.bubble.use.cooldown_beats", "items.tornado.use.cooldown_beats"),
    "bubble_beats": ("statuses.bubble.beats",),
    "pop_damage": ("statuses.bubble.break_damage",),
    "bomb": ("items.bomb.use.do.set_down",),
}
"""Each of the hero's old settings now stands at these paths."""
OLD_HERO_SETTINGS = (*_HERO_SETTINGS, "bind_presses")

OLD_ENEMY_SETTINGS = ("phase_haste_beats",)
_COOLDOWN = "extra_cooldown_beats"
_MAX_PHASES = 99
_MAX_HASTE_BEATS = 1000

_SPELL = {"cooldown_beats": "16", "shares_cooldown": "spell"}
_BUILT_INTO_RULES: Mapping[str, Any] = {
    "feedback": {
        "default": {
            "cues": {
                moment: {"volume": "0"}
                for moment in ("use", "status", "status_ended", "leapt_over", "slain")
            }
        }
    },
    "statuses": {
        "bind": {
            "holds": "true",
            "ends_with_giver": "true",
            "cover": "bind",
            "moment": "bound",
            "end_moment": "freed",
        },
        "bubble": {
            "beats": "8",
            "holds": "true",
            "ends_on_hit": "true",
            "break_damage": "3",
            "cover": "bubble",
            "moment": "bubbled",
            "end_moment": "pop",
        },
        "drinking": {
            "beats": "2",
            "ends_on_hit": "true",
            "moment": "drink",
            "then": {"heal": "2", "boosted": "true"},
        },
    },
    "items": {
        "potion": {
            "use": {
                "charges": "1",
                "shortcut": "heal",
                "when": "wounded",
                "unless": {"has": "drinking"},
                "do": {"give": "drinking", "to": "self"},
            }
        },
        "bomb": {"use": {"charges": "1", "shortcut": "bomb", "do": {"set_down": "bomb"}}},
        "bubble": {
            "use": {
                **_SPELL,
                "shortcut": "bubble",
                "do": {"shoot": "bubble", "status": "bubble", "accepted_as": "bubble"},
                "instead": {"hurt": "1", "to": "nearest_foe", "having": "bubble"},
            }
        },
        "tornado": {
            "use": {
                **_SPELL,
                "shortcut": "tornado",
                "do": {
                    "shoot": "tornado",
                    "accepted_as": "tornado",
                    "slays": "true",
                    "pierces": "true",
                },
            }
        },
    },
}
"""These settings say what the old rules did. They must not follow later changes to the data."""


def upgrade_layer(layer: Node) -> Node:
    """Returns a tree of sections, from one file or option, with its old settings rewritten."""
    layer = upgrade_blows(layer)
    for path, node in (*_moved_hero_settings(layer), *_moved_gifts(layer)):
        layer = merge_nodes(layer, nest_under(path, node), one_layer=True)
    layer = _changed(layer, "hero", lambda hero: hero.without(*_HERO_SETTINGS))
    for section in ("items", "skills"):
        layer = _changed(layer, section, _without_old_gifts)
    return layer


def without_namesakes(tree: Node, layer: Node) -> Node:
    """Returns the settings without the game's newer kinds that a layer defines with `extends`.

    A pack's own `mummy` may be older than the game's, and must take nothing from it.
    """
    kinds, new_kinds = tree.children["enemies"], layer.get("enemies")
    taken = (
        old.key
        for new in (new_kinds.parts if new_kinds else ())
        if new.get("extends") and not match(new.key, _FIRST_KINDS)
        if (old := kinds.get(new.key)) and not is_user_written(old)
    )
    return tree.with_children(kinds.without(*taken))


def upgrade_recorded(sections: Node) -> Node:
    """Returns a recording's settings with all that its version's rules had built in."""
    if not sections.get("terrain"):
        sections = merge_nodes(sections, node_of({"terrain": _FIRST_TERRAIN}, sections.origin))
    if sections.get("statuses"):
        return sections
    upgraded = upgrade_layer(sections)
    built_in = node_of(_BUILT_INTO_RULES, sections.origin)
    # The recorded entries keep their order, on which a shop's draw depends.
    return merge_nodes(upgraded, merge_nodes(built_in, upgraded))


def upgrade_phases(enemy: Node) -> Node:
    """Returns an enemy's whole settings with the haste of its later phases as their overlays.

    That was `phase_haste_beats`, and its default of 1 still holds for a boss that sets no
    `extra_cooldown_beats`.
    """
    old, percents, during = map(enemy.get, (*OLD_ENEMY_SETTINGS, "phase_percents", "during"))
    haste = str(old.value) if old else "1"
    if not (re.fullmatch("[0-9]{1,4}", haste) and int(haste) <= _MAX_HASTE_BEATS):
        cause = f"phase_haste_beats should be a whole number from 0 to {_MAX_HASTE_BEATS:,}"
        raise InputError(f"{(old or enemy).origin}: {cause}")
    enemy = enemy.without(*OLD_ENEMY_SETTINGS)
    phases = (each for each in (during.parts if during else ()) if phase_number(each.key))
    if not percents or (not old and any(each.get(_COOLDOWN) for each in (enemy, *phases))):
        return enemy
    later = range(1, min(len(list(percents.parts)) + 1, _MAX_PHASES))
    layers = {phase_name(n + 1): {_COOLDOWN: str(-n * int(haste))} for n in later}
    if not layers or (during and during.value and not during.children):
        return enemy
    return merge_nodes(enemy, node_of({"during": layers}, (old or percents).origin))


def upgrade_blows(node: Node) -> Node:
    """Returns a node in which every `bind_presses`, at any depth, gives the status `bind`."""
    if isinstance(node.value, tuple):
        parts = tuple(map(upgrade_blows, node.value))
        same = all(new is old for new, old in zip(parts, node.value, strict=True))
        return node if same else node.with_value(parts)
    if presses := node.get("bind_presses"):
        status = Node(None if presses.value == "0" else "bind", presses.origin, "status")
        node = node.without("bind_presses").with_children(status, presses.with_key("status_beats"))
    nested = (part for part in node.children.values() if not isinstance(part.value, str))
    changed = [new for part in nested if (new := upgrade_blows(part)) is not part]
    return node.with_children(*changed) if changed else node


def _moved_hero_settings(layer: Node) -> Iterator[tuple[list[str], Node]]:
    """Yields the new path and the value of each of the hero's old settings."""
    hero = layer.get("hero")
    for name, paths in _HERO_SETTINGS.items():
        if hero and (node := hero.get(name)):
            yield from ((path.split("."), node) for path in paths)
    if hero and (node := hero.get("potion_heals")):
        yield ["statuses", "drinking", "then", "boosted"], node.with_value("true")


def _moved_gifts(layer: Node) -> Iterator[tuple[list[str], Node]]:
    """Yields the same for the potions and bombs that items and skills gave."""
    for section in filter(None, map(layer.get, ("items", "skills"))):
        for entry in section.children.values():
            here, boons = [section.key, entry.key], entry.get("boons")
            if boons and (node := boons.get("bombs_per_floor")):
                yield [*here, "floor_charges", "bomb"], node
            for name, item in _COUNTED_ITEMS.items():
                if (node := entry.get(name)) and match(entry.key, [item]):
                    yield [*here, "use", "charges"], node
                elif node:
                    yield [*here, "charges", item], node
                    if not (match(entry.key, _USED_ITEMS) or entry.get("use")):
                        yield [*here, "use"], node.with_value(None)  # It may extend the potion.


def _without_old_gifts(section: Node) -> Node:
    entries = (
        _changed(entry, "boons", lambda boons: boons.without("bombs_per_floor"))
        for entry in section.children.values()
        if entry.children
    )
    return section.with_children(*(entry.without(*_COUNTED_ITEMS, "ability") for entry in entries))


def _changed(node: Node, key: str, change: Callable[[Node], Node]) -> Node:
    part = node.get(key)
    return node.with_children(change(part)) if part and part.children else node
