"""The hero uses an item that has a `use`, which costs a charge or starts a cooldown."""

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.definitions.effects import ItemUse
from rhythm_dungeon.engine.effects.conditions import conditions_hold
from rhythm_dungeon.engine.effects.effect import Cause, any_can_apply, apply_effects
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import HeldItem
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


def is_ready(world: World, slot: str) -> bool:
    """Says whether a slot holds an item that would do something on this beat."""
    name = _item_in(world, slot)
    return name is not None and _would_work(world, name)


def use_item(world: World, slot: str) -> bool:
    """Uses the item in a slot, which `is_ready` has allowed."""
    hero, name = world.hero, _item_in(world, slot) or ""
    use, cause = _use_of(world, name), Cause(world.hero, name, HERO)
    world.events.append(Event(Moment.USE, HERO, hero.tile, name=name))
    if any_can_apply(world, cause, use.instead):
        apply_effects(world, cause, use.instead)
        return True
    if use.charges and (left := hero.charges.pop(name) - 1):
        hero.charges[name] = left
    if use.cooldown_beats:
        hero.ready_beats[world.rules.cooldown_key(name)] = world.beat + use.cooldown_beats
    apply_effects(world, cause, use.do)
    return True


def held_items(world: World) -> tuple[HeldItem, ...]:
    """Returns the items that the hero can use, as they will stand on the next beat."""
    hero = world.hero
    slots = items.item_slots(world.rules, hero.items, hero.charges)
    with world.on_next_beat():
        return tuple(
            HeldItem(
                name, slot, _would_work(world, name), hero.charges.get(name), _wait(world, name)
            )
            for slot, name in slots.items()
        )


def _would_work(world: World, name: str) -> bool:
    use, cause = _use_of(world, name), Cause(world.hero, name, HERO)
    return any_can_apply(world, cause, use.instead) or (
        not _wait(world, name)
        and conditions_hold(world, cause, use)
        and any_can_apply(world, cause, use.do)
    )


def _wait(world: World, name: str) -> int:
    return max(0, world.hero.ready_beats.get(world.rules.cooldown_key(name), 0) - world.beat)


def _item_in(world: World, slot: str) -> str | None:
    return items.item_slots(world.rules, world.hero.items, world.hero.charges).get(slot)


def _use_of(world: World, name: str) -> ItemUse:
    use = world.rules.items[name].use
    assert use is not None, "only an item with a use has a slot"
    return use
