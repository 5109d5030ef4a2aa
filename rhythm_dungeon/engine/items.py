"""These rules say what the hero gains from items, shops and experience.

`appraise` decides what taking an item or a weapon would do. The engine calls it with the hero, and
the window and the bots call it with a frame's player.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Protocol

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.hero import Ability
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import HERO, Hero
from rhythm_dungeon.engine.world.equipment import refresh_boons
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World

OFFERED_SKILLS = 3


class WareRefusal(StrEnum):
    """Says why a ware would do the hero no good.

    A shop will not sell it, but it can be picked up.
    """

    HAS_ONE = "has_one"
    """The hero already holds this weapon."""
    HAS_ENOUGH = "has_enough"
    """The hero already has as many of this gear as can be kept."""
    UNHURT = "unhurt"
    """The item only heals, and the hero is unhurt."""


@dataclass(frozen=True)
class Appraisal:
    """An appraisal says what taking or buying an item or a weapon would do."""

    refusal: WareRefusal | None = None
    replaces: str = ""
    """This is the held weapon or the item in the same slot, which would be left on the spot."""
    heals: int = 0
    """This is the health that the ware would restore."""
    gold_instead: int = 0
    """The ware turns into this much gold if the hero already has enough of it."""
    teaches: Ability | None = None
    """This is the ability that the ware would give, if the hero lacks it."""


class Owner(Protocol):
    """`appraise` needs to know this much about the hero. A frame's player fits the protocol."""

    @property
    def weapon(self) -> str: ...
    @property
    def items(self) -> Sequence[str]: ...
    @property
    def skills(self) -> Sequence[str]: ...
    @property
    def health(self) -> int: ...
    @property
    def full_health(self) -> int: ...


class _Owner(NamedTuple):
    """Adapts the world's hero to the `Owner` protocol."""

    weapon: str
    items: Sequence[str]
    skills: Sequence[str]
    health: int
    full_health: int


def with_healing(rules: Rules, health: int, owner: Owner | Hero) -> int:
    """Returns what food or a potion of this strength restores, with the hero's healing boons."""
    return health + sum(boons.healing for boons in rules.boons_of(owner.items, owner.skills))


def potion_heals(rules: Rules, owner: Owner | Hero) -> int:
    """Returns the most health that one potion restores."""
    return with_healing(rules, rules.hero.potion_heals, owner)


def gold_short(shop: Thing, gold: int) -> int:
    """Returns how much more gold it would take to buy a shop's ware."""
    return max(0, (shop.price or 0) - gold)


def appraise(rules: Rules, name: str, owner: Owner) -> Appraisal:
    """Says what taking or buying an item or a weapon would do. It changes nothing."""
    item = rules.items.get(name)
    if item is None:
        same = name == owner.weapon
        return Appraisal(WareRefusal.HAS_ONE) if same else Appraisal(replaces=owner.weapon)
    if item.is_gear and owner.items.count(name) >= item.most:
        return Appraisal(WareRefusal.HAS_ENOUGH, gold_instead=max(1, item.price // 2))
    heals = 0
    if item.heals:
        heals = min(with_healing(rules, item.heals, owner), owner.full_health - owner.health)
    if item.is_used_up:
        useful = heals or item.potions or item.bombs or item.gold or item.haste_beats
        return Appraisal(None if useful else WareRefusal.UNHURT, heals=heals)
    others = (each for each in owner.items if each != name and each in rules.items)
    worn = (each for each in others if item.slot and rules.items[each].slot == item.slot)
    teaches = None if item.ability in rules.abilities_of(owner.items) else item.ability
    return Appraisal(replaces=next(worn, ""), heals=heals, teaches=teaches)


def gain_gold(world: World, gold: int, tile: Tile) -> None:
    """Gives the hero gold, multiplied as the song's section says."""
    if gold := gold * world.section_effects.gold_percent // 100:
        world.hero.gold += gold
        world.events.append(Event(Moment.COIN, HERO, tile, amount=gold))


def appraise_for_hero(world: World, name: str) -> Appraisal:
    hero = world.hero
    owner = _Owner(hero.weapon, hero.items, hero.skills, hero.health, world.full_health)
    return appraise(world.rules, name, owner)


def receive_item(world: World, name: str, tile: Tile) -> None:
    """Gives the hero an item. Any item that it replaces is left on `tile`."""
    hero, item, appraisal = world.hero, world.rules.items[name], appraise_for_hero(world, name)
    if appraisal.refusal is WareRefusal.HAS_ENOUGH:
        gain_gold(world, appraisal.gold_instead, tile)
        return
    while appraisal.replaces in hero.items:
        hero.items.remove(appraisal.replaces)
        world.swap_thing(None, Thing(world.new_id(), Role.ITEM, tile, item=appraisal.replaces))
    if not item.is_used_up:
        hero.items.append(name)
        refresh_boons(world)
    if item.heals:  # Gear is on by now, so its own boons count here, unlike in the appraisal.
        heal(world, hero, with_healing(world.rules, item.heals, hero))
    hero.potions += item.potions
    hero.bombs += item.bombs
    hero.haste += fixed(item.haste_beats)
    gain_gold(world, item.gold, tile)
    if not item.is_money:
        moment = Moment.EQUIP if item.boons else Moment.PICK_UP
        world.events.append(Event(moment, HERO, tile, name=name))


def stock_shops(world: World) -> None:
    """Draws a ware, no two alike, for each pedestal that names none, and puts prices on them."""
    wares, shops = world.rules.wares, world.thing_index.of(Role.SHOP)
    names = [name for name, ware in wares.items() if ware.tier and not ware.unlocked_by]
    taken = [shop.item for shop in shops]
    for shop in shops:
        left = [name for name in names if name not in taken] or names or [""]
        name = shop.item or left[world.rng.below(len(left), shop.id, "ware")]
        taken.append(name)
        price = wares[name].price if name and shop.price is None else shop.price
        world.swap_thing(shop, replace(shop, item=name, price=price))


def buy(world: World, shop: Thing) -> bool:
    """Tries to buy a shop's ware. Returns False if there is none, or it would do the hero no good.

    A weapon that the purchase replaces is left by the pedestal.
    """
    hero, name, price = world.hero, shop.item, shop.price or 0
    appraisal = appraise_for_hero(world, name)
    if name not in world.rules.wares or appraisal.refusal:
        return False
    if gold_short(shop, hero.gold):
        world.events.append(Event(Moment.CANNOT_AFFORD, HERO, shop.tile, amount=price, name=name))
        return True
    hero.gold -= price
    world.swap_thing(shop, replace(shop, item="", price=None))
    world.events.append(Event(Moment.BUY, HERO, shop.tile, amount=price, name=name))
    if name in world.rules.items:
        receive_item(world, name, shop.tile)
        return True
    if left := appraisal.replaces:
        world.swap_thing(None, Thing(world.new_id(), Role.WEAPON, shop.tile, item=left))
    hero.weapon = name
    world.events.append(Event(Moment.EQUIP, HERO, shop.tile, name=name))
    return True


def next_level_experience(world: World) -> int:
    """Returns the experience that the hero's next level takes."""
    own = world.rules.hero
    return own.level_experience + own.level_experience_step * (world.hero.level - 1)


def gain_experience(world: World, amount: int) -> None:
    if world.level.grows:
        world.hero.experience += amount
        _level_up(world)


def take_skill(world: World, place: int) -> bool:
    """Learns the offered skill at index `place`, and returns whether there was one."""
    hero = world.hero
    if place >= len(hero.offer):
        return False
    hero.skills.append(hero.offer[place])
    hero.offer = []
    refresh_boons(world)
    name = hero.skills[-1]
    rank = hero.skills.count(name)
    world.events.append(Event(Moment.SKILL, HERO, hero.tile, amount=rank, name=name))
    _level_up(world)
    return True


def _level_up(world: World) -> None:
    """Gains a level if one is due. It waits until the current offer is taken, so none is lost."""
    hero, needed = world.hero, next_level_experience(world)
    if hero.offer or hero.experience < needed:
        return
    hero.experience -= needed
    hero.level += 1
    names = [n for n, skill in world.rules.skills.items() if hero.skills.count(n) < skill.ranks]
    names.sort(key=lambda name: world.rng.below(1 << 32, hero.level, f"offer {name}"))
    hero.offer = names[:OFFERED_SKILLS]
    world.events.append(Event(Moment.LEVEL_UP, HERO, hero.tile, amount=hero.level))
