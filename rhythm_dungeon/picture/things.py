"""Which sprite shows each thing, in the window and out of it."""

from collections.abc import Callable, Iterator, Mapping

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing

Chooser = Callable[[str, str], str]
"""Gives the first name if there is such a sprite, and else the second."""

STAND_INS: Mapping[str, str] = {Role.WEAPON: "things/sword", Role.BARREL: "things/pot"}
_HEAP_GOLD = 5
_RIMS = {"n": (0, -1), "s": (0, 1), "w": (-1, 0), "e": (1, 0)}


def item_sprite(item: str, first: Chooser) -> str:
    return first(f"things/{item}", "things/key")


def ware_sprite(name: str, first: Chooser) -> str:
    """What stands on a shop's pedestal."""
    return first(f"things/{name}", "things/chest")


def thing_sprite(thing: Thing, first: Chooser) -> str:
    if thing.role is Role.ITEM:
        return item_sprite(thing.item, first)
    if thing.role is Role.GOLD:
        return "things/coins" if thing.gold >= _HEAP_GOLD else "things/coin"
    if thing.role is Role.BOMB:
        return first(f"things/{thing.item}_lit", "things/bomb_lit")
    if thing.role is Role.SHOP:
        return "things/pedestal"
    if thing.role in STAND_INS:
        return first(f"things/{thing.item}", STAND_INS[thing.role])
    if thing.role is Role.RACK and not thing.item:
        return "things/rack_empty"
    if thing.opened:
        return f"things/{thing.role}_open"
    if thing.prisoner:
        return "things/door_cell"
    if thing.role is Role.DOOR and thing.key:
        return first(f"things/door_{thing.key.removesuffix('_key')}", "things/door_locked")
    return f"things/{thing.sprite or thing.role}"


def trap_sprite(kind: str, first: Chooser) -> str:
    """A strip, with a picture for each of its stages."""
    return first(f"things/trap_{kind}", "things/trap_spikes")


def ground_sprites(stage: Stage, tile: Tile) -> Iterator[str]:
    x, y = tile
    for name, area in (("pit", stage.bare_pits), ("high_ground", stage.level.high_ground)):
        if tile in area:
            yield f"things/{name}"
            for side, (dx, dy) in _RIMS.items():
                if (x + dx, y + dy) not in area:
                    yield f"things/{name}_rim_{side}"
    if tile in stage.level.exits:
        yield "things/stairs"
