"""A map's doors, chests, loot, furniture, signs and traps are read here."""

from collections.abc import Iterator, Sequence

from rhythm_dungeon.content.levels.map_objects import MapObjects
from rhythm_dungeon.content.levels.object_classes import CLASSES, LockSettings, TrapSettings
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.action import TrapDefinition, TrapPattern
from rhythm_dungeon.engine.definitions.level import Role, Thing, Trap
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.engine.definitions.terrain import Terrain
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
    return tuple(things)


def _things(
    map_objects: MapObjects, terrain: Terrain, role: Role, entry: MapObject
) -> Iterator[Thing]:
    row, tile = CLASSES[role], entry.shape.tile()
    assert row.thing_fields is not None
    settings = map_objects.settings(entry, row.settings)
    if isinstance(settings, LockSettings):
        _warn_of_key(map_objects, entry, settings)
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
    map_objects: MapObjects, terrain: Terrain
) -> tuple[tuple[Trap, ...], dict[int, TrapDefinition]]:
    """Returns every tile of every trap, and each trap's settings by its id."""
    traps: list[Trap] = []
    definitions: dict[int, TrapDefinition] = {}
    floor = terrain.walkable
    for entry in map_objects.objects("trap"):
        with map_objects.problems.collect():
            definitions[entry.id] = settings = _trap_settings(map_objects, entry)
            traps += _trap_tiles(map_objects, floor, entry, settings, _MAX_TRAP_TILES - len(traps))
    return tuple(traps), definitions


def _trap_settings(map_objects: MapObjects, entry: MapObject) -> TrapSettings:
    settings = map_objects.settings(entry, TrapSettings)
    kind = map_objects.library.own_rules.traps[settings.kind]
    given = {normalise_name(name) for name in settings.model_fields_set}
    own = given.union(*map(replaced_by, given))
    return settings.model_copy(update={k: v for k, v in kind if normalise_name(k) not in own})


def _trap_tiles(
    map_objects: MapObjects, floor: Region, entry: MapObject, settings: TrapSettings, max_tiles: int
) -> Iterator[Trap]:
    """Yields a `Trap` for each floor tile of a trap object, which may have `max_tiles` at most."""
    origin = map_objects.origin(entry)
    area = (entry.shape.area(floor) or Region.of([entry.shape.tile()])) & floor
    if not area:
        raise InputError(f"{origin}: covers no floor")
    if len(area) > max_tiles:
        raise InputError(f"{origin}: traps cover more than the limit of {_MAX_TRAP_TILES:,} tiles")
    rhythm = Rhythm(settings.rhythm, settings.offset_beats)
    delays = _delays(list(area), settings.pattern, rhythm.period_beats)
    steps = max(_steps_to_safety(tiles, floor) for tiles in _firings(delays, rhythm))
    delayed = {delay: rhythm.delayed(delay) for delay in set(delays.values())}
    for tile, delay in delays.items():
        yield Trap(
            entry.id, settings.kind, tile, delayed[delay], max(settings.warning_beats, steps)
        )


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
