"""The prioritiser: the only code that gives a body a tile.

A body enters only tiles that nobody holds, so no two ever overlap or swap. Followers keep up
because an enemy asks whoever is in its way to move first.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from rhythm_dungeon.engine.basics.tiles import DIRECTIONS, Tile, footprint
from rhythm_dungeon.engine.movement.escapes import escapes
from rhythm_dungeon.engine.movement.obstacles import refusal
from rhythm_dungeon.engine.movement.wishes import Wish, footing
from rhythm_dungeon.engine.world.bodies import NEVER, Enemy, Gait
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World

_PATIENCE_STEPS = 3


def fits(world: World, enemy: Enemy, place: Tile, ignoring: Sequence[Enemy] = ()) -> bool:
    """Whether an enemy could stand there, clear of walls, of others and of the player."""
    for tile in footprint(place, enemy.size):
        holder = world.holders.get(tile, enemy)
        if (holder is not enemy and holder not in ignoring) or tile == world.hero.tile:
            return False
    return place in footing(world, enemy)


def put(world: World, enemy: Enemy, place: Tile) -> bool:
    """Moves an enemy at once, if it fits."""
    if not fits(world, enemy, place):
        return False
    _hold(world, enemy, place)
    enemy.tile = place
    return True


def put_hero(world: World, tile: Tile) -> bool:
    if tile in world.holders or tile not in world.floor():
        return False
    world.hero.tile, world.hero.stepped_beat = tile, world.beat
    return True


def admit(
    world: World, enemy: Enemy, places: Iterable[Tile], instead: Sequence[Enemy] = ()
) -> bool:
    """Brings a new enemy in at the first place where it fits, `instead` of any that it replaces."""
    for place in places:
        if fits(world, enemy, place, instead):
            for old in instead:
                world.remove(old)
            enemy.tile = enemy.next = place
            world.add(enemy)
            return True
    return False


def reserve(world: World, wishes: Iterable[Wish]) -> None:
    """Grants each wish its best step that is left, in order of claim, rank and id."""
    ordered = sorted(wishes, key=attrgetter("claim", "rank", "enemy.id"))
    turn = _Turn(world, ordered)
    for wish in ordered:
        if turn.waiting.pop(wish.enemy.id, None) and not turn.is_shut_in(wish):
            turn.settle(wish)
    # A tile may have come free after someone was refused it.
    refused = [wish for wish in ordered if wish.enemy.next == wish.enemy.tile]
    while len(left := [wish for wish in refused if not turn.take_any(wish)]) < len(refused):
        refused = left
    for wish in refused:
        wish.enemy.refusals += 1
    if world.notebook:
        world.notebook.refusals.update({wish.enemy.id: refusal(world, wish) for wish in refused})


def land(world: World) -> None:
    """Completes every reserved step. Nothing cancels one, so a follower can rely on it."""
    for enemy in world.awake.values():
        if enemy.next != enemy.tile:
            if enemy.stepped_beat != NEVER and is_stalled(world, enemy):
                enemy.stalled_beat = world.beat
            if enemy.gait is Gait.WALK:
                (x, y), (to_x, to_y) = enemy.tile, enemy.next
                enemy.facing = DIRECTIONS[to_x - x, to_y - y]
                enemy.steps += 1
            else:
                world.events.append(Event(Moment(enemy.gait), enemy.id, enemy.tile))
            enemy.came_from, enemy.tile = enemy.tile, enemy.next
            enemy.stepped_beat, enemy.refusals = world.beat, 0


def is_stalled(world: World, enemy: Enemy) -> bool:
    """Whether it has let several primary beats go by without a step."""
    patience = _PATIENCE_STEPS * world.rules.enemies[enemy.definition].move_per_beats
    return world.beat - enemy.stepped_beat > patience


class _Turn:
    def __init__(self, world: World, wishes: Iterable[Wish]) -> None:
        self.world = world
        self.waiting = {wish.enemy.id: wish for wish in wishes}
        self._escapes = escapes(world, self.waiting)

    def is_shut_in(self, wish: Wish) -> bool:
        """Whether others that have had their turn hold every place: most of a crowd, cheaply."""
        holders, enemy = self.world.holders, wish.enemy
        for place in wish.tiles:
            holder = holders.get(place, enemy)
            if holder is enemy or holder.id in self.waiting:
                return False
        return True

    def settle(self, wish: Wish) -> None:
        stack = [self._attempt(wish, wish.tiles)]  # A long queue would overflow recursion.
        while stack:
            first = next(stack[-1], None)
            if first is None:
                stack.pop()
            else:
                stack.append(self._attempt(*first))

    def take_any(self, wish: Wish) -> bool:
        holders, enemy = self.world.holders, wish.enemy
        for place in wish.tiles:
            if holders.get(place, enemy) is enemy and self._take(wish, place):
                return True
        return False

    def _attempt(self, wish: Wish, places: Sequence[Tile]) -> Iterator[tuple[Wish, Sequence[Tile]]]:
        """Tries each place, yielding whoever should move first, with the steps open to them."""
        holders, enemy = self.world.holders, wish.enemy
        for place in places:
            for tile in footprint(place, enemy.size):
                holder = holders.get(tile)
                if holder is not None and (other := self.waiting.pop(holder.id, None)):
                    pushed = other.gives_way and other.goal != wish.goal
                    yield other, _giving_way(other, enemy, place) if pushed else other.tiles
            if self._take(wish, place):
                return

    def _take(self, wish: Wish, place: Tile) -> bool:
        enemy = wish.enemy
        if not fits(self.world, enemy, place):
            return False
        if self._escapes:
            left = [tile for tile in self._escapes if tile not in footprint(place, enemy.size)]
            if not left:
                return False
            self._escapes = left
        _hold(self.world, enemy, place)
        enemy.gait = wish.gait
        return True


def _giving_way(wish: Wish, pusher: Enemy, place: Tile) -> list[Tile]:
    """Its own steps, then aside, and only then ahead of whoever is pushing."""
    (x, y), (from_x, from_y) = wish.enemy.tile, pusher.tile
    ahead = (x + place[0] - from_x, y + place[1] - from_y)
    return [*wish.tiles, *sorted(wish.gives_way, key=lambda tile: tile == ahead)]


def _hold(world: World, enemy: Enemy, place: Tile) -> None:
    for tile in footprint(enemy.next, enemy.size):
        del world.holders[tile]
    for tile in footprint(place, enemy.size):
        world.holders[tile] = enemy
    enemy.next = place
