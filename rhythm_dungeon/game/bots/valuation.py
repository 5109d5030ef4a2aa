"""A bot values gear, relics, food, skills and bargains in hearts, going by their settings alone."""

from collections.abc import Mapping
from zlib import crc32

from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.definitions.items import Boons, ItemDefinition, SkillDefinition
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.strikes import light_damage, strike_period
from rhythm_dungeon.engine.items import appraise, use_heals
from rhythm_dungeon.engine.shops import can_pay, restocked_by
from rhythm_dungeon.engine.shrines import is_on_offer, oldest_relic, refusal
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.game.bots.trigger_values import triggers_hearts

_BOON_HEARTS: Mapping[str, float] = {
    "health": 2.5,
    "damage": 10,
    "haste_beats": 5,
    "reach_tiles": 4,
    "guard_points": 0.3,
    "dodge_haste_beats": 0.3,
    "heavy_damage": 1.5,
    "poise": 2,
    "least_wound": -2,
    "gold_per_kill": 1,
    "silent": 1,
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
_CHARGE_HEARTS = 0.6
_RISKY_CHARGE_HEARTS = 0.2
"""A charge that does not heal is worth one of these two, by whether it can hurt the hero too."""
_FLOOR_CHARGE_FINDS = 1.5
"""A charge on each floor is worth as much as finding this many."""
_MINOR_ITEM_HEARTS = 0.1
_GOLD_PER_HEART = 70
"""The bot pays at most this much gold for a heart's worth of goods."""
_PURSE_SHARE = 0.5
"""With a full purse it pays more: up to this share of its gold."""
_TASTE = 0.6
"""Taste makes a skill or a piece of gear worth up to this share more or less."""
_KIN_SHARE = 0.25
"""A relic is worth this share more for each of its family that the hero has."""
_UNSEEN_HEARTS = 3
"""A prize that has yet to be drawn is worth this much, and a third more for each further choice."""
_CURSE_SHARE = 0.3
"""A status that lasts a floor counts for this share of what its boons would over a run."""
_CHALLENGER_HEARTS = 0.25
_SPARE_HEALTH = 4
"""The bot takes no risk for a prize unless it has this much health left afterwards."""


class Valuer:
    """Decides which items, weapons, wares and skills the careful bot wants."""

    def __init__(self, rules: Rules, level: Level | None = None) -> None:
        """On a level where the hero grows, the bot has a taste, which the level's layout seeds."""
        self._rules = rules
        self._seed = f"{level.start} {level.first_free_id}" if level and level.grows else ""

    def best_skill(self, player: Player) -> int:
        """Returns the index of the most valuable skill on offer."""
        hearts = [self._lasting_hearts(n, self._rules.skills[n], player) for n in player.offer]
        return hearts.index(max(hearts))

    def wanted(self, things: list[Thing], player: Player, leaving: bool) -> list[Thing]:
        """Returns the things worth getting.

        Of a shop's wares, that is the best affordable one, or else a reroll. Food is left until
        none of it would be wasted, or the hero is `leaving`.
        """
        wares = [t for t in things if t.role is Role.SHOP and self._is_bargain(t, player)]
        best = sorted(wares, key=lambda ware: self.hearts(ware.item, player))[-1:]
        rerolls = [t for t in things if t.role is Role.REROLL and _can_reroll(t, things, player)]
        taken = [thing for thing in things if self._is_worth_taking(thing, player, leaving)]
        ranked = sorted(
            (t for t in taken if t.choice is not None), key=lambda t: self.hearts(t.item, player)
        )
        picks = {thing.choice: thing for thing in ranked}
        return (best or rerolls) + [t for t in taken if picks.get(t.choice, t) is t]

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
        return bool(ware.item) and _is_worth_price(ware, self.hearts(ware.item, player), player)

    def _bargain_hearts(self, shrine: Thing, player: Player) -> float:
        """Returns what a shrine gives, less all that it asks besides gold and hearts."""
        rules = self._rules
        cost, prize = rules.shrines[shrine.bargain].give, rules.shrines[shrine.bargain].get
        if (cost.fight or cost.curse) and player.health < _SPARE_HEALTH:
            return 0
        hearts = shrine.gold / _gold_per_heart(player)
        hearts += min(prize.hearts, player.full_health - player.health)
        hearts += self.hearts(shrine.item, player) if shrine.item else 0
        for status in filter(None, (cost.curse, prize.blessing)):
            hearts += _CURSE_SHARE * _boons_hearts(rules.statuses[status].boons)
        if cost.burden:
            hearts += _boons_hearts(rules.items[cost.burden].boons)
        if cost.relic:
            given = oldest_relic(rules, player)
            hearts -= self._lasting_hearts(given, rules.items[given], player)
        return hearts - (_CHALLENGER_HEARTS * cost.fight.count if cost.fight else 0)

    def _is_worth_taking(self, thing: Thing, player: Player, leaving: bool) -> bool:
        if thing.role in (Role.WEAPON, Role.RACK):
            return bool(thing.item) and self.hearts(thing.item, player) > 0
        if thing.role is Role.ITEM:
            item, wounds = self._rules.items[thing.item], player.full_health - player.health
            if item.is_food and not leaving and wounds < min(item.heals, player.health):
                return False
            return self.hearts(thing.item, player) > 0
        if thing.role is Role.SHRINE:
            offers = is_on_offer(thing) and not refusal(self._rules, thing, player)
            return offers and _is_worth_price(thing, self._bargain_hearts(thing, player), player)
        if thing.role is Role.CHEST or thing.prisoner:
            return can_open(thing, player.items)
        return thing.role is Role.GOLD

    def _item_hearts(self, name: str, item: ItemDefinition, player: Player) -> float:
        if item.draws:
            return _UNSEEN_HEARTS * (2 + item.choices) / 3
        appraisal = appraise(self._rules, name, player)
        if appraisal.refusal:
            return 0
        replaced = self._rules.items.get(appraisal.replaces)
        return (
            self._lasting_hearts(name, item, player)
            - (self._lasting_hearts(appraisal.replaces, replaced, player) if replaced else 0)
            + appraisal.heals
            + self._charges_hearts({**item.charges, name: item.own_charges}, player)
            + item.revives * 2
            + float(item.haste_beats)
            + (_LASTING_USE_HEARTS if appraisal.adds_use and not item.gives_charges else 0)
            + (0 if item.heals or item.slot else _MINOR_ITEM_HEARTS)
        )

    def _lasting_hearts(
        self, name: str, gear: ItemDefinition | SkillDefinition, player: Player
    ) -> float:
        """Returns the worth of a lasting rule. Taste and family scale its gain, not its cost."""
        boons = [_BOON_HEARTS.get(boon, 0) * float(n) for boon, n in gear.boons or () if n]
        parts = [*boons, triggers_hearts(gear.triggers, self._rules)]
        parts.append(_FLOOR_CHARGE_FINDS * self._charges_hearts(gear.floor_charges, player))
        liking = self._taste(name)
        if isinstance(gear, ItemDefinition) and gear.family:
            held = (self._rules.items.get(each) for each in player.items if each != name)
            liking *= 1 + _KIN_SHARE * sum(e is not None and e.family == gear.family for e in held)
        return sum(part * liking if part > 0 else part for part in parts)

    def _taste(self, name: str) -> float:
        if not self._seed:
            return 1
        liking = Rng(crc32(self._seed.encode()), 0).below(201, 0, name) / 100 - 1
        return 1 + _TASTE * liking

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


def _gold_per_heart(player: Player) -> float:
    return max(_GOLD_PER_HEART, _PURSE_SHARE * player.gold)


def _is_worth_price(seller: Thing, hearts: float, player: Player) -> bool:
    """Says whether goods that are worth so many hearts are worth a price in gold and health."""
    if seller.hearts and player.health - seller.hearts < _SPARE_HEALTH:
        return False
    gain_gold = (hearts - seller.hearts) * _gold_per_heart(player)
    return can_pay(seller, player.gold, player.health) and gain_gold > (seller.price or 0)


def _can_reroll(reroll: Thing, things: list[Thing], player: Player) -> bool:
    """Says whether a reroll would leave gold for a ware as dear as any that the shop has now."""
    shops, price = restocked_by(reroll, things), reroll.price or 0
    dearest = max((shop.price or 0 for shop in shops), default=0)
    return bool(shops) and price > 0 and player.gold >= price + max(dearest, 2 * price)


def _boons_hearts(boons: Boons | None) -> float:
    return sum(_BOON_HEARTS.get(name, 0) * float(amount) for name, amount in boons or () if amount)
