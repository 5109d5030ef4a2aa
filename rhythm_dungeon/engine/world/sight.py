"""These functions find lines of sight, the paths of shots and the player's field of view.

Walls, shut doors and props stop a straight line; bodies and pits do not. A shut gate stops a shot,
but can be seen through. The field of view hides things from the player, and changes no other rule.
"""

from collections.abc import Callable, Container, Hashable, Iterable
from functools import cache
from itertools import pairwise
from typing import cast

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.shadowcasting import dilate, in_line_of_sight, round_mask
from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward, footprint, ray
from rhythm_dungeon.engine.definitions.level import Light, Role
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.field_of_view import FieldOfView, StoredRegion
from rhythm_dungeon.engine.world.signals import is_active
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World

MAX_LINE_TILES = 32

_LIT_SIGHT_TILES = 14
"""Lit floor can be seen from this far away."""


def shot_path(world: World, start: Tile, through: Tile, length: int) -> list[Tile]:
    """Returns a shot's path, up to and including the first tile that stops it."""
    air, tiles, (x, y) = world.unblocked(world.terrain.open_to_shots), [], start
    for tile in ray(start, through, length):
        if x != tile[0] and y != tile[1] and (tile[0], y) not in air and (x, tile[1]) not in air:
            break  # Nothing slips between two corners that touch.
        tiles.append(tile)
        if tile not in air:
            break
        x, y = tile
    return tiles


def sees_target(world: World, enemy: Enemy) -> bool:
    """Tells whether an enemy has a clear line to its target, whichever way it faces."""
    return has_clear_line(world, enemy.tile, enemy.size, world.target_tile(enemy))


def has_clear_line(world: World, place: Tile, size: int, target: Tile) -> bool:
    """Tells whether a body of `size` that stood at `place` could see the tile `target`."""
    return is_line_clear(_clear_air(world), place, size, target)


def _clear_air(world: World) -> Region:
    """Returns the tiles that an enemy can see across."""
    air = world.unblocked(world.terrain.transparent)
    if not world.level.wiring.of(Role.GATE):
        return air

    def with_gates() -> Region:
        gates = Region.of(gate.tile for gate in world.thing_index.of(Role.GATE))
        return Region(air.mask | (gates & world.terrain.transparent).cut_to(air), air.corner)

    return world.region(("with gates", air), with_gates)


def is_line_clear(air: Container[Tile], place: Tile, size: int, target: Tile) -> bool:
    """Tells whether the line from a body to `target` passes only through the tiles in `air`."""
    x, y = place if size == 1 else edge_toward(place, size, target)
    across, down = target[0] - x, target[1] - y
    if not 0 < max(abs(across), abs(down)) <= MAX_LINE_TILES:
        return False
    between, corners = _line_to(across, down)
    for dx, dy in between:
        if (x + dx, y + dy) not in air:
            return False
    return all((x + dx, y + dy) in air or (x + ex, y + ey) in air for dx, dy, ex, ey in corners)


@cache
def _line_to(across: int, down: int) -> tuple[list[Tile], list[tuple[int, int, int, int]]]:
    """Returns what a line to an offset must pass: the tiles between, and each pair of corners."""
    tiles = [(0, 0), *ray((0, 0), (across, down), max(abs(across), abs(down)))]
    corners = [(x, py, px, y) for (px, py), (x, y) in pairwise(tiles) if x != px and y != py]
    return tiles[1:-1], corners


def open_ground(world: World, tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Returns the given tiles that are not solid, each once. An attack marks only those."""
    return tuple(tile for tile in dict.fromkeys(tiles) if tile in world.terrain.open_tiles)


def exposed_ground(world: World, place: Tile, size: int, tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Returns the open ground among `tiles` that no wall or shut door shields from a body."""
    air = _transparent_tiles(world)
    return tuple(t for t in open_ground(world, tiles) if is_line_clear(air, place, size, t))


def update_seen_tiles(world: World) -> None:
    """Adds what is in view to what the player remembers."""
    if not world.level.dark:
        return
    if world.boons.reveals_layout:
        world.seen = _layout(world)
    elif world.seen is None or _visible_tiles(world) - world.seen:
        ground = world.terrain.open_tiles
        seen = _visible_tiles(world).cut_to(ground)
        if world.seen is not None:
            seen |= world.seen.cut_to(ground)
        world.seen = StoredRegion(seen, ground.corner)


def sight_of(world: World) -> FieldOfView | None:
    """Returns the field of view for a frame, or None if the level is not dark."""
    if world.seen is None or not world.level.dark:
        return None
    visible = _visible_tiles(world)
    # An enemy with contact damage always has marks around it, so those count only when in view.
    shown = {shot.blow.by for shot in world.shots} | {
        threat.owner
        for threat in world.threats
        if threat.blow.style is not Style.TOUCH or any(tile in visible for tile in threat.tiles)
    }
    for enemy in (*world.awake.values(), *world.sleepers.near(world.hero.tile, visible.width // 2)):
        if enemy.awareness is Awareness.ALERT or enemy.following or _is_in(visible, enemy):
            shown.add(enemy.id)
    ids = tuple(sorted(id_ for id_ in shown if id_ in world.enemies))
    return FieldOfView(StoredRegion(visible.mask, visible.corner), world.seen, ids)


def _is_in(view: Region, enemy: Enemy) -> bool:
    if enemy.size == 1:
        return enemy.tile in view or enemy.next in view
    tiles = (*footprint(enemy.tile, enemy.size), *footprint(enemy.next, enemy.size))
    return any(tile in view for tile in tiles)


def _visible_tiles(world: World) -> Region:
    eye, radius = world.hero.tile, world.rules.hero.sight_tiles + world.boons.sight_tiles
    radius = max(1, radius) + world.section_effects.sight_tiles

    def make() -> Region:
        near = world.lights.reaching(eye, _LIT_SIGHT_TILES)
        lights = [light for light in near if is_active(world, light.id)]
        reach = max(radius, _LIT_SIGHT_TILES) if lights else radius
        view = in_line_of_sight(_transparent_tiles(world), eye, reach)
        bright = round_mask(reach + 1, radius).copy()
        for light in lights:
            bright |= _lit_tiles(world, light).cut_to(view)
        floor = view.mask & bright
        bounds = dilate(floor) & ~_transparent_tiles(world).cut_to(view)
        return Region(floor | bounds, view.corner) & _layout(world)

    return _cached_view(world, ("visible", eye, radius), make)


def _lit_tiles(world: World, light: Light) -> Region:
    return _cached_view(
        world,
        light,
        lambda: in_line_of_sight(_transparent_tiles(world), light.tile, light.radius_tiles),
    )


def _layout(world: World) -> StoredRegion:
    """Returns every tile that could ever be seen."""
    ground = world.terrain.open_tiles
    layout = _cached_view(world, "layout", lambda: StoredRegion(dilate(ground.mask), ground.corner))
    return cast(StoredRegion, layout)


def _transparent_tiles(world: World) -> Region:
    return _cached_view(
        world, "clear", lambda: world.terrain.transparent - world.thing_index.shut_doors
    )


def _cached_view(world: World, key: Hashable, make: Callable[[], Region]) -> Region:
    if key not in world.views:
        world.views[key] = make()
    return world.views[key]
