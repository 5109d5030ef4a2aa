"""A map's conveyors and teleporters are read here."""

from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.levels.object_settings import ConveyorSettings
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.tiles import Tile, ahead
from rhythm_dungeon.engine.definitions.carriers import Conveyor, Teleporter
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.errors import InputError, suggestion

_MAX_CONVEYOR_TILES = 20_000


def read_conveyors(map_objects: MapObjects, terrain: Terrain) -> dict[Tile, Conveyor]:
    """Returns the conveyor on each tile that has one.

    Where two overlap, as at a corner, the tile goes to the one that does not end there.
    """
    belts: dict[Tile, Conveyor] = {}
    floor = terrain.walkable
    for entry in map_objects.objects("conveyor"):
        with map_objects.problems.collect():
            settings = map_objects.settings(entry, ConveyorSettings)
            area = (entry.shape.area(floor) or Region.of([entry.shape.tile()])) & floor
            if not area:
                map_objects.add_problem(entry, "covers no floor")
            if len(belts) + len(area) > _MAX_CONVEYOR_TILES:
                cause = f"conveyors cover more than the limit of {_MAX_CONVEYOR_TILES:,} tiles"
                raise InputError(f"{map_objects.origin(entry)}: {cause}")
            rhythm = Rhythm(settings.rhythm, settings.offset_beats)
            belt = Conveyor(entry.id, settings.facing, rhythm)
            belts |= {t: belt for t in area if t not in belts or ahead(t, belt.facing) in area}
    return belts


def read_teleporters(map_objects: MapObjects, terrain: Terrain) -> dict[Tile, Teleporter]:
    """Returns the teleporters that lead somewhere, by their tiles. The rest only receive."""
    pads = map_objects.objects("teleporter")
    ends = {entry.id: far_end(entry, map_objects) for entry in pads}
    receivers = {end.id for end in ends.values() if end}
    found = {}
    for entry in pads:
        if end := ends[entry.id]:
            if fault := _arrival_fault(entry, end, terrain):
                map_objects.forgive(entry, f"sends nobody, as `to` names {fault}")
            else:
                found[entry.shape.tile()] = Teleporter(entry.id, end.shape.tile())
        elif entry.id not in receivers and not _written_end(entry):
            map_objects.forgive(entry, "leads nowhere; set `to` to another object")
    return found


def far_end(teleporter: MapObject, map_objects: MapObjects) -> MapObject | None:
    """Returns the object that a teleporter's `to` gives by id or name, or reports its lack.

    A pair may share one name, since a teleporter prefers any other object to itself.
    """
    written = _written_end(teleporter)
    if not written:
        return None
    everything = [entry for layer in map_objects.tiled.object_layers for entry in layer.objects]
    named = [entry for entry in everything if str(entry.id) == written] or [
        entry for entry in everything if entry.name and match(written, [entry.name])
    ]
    others = [entry for entry in named if entry.id != teleporter.id]
    if len(others) > 1:
        cause = f'`to` "{written}" names {len(others)} other objects; name only one'
        map_objects.forgive(teleporter, cause)
    if not named:
        names = [entry.name for entry in everything if entry.name]
        hint = suggestion(written, names) if names else "name the object that it leads to"
        map_objects.forgive(teleporter, f'leads nowhere, as there is no object "{written}"; {hint}')
    return next(iter(others or named), None)


def _written_end(teleporter: MapObject) -> str:
    written = lookup(teleporter.properties, "to") or ""
    return "" if written == "0" else written  # Tiled writes 0 for an unset object property.


def _arrival_fault(teleporter: MapObject, end: MapObject, terrain: Terrain) -> str | None:
    tile, class_name = end.shape.tile(), match(end.class_name, CLASSES)
    if tile == teleporter.shape.tile():
        return "its own tile"
    if class_name in ("chest", "prop", "rack", "lever", "speaker"):
        return f"object {end.id}, a {class_name} on which nobody can stand"
    fault = terrain.fault(tile)
    return fault and f"object {end.id}, which is {fault}"
