"""This module reserves and lands every step and push. No other code gives a body a tile.

A body enters only tiles that nobody holds, so no two ever overlap or swap. Followers keep up
because an enemy asks whoever is in its way to move first.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from rhythm_dungeon.engine.basics.tiles import (
    DIRECTIONS,
    STEP_OFFSETS,
    Tile,
    ahead,
    footprint,
    neighbours,
    steps_to,
    toward,
)
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.movement.move_requests import (
    MovePriority,
    MoveRequest,
    walkable_region,
)
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.riders import able_to_move, rider_with_id
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Enemy, Gait
from rhythm_dungeon.engine.world.marks import about_to_touch, threats_to_hero
from rhythm_dungeon.engine.world.reasoning import BlockReason, Obstacle, RefusedStep
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.world import World

_STALL_STEPS = 3
_MAKE_WAY_TILES = 12
_STRIDE_TILES = {
    shape: max(abs(dx) + abs(dy) for dx, dy in offsets) for shape, offsets in STEP_OFFSETS.items()
}


def can_stand_at(world: World, enemy: Enemy, place: Tile, ignoring: Sequence[Enemy] = ()) -> bool:
    """Tells whether an enemy could stand at a position, clear of walls, enemies and the hero."""
    for tile in footprint(place, enemy.size):
        holder = world.holders.get(tile, enemy)
        if (holder is not enemy and holder not in ignoring) or tile == world.hero.tile:
            return False
    return place in walkable_region(world, enemy)


def put_enemy(world: World, enemy: Enemy, place: Tile) -> bool:
    """Moves an enemy at once, if it fits."""
    if not can_stand_at(world, enemy, place):
        return False
    _hold(world, enemy, place)
    enemy.tile = place
    return True


def put_hero(world: World, tile: Tile) -> bool:
    """Moves the hero at once if the tile is free floor, or a friend leaves it. Tells whether so."""
    holder = world.holders.get(tile)
    if tile not in world.floor():
        return False
    if holder and not (is_friend(world, holder) and make_way(world, tile)):
        return False
    world.hero.tile, world.hero.stepped_beat = tile, world.beat
    return True


def make_way(world: World, tile: Tile) -> bool:
    """Makes an enemy hop off a tile that the hero wants, and tells whether it could.

    The enemy goes aside if it can, and over the hero's head sooner than ahead of the hero.
    """
    enemy, hero = world.holders[tile], world.hero.tile
    air = world.floor(enemy.size, flies=True).around(enemy.tile, _MAKE_WAY_TILES)
    onward = ahead(tile, toward(hero, 1, tile))
    places = sorted(
        (steps + 2 * (onward in footprint(place, enemy.size)), steps_to(place, 1, hero), place)
        for steps, ring in DistanceField(air, [enemy.tile]).rings()
        for place in ring
        if tile not in footprint(place, enemy.size) and can_stand_at(world, enemy, place)
    )
    if not places:
        return False
    world.wake([enemy])
    put_enemy(world, enemy, places[0][2])
    world.events.append(Event(Moment.PUSHED, enemy.id, enemy.tile, by=HERO))
    world.stunned.append(enemy)  # That ends its action, as any push does.
    return True


def add_enemy(
    world: World, enemy: Enemy, places: Iterable[Tile], instead: Sequence[Enemy] = ()
) -> bool:
    """Adds a new enemy at the first position where it fits, and removes those in `instead`."""
    for place in places:
        if can_stand_at(world, enemy, place, instead):
            for old in instead:
                world.remove(old)
            enemy.tile = enemy.next = place
            world.add(enemy)
            return True
    return False


def reserve(world: World, requests: Iterable[MoveRequest]) -> None:
    """Grants each request its best free step, in order of priority, rank and id."""
    ordered = sorted(requests, key=attrgetter("priority", "rank", "enemy.id"))
    resolver = _Resolver(world, ordered)
    for request in ordered:
        if resolver.waiting.pop(request.enemy.id, None) and not resolver.is_blocked(request):
            resolver.settle(request)
    # A tile may have come free after someone was refused it.
    refused = [request for request in ordered if request.enemy.next == request.enemy.tile]
    while len(left := [request for request in refused if not resolver.take_any(request)]) < len(
        refused
    ):
        refused = left
    for request in refused:
        request.enemy.refusals += 1
    if world.reasoning_log:
        world.reasoning_log.refusals.update(
            {request.enemy.id: resolver.explain_refusal(request) for request in refused}
        )


def _obstacle(world: World, enemy: Enemy, place: Tile, crossed_by: int | None) -> Obstacle:
    for tile in footprint(place, enemy.size):
        holder = world.holders.get(tile, enemy)
        if holder is not enemy:
            return Obstacle(
                tile,
                BlockReason.OCCUPIED if holder.next == holder.tile else BlockReason.RESERVED,
                holder.id,
            )
        if tile == world.hero.tile:
            return Obstacle(tile, BlockReason.PLAYER)
        if tile not in world.terrain.open_tiles:
            return Obstacle(tile, BlockReason.WALL)
        if tile not in world.floor(flies=world.definition(enemy).flies):
            thing = next((t for t in world.things_at.get(tile, ()) if t.blocks), None)
            return (
                Obstacle(tile, BlockReason.THING, thing.id)
                if thing
                else Obstacle(tile, BlockReason.PIT)
            )
    if crossed_by is not None:
        return Obstacle(place, BlockReason.CROSSING, crossed_by)
    return Obstacle(
        place,
        BlockReason.LAST_FREE_SIDE
        if place in walkable_region(world, enemy)
        else BlockReason.OFF_GROUND,
    )


def land_steps(world: World) -> None:
    """Completes every reserved step. Nothing cancels one, so a follower can rely on it."""
    for enemy in world.awake.values():
        if enemy.next != enemy.tile:
            if enemy.stepped_beat != NEVER and is_stalled(world, enemy):
                enemy.stalled_beat = world.beat
            if enemy.gait is Gait.WALK:
                (x, y), (to_x, to_y) = enemy.tile, enemy.next
                enemy.facing = DIRECTIONS.get((to_x - x, to_y - y)) or toward((x, y), 1, enemy.next)
                enemy.steps += 1
            else:
                world.events.append(Event(Moment(enemy.gait), enemy.id, enemy.tile))
            enemy.came_from, enemy.tile = enemy.tile, enemy.next
            enemy.stepped_beat, enemy.refusals = world.beat, 0


def is_stalled(world: World, enemy: Enemy) -> bool:
    """Tells whether an enemy has let several primary beats go by without a step."""
    beats = world.beat - enemy.stepped_beat
    return (
        beats > _STALL_STEPS and beats > _STALL_STEPS * world.step_rhythm(enemy).longest_gap_beats
    )


def _escape_tiles(world: World, requests: Mapping[int, MoveRequest]) -> list[Tile]:
    """Returns the sides of the hero of which one must stay free: the safe ones, if any is safe.

    The list is empty unless the player is keeping the beat on a threatened tile.
    """
    hero = world.hero.tile
    if world.hero.pressed_beat != world.beat:
        return []
    marked = list(threats_to_hero(world))
    # Contact is marked only once the steps are settled, so it counts from a step further off,
    # and from any distance for an enemy that leaps.
    touching = any(
        steps_to(enemy.tile, enemy.size, hero)
        <= contact.range_tiles + _STRIDE_TILES[world.definition(enemy).steps]
        or (enemy.id in requests and requests[enemy.id].priority is MovePriority.LEAP)
        for in_beats in range(1, world.profile.min_warning_beats + 1)
        for enemy, contact in about_to_touch(world, in_beats)
    )
    if not touching and all(hero not in tiles for _, tiles, _, _ in marked):
        return []
    free = [t for t in neighbours(hero) if t in world.floor() and t not in world.holders]
    imminent = {t for _, tiles, beat, _ in marked if beat == world.beat + 1 for t in tiles}
    return [tile for tile in free if tile not in imminent] or free


class _Resolver:
    """Resolves one beat's move requests against each other."""

    def __init__(self, world: World, requests: Iterable[MoveRequest]) -> None:
        self.world = world
        self.waiting = {request.enemy.id: request for request in requests}
        self._free_sides = _escape_tiles(world, self.waiting)
        self._crossings: dict[Tile, int] = {}
        """This maps each corner between tiles that a diagonal step passes to its enemy's id."""

    def explain_refusal(self, request: MoveRequest) -> RefusedStep:
        """Says why a request was refused. It must be called after every step is settled."""
        obstacles = (
            _obstacle(self.world, request.enemy, place, self._crossed_by(request, place))
            for place in request.tiles
        )
        return RefusedStep(self.world.beat, tuple(obstacles))

    def _crossed_by(self, request: MoveRequest, place: Tile) -> int | None:
        """Returns the id of an enemy whose diagonal step this one would pass through."""
        corners = _corners_passed(request, place)
        return next((self._crossings[each] for each in corners if each in self._crossings), None)

    def is_blocked(self, request: MoveRequest) -> bool:
        """Tells cheaply whether settled enemies hold every requested tile, as in a crowd."""
        holders, enemy = self.world.holders, request.enemy
        for place in request.tiles:
            holder = holders.get(place, enemy)
            if holder is enemy or holder.id in self.waiting:
                return False
        return True

    def settle(self, request: MoveRequest) -> None:
        """Gives a request its first free step, after settling whoever stands in its way."""
        best = request.tiles[0]
        if request.enemy.size == 1 and best not in self.world.holders and self._take(request, best):
            return  # In a marching crowd, whoever was ahead has already left.
        stack = [self._try_places(request, request.tiles)]  # A long queue would overflow recursion.
        while stack:
            first = next(stack[-1], None)
            if first is None:
                stack.pop()
            else:
                stack.append(self._try_places(*first))

    def take_any(self, request: MoveRequest) -> bool:
        holders, enemy = self.world.holders, request.enemy
        for place in request.tiles:
            if holders.get(place, enemy) is enemy and self._take(request, place):
                return True
        return False

    def _try_places(
        self, request: MoveRequest, places: Sequence[Tile]
    ) -> Iterator[tuple[MoveRequest, Sequence[Tile]]]:
        """Tries each place, yielding whoever should move first, with the steps open to them."""
        holders, enemy = self.world.holders, request.enemy
        for place in places:
            for tile in footprint(place, enemy.size):
                holder = holders.get(tile)
                if holder is not None and (other := self.waiting.pop(holder.id, None)):
                    pushed = other.gives_way and other.goal != request.goal
                    yield other, _steps_to_give_way(other, enemy, place) if pushed else other.tiles
            if self._take(request, place):
                return

    def _take(self, request: MoveRequest, place: Tile) -> bool:
        enemy = request.enemy
        if not can_stand_at(self.world, enemy, place):
            return False
        slants = place[0] != enemy.tile[0] and place[1] != enemy.tile[1]
        if slants and self._crossed_by(request, place) is not None:
            return False
        if self._free_sides:
            left = [tile for tile in self._free_sides if tile not in footprint(place, enemy.size)]
            if not left:
                return False
            self._free_sides = left
        _hold(self.world, enemy, place)
        enemy.gait = request.gait
        if slants:
            self._crossings.update(dict.fromkeys(_corners_passed(request, place), enemy.id))
        return True


def _corners_passed(request: MoveRequest, place: Tile) -> Sequence[Tile]:
    """Returns the corners that a body covers halfway through a step, if the step is diagonal.

    A corner is named for the tile above it and to its left.
    """
    (x, y), (to_x, to_y) = request.enemy.tile, place
    if request.gait is Gait.WALK and abs(to_x - x) == abs(to_y - y) == 1:
        return footprint((min(x, to_x), min(y, to_y)), request.enemy.size)
    return ()


def _steps_to_give_way(request: MoveRequest, pusher: Enemy, place: Tile) -> list[Tile]:
    """Orders a blocker's steps: its own first, then aside, and last ahead of the pusher."""
    (x, y), (from_x, from_y) = request.enemy.tile, pusher.tile
    ahead = (x + place[0] - from_x, y + place[1] - from_y)
    return [*request.tiles, *sorted(request.gives_way, key=lambda tile: tile == ahead)]


def _hold(world: World, enemy: Enemy, place: Tile) -> None:
    holders = world.holders
    if enemy.size == 1:  # This is most of a crowd.
        holders[place] = holders.pop(enemy.next)
    else:
        for tile in footprint(enemy.next, enemy.size):
            del holders[tile]
        holders.update(dict.fromkeys(footprint(place, enemy.size), enemy))
    enemy.next = place


def move_together(world: World, places: Mapping[int, Tile]) -> list[int]:
    """Moves the riders with these ids at once, so that a queue or a ring goes as one.

    It returns the ids of those that moved. No step may be reserved at the time.
    """
    moving = able_to_move(world, places)
    for enemy in filter(None, map(world.enemies.get, moving)):
        for tile in footprint(enemy.next, enemy.size):
            del world.holders[tile]
    for id_ in moving:
        rider, place = rider_with_id(world, id_), places[id_]
        if isinstance(rider, Thing):
            world.swap_thing(rider, replace(rider, tile=place))
        elif isinstance(rider, Enemy):
            world.holders.update(dict.fromkeys(footprint(place, rider.size), rider))
            rider.tile = rider.next = place
            rider.came_from = None
        else:
            rider.tile, rider.stepped_beat = place, world.beat
    return moving
