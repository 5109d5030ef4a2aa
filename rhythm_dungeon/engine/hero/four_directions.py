"""For a hero with `directions_only`, a direction also does the work of the five buttons.

The hero guards toward a blow, leaps pits, breaks a cracked wall by knocking twice, drinks unasked,
and takes a ware by spinning on it.
"""

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.basics.tiles import DIRECTIONS, Direction, ahead, to_the_right
from rhythm_dungeon.engine.hero import abilities, inventory, item_uses, strikes
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.world import World

SPIN_TURNS = 4
"""A whole spin takes a ware. No walk has these presses in a row, so none buys by accident."""


def press(world: World, direction: Direction) -> None:
    """Does whatever a direction means where the hero stands."""
    hero = world.hero
    if spin_presses(world)[:1] == (direction,):
        _turn(world, direction)
        return
    hero.spin_turns = 0
    is_pit = ahead(hero.tile, direction) in world.terrain.gaps
    strikes.step_or_strike(world, direction)
    # A press that came to nothing reports so last. Earlier events may have been taken back.
    moments = {event.moment for event in world.events[-1:] if event.who == HERO}
    if is_pit and Moment.BUMP in moments and abilities.dodge_is_ready(world):
        bump = world.events.pop()
        if not abilities.dodge(world, direction):
            world.events.append(bump)
    elif moments & {Moment.BUMP, Moment.NOT_READY} and _should_guard(world):
        world.events.pop()
        abilities.guard(world)
    elif Moment.KNOCK in moments:
        strikes.heavy(world)


def spin_presses(world: World) -> tuple[Direction, ...]:
    """Returns the clockwise turns that are left to make, or none if there is nothing to take.

    A turn is no step, so there is no spin on a marked tile or with an enemy alongside.
    """
    if not (world.rules.hero.directions_only and inventory.thing_in_reach(world)):
        return ()
    hero = world.hero
    beside = (world.holders.get(ahead(hero.tile, way)) for way in Direction)
    if _is_marked(world) or any(body and not is_friend(world, body) for body in beside):
        return ()
    turns = [hero.facing]
    for _ in range(SPIN_TURNS - hero.spin_turns):
        turns.append(DIRECTIONS[to_the_right((0, 0), turns[-1], 1)])
    return tuple(turns[1:])


def heal_unasked(world: World) -> None:
    """Uses an item that heals, at no cost in time, once half of the hero's health has gone."""
    hero = world.hero
    if 2 * hero.health > world.full_health or hero.struggles_left or _is_marked(world):
        return
    for slot, name in items.item_slots(world.rules, hero.items, hero.charges).items():
        if items.use_heals(world.rules, name, hero) and item_uses.is_ready(world, slot):
            item_uses.use_item(world, slot)
            return


def _turn(world: World, direction: Direction) -> None:
    hero = world.hero
    hero.facing, hero.spin_turns = direction, (hero.spin_turns + 1) % SPIN_TURNS
    world.events.append(Event(Moment.SPIN, HERO, hero.tile))
    if not hero.spin_turns:
        inventory.pick_up(world)


def _is_marked(world: World) -> bool:
    return any(world.hero.tile in tiles for _, tiles, _, _ in threats_to_hero(world))


def _should_guard(world: World) -> bool:
    """Says whether a blow that a guard can stop falls on the hero's tile on this beat."""
    return world.hero.guard_points > 0 and any(
        due_beat == world.beat and world.hero.tile in tiles and not blow.unblockable
        for _, tiles, due_beat, blow in threats_to_hero(world)
    )
