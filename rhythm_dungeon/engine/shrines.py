"""The hero accepts a shrine's bargain, pays its price, and gets its prize.

A shrine is `lit` while its fight is on, and `opened` once it is spent.
"""

from dataclasses import replace
from enum import StrEnum

from rhythm_dungeon.engine import items, loot, shops, things
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.combat.statuses import can_give, find_status, give_status
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.definitions.shrine import Challenge
from rhythm_dungeon.engine.definitions.team import ENEMY_TEAM
from rhythm_dungeon.engine.movement.spawning import links_at, needed_links
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.deeds import BARGAIN, note_deed
from rhythm_dungeon.engine.world.equipment import refresh_boons
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.world import World

_FIGHT_TILES = 5
_PORTAL_STEPS = 3
"""A fight's portals open at least this far from the hero, where there is room."""


class ShrineRefusal(StrEnum):
    """Says why a bargain cannot be struck, apart from a lack of gold or hearts."""

    NO_RELIC = "no_relic"
    """The hero has no relic to give."""
    LAST_HEART = "last_heart"
    """The burden would leave the hero with no heart."""
    HAS_ENOUGH = "has_enough"
    """The hero can keep no more of the prize, or of the burden."""
    UNHURT = "unhurt"
    """The shrine only heals, and the hero is unhurt."""


def is_on_offer(thing: Thing) -> bool:
    """Says whether a thing is a shrine whose bargain has yet to be accepted."""
    return bool(thing.bargain) and not (thing.opened or thing.lit)


def oldest_relic(rules: Rules, owner: items.Owner) -> str:
    """Returns the relic that a shrine would take, or "" if the hero has none."""
    held = (name for name in owner.items if name in rules.items)
    return next((name for name in held if rules.items[name].is_relic), "")


def refusal(rules: Rules, shrine: Thing, owner: items.Owner) -> ShrineRefusal | None:
    """Says why a shrine would turn the hero down, if it would. It changes nothing."""
    cost, prize = rules.shrines[shrine.bargain].give, rules.shrines[shrine.bargain].get
    if cost.relic and not oldest_relic(rules, owner):
        return ShrineRefusal.NO_RELIC
    boons = rules.items[cost.burden].boons if cost.burden else None
    if boons and owner.full_health + boons.health < 1:
        return ShrineRefusal.LAST_HEART
    for name in filter(None, (cost.burden, shrine.item)):
        if items.appraise(rules, name, owner).refusal not in (None, items.WareRefusal.UNHURT):
            return ShrineRefusal.HAS_ENOUGH
    only_heals = not (shrine.item or shrine.gold or prize.blessing)
    return ShrineRefusal.UNHURT if only_heals and owner.health >= owner.full_health else None


def stock_shrines(world: World) -> None:
    """Draws a bargain for each shrine that names none, and settles its price and its prize.

    A shrine with nothing left to give starts spent.
    """
    for shrine in world.thing_index.of(Role.SHRINE):
        name = shrine.bargain or _draw_bargain(world, shrine)
        if not name:
            world.open_thing(shrine.id)
            continue
        definition = world.rules.shrines[name]
        item, wanted = definition.get.item, loot.stand_in(world, definition.get.item)
        if wanted and wanted.choices == 1:
            item = loot.draw(world, item, shrine.id)
        stocked = replace(
            shrine,
            bargain=name,
            sprite=definition.sprite,
            item=item,
            gold=loot.tier_price(world, definition.get.gold),
            price=loot.tier_price(world, definition.give.gold),
            hearts=definition.give.hearts,
            opened=bool(definition.get.item) and not item,
        )
        world.swap_thing(shrine, stocked)


def accept(world: World, shrine: Thing) -> bool:
    """Tries to strike a shrine's bargain. Returns False if the shrine refuses."""
    hero, cost = world.hero, world.rules.shrines[shrine.bargain].give
    if refusal(world.rules, shrine, items.as_owner(world)):
        return False
    if not shops.pay(world, shrine, ""):
        return True
    note_deed(world, BARGAIN)
    paid = shrine.price or 0
    world.events.append(Event(Moment.BARGAIN, HERO, shrine.tile, amount=paid, name=shrine.bargain))
    given = oldest_relic(world.rules, items.as_owner(world)) if cost.relic else ""
    if cost.burden:
        items.receive_item(world, cost.burden, shrine.tile)
    if cost.curse:
        give_status(world, hero, cost.curse, None)
    if cost.fight:
        _begin_fight(world, shrine, cost.fight)
    else:
        _give_prize(world, shrine)
    if given:  # It goes last, so that it cannot be drawn as the prize.
        _take_relic(world, given, shrine)
    return True


def run_challenges(world: World) -> None:
    """Marks the enemies that a shrine has called, and gives its prize when none is left."""
    for shrine in (each for each in world.thing_index.of(Role.SHRINE) if each.lit):
        fight = world.rules.shrines[shrine.bargain].give.fight
        called = (enemy for enemy in world.enemies.values() if enemy.master == shrine.id)
        foes = [enemy for enemy in called if not is_friend(world, enemy)]
        if status := fight and fight.status:
            for enemy in foes:
                if not find_status(enemy, status) and can_give(world, enemy, status):
                    give_status(world, enemy, status, None)
        if not (foes or any(arrival.master == shrine.id for arrival in world.arrivals)):
            world.events.append(Event(Moment.CHALLENGE_WON, HERO, shrine.tile, name=shrine.bargain))
            _give_prize(world, shrine)


def _draw_bargain(world: World, shrine: Thing) -> str:
    """Draws a kind that the level does not have yet, and that asks for no relic in vain.

    It prefers one that the hero could pay for on arriving, as shrines stand near the start.
    """
    rules = world.rules
    has_relic = bool(oldest_relic(rules, items.as_owner(world)))
    weights = [
        (name, each.weight)
        for name, each in sorted(rules.shrines.items())
        if each.weight and (has_relic or not each.give.relic)
    ]
    taken = {each.bargain for each in world.thing_index.of(Role.SHRINE)}
    fresh = [(name, weight) for name, weight in weights if name not in taken]
    affordable = [
        (name, weight)
        for name, weight in fresh
        if loot.tier_price(world, rules.shrines[name].give.gold) <= world.hero.gold
    ]
    return loot.pick(world, affordable or fresh or weights, shrine.id, "bargain")


def _take_relic(world: World, relic: str, shrine: Thing) -> None:
    """Takes a relic from the hero or, if the prize or the burden has its slot, from the floor."""
    hero = world.hero
    if relic in hero.items:
        hero.items.remove(relic)
    else:
        lying = (each for each in world.things_at[shrine.tile] if each.role is Role.ITEM)
        world.swap_thing(next(each for each in lying if each.item == relic), None)
    hero.seen_relics = [name for name in hero.seen_relics if name != relic]
    refresh_boons(world)


def _give_prize(world: World, shrine: Thing) -> None:
    hero, prize = world.hero, world.rules.shrines[shrine.bargain].get
    world.swap_thing(shrine, replace(shrine, lit=False, opened=True))
    items.gain_gold(world, shrine.gold, shrine.tile, exact=True)
    if loot.stand_in(world, shrine.item):
        tile = [*loot.clear_tiles(world, shrine.tile, _FIGHT_TILES), shrine.tile][0]
        loot.place(world, Thing(world.new_id(), Role.ITEM, tile, item=shrine.item))
    elif shrine.item:
        things.give_contents(world, shrine.item, shrine.tile, chosen=True)
    heal(world, hero, prize.hearts)
    if prize.blessing:
        give_status(world, hero, prize.blessing, None)


def _begin_fight(world: World, shrine: Thing, fight: Challenge) -> None:
    world.swap_thing(shrine, replace(shrine, lit=True))
    enemies = world.rules.enemies
    placed = sorted({each.kind for each in world.level.placements}) if fight.local else []
    kinds = [kind for kind in placed if _can_be_called(world, enemies[kind])] or fight.kinds
    tiles = loot.clear_tiles(world, shrine.tile, _FIGHT_TILES) or [shrine.tile]
    tiles.sort(
        key=lambda tile: (
            steps_to(tile, 1, world.hero.tile) < _PORTAL_STEPS,
            world.rng.below(1 << 32, shrine.id, f"portal {tile}"),
        )
    )
    due_beat = world.beat + world.rules.combat.portal_beats + 1
    for number in range(fight.count):
        kind = kinds[world.rng.below(len(kinds), shrine.id, f"challenger {number}")]
        definition = enemies[kind]
        floor = world.floor(definition.size)
        if places := [tile for tile in tiles if tile in floor]:
            tile = places[number % len(places)]
            links = links_at(world, definition, tile, world.level.link_map.at(tile))
            placement = Placement(shrine.id, kind, tile, "", links, shrine.id)
            world.arrivals.append(Arrival(placement, due_beat, shrine.id, alert=True))


def _can_be_called(world: World, definition: EnemyDefinition) -> bool:
    """Says whether a kind is a plain foe that can turn up anywhere, and stays dead."""
    special = definition.phase_percents or definition.respawn_beats or definition.size > 1
    attacks = definition.contact or any(each.own_attack for each in definition.actions.values())
    is_foe = definition.team == ENEMY_TEAM and bool(attacks)
    return is_foe and not (special or needed_links(world.vocabulary, definition))
