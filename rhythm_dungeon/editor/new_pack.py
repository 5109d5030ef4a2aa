"""These functions make a pack, and make the copy of another game's map playable."""

import os
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from rhythm_dungeon.content.files import display_path, write_bytes
from rhythm_dungeon.content.levels.loader import MapSettings, build_level
from rhythm_dungeon.content.levels.map_objects import (
    MapObjects,
    is_solid_layer,
    is_solid_tile,
    match_cached,
    property_name_solidity,
    typo_of,
)
from rhythm_dungeon.content.levels.places import Places
from rhythm_dungeon.content.levels.terrain import MapTerrain, read_terrain
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs, subfolder
from rhythm_dungeon.content.tiled.model import MapObject, Properties, TiledMap
from rhythm_dungeon.content.tiled.project import PROJECT_SUFFIX, project_of, projects_in
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.editor.current_pack import check_writable
from rhythm_dungeon.editor.import_map import (
    SET_ASIDE_PREFIX,
    ImportReport,
    MapDocument,
    MapImport,
    MapNode,
    attributes_of,
    set_attributes,
    set_node_property,
)
from rhythm_dungeon.editor.palette import write_palette
from rhythm_dungeon.editor.schemas import data_file_header, write_schemas
from rhythm_dungeon.editor.tiled_project import write_project, write_session
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.errors import InputError

_STARTER_MAP = "starter.tmx"
_PALETTE_PATH = Path("maps/tiles/palette.tsx")
_STARTER_YAML = """\
# This pack's changes to the game's enemies, and any of its own. `rhythm-dungeon library` lists all
# that there is to set. To slow every slime, remove the # from the last two lines.

#slime:
#  move_per_beats: 3
"""

_PROBLEM_LINE = re.compile(r": (?:object (\d+) \(.*?, tile -?\d+,-?\d+\)|map): (.*)", re.DOTALL)
_START_NAME = re.compile(r"hero|(player|hero)?(start|spawn)(point|pos|position)?\d*")
_MAP_ID = 0
"""This id stands for the map itself among the ids of objects."""
_MIN_ROOM_TILES = 9


def make_pack(
    folder: Path, source_map: Path | None = None, report: ImportReport | None = None
) -> Path:
    """Makes a pack, and returns its level. A failure leaves nothing behind.

    The level is the starter map or a copy of `source_map`, and `report` is told how that was
    copied.
    """
    check_writable(folder)
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{display_path(folder)}: already exists; choose another name")
    tiled = read_map(source_map) if source_map else None
    if tiled and tiled.faults:
        raise InputError(*tiled.faults)
    try:
        folder.absolute().parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".pack-", dir=folder.absolute().parent) as scratch:
            draft = Path(scratch, folder.resolve().name)
            level = _write_pack_files(draft, tiled, report or ImportReport()).relative_to(draft)
            folder.mkdir(exist_ok=True)
            for entry in sorted(draft.iterdir()):
                shutil.move(entry, folder)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{display_path(folder)}: cannot be made: {cause}") from error
    return folder / level


def refresh_pack(folder: Path, library: Library, source_project: Path | None = None) -> Path:
    """Rewrites a pack's Tiled project, palette and schemas, and returns the project's path."""
    check_writable(folder)
    found = projects_in(folder) or projects_in(subfolder(folder, "maps"))
    project = found[0] if found else folder / f"{folder.resolve().name}{PROJECT_SUFFIX}"
    write_project(project, subfolder(folder, "maps"), library, source_project=source_project)
    write_palette(folder / _PALETTE_PATH, library)
    write_schemas(folder, library)
    return project


def _write_pack_files(pack: Path, tiled: TiledMap | None, report: ImportReport) -> Path:
    """Writes the files of a new pack into a folder, and returns its level."""
    library, tiles = Library(Packs()), pack / _PALETTE_PATH.parent
    own_tiles = BUILT_IN / _PALETTE_PATH.parent
    for source in own_tiles.rglob("*"):
        if source.suffix in (".tsx", ".png"):  # Not by `copy`, as the game's may be read-only.
            write_bytes(tiles / source.relative_to(own_tiles), source.read_bytes())
    (pack / "music").mkdir()
    if tiled is None:
        level = pack / "maps" / _STARTER_MAP
        write_bytes(level, (BUILT_IN / "maps" / _STARTER_MAP).read_bytes())
        project = refresh_pack(pack, library)
    else:
        write_palette(pack / _PALETTE_PATH, library, tiled.tile_size[0])
        map_import, own_project = MapImport(pack, tiled, report), project_of(tiled.path).path
        document = map_import.copy(pack / _PALETTE_PATH)
        if own_project:
            map_import.report_if_outside(own_project)
        level, project = document.path, refresh_pack(pack, library, own_project)
        try:
            _MapRepair(document, library, report).make_playable()
        except InputError as error:  # The copy is about to vanish, so the original is named.
            lines = (
                line.replace(display_path(level), display_path(tiled.path))
                for line in error.problems
            )
            raise InputError(*lines) from error
    write_session(project, level)
    data = pack / "data" / "enemies.yaml"
    write_bytes(data, (data_file_header(data, pack) + _STARTER_YAML).encode())
    return level


class _MapRepair:
    """Makes the copy of another game's map playable, by setting aside what this game refuses.

    Whatever the loader's errors name is set aside, and the copy is loaded again.
    """

    def __init__(self, document: MapDocument, library: Library, report: ImportReport) -> None:
        self._document, self._library, self._report = document, library, report
        self._lines: dict[int, list[str]] = defaultdict(list)
        """These report lines say what has been set aside, by the id of its object."""
        self._set_aside_ids: set[int] = set()
        self._has_added_floor = False

    def make_playable(self) -> None:
        """Edits and saves the copy until it plays. Raises InputError if nothing can make it."""
        while True:
            map_objects = MapObjects(read_map(self._document.path), self._library)
            terrain = read_terrain(map_objects)
            if not terrain.walkable:
                self._make_floor(map_objects)
            elif not self._place_start(map_objects, terrain):
                try:
                    build_level(map_objects.tiled, self._library)
                    break
                except InputError as error:
                    if not self._set_aside(map_objects, error.problems):
                        raise
            before = self._document.path.read_bytes()
            self._document.save()
            if self._document.path.read_bytes() == before:
                build_level(map_objects.tiled, self._library)  # No edit helps, so its error stands.
                break
        self._report.set_aside += [line for id_ in sorted(self._lines) for line in self._lines[id_]]
        self._report.solid += _solid_report_lines(map_objects, terrain)

    def _make_floor(self, map_objects: MapObjects) -> None:
        """Makes the empty cells floor or, failing that, makes the fullest solid layer scenery."""
        tiled = map_objects.tiled
        solid = list(filter(is_solid_layer, tiled.tile_layers))
        if not self._has_added_floor:
            self._has_added_floor = True
            self._document.add_floor()
            self._report.changed.append("nothing in it is floor, so its empty cells are")
        elif solid:
            layer = max(solid, key=lambda each: np.count_nonzero(each.cells))
            node, name = self._document.layers[tiled.layers.index(layer)], layer.names[-1]
            set_attributes(node, name=f"no collision ({name})")
            for switch in (
                key for key in layer.properties if property_name_solidity(key) is not None
            ):
                set_node_property(node, switch, "")
            self._lines[_MAP_ID].append(f'layer "{name}": as a wall, it would leave no floor')
        else:
            raise InputError(
                f"{map_objects.file}: every tile is a wall or a pit; give it some floor"
            )

    def _place_start(self, map_objects: MapObjects, terrain: MapTerrain) -> bool:
        """Adds a missing start, or moves one that is off the floor. Returns whether it did."""
        width, height = map_objects.tiled.tile_size
        if not map_objects.objects("player"):
            hints = (
                e for e in _objects(map_objects) if any(map(_is_start_name, (e.class_name, e.name)))
            )
            hint = min(hints, key=lambda entry: entry.id, default=None)
            x, y = _free_tile(map_objects, terrain, hint.shape.tile() if hint else None, hint)
            box = {"x": x * width, "y": y * height, "width": width, "height": height}
            self._document.add_object("Things", type="player", **box)
            self._report.changed.append(f"it had no start, so one is added on tile {x},{y}")
            return True
        start = map_objects.objects("player")[0]
        if not (fault := terrain.fault(old_tile := start.shape.tile())):
            return False
        x, y = _free_tile(map_objects, terrain, old_tile, start)
        left, top, right, bottom = start.shape.bounds
        node = self._document.objects[start.id]
        set_attributes(
            node,
            x=round(float(node.get("x", 0)) + (x + 0.5 - (left + right) / 2) * width, 4),
            y=round(float(node.get("y", 0)) + (y + 0.5 - (top + bottom) / 2) * height, 4),
        )
        self._report.changed.append(f"its start stood {fault}, and is moved to tile {x},{y}")
        return True

    def _set_aside(self, map_objects: MapObjects, problems: Iterable[str]) -> bool:
        """Sets aside what the loader's problems name, and returns whether there was anything."""
        causes: dict[int, list[str]] = defaultdict(list)
        start = map_objects.objects("player")[0].id
        for found in filter(
            None, (_PROBLEM_LINE.search(p.removeprefix(map_objects.file)) for p in problems)
        ):
            id_, cause = int(found[1] or _MAP_ID), found[2]
            if id_ == start and (other := re.match(r"shares tile .* object (\d+)", cause)):
                id_, cause = int(other[1]), "stands on the start"
            causes[id_].append(cause)
        map_causes = causes.pop(_MAP_ID, [])
        progress = bool(map_causes) and self._set_aside_map_properties(
            map_objects.tiled.properties, map_causes
        )
        for entry in _objects(map_objects):
            if entry.id in causes and entry.id not in self._set_aside_ids:
                self._set_aside_object(entry, causes[entry.id], entry.id == start)
                progress = True
        return progress

    def _set_aside_map_properties(self, properties: Properties, causes: Sequence[str]) -> bool:
        """Sets aside the map's properties that are blamed, and returns whether there were any."""
        known = tuple(name for name in MapSettings.model_fields if name != "music")
        read = {
            name: value
            for name, value in properties.items()
            if match_cached(name.split(".")[0], known)
            or typo_of(name.split(".")[0], (*known, "music"))
            if normalise_name(name) != "music"
        }
        blamed = _blamed_properties(read, causes) or dict.fromkeys(
            _non_empty_names(read), causes[0]
        )
        for name, cause in blamed.items():
            _set_aside_property(self._document.root, name, properties[name])
            self._lines[_MAP_ID].append(f"map property {name}: {cause}")
        return bool(blamed)

    def _set_aside_object(self, entry: MapObject, causes: Sequence[str], is_start: bool) -> None:
        """Sets aside the properties that are blamed or, if none is, the object's class."""
        node, what = self._document.objects[entry.id], entry.class_name or entry.name
        blamed = _blamed_properties(entry.properties, causes)
        if is_start and not blamed:
            blamed = dict.fromkeys(_non_empty_names(entry.properties), causes[0])
        if blamed and (is_start or "kind" not in map(normalise_name, blamed)):
            for name, cause in blamed.items():
                _set_aside_property(node, name, entry.properties[name])
                self._lines[entry.id].append(
                    f"object {entry.id} ({what}), property {name}: {cause}"
                )
            return
        attributes_of(node).pop("class", None)
        set_attributes(node, type=SET_ASIDE_PREFIX + what)
        self._set_aside_ids.add(entry.id)
        self._lines[entry.id] = [f"object {entry.id} ({what}): {causes[0]}"]


def _objects(map_objects: MapObjects) -> Iterator[MapObject]:
    return (entry for layer in map_objects.tiled.object_layers for entry in layer.objects)


def _is_start_name(name: str) -> bool:
    return _START_NAME.fullmatch(normalise_name(name)) is not None


def _non_empty_names(properties: Properties) -> list[str]:
    return [
        name
        for name, text in properties.items()
        if text.strip() and not name.startswith(SET_ASIDE_PREFIX)
    ]


def _blamed_properties(properties: Properties, causes: Sequence[str]) -> dict[str, str]:
    """Returns the properties that the causes name, each with its cause."""
    blamed: dict[str, str] = {}
    for cause in causes:
        claim = cause.split(";")[0]  # What follows is advice, which names other settings.
        quoted_words = re.findall(r'"([^"]*)"', claim)
        words = {
            normalise_name(word) for word in (*re.findall(r"[\w.]+", claim)[:1], *quoted_words)
        }
        for name in _non_empty_names(properties):
            if words.intersection(map(normalise_name, (name, *name.split(".")))):
                blamed.setdefault(name, cause)
    return blamed


def _set_aside_property(node: MapNode, name: str, text: str) -> None:
    """Empties a property, and keeps its text under a prefixed name.

    An empty property also hides one that is inherited from a template, a tile or a class.
    """
    set_node_property(node, name, "")
    set_node_property(node, SET_ASIDE_PREFIX + name, text)


def _free_tile(
    map_objects: MapObjects, terrain: MapTerrain, near: Tile | None, own: MapObject | None
) -> Tile:
    """Returns a free floor tile for the start.

    It is the nearest to `near` in any room of a fair size or, without `near`, the middle of the
    largest room.
    """
    floor = terrain.walkable
    others = (entry.shape.tile() for entry in _objects(map_objects) if entry is not own)
    free = floor - Region.of(filter(floor.spans, others)) or floor
    tiles = np.argwhere(free.mask)[:, ::-1] + free.corner
    places = Places(floor, terrain.gaps, {}, dodge_tiles=1)
    rooms = np.array([places.at(tile) for tile in free])
    sizes = np.bincount(rooms)
    if near is None:
        tiles = tiles[rooms == sizes.argmax()]
    else:
        tiles = tiles[sizes[rooms] >= min(sizes.max(), _MIN_ROOM_TILES)]
    x, y = tiles[abs(tiles - (near or tiles.mean(axis=0))).sum(axis=1).argmin()].tolist()
    return x, y


def _count_text(total: int, noun: str) -> str:
    return f"{total:,} {noun}" if total == 1 else f"{total:,} {noun}s"


def _solid_report_lines(map_objects: MapObjects, terrain: MapTerrain) -> Iterator[str]:
    """Yields the report's lines about the tiles, objects and empty cells that count as solid."""
    tiled = map_objects.tiled
    for layer in tiled.tile_layers:
        counts = np.bincount(layer.cells.ravel(), minlength=max(tiled.tiles, default=0) + 1)
        chosen = {
            "whose class or property says so": [
                k for k, t in tiled.tiles.items() if is_solid_tile(t)
            ],
            "with collision shapes": [key for key, tile in tiled.tiles.items() if tile.collision],
        }
        if is_solid_layer(layer):
            chosen = {"as the whole layer is solid": list(tiled.tiles)}
        for why, keys in chosen.items():
            if total := int(counts[keys].sum()):
                yield f'layer "{layer.names[-1]}": {_count_text(total, "tile")}, {why}'
    walls = Counter(map_objects.layers[entry.id] for entry in map_objects.objects("wall"))
    for place, total in sorted(walls.items()):
        yield f'layer "{tiled.object_layers[place].names[-1]}": {_count_text(total, "object")}'
    if empty := int((~terrain.drawn.mask & ~terrain.open_tiles.mask).sum()):
        yield f"{_count_text(empty, 'cell')} where nothing is drawn"
