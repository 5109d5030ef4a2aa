"""The kits, frames and states that version 0.1.0 stored are rewritten as today's.

That version had fields of their own for potions, bombs, spells, bubbles and binding. The statuses
and items that are named here come with its settings: see `content/settings/migration.py`.
"""

import json
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from rhythm_dungeon.engine.definitions.rules import Rules, definition_name
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.frame import Body

_Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class StoredKit(Kit):
    """This is a kit as a recording holds it. An old one counts its potions and bombs apart."""

    potions: int | None = None
    bombs: int | None = None

    @classmethod
    def of(cls, kit: Kit) -> Self:
        return cls(**asdict(kit))

    def upgraded(self) -> Kit:
        kit = Kit(**{field.name: getattr(self, field.name) for field in fields(Kit)})
        if self.potions is None:
            return kit
        return replace(kit, charges=_charges(self.potions, self.bombs or 0))


def upgrade_frame(changes: _Json) -> None:
    """Rewrites, in place, the stored fields of one frame."""
    if "potions" in (player := changes.get("player", {})):
        player["usable"], player["statuses"] = _usable(player), []
        if presses := player["struggles_left"]:
            player["statuses"].append({"name": "bind", "presses": presses})
        if player["healing"]:
            player["statuses"].append({"name": "drinking"})
    for bodies in (changes.get("awake", []), changes.get("asleep", [])):
        for place, body in enumerate(bodies):
            if "bubbled" in body and body[Body._fields.index("stance")] == "bubbled":
                named = dict(zip(Body._fields, body, strict=False))
                bodies[place] = named | {"stance": "held", "statuses": [{"name": "bubble"}]}


def _usable(player: _Json) -> list[_Json]:
    found, spell_is_ready = [], player["ability_ready"]
    if potions := player["potions"]:
        ready = player["health"] < player["full_health"] and not player["healing"]
        found.append({"name": "potion", "slot": "heal", "ready": ready, "charges": potions})
    for name in ("bubble", "tornado"):
        if name in player["items"]:
            found.append({"name": name, "slot": name, "ready": spell_is_ready})
    if bombs := player.get("bombs"):
        found.append({"name": "bomb", "slot": "bomb", "ready": True, "charges": bombs})
    return found


def upgrade_state(text: str, rules: Rules) -> str:
    """Returns a snapshot as today's version would have written it."""
    state = json.loads(text)
    if "potions" not in state["hero"]:
        return text
    _upgrade_hero(state["hero"], state["beat"], rules)
    for enemy in state["enemies"].values():
        if enemy["bubbled"]:
            bubble = {"name": "bubble", "by": HERO, "until_beat": enemy["stunned_until"]}
            enemy["statuses"] = [bubble]
        if overlay := rules.enemies[enemy["definition"]].overlay_in(enemy["phase"], ""):
            enemy["definition"] = definition_name(enemy["definition"], "", overlay)
            enemy["overlay"] = overlay
    for carrier in (*state["threats"], *state["shots"]):
        if presses := carrier["blow"]["bind_presses"]:
            carrier["blow"] |= {"status": "bind", "status_beats": presses}
    return json.dumps(state)


def _upgrade_hero(hero: _Json, beat: int, rules: Rules) -> None:
    hero["charges"], hero["statuses"] = _charges(hero["potions"], hero["bombs"]), []
    if hero["bound_by"] is not None:
        bind = {"name": "bind", "by": hero["bound_by"], "presses": hero["struggles_left"]}
        hero["statuses"].append(bind)
    if hero["healed_beat"] > beat:
        hero["statuses"].append({"name": "drinking", "by": HERO, "until_beat": hero["healed_beat"]})
    spell = rules.items["bubble"].use
    if spell and (ready_beat := hero["ability_beat"] + spell.cooldown_beats) > beat:
        hero["ready_beats"] = {rules.cooldown_key("bubble"): ready_beat}


def _charges(potions: int, bombs: int) -> dict[str, int]:
    return {name: count for name, count in (("potion", potions), ("bomb", bombs)) if count}
