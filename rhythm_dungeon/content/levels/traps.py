"""Trap areas, made into tiles that each know their beat."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rhythm_dungeon.content.levels.survey import Survey, lookup
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.level import Trap
from rhythm_dungeon.engine.definitions.settings import Beats, name_in
from rhythm_dungeon.engine.definitions.trap import Pattern, TrapDefinition
from rhythm_dungeon.errors import InputError

_MOST_TRAP_TILES = 20_000


class TrapSettings(TrapDefinition):
    """A trap in a map. Each setting that it gives goes over its kind's."""

    kind: Annotated[str, name_in("trap")]
    """The object's name, if this is left out."""
    offset_beats: Beats = 0
    """How much later it fires than its like."""


def read_traps(
    survey: Survey, terrain: Terrain
) -> tuple[tuple[Trap, ...], dict[int, TrapDefinition]]:
    """Returns every tile of every trap, and each trap's settings by its id."""
    traps: list[Trap] = []
    definitions: dict[int, TrapDefinition] = {}
    floor = terrain.open_tiles - terrain.pits
    for entry in survey.objects("trap"):
        with survey.problems.noting():
            definitions[entry.id] = own = _settings(survey, entry)
            traps += _tiles(survey, floor, entry, own, _MOST_TRAP_TILES - len(traps))
    return tuple(traps), definitions


def _settings(survey: Survey, entry: MapObject) -> TrapSettings:
    properties = entry.properties
    if entry.name and not lookup(properties, "kind"):
        properties = {**properties, "kind": entry.name}
    own = survey.read(properties, TrapSettings, survey.origin(entry))
    kind = survey.library.own_rules.traps[own.kind]
    return own.model_copy(update={k: v for k, v in kind if k not in own.model_fields_set})


def _tiles(
    survey: Survey, floor: Region, entry: MapObject, own: TrapSettings, most: int
) -> Iterator[Trap]:
    origin = survey.origin(entry)
    area = (entry.shape.area(floor) or Region.of([entry.shape.tile()])) & floor
    if not area:
        raise InputError(f"{origin}: covers no floor")
    if len(area) > most:
        raise InputError(f"{origin}: traps cover more than the limit of {_MOST_TRAP_TILES:,} tiles")
    every_beats = own.every_beats
    delays = _delays(list(area), own.pattern, every_beats)
    warning_beats = max(own.warning_beats, _steps_to_safety(delays, floor))
    for tile, delay in delays.items():
        offset_beats = (own.offset_beats + delay) % every_beats
        yield Trap(entry.id, own.kind, tile, every_beats, offset_beats, warning_beats)


def _delays(tiles: Sequence[Tile], pattern: Pattern, every_beats: int) -> dict[Tile, int]:
    """Counted from its own corner, so that a room's traps are the same wherever it is put."""
    xs, ys = [x for x, _ in tiles], [y for _, y in tiles]
    left, top, wide = min(xs), min(ys), max(xs) - min(xs) >= max(ys) - min(ys)
    if pattern is Pattern.CHEQUERED:
        return {(x, y): (x - left + y - top) % 2 * (every_beats // 2) for x, y in tiles}
    if pattern is Pattern.WAVE:
        return {(x, y): (x - left if wide else y - top) % every_beats for x, y in tiles}
    return dict.fromkeys(tiles, 0)


def _steps_to_safety(delays: dict[Tile, int], floor: Region) -> int:
    """The longest walk from one of its tiles to floor that does not fire with that tile."""
    ring = [
        tile
        for tile, delay in delays.items()
        if any(side in floor and delays.get(side) != delay for side in neighbours(tile))
    ]
    left, steps = delays.keys() - ring, 0
    while ring:
        ring = [side for side in {s for tile in ring for s in neighbours(tile)} if side in left]
        left.difference_update(ring)
        steps += 1
    return steps
