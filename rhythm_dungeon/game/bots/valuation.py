"""A bot values gear, food and skills in hearts, going by their settings alone."""

from collections.abc import Mapping

from rhythm_dungeon.engine.definitions.hero import Boons, ItemDefinition, SkillDefinition
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.strikes import light_damage, strike_period
from rhythm_dungeon.engine.items import appraise, use_heals
from rhythm_dungeon.engine.shops import gold_short
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.frame import Player

_BOON_HEARTS: Mapping[str, float] = {
    "health": 2.5,
    "damage": 10,
    "haste_beats": 5,
    "reach_tiles": 4,
    "guard_points": 0.3,
    "dodge_haste_beats": 0.3,
    "armour": 5,
    "armour_per_kill": 20,
    "health_per_kill": 60,
    "healing": 3,
    "thorns": 1,
    "gold_percent": 0.03,
    "groove_percent": 0.005,
    "steady_groove": 1,
    "bomb_damage": 0.1,
    "sight_tiles": 0.1,
    "reveals_layout": 0.3,
}
"""One point of each boon is worth this many hearts over the rest of a run."""
_LASTING_USE_HEARTS = 3
_TRIGGER_HEARTS = 2
_CHARGE_HEARTS = 0.6
_RISKY_CHARGE_HEARTS = 0.2
"""A charge that does not heal is worth one of these two, by whether it can hurt the hero too."""
_FLOOR_CHARGE_FINDS = 1.5
"""A charge on each floor is worth as much as finding this many."""
_MINOR_ITEM_HEARTS = 0.1
_GOLD_PER_HEART = 70
"""The bot pays at most this much gold for a heart's worth of goods."""


class Valuer:
    """Decides which items, weapons, wares and skills the careful bot wants."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def best_skill(self, player: Player) -> int:
        """Returns the index of the most valuable skill on offer."""
        hearts = [self._lasting_hearts(self._rules.skills[name], player) for name in player.offer]
        return hearts.index(max(hearts))

    def wanted(self, things: list[Thing], player: Player, leaving: bool) -> list[Thing]:
        """Returns the things worth getting.

        Of a shop's wares, that is the best affordable one. Food is left until none of it would be
        wasted, or the hero is `leaving`.
        """
        wares = [t for t in things if t.role is Role.SHOP and self._is_bargain(t, player)]
        best = sorted(wares, key=lambda ware: self.hearts(ware.item, player))[-1:]
        return best + [thing for thing in things if self._is_worth_taking(thing, player, leaving)]

    def hearts(self, name: str, player: Player) -> float:
        """Returns what the hero would gain by having the item or weapon of that name."""
        if name in self._rules.items:
            return self._item_hearts(name, self._rules.items[name], player)
        return self._weapon_hearts(name) - self._weapon_hearts(player.weapon)

    def is_wasted_food(self, thing: Thing, player: Player) -> bool:
        """Says whether a thing is food that would heal nothing if the hero trod on it now."""
        is_food = thing.role is Role.ITEM and self._rules.items[thing.item].is_food
        return is_food and not appraise(self._rules, thing.item, player).heals

    def _is_bargain(self, ware: Thing, player: Player) -> bool:
        price = ware.price or 0
        affordable = bool(ware.item) and not gold_short(ware, player.gold)
        return affordable and self.hearts(ware.item, player) * _GOLD_PER_HEART > price

    def _is_worth_taking(self, thing: Thing, player: Player, leaving: bool) -> bool:
        if thing.role in (Role.WEAPON, Role.RACK):
            return bool(thing.item) and self.hearts(thing.item, player) > 0
        if thing.role is Role.ITEM:
            item, wounds = self._rules.items[thing.item], player.full_health - player.health
            if item.is_food and not leaving and wounds < min(item.heals, player.health):
                return False
            return self.hearts(thing.item, player) > 0
        if thing.role is Role.CHEST or thing.prisoner:
            return can_open(thing, player.items)
        return thing.role is Role.GOLD

    def _item_hearts(self, name: str, item: ItemDefinition, player: Player) -> float:
        appraisal = appraise(self._rules, name, player)
        if appraisal.refusal:
            return 0
        replaced = self._rules.items.get(appraisal.replaces)
        return (
            self._lasting_hearts(item, player)
            - (self._lasting_hearts(replaced, player) if replaced else 0)
            + appraisal.heals
            + self._charges_hearts({**item.charges, name: item.own_charges}, player)
            + item.revives * 2
            + float(item.haste_beats)
            + (_LASTING_USE_HEARTS if appraisal.adds_use and not item.gives_charges else 0)
            + (0 if item.heals or item.slot else _MINOR_ITEM_HEARTS)
        )

    def _lasting_hearts(self, gear: ItemDefinition | SkillDefinition, player: Player) -> float:
        charges = self._charges_hearts(gear.floor_charges, player)
        triggers = _TRIGGER_HEARTS if gear.triggers else 0
        return _boons_hearts(gear.boons) + _FLOOR_CHARGE_FINDS * charges + triggers

    def _charges_hearts(self, charges: Mapping[str, int], player: Player) -> float:
        hearts = 0.0
        for name, count in charges.items():
            if use := self._rules.items[name].use:
                plain = _RISKY_CHARGE_HEARTS if any(e.risky for e in use.do) else _CHARGE_HEARTS
                hearts += count * (use_heals(self._rules, name, player) or plain)
        return hearts

    def _weapon_hearts(self, name: str) -> float:
        """Values a weapon. A strong or long blow saves more wounds than a quick one."""
        if name not in self._rules.weapons:
            return 0
        weapon, hero = self._rules.weapons[name], self._rules.hero
        damage = light_damage(hero, weapon) + weapon.lunge_damage / 2
        beats = float(strike_period(hero, weapon))
        extras = len(weapon.sweeps) + weapon.poise + 4 * weapon.knockback_tiles
        return 2 * damage + 6 * damage / beats + 2.5 * weapon.reach_tiles + 0.2 * extras


def _boons_hearts(boons: Boons | None) -> float:
    return sum(_BOON_HEARTS.get(name, 0) * float(amount) for name, amount in boons or () if amount)
