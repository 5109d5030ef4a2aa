"""The idle types are static, roam, boundary and waypoint. Each walks back after a chase."""

from collections.abc import Collection
from itertools import islice

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    StepShape,
    Tile,
    adjacent_positions,
    squared_distance,
    squared_radius,
    steps_to,
)
from rhythm_dungeon.engine.definitions.level import Route
from rhythm_dungeon.engine.movement.move_requests import (
    IDLE_TYPES,
    IdleType,
    MoveRequest,
    movement_type,
    walk_request,
    walkable_region,
)
from rhythm_dungeon.engine.movement.step_shapes import (
    NEARBY_STEPS,
    colour_of,
    next_steps,
    path_back,
    rings,
    step_finder,
)
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import has_clear_line
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend, team_of
from rhythm_dungeon.engine.world.world import World

_TURN_AFTER_REFUSALS = 2
_STOP_RETURNING_AFTER_REFUSALS = 4
"""An enemy whose way back stays blocked stops returning, so that it can notice the player again."""
_ROUTE_LOOKAHEAD_TILES = 4
_OFF_ROUTE_SHAPES = (StepShape.DIAGONAL, StepShape.KNIGHT)
"""These shapes cannot follow a route tile by tile, so they go from one stop on it to the next."""


def idle_request(world: World, enemy: Enemy) -> MoveRequest | None:
    """Returns an idle enemy's next step, which leads back to its idle tiles if it is off them."""
    idle = IDLE_TYPES.of(world)[world.definition(enemy).idle]
    if idle.needs and getattr(enemy.links, idle.needs) is None:
        idle = IDLE_TYPES["static"]  # Born in play, to a parent that needed no such link.
    idle_tiles = idle.idle_tiles(world, enemy)
    arrived = enemy.tile in idle_tiles
    if arrived or enemy.refusals >= _STOP_RETURNING_AFTER_REFUSALS:
        enemy.returning, enemy.home = False, None
    return idle.request(world, enemy) if arrived else walk_request(world, enemy, idle_tiles)


def follow_or_idle(world: World, enemy: Enemy) -> MoveRequest | None:
    """Returns the step of an ally that follows the hero, which it does once it has seen the hero.

    Any other enemy idles.
    """
    team = world.rules.teams.get(team_of(world, enemy))
    if not (team and team.follow_tiles and movement_type(world, enemy).drifts):
        enemy.following = False
        return idle_request(world, enemy)
    hero, size = world.hero.tile, enemy.size
    sees = has_clear_line(world, enemy.tile, size, hero)
    near = squared_distance(enemy.tile, size, hero) <= world.definition(enemy).detection_span
    if sees and near and not enemy.following and is_friend(world, enemy):
        enemy.following = True
        world.events.append(Event(Moment.JOINED, enemy.id, enemy.tile))
    if not enemy.following:
        return idle_request(world, enemy)
    enemy.returning, enemy.home = False, None
    if sees and steps_to(enemy.tile, size, hero) <= team.follow_tiles:
        enemy.refusals = 0
        return None
    return walk_request(world, enemy, adjacent_positions(hero, size))


@IDLE_TYPES.add_class("static")
class StaticIdle(IdleType):
    """Stands on its spawn. After a disengagement it wanders where the chase ended."""

    def idle_tiles(self, world: World, enemy: Enemy) -> Collection[Tile]:
        if enemy.adrift_at is None or not movement_type(world, enemy).drifts:
            return (enemy.spawn,)
        return walkable_region(world, enemy).around(
            enemy.adrift_at, world.definition(enemy).roam_tiles
        )

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        if enemy.adrift_at is None:
            return None
        # It does not blunder back into the range at which it gave up.
        clear = squared_radius(world.definition(enemy).disengage_tiles)
        target = world.target_tile(enemy)
        minimum = min(clear, squared_distance(enemy.tile, enemy.size, target))
        idle_tiles = self.idle_tiles(world, enemy)
        steps = (tile for tile in next_steps(world, enemy) if tile in idle_tiles)
        return _roam(
            world, enemy, [t for t in steps if squared_distance(t, enemy.size, target) >= minimum]
        )


@IDLE_TYPES.add_class("roam")
class RoamIdle(IdleType):
    """Takes random steps within `roam_tiles` of its spawn."""

    def idle_tiles(self, world: World, enemy: Enemy) -> Collection[Tile]:
        places, tiles = walkable_region(world, enemy), world.definition(enemy).roam_tiles
        key = ("roam", enemy.definition, enemy.spawn, enemy.links.boundary)
        return world.region(key, lambda: places.around(enemy.spawn, tiles))

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        return _roam(world, enemy, self.idle_tiles(world, enemy))


@IDLE_TYPES.add_class("boundary")
class BoundaryIdle(IdleType):
    """Takes random steps that never leave its boundary."""

    needs = "boundary"

    def idle_tiles(self, world: World, enemy: Enemy) -> Collection[Tile]:
        return places_in_boundary(world, enemy)

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        return _roam(world, enemy, self.idle_tiles(world, enemy))


@IDLE_TYPES.add_class("waypoint")
class WaypointIdle(IdleType):
    """Follows its route, and turns round at an end or when it is blocked for two steps."""

    needs = "route"

    def idle_tiles(self, world: World, enemy: Enemy) -> Collection[Tile]:
        """Returns the tile where the enemy left its route, or the route if it is blocked on it."""
        route = _route(world, enemy)
        if world.definition(enemy).steps in _OFF_ROUTE_SHAPES:
            blocked = enemy.refusals >= _TURN_AFTER_REFUSALS
            if not (enemy.steps or enemy.path) and enemy.tile in route.tiles:
                _update_route_index(route, enemy)
            return (enemy.tile if blocked else route.tiles[enemy.route_index],)
        if enemy.refusals or not enemy.steps:
            return route.tiles if enemy.tile in route.tiles else (route.tiles[enemy.route_index],)
        if enemy.tile == route.tiles[_index_ahead(route, enemy)] and not enemy.returning:
            return (enemy.tile,)
        return (route.tiles[enemy.route_index],)

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        route = _route(world, enemy)
        if world.definition(enemy).steps in _OFF_ROUTE_SHAPES:
            return None if _pauses(world, route, enemy) else _to_next_stop(world, route, enemy)
        _update_route_index(route, enemy)
        if _pauses(world, route, enemy):
            return None
        index = _index_ahead(route, enemy)
        blocked = enemy.refusals and enemy.refusals % _TURN_AFTER_REFUSALS == 0
        dead_end = index == enemy.route_index or route.tiles[index] not in walkable_region(
            world, enemy
        )
        if blocked or dead_end:
            enemy.route_direction *= -1
            index = _index_ahead(route, enemy)
        return MoveRequest(enemy, [] if index == enemy.route_index else [route.tiles[index]])


def places_in_boundary(world: World, enemy: Enemy) -> Region:
    """Returns the positions at which an enemy's whole body is on floor inside its boundary."""
    linked, flies = enemy.links.boundary, world.definition(enemy).flies
    assert linked is not None
    return world.region(
        ("boundary", linked, enemy.size, flies),
        lambda: world.level.boundaries[linked].fitting(enemy.size) & world.floor(enemy.size, flies),
    )


def _roam(world: World, enemy: Enemy, places: Collection[Tile]) -> MoveRequest:
    steps = [tile for tile in next_steps(world, enemy) if tile in places]
    return MoveRequest(enemy, world.rng.shuffled(steps, enemy.id, "roam"))


def _route(world: World, enemy: Enemy) -> Route:
    assert enemy.links.route is not None
    return world.level.routes[enemy.links.route]


def _to_next_stop(world: World, route: Route, enemy: Enemy) -> MoveRequest:
    """Sends an enemy to the tile a little further along its route that takes the fewest steps."""
    places = walkable_region(world, enemy)
    if enemy.refusals and enemy.refusals % _TURN_AFTER_REFUSALS == 0:
        enemy.route_direction *= -1
    for _ in range(2):
        stops, came_from = _stops_ahead(world, route, enemy), dict[Tile, Tile]()
        search = rings(step_finder(world, enemy, places), [enemy.tile], came_from)
        for ring in islice(search, 1, NEARBY_STEPS + 1) if stops else ():
            for index in reversed(stops):
                if route.tiles[index] in ring:
                    enemy.route_index, enemy.path = index, path_back(came_from, route.tiles[index])
                    return walk_request(world, enemy, (route.tiles[index],))
        enemy.route_direction *= -1
    return MoveRequest(enemy, [])


def _stops_ahead(world: World, route: Route, enemy: Enemy) -> list[int]:
    """Returns the next few indexes of a route, as far as an end, an obstacle or a pause."""
    stops: list[int] = []
    places, pauses = walkable_region(world, enemy), world.definition(enemy).pause_beats
    for ahead in range(1, min(_ROUTE_LOOKAHEAD_TILES + 1, len(route.tiles))):
        index = enemy.route_index + ahead * enemy.route_direction
        index = index % len(route.tiles) if route.loops else index
        if not 0 <= index < len(route.tiles) or route.tiles[index] not in places:
            break
        if colour_of(world, enemy) in (None, sum(route.tiles[index]) % 2):
            stops.append(index)
            if pauses and _is_corner(route, index):
                break
    return stops


def _pauses(world: World, route: Route, enemy: Enemy) -> bool:
    if enemy.tile != enemy.paused_on:
        beats, enemy.paused_on = world.definition(enemy).pause_beats, None
        # An enemy that keeps to one colour waits one tile short of a corner of the other.
        if beats and (
            _is_corner(route, enemy.route_index)
            or (
                colour_of(world, enemy) is not None
                and _is_corner(route, _index_ahead(route, enemy))
            )
        ):
            enemy.paused_on, enemy.paused_until = enemy.tile, world.beat + beats
    return enemy.paused_on is not None and world.beat < enemy.paused_until


def _is_corner(route: Route, index: int) -> bool:
    if not route.loops and index in (0, len(route.tiles) - 1):
        return True
    (x, y), (next_x, next_y) = route.tiles[index - 1], route.tiles[(index + 1) % len(route.tiles)]
    return max(abs(next_x - x), abs(next_y - y)) < 2


def _update_route_index(route: Route, enemy: Enemy) -> None:
    """Updates the enemy's route index. A route may cross itself, so the next is tried first."""
    if enemy.tile != route.tiles[enemy.route_index]:
        ahead = _index_ahead(route, enemy)
        arrived = enemy.tile == route.tiles[ahead]
        enemy.route_index = ahead if arrived else route.tiles.index(enemy.tile)


def _index_ahead(route: Route, enemy: Enemy) -> int:
    """Returns the next index on a route, or the same one at the end of an open route."""
    index = enemy.route_index + enemy.route_direction
    return index % len(route.tiles) if route.loops else min(max(index, 0), len(route.tiles) - 1)
