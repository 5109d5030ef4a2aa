"""This estimate quickly settles the easy questions of reach, and leaves the rest to the solver.

What the hero can walk to over plain floor, with the keys that lie there, is surely within reach.
What it could not get to even if every signal lasted and no key were used up is surely not.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rhythm_dungeon.content.levels.places import Places
from rhythm_dungeon.engine.basics.tiles import Tile, adjacent_tiles, disc, neighbours
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules, definition_name
from rhythm_dungeon.engine.definitions.wiring import When, WiringNode, layer_id

_MAX_KEY_STEPS = 2_000_000
"""The search for an order of opening locks gives up after this many steps."""
_SHOT_STEPS = 12
"""A shot or a throw may hit what is this far away across a pit."""
_FIXTURES = (Role.PROP, Role.RACK, Role.SPEAKER, Role.LEVER)
"""These things never get out of the way. A barrel can be lifted."""

Fact = tuple[str, int | str]
"""A fact is what can come true in play: a verb, with a place, an item or the id of a node."""
_AT, _BESIDE, _HAS, _ON, _SIGNALLED = "at", "beside", "has", "on", "signalled"
_ALWAYS: Fact = ("always", 0)
_Rule = tuple[Sequence[Fact], Fact]
"""A rule says that the last fact can come true once all of the others have."""


@dataclass(frozen=True)
class Obstacle:
    """An obstacle is a chest, or something that bars the way until a key or a signal comes."""

    id: int
    name: str
    tiles: Collection[Tile]
    key: str = ""


@dataclass(frozen=True)
class KeySource:
    """This records that a key can be had on any of some tiles, and which object gives it."""

    key: str
    id: int
    tiles: Collection[Tile]
    is_sure: bool = True
    """It is not sure if it has a price, or waits for a signal."""
    endless: bool = False


class ReachEstimate:
    """Finds what is surely within the hero's reach in one level, and what surely is not."""

    def __init__(
        self, level: Level, rules: Rules, signalled_anyway: Collection[int], branches: bool
    ) -> None:
        """Takes the ids of the nodes that data or a plug-in may signal.

        In a level that `branches`, one exit may be in the way to another.
        """
        self._level, self._rules, self._signalled_anyway = level, rules, signalled_anyway
        self.obstacles = {-n: each for n, each in enumerate(_obstacles(level), 1)}
        """This maps the number of each place that is no room to its obstacle."""
        keys = {each.key for each in self.obstacles.values() if each.key}
        self.key_sources = [each for each in _key_sources(level, rules) if each.key in keys]
        self._fixtures = {thing.tile: 0 for thing in level.things if thing.role in _FIXTURES}
        self._chests = {n for n, each in self.obstacles.items() if each.name == Role.CHEST}
        self._blocks = [thing.tile for thing in level.things if thing.role is Role.BLOCK]
        self._pieces = {*_tiles_of_pieces(level), *(level.exits if branches else ())}
        opened = any(level.wiring.is_target(each.id) for each in self.obstacles.values())
        sure = all(each.is_sure for each in self.key_sources)
        self.is_plain = sure and not (self._pieces or opened or signalled_anyway)
        """In a plain level, only walls, pits, props and locks are in the way."""

    def can_walk_to(self, goal: Tile) -> bool | None:
        """Says whether plain floor and keys lead to a tile, or gives None if it cannot tell.

        Each key opens one lock, so it tries the orders in which they could be opened.
        """
        places, work = self._plain_places, 0
        pending = [frozenset[int]()]
        tried = set(pending)
        while pending and work < _MAX_KEY_STEPS:
            opened = pending.pop()
            reached, shut = self._walk_through(opened)
            if places.at(goal) in reached:
                return True
            keys = Counter[str]()
            for source in (each for place in reached for each in self._sure_keys.get(place, ())):
                keys[source.key] += len(self.obstacles) if source.endless else 1
            keys.subtract(self.obstacles[place].key for place in opened)
            further = {opened | {place} for place in shut if keys[self.obstacles[place].key] > 0}
            pending += sorted(further - tried, key=sorted)
            tried |= further
            work += len(reached) + len(further) * len(opened)
        return None if pending else False

    def may_reach(self, tile: Tile) -> bool:
        return (_AT, self._places.at(tile)) in self._facts

    def never_opened(self) -> Iterator[int]:
        """Yields the place of each obstacle that the hero can get to, but that nothing opens."""
        for place in self.obstacles:
            if (_BESIDE, place) in self._facts and (_AT, place) not in self._facts:
                yield place

    def may_signal(self, id_: int) -> bool:
        return (_ON, id_) in self._facts

    def behind(self, place: int) -> set[int]:
        """Returns the ids of the keys and sources that are in reach once an obstacle is open."""
        facts = self._derive((_AT, place))
        keys = (k.id for k in self.key_sources if any((_AT, p) in facts for p in self._near(k)))
        return {*keys, *(id_ for id_ in self._level.wiring.nodes if (_ON, id_) in facts)}

    def obstacle_before(self, goal: Tile) -> int:
        """Returns the place of the first shut obstacle on a way to a tile, or 0 if none is."""
        firsts = dict.fromkeys(self._reached, 0)
        for place in (ring := list(firsts)):
            for other in sorted(self._ways.get(place, set()) - firsts.keys()):
                firsts[other] = firsts[place] or other
                ring.append(other)
        return firsts.get(self._places.at(goal), 0)

    def fixture_before(self, goal: Tile) -> Thing | None:
        """Returns a thing that never moves, and that alone parts the hero from a tile."""
        near, far = self._joined_to_start, self._joined(self._places.at(goal))
        for thing in self._level.things:
            if thing.role in (*_FIXTURES, Role.CHEST):
                sides = self._places.among(neighbours(thing.tile))
                if sides & near and (thing.tile == goal or (sides & far) - near):
                    return thing
        return None

    def is_sealed_off(self, tile: Tile) -> bool:
        """Says whether the hero could not get beside a tile even if everything were open."""
        return not self._places.among(neighbours(tile)) & self._joined_to_start

    def nearest_to(self, goal: Tile) -> Tile:
        """Returns the tile that is nearest to a goal, of those that may be in reach."""
        return self._places.nearest(self._reached, goal)

    def is_in_range(self, tile: Tile, reached: Collection[Tile]) -> bool:
        """Says whether a sweep, a shot or a throw from one of some tiles might hit a tile."""
        return any(each in reached for each in self._firing_tiles(tile))

    def has_enemies_near(self, plate: WiringNode) -> bool:
        """Says whether an enemy might come to stand on a plate."""
        places = self._places.among(plate.area)
        return any(place in places or (_AT, place) in self._facts for place in self._enemy_places)

    @cached_property
    def _plain_places(self) -> Places:
        terrain = self._level.terrain
        taken = self._numbered_tiles | dict.fromkeys(self._pieces, 0)
        return Places(terrain.walkable, terrain.gaps, taken, self._rules.hero.dodge_tiles)

    @cached_property
    def _numbered_tiles(self) -> dict[Tile, int]:
        numbers = {tile: n for n, each in self.obstacles.items() for tile in each.tiles}
        return numbers | self._fixtures

    @cached_property
    def _sure_keys(self) -> Mapping[int, list[KeySource]]:
        found = defaultdict(list)
        for source in (each for each in self.key_sources if each.is_sure):
            found[next(filter(None, map(self._plain_places.at, source.tiles)), 0)].append(source)
        return found

    def _walk_through(self, opened: Collection[int]) -> tuple[set[int], set[int]]:
        """Returns the plain places within reach through `opened`, and the locks that are met."""
        places = self._plain_places
        pending = [start] if (start := places.at(self._level.start)) else []
        seen, shut = set(pending), set()
        while pending:
            place = pending.pop()
            for other in () if place in self._chests else places.neighbours[place] - seen:
                seen.add(other)
                if other < 0 and self.obstacles[other].key and other not in opened:
                    shut.add(other)
                else:
                    pending.append(other)
        return seen - shut, shut

    @cached_property
    def _places(self) -> Places:
        """Returns the places if every wall that can break did, and a block filled every pit."""
        if not self._pieces:
            return self._plain_places
        terrain, changing = self._level.terrain, self._level.changing_terrain
        layered = (t for each in changing.layers for tiles in each.tiles.values() for t in tiles)
        ground = terrain.open_tiles if self._blocks else terrain.walkable
        floor = ground.edited(dict.fromkeys((*changing.area_at, *layered), True))
        return Places(floor, terrain.gaps, self._numbered_tiles, self._rules.hero.dodge_tiles)

    @cached_property
    def _ways(self) -> Mapping[int, set[int]]:
        """Maps each place to those that a step, a dodge or a teleporter leads to from it."""
        ways = self._places.touching(self._rules.hero.dodge_tiles)
        for tile, pad in self._level.teleporters.items():
            ways[self._places.at(tile)] |= self._places.among([pad.to])
        return {place: ends for place, ends in ways.items() if place not in self._chests}

    @cached_property
    def _joined_to_start(self) -> set[int]:
        return self._joined(self._places.at(self._level.start))

    def _joined(self, first: int) -> set[int]:
        """Returns the places that one leads to, if nothing is locked or shut."""
        found, ring = {first}, [first]
        for place in ring:
            fresh = self._ways.get(place, set()) - found - self._chests
            ring += fresh
            found |= fresh
        return found

    @cached_property
    def _facts(self) -> set[Fact]:
        return self._derive()

    @cached_property
    def _reached(self) -> list[int]:
        return sorted(int(place) for verb, place in self._facts if verb == _AT)

    def _derive(self, *granted: Fact) -> set[Fact]:
        """Returns every fact that follows from the level's rules and the granted facts."""
        facts: set[Fact] = set()
        pending = [*granted, _ALWAYS]
        while pending:
            if (fact := pending.pop()) not in facts:
                facts.add(fact)
                rules = self._rules_by_need.get(fact, ())
                pending += (then for needs, then in rules if facts.issuperset(needs))
        return facts

    @cached_property
    def _rules_by_need(self) -> Mapping[Fact, list[_Rule]]:
        found: dict[Fact, list[_Rule]] = defaultdict(list)
        for rule in (*self._rules_of_ground(), *self._rules_of_wiring()):
            for need in rule[0] or [_ALWAYS]:
                found[need].append(rule)
        return found

    def _rules_of_ground(self) -> Iterator[_Rule]:
        yield (), (_AT, self._places.at(self._level.start))
        for place, ends in self._ways.items():
            yield from (([(_AT, place)], (_AT if end > 0 else _BESIDE, end)) for end in ends)
        for place, each in self.obstacles.items():
            yield [(_BESIDE, place), (_SIGNALLED, each.id)], (_AT, place)
            if each.key:
                yield [(_BESIDE, place), (_HAS, each.key)], (_AT, place)
            elif place in self._chests:
                yield [(_BESIDE, place)], (_AT, place)
        for source in self.key_sources:
            yield from (([(_AT, place)], (_HAS, source.key)) for place in self._near(source))

    def _near(self, source: KeySource) -> set[int]:
        return self._places.among(source.tiles)

    def _rules_of_wiring(self) -> Iterator[_Rule]:
        for id_ in self._signalled_anyway:
            yield from (((), (verb, id_)) for verb in (_SIGNALLED, _ON))
        for node in self._level.wiring.nodes.values():
            on, signalled = (_ON, node.id), (_SIGNALLED, node.id)
            sources: list[Fact] = [(_ON, id_) for id_ in node.sources]
            groups = [sources] if node.needs_all and sources else [[each] for each in sources]
            yield from ((group, signalled) for group in groups)
            if not node.targets:
                continue
            waits = [signalled] if node.when is When.SIGNAL or (node.when and sources) else []
            if not (node.when or node.class_name in ("enemy", "spawner")):
                yield [signalled], on
            places = self._places_that_work(node)
            if places is None:
                yield waits, on
            else:
                yield from (([(_AT, place), *waits], on) for place in places)

    def _places_that_work(self, source: WiringNode) -> set[int] | None:
        """Returns the places from which the hero may set a source off, or None if it need not."""
        assert source.tile is not None, "a layer has no targets"
        if source.when not in (None, When.ENTER, When.FIGHT, When.CLEARED):
            return None
        places = self._places.among(source.area)
        if source.class_name == Role.PLATE:
            return None if places & self._places_with_weights else places
        if source.class_name == Role.SPEAKER:
            return self._places.among(adjacent_tiles(source.tile, 1))
        if source.class_name == "enemy" or source.when is When.CLEARED:
            if places & self._places_with_traps:
                return None
        elif source.class_name != Role.LEVER:
            return places
        return places | self._places.among(self._firing_tiles(source.tile))

    def _firing_tiles(self, tile: Tile) -> set[Tile]:
        """Returns the tiles round a tile, and round the pits that are beside it."""
        gaps, found, ring = self._level.terrain.gaps, {tile}, [tile]
        for _ in range(_SHOT_STEPS):
            fresh = {each for centre in ring for each in disc(centre, 1, 1)} - found
            found |= fresh
            ring = [each for each in fresh if each in gaps]
        return found

    @cached_property
    def _places_with_weights(self) -> set[int]:
        """Returns the places in which something but the hero may come to stand on a plate."""
        far_ends = (pad.to for pad in self._level.teleporters.values())
        return self._enemy_places | self._places.among((*far_ends, *self._blocks))

    @cached_property
    def _enemy_places(self) -> set[int]:
        level = self._level
        enemies = (each.tile for each in (*level.placements, *level.hidden))
        return self._places.among((*enemies, *(each.centre for each in level.spawners.values())))

    @cached_property
    def _places_with_traps(self) -> set[int]:
        return self._places.among(trap.tile for trap in self._level.traps)


def _tiles_of_pieces(level: Level) -> Iterator[Tile]:
    """Yields the tiles that can move or drop the hero, or that can come to bar its way."""
    terrain, changing = level.terrain, level.changing_terrain
    yield from (*level.conveyors, *level.teleporters, *changing.area_at)
    yield from (thing.tile for thing in level.things if thing.role in (Role.BLOCK, Role.GATE))
    yield from (t for layer in changing.layers for tiles in layer.tiles.values() for t in tiles)
    yield from (
        t for name, area in terrain.areas.items() if terrain.kinds[name].slides for t in area
    )


def _obstacles(level: Level) -> Iterator[Obstacle]:
    parts = defaultdict(list)
    for thing in level.things:
        is_shut_gate = thing.role is Role.GATE and not thing.opened
        if is_shut_gate or thing.role is Role.CHEST or (thing.role is Role.DOOR and thing.key):
            parts[thing.id, thing.role, thing.key].append(thing.tile)
    for (id_, role, key), tiles in parts.items():
        yield Obstacle(id_, str(role), tiles, key)
    for layer in (each for each in level.changing_terrain.layers if each.shown):
        walls = (tiles for name, tiles in layer.tiles.items() if level.terrain.kinds[name].solid)
        node = level.wiring.nodes[layer_id(layer.index)]
        yield Obstacle(node.id, f'layer "{node.name}"', sorted(set[Tile]().union(*walls)))


def _key_sources(level: Level, rules: Rules) -> Iterable[KeySource]:
    """Yields every item that the hero starts with, or can find, buy or win."""
    for item in rules.hero.items:
        yield KeySource(item, 0, [level.start])
    for thing in level.things:
        if thing.item and thing.role in (Role.ITEM, Role.CHEST, Role.SHOP):
            yield KeySource(thing.item, thing.id, [thing.tile], thing.role is not Role.SHOP)
    hidden = {each.id for each in level.hidden}
    for placed in (*level.placements, *level.hidden):
        kind = rules.enemies[definition_name(placed.kind, placed.variant)]
        if kind.drops and kind.drop_chance:
            # A flyer over a pit drops its loot wherever the player can get it.
            tile = level.start if placed.tile in level.terrain.gaps else placed.tile
            is_sure = placed.id not in hidden
            yield KeySource(kind.drops, placed.id, [tile], is_sure, bool(kind.respawn_beats))
    for spawner in level.spawners.values():
        is_sure, arena = not level.wiring.is_target(spawner.id), spawner.arena
        for kind in (rules.enemies[definition_name(*e)] for wave in spawner.waves for e in wave):
            if kind.drops and kind.drop_chance:
                yield KeySource(kind.drops, spawner.id, arena, is_sure, bool(spawner.rearm_beats))
