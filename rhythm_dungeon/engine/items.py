"""These rules say what the hero gains from items and experience.

`appraise` decides what taking an item or a weapon would do. The engine calls it with the hero, and
the window and the bots call it with a frame's player.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.effects import EffectSettings, Target
from rhythm_dungeon.engine.definitions.items import (
    ItemDefinition,
    SkillDefinition,
    Ware,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.effects.common import GiveSettings, HealSettings
from rhythm_dungeon.engine.world.bodies import HERO, Hero
from rhythm_dungeon.engine.world.equipment import add_charges, refresh_boons
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World

OFFERED_SKILLS = 3
ITEM_SLOTS = tuple(f"item_{number}" for number in range(1, 7))
"""The hero's moves of these names use the items that have no shortcut, so no more can be held."""
_BUTTON_MOMENTS = ("dodge", "leap_over", "throw", "charge")
"""These moments seldom or never come to a hero who has only the directions."""


class WareRefusal(StrEnum):
    """Says why a ware would do the hero no good.

    A shop will not sell it, but it can be picked up.
    """

    HAS_ONE = "has_one"
    """The hero already holds this weapon."""
    HAS_ENOUGH = "has_enough"
    """The hero already has as many of this gear, or of items with a use, as can be kept."""
    UNHURT = "unhurt"
    """The item only heals, and the hero is unhurt."""
    USELESS = "useless"
    """This hero could never make use of it."""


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
    adds_use: bool = False
    """The ware would give the Item button something that it lacks."""


class Owner(Protocol):
    """`appraise` needs to know this much about the hero. A frame's player fits the protocol."""

    @property
    def weapon(self) -> str: ...
    @property
    def items(self) -> Sequence[str]: ...
    @property
    def skills(self) -> Sequence[str]: ...
    @property
    def charges(self) -> Mapping[str, int]: ...
    @property
    def health(self) -> int: ...
    @property
    def full_health(self) -> int: ...


class _Owner(NamedTuple):
    """Adapts the world's hero to the `Owner` protocol."""

    weapon: str
    items: Sequence[str]
    skills: Sequence[str]
    charges: Mapping[str, int]
    health: int
    full_health: int


_NOBODY = _Owner("", (), (), {}, 0, 0)


def with_healing(rules: Rules, health: int, owner: Owner | Hero) -> int:
    """Returns what food or a potion of this strength restores, with the hero's healing boons."""
    return health + sum(boons.healing for boons in rules.boons_of(owner.items, owner.skills))


def use_heals(rules: Rules, name: str, owner: Owner | Hero) -> int:
    """Returns the most health that one use of an item restores, at once or through a status."""

    def heals(effects: Iterable[EffectSettings]) -> int:
        return sum(
            with_healing(rules, each.heal, owner) if each.boosted else each.heal
            for each in effects
            if isinstance(each, HealSettings) and each.to is Target.SELF
        )

    use = rules.items[name].use
    effects = use.do if use else ()
    given = (e.give for e in effects if isinstance(e, GiveSettings) and e.to is Target.SELF)
    return heals(effects) + sum(heals(rules.statuses[status].then) for status in given)


def usable_names(rules: Rules, items: Collection[str], charges: Collection[str]) -> list[str]:
    """Returns what a hero with these items and charges can use, the safest first."""
    return [
        name
        for name in rules.usable_items
        if (name in charges or name in items)
        and name in (charges if rules.items[name].own_charges else items)
    ]


def item_slots(rules: Rules, items: Collection[str], charges: Collection[str]) -> dict[str, str]:
    """Maps the name of each move that would use an item to that item.

    An item takes its shortcut if that is free, and otherwise the next of `ITEM_SLOTS`.
    """
    slots: dict[str, str] = {}
    spare = iter(ITEM_SLOTS)
    for name in usable_names(rules, items, charges):
        use = rules.items[name].use
        shortcut = use.shortcut if use and use.shortcut not in slots else None
        if slot := shortcut.value if shortcut else next(spare, None):
            slots[slot] = name
    return slots


def is_useless(rules: Rules, name: str, gain: Ware | SkillDefinition) -> bool:
    """Says whether the hero's data rules a ware or a skill out, or it needs a button in vain."""
    if name in rules.hero.never_offered:
        return True
    if not rules.hero.directions_only or isinstance(gain, WeaponDefinition):
        return False
    used = [*gain.floor_charges] if isinstance(gain, ItemDefinition | SkillDefinition) else []
    if isinstance(gain, ItemDefinition):
        used += [*gain.charges, *([name] if gain.use else [])]
    if gain.triggers:
        return all(trigger.on in _BUTTON_MOMENTS for trigger in gain.triggers)
    return bool(used) and not any(use_heals(rules, each, _NOBODY) for each in used)


def appraise(rules: Rules, name: str, owner: Owner) -> Appraisal:
    """Says what taking or buying an item or a weapon would do. It changes nothing."""
    item = rules.items.get(name)
    if name in rules.wares and is_useless(rules, name, rules.wares[name]):
        return Appraisal(WareRefusal.USELESS, gold_instead=max(1, rules.wares[name].price // 2))
    if item is None:
        same = name == owner.weapon
        return Appraisal(WareRefusal.HAS_ONE) if same else Appraisal(replaces=owner.weapon)
    others = (each for each in owner.items if each != name and each in rules.items)
    replaces = next(
        (each for each in others if item.slot and rules.items[each].slot == item.slot), ""
    )
    held = [name, *(each for each in owner.items if each != replaces)]
    charged = [name, *item.charges, *owner.charges]
    uses = usable_names(rules, held, charged)
    adds_use = not set(uses) <= set(usable_names(rules, owner.items, owner.charges))
    is_full = adds_use and len(item_slots(rules, held, charged)) < len(uses)
    if is_full or (item.is_gear and owner.items.count(name) >= item.most):
        return Appraisal(WareRefusal.HAS_ENOUGH, gold_instead=max(1, item.price // 2))
    heals = 0
    if item.heals:
        heals = min(with_healing(rules, item.heals, owner), owner.full_health - owner.health)
    if item.is_used_up:
        useful = heals or item.gives_charges or item.gold or item.haste_beats
        return Appraisal(None if useful else WareRefusal.UNHURT, heals=heals, adds_use=adds_use)
    return Appraisal(replaces=replaces, heals=heals, adds_use=adds_use)


def gain_gold(world: World, gold: int, tile: Tile, exact: bool = False) -> None:
    """Gives the hero gold, multiplied as the song's section says unless it is `exact`."""
    if gold := gold if exact else gold * world.section_effects.gold_percent // 100:
        world.hero.gold += gold
        world.events.append(Event(Moment.COIN, HERO, tile, amount=gold))


def as_owner(world: World) -> Owner:
    hero = world.hero
    return _Owner(
        hero.weapon, hero.items, hero.skills, hero.charges, hero.health, world.full_health
    )


def appraise_for_hero(world: World, name: str) -> Appraisal:
    return appraise(world.rules, name, as_owner(world))


def receive_item(world: World, name: str, tile: Tile) -> None:
    """Gives the hero an item. Any item that it replaces is left on `tile`."""
    hero, item, appraisal = world.hero, world.rules.items[name], appraise_for_hero(world, name)
    if appraisal.gold_instead:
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
    for charges in ({name: item.own_charges}, item.charges, item.floor_charges):
        add_charges(hero, charges)
    hero.haste += fixed(item.haste_beats)
    gain_gold(world, item.gold, tile)
    if not item.is_money:
        moment = Moment.EQUIP if item.boons or item.triggers else Moment.PICK_UP
        world.events.append(Event(moment, HERO, tile, name=name))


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
    add_charges(hero, world.rules.skills[name].floor_charges)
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
    names = [n for n in names if not is_useless(world.rules, n, world.rules.skills[n])]
    names.sort(key=lambda name: world.rng.below(1 << 32, hero.level, f"offer {name}"))
    hero.offer = names[:OFFERED_SKILLS]
    world.events.append(Event(Moment.LEVEL_UP, HERO, hero.tile, amount=hero.level))
