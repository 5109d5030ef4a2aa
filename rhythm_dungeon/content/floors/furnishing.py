"""Settles, for one zone, everything that a floor's rooms leave open."""

from rhythm_dungeon.content.floors.casting import Casting
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draft import Draft, Wing
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.loot import Loot
from rhythm_dungeon.content.floors.rooms import Purpose, setting
from rhythm_dungeon.content.levels.things import PLAIN_PROP
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.basics.names import match

_ANYONE = "any"


def furnish(
    draft: Draft,
    library: Library,
    zone: ZoneDefinition,
    unlocked: frozenset[str],
    captive: str,
    draws: Draws,
) -> None:
    casting = Casting(library, zone, draws.apart("enemies"))
    for wing in draft.wings:
        casting.fill(wing)
        _suit(wing, zone)
        _imprison(wing, captive)
    Loot(library.own_rules, zone, unlocked, draws.apart("loot")).fill(draft)


def _suit(wing: Wing, zone: ZoneDefinition) -> None:
    for trap in wing.left_open("trap"):
        if zone.hazard:
            wing.change(trap, kind=zone.hazard)
        else:
            wing.remove(trap)
    for prop in wing.having("prop"):
        if prop.tile is None and match(setting(prop, "kind") or PLAIN_PROP, [PLAIN_PROP]):
            wing.change(prop, kind=zone.prop)


def _imprison(wing: Wing, captive: str) -> None:
    """Behind the door that says `any`, or else behind a cell's first."""
    doors = wing.having("door")
    cells = [door for door in doors if match(setting(door, "prisoner"), [_ANYONE])]
    if wing.room.purpose is Purpose.CELL and not any(setting(door, "prisoner") for door in doors):
        cells = doors
    for place, door in enumerate(cells):
        wing.change(door, prisoner="" if place else captive)
