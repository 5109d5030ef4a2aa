"""A map's doors, chests, loot, furniture, signs and traps are read here."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.levels.object_settings import LockSettings, TrapSettings
from rhythm_dungeon.content.tiled.model import MapObject, Properties
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to
from rhythm_dungeon.engine.definitions.action import TrapDefinition, TrapPattern
from rhythm_dungeon.engine.definitions.level import Role, Thing, Trap
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.shops import REROLL_STEPS
from rhythm_dungeon.errors import InputError

_MAX_TRAP_TILES = 20_000


def read_things(map_objects: MapObjects, terrain: Terrain) -> tuple[Thing, ...]:
    """Returns the things of every class that has `thing_fields`, in the order of their roles."""
    things: list[Thing] = []
    names = (name for name, row in CLASSES.items() if row.thing_fields)
    for role in sorted(map(Role, names), key=list(Role).index):
        for entry in map_objects.objects(role):
            with map_objects.problems.collect():
                things += _things(map_objects, terrain, role, entry)
    _warn_of_rerolls(map_objects, things)
    return tuple(things)


def _warn_of_rerolls(map_objects: MapObjects, things: Sequence[Thing]) -> None:
    items = map_objects.library.own_rules.items
    drawn = [
        thing.tile
        for thing in things
        if thing.role is Role.SHOP
        and not thing.hearts
        and (not thing.item or (thing.item in items and items[thing.item].draws))
    ]
    for entry in map_objects.objects("reroll"):
        if all(steps_to(tile, 1, entry.shape.tile()) > REROLL_STEPS for tile in drawn):
            cause = (
                f"restocks nothing; it needs a shop within {REROLL_STEPS} steps that costs no "
                "hearts, and whose kind is blank or a stand-in such as any_relic"
            )
            map_objects.warnings.append(f"{map_objects.origin(entry)}: warning: {cause}")


def _things(
    map_objects: MapObjects, terrain: Terrain, role: Role, entry: MapObject
) -> Iterator[Thing]:
    row, tile = CLASSES[role], entry.shape.tile()
    assert row.thing_fields is not None
    settings = map_objects.settings(entry, row.settings)
    if isinstance(settings, LockSettings):
        _warn_of_key(map_objects, entry, settings)
    left, top, right, bottom = entry.shape.bounds
    if role is Role.BLOCK and round(max(right - left, bottom - top)) > 1:
        cause = "is larger than a tile; draw it smaller, or give it the class `wall`"
        map_objects.add_problem(entry, cause)
    # An area that is drawn a little too wide fills its doorway and leaves the wall be.
    area = entry.shape.area(terrain.open_tiles) & terrain.open_tiles if row.is_area else None
    for each in area or [tile]:
        if not row.may_be_in_wall and (fault := terrain.fault(each)):
            map_objects.problems.add(map_objects.origin(entry, each), f"is {fault}")
        yield Thing(entry.id, role, each, **row.thing_fields(settings, entry))


def _warn_of_key(map_objects: MapObjects, entry: MapObject, lock: LockSettings) -> None:
    key = map_objects.library.own_rules.items.get(lock.required_key)
    if key and key.is_used_up:
        cause = (
            f'can never be opened: its key "{lock.required_key}" is used up as soon as it is found'
        )
        map_objects.warnings.append(f"{map_objects.origin(entry)}: warning: {cause}")


def read_traps(
    map_objects: MapObjects, terrain: Terrain, resting: Collection[Section]
) -> tuple[tuple[Trap, ...], dict[int, TrapDefinition]]:
    """Returns every tile of every trap, and each trap's settings by its id.

    No trap fires in the sections that are `resting`.
    """
    traps: list[Trap] = []
    definitions: dict[int, TrapDefinition] = {}
    floor = terrain.walkable
    for entry in map_objects.objects("trap"):
        with map_objects.problems.collect():
            kind, origin = map_objects.settings(entry, TrapSettings).kind, map_objects.origin(entry)
            own = _with_implied_pattern(entry.properties)
            overrides = map_objects.overrides(own, TrapDefinition.model_fields, origin)
            definitions[entry.id] = settings = map_objects.library.trap(kind, overrides)
            area = (entry.shape.area(floor) or Region.of([entry.shape.tile()])) & floor
            if not area:
                raise InputError(f"{origin}: covers no floor")
            if len(traps) + len(area) > _MAX_TRAP_TILES:
                cause = f"traps cover more than the limit of {_MAX_TRAP_TILES:,} tiles"
                raise InputError(f"{origin}: {cause}")
            tiles = partial(_trap_tiles, entry.id, kind, area, floor)
            traps += _with_sections(tiles, settings, resting)
    return tuple(traps), definitions


def _with_implied_pattern(properties: Properties) -> Properties:
    """A trap with a rhythm of its own fires on just those beats, unless it has a pattern too."""
    if lookup(properties, "rhythm") and not lookup(properties, "pattern"):
        return {**properties, "pattern": TrapPattern.TOGETHER.value}
    return properties


def _with_sections(
    tiles: Callable[[TrapDefinition], Iterator[Trap]],
    settings: TrapDefinition,
    resting: Collection[Section],
) -> Iterator[Trap]:
    """Yields a trap's tiles, each with its timing in the sections where that differs."""
    rests = dict.fromkeys(s for s in Section if s in resting or settings.under(s).rests)
    timings = {
        section: list(tiles(settings.under(section)))
        for section in Section
        if section in settings.overlays and section not in rests
    }
    for place, trap in enumerate(tiles(settings)):
        during = rests | {section: each[place] for section, each in timings.items()}
        yield replace(trap, during=during) if during else trap


def _trap_tiles(
    id_: int, kind: str, area: Region, floor: Region, settings: TrapDefinition
) -> Iterator[Trap]:
    """Yields a `Trap` for each tile of a trap's area."""
    rhythm = Rhythm(settings.rhythm, settings.offset_beats)
    delays = _delays(list(area), settings.pattern, rhythm.period_beats)
    steps = max(_steps_to_safety(tiles, floor) for tiles in _firings(delays, rhythm))
    delayed = {delay: rhythm.delayed(delay) for delay in set(delays.values())}
    for tile, delay in delays.items():
        yield Trap(id_, kind, tile, delayed[delay], max(settings.warning_beats, steps))


def _delays(tiles: Sequence[Tile], pattern: TrapPattern, period_beats: int) -> dict[Tile, int]:
    """Returns how many beats late each tile of a trap fires.

    The pattern starts at the trap's own corner, so a room's traps are the same wherever it is put.
    """
    xs, ys = [x for x, _ in tiles], [y for _, y in tiles]
    left, top, wide = min(xs), min(ys), max(xs) - min(xs) >= max(ys) - min(ys)
    if pattern is TrapPattern.CHEQUERED:
        return {(x, y): (x - left + y - top) % 2 * (period_beats // 2) for x, y in tiles}
    if pattern is TrapPattern.WAVE:
        return {(x, y): (x - left if wide else y - top) % period_beats for x, y in tiles}
    return dict.fromkeys(tiles, 0)


def _firings(delays: dict[Tile, int], rhythm: Rhythm) -> Iterator[set[Tile]]:
    """Yields each set of a trap's tiles that fire on the same beat."""
    by_delay: dict[int, list[Tile]] = {}
    for tile, delay in delays.items():
        by_delay.setdefault(delay, []).append(tile)
    beats = range(rhythm.period_beats)
    for firing in {tuple(d for d in by_delay if rhythm.acts_on(beat - d)) for beat in beats}:
        yield {tile for delay in firing for tile in by_delay[delay]}


def _steps_to_safety(firing: set[Tile], floor: Region) -> int:
    """Returns the longest walk from one of the tiles that fire together to floor that does not."""
    ring = [
        tile
        for tile in firing
        if any(side in floor and side not in firing for side in neighbours(tile))
    ]
    left, steps = firing.difference(ring), 0
    while ring:
        ring = [side for side in {s for tile in ring for s in neighbours(tile)} if side in left]
        left.difference_update(ring)
        steps += 1
    return steps
