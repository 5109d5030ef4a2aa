"""Barrels and blasts. A blast is marked first, so a chain takes a fuse for every link."""

from collections.abc import Iterable
from dataclasses import replace

from rhythm_dungeon.engine.basics.patterns import disc
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.blows import blow_of
from rhythm_dungeon.engine.combat.powers import land_throwable
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.ground import open_ground
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Style, Threat
from rhythm_dungeon.engine.world.world import World


def hit_barrels(world: World, tiles: Iterable[Tile]) -> None:
    """Lights the explosive ones, and breaks the rest."""
    for tile in tiles:
        barrel = world.thing_on(tile, Role.BARREL)
        if barrel is None or barrel.lit:
            continue
        kind = world.rules.throwables[barrel.item]
        world.swap_thing(barrel, replace(barrel, lit=True) if kind.blast_tiles else None)
        if kind.blast_tiles:
            blow = blow_of(kind, barrel.id, barrel.item, NEUTRAL, Style.BLAST, tile)
            blow = replace(blow, noise_tiles=kind.noise_tiles)
            light_fuse(world, barrel.id, blow, kind.blast_tiles, kind.fuse_beats)
        else:
            world.events.append(Event(Moment.IMPACT, barrel.id, tile, name=barrel.item))
        land_throwable(world, barrel.item, tile)


def light_fuse(world: World, owner: int, blow: Blow, radius_tiles: int, fuse_beats: int) -> None:
    tiles = open_ground(world, disc(blow.source, 1, radius_tiles))
    blast = replace(blow, style=Style.BLAST, unblockable=True)
    world.threats.append(Threat(owner, tiles, world.beat + fuse_beats, blast))
    world.events.append(Event(Moment.LIT, owner, blow.source))


def use_up(world: World, id_: int) -> None:
    for thing in world.thing_index.with_id(id_):
        if thing.role in (Role.BARREL, Role.BOMB):
            world.swap_thing(thing, None)
