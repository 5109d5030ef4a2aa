"""`check` asks here whether a level's locks and gates can be opened, and its exits reached.

A `ReachEstimate` settles what is plain. The solver, which the bots use too, plays the rest by the
real rules. Neither is ever taken to have proved more than it has.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.reach_estimate import Obstacle, ReachEstimate
from rhythm_dungeon.content.levels.wiring_lint import signalled_anyway
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.definitions.wiring import WiringNode, layer_id
from rhythm_dungeon.engine.hero.commands import DODGES, Command
from rhythm_dungeon.engine.solver.search import MAX_WORK, Solution, Solver, Verdict

_MAX_EXPLAINED = 50
_MAX_MOVES = 20_000
_MOVE = re.compile(rf"([{re.escape(''.join(each.value for each in Command))}])([1-9]\d?)?")
_MAX_SOURCES_NAMED = 4
_UNREACHABLE = "is unreachable from the start"
_GIVE_SOLUTION = "play it to be sure, or give the exit a `solution`"
_TOO_FEW_KEYS = "there are more locks on the way than keys, and each key opens only one"


class ReachabilityLint:
    """Reports the locks and gates of one level that never open, and the exits out of reach."""

    def __init__(self, map_objects: MapObjects, level: Level, rules: Rules) -> None:
        self._map_objects, self._level, self._rules = map_objects, level, rules
        self._nodes = level.wiring.nodes
        self._signalled_anyway = signalled_anyway(map_objects, level.wiring)
        self._exit_names = {
            e.shape.tile(): normalise_name(e.name) for e in map_objects.objects("exit")
        }
        branches = len(set(self._exit_names.values())) > 1
        self._estimate = ReachEstimate(level, rules, self._signalled_anyway, branches)
        self._passed: set[tuple[str, Tile]] = set()
        self._work_left = MAX_WORK

    def report_plain_faults(self) -> list[MapObject]:
        """Reports what is surely wrong, and returns the exits that are left to `solve`."""
        estimate, report = self._estimate, self._map_objects.add_problem
        if self._level.start not in self._level.terrain.walkable:
            return []  # The loader has reported this, as it has an exit in a wall.
        for place in islice(estimate.never_opened(), _MAX_EXPLAINED):
            obstacle = estimate.obstacles[place]
            if obstacle.id in self._entries and (cause := self._why_shut(place)):
                report(self._entries[obstacle.id], cause)
        self._warn_of_sealed_things()
        unsettled = []
        for entry in self._map_objects.objects("exit"):
            tile = entry.shape.tile()
            if tile not in self._level.terrain.open_tiles or (walks := estimate.can_walk_to(tile)):
                continue
            if not estimate.may_reach(tile):
                report(entry, f"{_UNREACHABLE}, because of {self._first_obstacle(tile)}")
            elif walks is False and estimate.is_plain:
                report(entry, f"{_UNREACHABLE}: {_TOO_FEW_KEYS}")
            else:
                unsettled.append(entry)
        return unsettled

    def solve(self, entry: MapObject, song: SongForm) -> None:
        """Has the solver look for a way to an exit, and reports it unless one is found."""
        goal = entry.shape.tile()
        if any((self._exit_names[goal], side) in self._passed for side in neighbours(goal)):
            self._passed.add((self._exit_names[goal], goal))
            return  # It is a part of the same wide stairs.
        if self._has_solution(entry, song):
            self._passed.add((self._exit_names[goal], goal))
            return
        found = self._search(goal, self._rules, song)
        if found.verdict is Verdict.SOLVED:
            self._passed.add((self._exit_names[goal], goal))
            if any(move.command in DODGES for leg in found.legs for move in leg.moves):
                self._try_without_buttons(entry, song)
            return
        origin, stop = self._map_objects.origin(entry), found.obstacle
        if found.verdict is Verdict.TOO_HARD:
            what = "block puzzle" if found.pushed_blocks else "level"
            cause = (
                f"the {what} is beyond `check`, which found no way past {stop} before it gave up"
            )
            line = f"{origin}: warning: may or may not be reachable: {cause}; {_GIVE_SOLUTION}"
            self._map_objects.unproven.append(line)
            return
        stop += self._why_it_bars(found)
        upstream = self._upstream_of_edge(found)
        if named := next((n for n in upstream if n.id in self._signalled_anyway), None):
            cause = f'is reachable only if data or a plug-in signals "{named.name}"'
            self._map_objects.notes.append(f"{origin}: note: {cause}, which `check` cannot follow")
        elif hope := next(self._hopes(upstream, found), None):
            cause = f"seems unreachable from the start, because of {stop}; it works only if {hope}"
            self._map_objects.unproven.append(f"{origin}: warning: {cause}")
        else:
            self._map_objects.add_problem(entry, f"{_UNREACHABLE}, because of {stop}")

    def _warn_of_sealed_things(self) -> None:
        """Warns of chests and speakers in a room with no way in, as when a crack misses it."""
        level, map_objects = self._level, self._map_objects
        if level.zones:
            return  # The number keys lead to any room.
        things = (t for t in level.things if t.role in (Role.CHEST, Role.SPEAKER))
        unwired = (thing for thing in things if not level.wiring.is_target(thing.id))
        sealed = (thing for thing in unwired if self._estimate.is_sealed_off(thing.tile))
        for thing in islice(sealed, _MAX_EXPLAINED):
            x, y = self._estimate.nearest_to(thing.tile)
            cause = f"is out of reach; the hero gets no nearer than tile {x},{y}"
            origin = map_objects.origin(self._entries[thing.id])
            map_objects.warnings.append(f"{origin}: warning: {cause}")

    def _has_solution(self, entry: MapObject, song: SongForm) -> bool:
        """Says whether an exit can be reached after its `solution`, and reports one that fails."""
        text = (lookup(entry.properties, "solution") or "").upper()
        if wrong := _MOVE.sub("", text).strip(" ,\n"):
            letters = " ".join(command.value for command in Command)
            cause = f'solution has "{wrong[0]}"; use {letters}, each with any count up to 99'
            self._map_objects.add_problem(entry, cause)
            return True
        moves = [Command(c) for c, count in _MOVE.findall(text) for _ in range(int(count or 1))]
        if not moves:
            return False
        found = self._search(entry.shape.tile(), self._rules, song, moves[:_MAX_MOVES])
        if found.verdict is not Verdict.SOLVED:
            origin = self._map_objects.origin(entry)
            cause = f"its solution does not get past {found.obstacle}; write it again, or remove it"
            self._map_objects.warnings.append(f"{origin}: warning: {cause}")
        return found.verdict is Verdict.SOLVED

    def _search(
        self, goal: Tile, rules: Rules, song: SongForm, first_moves: Sequence[Command] = ()
    ) -> Solution:
        """Searches for a way to one exit that leads over none with another name."""
        others = (tile for tile, name in self._exit_names.items() if name != self._exit_names[goal])
        solver = Solver(replace(self._level, exits=(goal, *others)), rules)
        found = solver.from_start([goal], song, self._work_left, first_moves)
        self._work_left = max(self._work_left - found.work, MAX_WORK // 20)
        return found

    def _try_without_buttons(self, entry: MapObject, song: SongForm) -> None:
        """Notes an exit that only a dodge leads to, since not every hero has a button for it."""
        hero = self._rules.hero.model_copy(update={"directions_only": True})
        found = self._search(entry.shape.tile(), replace(self._rules, hero=hero), song)
        if found.verdict is Verdict.IMPOSSIBLE:
            cause = f"takes a dodge past {found.obstacle}, which a hero with directions_only lacks"
            fix = "add another way, or give its campaign a `hero`"
            self._map_objects.notes.append(
                f"{self._map_objects.origin(entry)}: note: {cause}; {fix}"
            )

    @cached_property
    def _entries(self) -> dict[int, MapObject]:
        classes = (Role.DOOR, Role.CHEST, Role.GATE, Role.SPEAKER)
        return {entry.id: entry for name in classes for entry in self._map_objects.objects(name)}

    def _why_shut(self, place: int) -> str:
        """Says why nothing opens an obstacle. A gate with no source has a warning instead."""
        obstacle = self._estimate.obstacles[place]
        if cause := self._out_of_reach(place):
            return f"can never be opened: {cause}"
        return obstacle.key and f'is locked, and the level has no "{obstacle.key}" to open it'

    def _out_of_reach(self, place: int) -> str:
        """Names a key or a source that would open an obstacle, and says where it is."""
        estimate, obstacle = self._estimate, self._estimate.obstacles[place]
        sources = self._nodes[obstacle.id].sources if obstacle.id in self._nodes else ()
        openers = {
            k.id: f"{k.key} (object {k.id})" for k in estimate.key_sources if k.key == obstacle.key
        }
        openers |= {i: _label(self._nodes[i]) for i in sources if not estimate.may_signal(i)}
        if not openers:
            return ""
        behind = estimate.behind(place)
        id_ = next((each for each in openers if each in behind), next(iter(openers)))
        if id_ == obstacle.id and id_ not in sources:
            return f"its {openers[id_]} is inside that very chest"
        if id_ in behind:
            return f"its {openers[id_]} is behind its own {obstacle.name.partition(' ')[0]}"
        is_relay = id_ in sources and self._nodes[id_].when and self._nodes[id_].sources
        return f"its {openers[id_]} {'never signals' if is_relay else 'is unreachable'}"

    def _first_obstacle(self, goal: Tile) -> str:
        if not (place := self._estimate.obstacle_before(goal)):
            if thing := self._estimate.fixture_before(goal):
                x, y = thing.tile
                return f"the {thing.role} at {x},{y} (object {thing.id}), which blocks its tile"
            x, y = self._estimate.nearest_to(goal)
            return f"walls, pits or props; the hero gets no nearer than tile {x},{y}"
        obstacle = self._estimate.obstacles[place]
        if obstacle.id not in self._entries:  # A layer has no line of its own.
            return f"{_name(obstacle)}: {self._out_of_reach(place)}"
        is_idle = not (obstacle.key or self._level.wiring.is_target(obstacle.id))
        return _name(obstacle) + (", which nothing opens" if is_idle else "")

    def _nodes_on(self, tile: Tile) -> list[WiringNode]:
        layers = self._level.changing_terrain.layers
        ids = [layer_id(e.index) for e in layers if any(tile in ts for ts in e.tiles.values())]
        return [n for n in self._nodes.values() if n.id in ids or (not n.when and tile in n.area)]

    def _why_it_bars(self, found: Solution) -> str:
        """Returns a clause that says why the solver could not pass its obstacle, or none."""
        if (tile := found.obstacle_tile) is None:
            return ""
        if target := next((node for node in self._nodes_on(tile) if node.sources), None):
            return f": {self._why_signal_fails(target, found)}"
        if belt := self._level.conveyors.get(tile):
            return f", which runs {belt.facing}"
        if any(thing.key and thing.tile == tile for thing in self._level.things):
            return ": no key is left for it, as the hero cannot get to one or has used it up"
        return ""

    def _why_signal_fails(self, target: WiringNode, found: Solution) -> str:
        sources = [self._nodes[id_] for id_ in target.sources]
        names = " and the ".join(map(_label, sources[:_MAX_SOURCES_NAMED]))
        far = [each for each in sources if not each.when and not _is_touched(each, found)]
        if far and (target.needs_all or far == sources):
            return f"the hero cannot get to its {_label(far[0])} and then back to it"
        if target.needs_all and len(sources) > 1:
            return f"it has needs_all, and the {names} cannot all be on while the hero passes"
        for source in (each for each in sources if each not in far):
            if source.for_beats:
                cause = f"signals for {source.for_beats} beats, which is too few to get there"
                return f"its {_label(source)} {cause}; raise its for_beats"
            if source.class_name == Role.PLATE and not source.once:
                has_blocks = any(thing.role is Role.BLOCK for thing in self._level.things)
                cause = "no block can be pushed onto it" if has_blocks else "nothing holds it"
                fix = "put a block near it, or give it once or for_beats"
                return f"its {_label(source)} goes off as the hero leaves it, and {cause}; {fix}"
        return f"no use of the {names} lets the hero pass it"

    def _upstream_of_edge(self, found: Solution) -> list[WiringNode]:
        """Returns the nodes at the edge of what the solver reached, and all that signal them."""
        edge = {side for tile in found.reached for side in neighbours(tile)} - found.reached
        layers = self._level.changing_terrain.layers
        ids = [layer_id(e.index) for e in layers if any(edge & ts for ts in e.tiles.values())]
        barring = (n for name in ("gate", "door", "conveyor") for n in self._level.wiring.of(name))
        ids += [node.id for node in barring if not edge.isdisjoint(node.area)]
        for id_ in ids:
            ids += sorted(set(self._nodes[id_].sources).difference(ids))
        return [self._nodes[id_] for id_ in ids]

    def _hopes(self, upstream: list[WiringNode], found: Solution) -> Iterator[str]:
        """Yields the tricks that the solver does not try, and that might open the way."""
        level, reached = self._level, found.reached
        keys = {thing.key for thing in level.things if thing.key and thing.tile not in reached}
        for ware in (t for t in level.things if t.role is Role.SHOP and t.tile in reached):
            if ware.item in keys:
                yield f"the hero buys the {ware.item} at {ware.tile[0]},{ware.tile[1]}"
        barrels = any(t.role is Role.BARREL and t.tile in reached for t in level.things)
        for node in (each for each in upstream if each.targets and each.class_name != Role.SPEAKER):
            is_far = not _is_touched(node, found)
            if node.class_name == Role.PLATE:
                if barrels or self._estimate.has_enemies_near(node):
                    yield f"{'a barrel' if barrels else 'an enemy'} holds the {_label(node)} down"
            elif is_far and node.tile and self._estimate.is_in_range(node.tile, reached):
                yield f"a shot, a throw or a blast sets off the {_label(node)}"


def _is_touched(source: WiringNode, found: Solution) -> bool:
    """Says whether the solver got onto a source, or beside it."""
    near = (tile for each in source.area for tile in (each, *neighbours(each)))
    return any(tile in found.reached for tile in near)


def _label(node: WiringNode) -> str:
    x, y = node.tile or (0, 0)
    return f"{node.class_name} (object {node.id}, tile {x},{y})"


def _name(obstacle: Obstacle) -> str:
    x, y = next(iter(obstacle.tiles))
    return f"the {'locked ' if obstacle.key else ''}{obstacle.name} at {x},{y}"
