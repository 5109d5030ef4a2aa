"""These functions choose the sprites of levers, plates, gates, teleporters, blocks and lamps."""

from collections.abc import Iterator

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Light, Role, Thing

_SPRITES = {
    Role.LEVER: ("things/lever", "things/lever_on"),
    Role.PLATE: ("things/plate", "things/plate_down"),
    Role.GATE: ("things/gate", "things/gate_open"),
    Role.TELEPORTER: ("things/teleporter", "things/teleporter"),
    Role.BLOCK: ("things/block", "things/block_sunk"),
}
"""Each machine has a sprite as it begins, and one for when it is `opened`."""
MACHINES = frozenset(_SPRITES)


def machine_sprite(thing: Thing, level: Level, closing: bool = False) -> str:
    """Returns a machine's sprite. With `closing`, an open gate is about to shut."""
    if thing.role is not Role.GATE:
        return _SPRITES[thing.role][thing.opened]
    side = "_side" if _is_seen_end_on(thing, level) else ""
    state = "" if not thing.opened else "_closing" if closing else "_open"
    return f"things/gate{side}{state}"


def _is_seen_end_on(gate: Thing, level: Level) -> bool:
    """Says whether a gate's tile is part of a line of gate and wall that runs north and south."""
    (x, y), node = gate.tile, level.wiring.nodes.get(gate.id)

    def barred(*tiles: Tile) -> int:
        return sum(
            tile not in level.terrain.open_tiles or bool(node and tile in node.area)
            for tile in tiles
        )

    return barred((x, y - 1), (x, y + 1)) > barred((x - 1, y), (x + 1, y))


def lamps(level: Level) -> Iterator[Light]:
    """Yields the lights that a signal switches. Only these have a lamp to show where they are."""
    return (light for light in level.lights if level.wiring.is_target(light.id))


def lamp_sprite(is_lit: bool) -> str:
    return "things/lamp" if is_lit else "things/lamp_unlit"
