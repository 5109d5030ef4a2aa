"""These checks find the faults of a level that still plays, as an unfinished one must.

A setting that nothing reads is only a warning, since an author's own property may happen to have
its name. The `lint_` functions report problems, and run for `check` and for rooms.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache, partial

import numpy as np

from rhythm_dungeon.content.levels.map_objects import (
    FALSE_WORDS,
    TRUE_WORDS,
    MapObjects,
    is_set,
    lookup,
    match_cached,
    name_solidity,
    property_name_solidity,
    property_solidity,
    typo_of,
)
from rhythm_dungeon.content.levels.object_classes import (
    ALL_LINKS,
    CLASSES,
    FIRST_CLASSES,
    GROUND,
    IN_ROOM,
)
from rhythm_dungeon.content.levels.object_settings import is_targets_property
from rhythm_dungeon.content.levels.terrain import MapTerrain
from rhythm_dungeon.content.tiled.model import (
    ImageLayer,
    MapLayer,
    MapObject,
    Properties,
    TileLayer,
    parse_tiled_colour,
)
from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.items import (
    ItemDefinition,
    ThrowableDefinition,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.rules import CombatDefinition, Pressure
from rhythm_dungeon.engine.definitions.settings import Settings

_PROPERTIES_BY_CLASS = {
    name: row.property_names for name, row in CLASSES.items() if row.property_names
}
"""This maps each class of object to the properties that the loader reads on it."""

_DATA_SECTIONS: Mapping[str, type[Settings]] = {
    "items": ItemDefinition,
    "weapons": WeaponDefinition,
    "throwables": ThrowableDefinition,
}
"""The hero can carry these things away, so their settings are in data files and not in maps."""

_LEVEL_SETTINGS = (
    *("music", "dark", "grows", "pressure", "wake_tiles", "sleep_tiles"),
    *("par_bars", "song_end", "follows_song"),
)
_IGNORED_PROPERTIES = ("name", "title", "description", "type", "note", "comment")
"""Authors put these properties on anything, so they get no warning."""
_SET_ASIDE_PREFIXES = ("original_", "my_")
_MAX_PROPERTIES_LISTED = 10

_ENEMY_ONLY_SETTINGS = ("move_per_beats", "detection_radius", "disengage_tiles", "leash_tiles")
_ATTACK_SETTINGS = ("damage", "range_tiles", "windup_beats", "recovery_beats", "cooldown_beats")
"""These settings belong to an attack. On an enemy, `lint_objects` reports them as problems."""
_WALL_NAMES = ("walls", "collision", "collisions", "blocking", "obstacles")
_HOW_TO_BLOCK = (
    "name the layer of its walls `walls` or `collision`, or give their tiles the class `wall`"
)
_MAX_GAP_SHARE = 0.05
"""Up to this share of empty cells are gaps in the painting, and are not meant as walls."""
_MIN_RING_SHARE = 0.8
_MAX_NAMES_LEFT_ALONE = 12


def _field_names(*models: type[Settings]) -> tuple[str, ...]:
    return tuple(name for model in models for name in model.model_fields)


_HINTS = {
    **dict.fromkeys(_LEVEL_SETTINGS, "it is a property of a level's map, or of a room's zone"),
    **dict.fromkeys(("role", "zones"), "it works only in a room, under maps/rooms"),
    **{name: f"name it pressure.{name}, on the map" for name in _field_names(Pressure)},
    "difficulty": "give it to an enemy or a spawner, or set the map's `pressure`",
}
_SETTINGS = tuple(
    dict.fromkeys(
        name
        for names in (
            *_PROPERTIES_BY_CLASS.values(),
            _field_names(*_DATA_SECTIONS.values()),
            _field_names(AttackDefinition, CombatDefinition),
            _HINTS,
        )
        for name in names
        if name not in _IGNORED_PROPERTIES
    )
)


def unread_settings(map_objects: MapObjects, map_settings: Collection[str]) -> Iterator[str]:
    """Yields a warning for each setting that nothing reads, on a map, its layers or its objects."""
    yield from unread_outside_objects(map_objects, map_settings)
    # Any object on a solid layer is a wall, and its properties are its author's own.
    everything = (entry for layer in map_objects.tiled.object_layers for entry in layer.objects)
    walls = {entry.id for entry in everything if match_cached(entry.class_name, ("wall",))}
    for class_name, row in map_objects.classes.items():
        read = (
            *row.property_names,
            *(_ATTACK_SETTINGS if class_name == "enemy" else ()),
        )
        for entry in map_objects.objects(class_name):
            if class_name == "wall" and entry.id not in walls:
                continue
            for name in _settings_in(entry.properties):
                if name not in read:
                    yield _warning(map_objects.origin(entry), name, _hint(name, class_name))
            for name, text in entry.properties.items() if class_name in CLASSES else ():
                is_inherited = entry.tile is not None and name in entry.tile.properties
                if (
                    text.strip()
                    and not is_inherited
                    and (hint := _unknown_property_hint(name, class_name))
                ):
                    yield _warning(map_objects.origin(entry), name, hint)


@lru_cache(maxsize=1024)
def _unknown_property_hint(typed: str, class_name: str) -> str | None:
    """Returns advice on a property that no class has, or None if it may be the author's own.

    On the classes of 0.1.0, only a near miss of a wiring property gets any.
    """
    row, name = CLASSES[class_name], typed.partition(".")[0]
    known = match_cached(name, (*_SETTINGS, *_IGNORED_PROPERTIES, IN_ROOM))
    if known or is_targets_property(name) or property_name_solidity(name) is not None:
        return None
    wiring = (*(("targets",) if row.sends else ()), *row.wiring_properties)
    own = wiring if class_name in FIRST_CLASSES else (*wiring, *row.links)
    begun = (each for each in own if each.startswith(f"{name.lower()}_"))
    if meant := typo_of(name.rstrip("_0123456789"), own) or next(begun, None):
        return f'did you mean "{meant}"?'
    if class_name in FIRST_CLASSES or name.startswith(_SET_ASIDE_PREFIXES):
        return None
    return _what_it_takes(class_name)


def _what_it_takes(class_name: str) -> str:
    row = CLASSES[class_name]
    names = ", ".join((*(("targets",) if row.sends else ()), *row.property_names))
    return f"the class {class_name} takes {f'only {names}' if names else 'no properties'}"


def unread_outside_objects(map_objects: MapObjects, map_settings: Collection[str]) -> Iterator[str]:
    """Yields a warning for each setting that nothing reads, on a map or its layers."""
    tiled = map_objects.tiled
    for name in _settings_in(tiled.properties):
        if name not in map_settings:
            yield _warning(f"{map_objects.file}: map", name, _hint(name, "map"))
    for layer in tiled.layers:
        for name in (n for n in _settings_in(layer.properties) if n != "needs_all"):
            hint = "a layer passes no setting on; put it on each object, or on their template"
            yield _warning(f'{map_objects.file}: layer "{layer.names[-1]}"', name, hint)


def _settings_in(properties: Properties) -> Iterable[str]:
    """Returns the game's settings among some properties, except those that are left unset."""
    found = (
        name
        for typed, text in properties.items()
        if (name := match_cached(typed.partition(".")[0], _SETTINGS))
        and text.strip() not in (("", "0") if name in ALL_LINKS else ("",))
    )
    return dict.fromkeys(found)


@lru_cache(maxsize=256)
def _hint(name: str, class_name: str) -> str:
    for section in CLASSES[class_name].data_sections if class_name in CLASSES else ():
        fields = _DATA_SECTIONS.get(section, Settings).model_fields
        if name in fields and name not in ("price", "gold"):
            return f"give it to a kind of your own in data/{section}.yaml"
    if name in _HINTS:
        return _HINTS[name]
    if class_name in ("enemy", "spawner") and name in AttackDefinition.model_fields:
        return f"name it actions.ACTION.attack.{name}"
    if 0 < len(_PROPERTIES_BY_CLASS.get(class_name, ())) <= _MAX_PROPERTIES_LISTED:
        return _what_it_takes(class_name)
    if owners := [owner for owner, names in _PROPERTIES_BY_CLASS.items() if name in names]:
        return f"it is a setting of the class {' or '.join(owners[:3])}"
    return "it is a setting of the data files"


def _warning(place: object, name: str, hint: str) -> str:
    return f"{place}: warning: {name} does nothing here; {hint}"


def left_alone(map_objects: MapObjects, read_elsewhere: Iterable[MapObject] = ()) -> Iterator[str]:
    """Yields one note that names the classes and properties of objects which the game ignores."""
    read = {entry.id for entry in read_elsewhere}
    ours = {entry.id: name for name in map_objects.classes for entry in map_objects.objects(name)}
    classes, properties = Counter[str](), Counter[str]()
    for entry in (entry for layer in map_objects.tiled.object_layers for entry in layer.objects):
        if entry.id not in ours:
            if (
                entry.class_name
                and entry.id not in read
                and name_solidity(entry.class_name) is None
            ):
                classes[f'"{entry.class_name}"'] += 1
        elif ours[entry.id] != "wall":
            inherited = entry.tile.properties if entry.tile else {}
            own = (n for n, text in entry.properties.items() if text.strip() and n not in inherited)
            properties.update(
                f'"{n}" on {ours[entry.id]}' for n in own if _is_ignored(n, ours[entry.id])
            )
    parts = [
        f"the {one if len(names) == 1 else many} {_listed(names)}"
        for one, many, names in (
            ("class", "classes", classes),
            ("property", "properties", properties),
        )
        if names
    ]
    if parts:
        yield f"{map_objects.file}: note: the game does nothing with {', or with '.join(parts)}"


@lru_cache(maxsize=1024)
def _is_ignored(typed: str, class_name: str) -> bool:
    """Says whether a property is unknown, has no warning, and is not marked as the author's own."""
    name, row = typed.partition(".")[0], CLASSES.get(class_name, GROUND)
    known = (*_SETTINGS, *_IGNORED_PROPERTIES, *row.property_names, IN_ROOM)
    return not (
        match_cached(name, known)
        or name.startswith(_SET_ASIDE_PREFIXES)
        or is_targets_property(name)
        or property_name_solidity(name) is not None
        or (class_name in CLASSES and _unknown_property_hint(typed, class_name))
    )


def _listed(names: Counter[str]) -> str:
    shown = names.most_common(_MAX_NAMES_LEFT_ALONE)
    listed = ", ".join(name if n == 1 else f"{name} ({n:,} objects)" for name, n in shown)
    return f"{listed} and {more:,} more" if (more := len(names) - len(shown)) else listed


def lint_terrain(map_objects: MapObjects, terrain: MapTerrain) -> None:
    """Reports misspelt or invalid terrain properties and classes, and walls that do not block."""
    tiled = map_objects.tiled
    for layer in tiled.layers:
        place = f'{map_objects.file}: layer "{layer.names[-1]}"'
        _lint_booleans(map_objects, place, layer.properties, ("solid", "collides", "above"))
    for tile in tiled.tiles.values():
        if tile.cut is not None:
            place = f"{map_objects.file}: tile {tile.cut.index} of {tile.cut.sheet.image.name}"
            _lint_booleans(map_objects, place, tile.properties, ("solid", "collides"))
            try:
                parse_tiled_colour(lookup(tile.properties, "light"))
            except ValueError as error:
                map_objects.problems.add(place, f"light {error}; give one such as #ffc880")
            meant = typo_of(tile.class_name, ("wall", "pit"))
            if meant and not (
                match_cached(tile.class_name, (meant,)) or name_solidity(tile.class_name)
            ):
                cause = f'class "{tile.class_name}" is unknown; did you mean "{meant}"?'
                map_objects.problems.add(place, cause)
    if terrain.open_tiles and not tiled.faults:
        _lint_walls(map_objects, terrain)


def _lint_walls(map_objects: MapObjects, terrain: MapTerrain) -> None:
    """Reports walls that plainly do not block."""
    tiled, floor, drawn = map_objects.tiled, terrain.open_tiles.mask, terrain.drawn.mask
    has_walls, extent = (drawn & ~floor).any(), floor
    if tiled.infinite and terrain.drawn:  # The emptiness round an infinite map is not a wall.
        rows, columns = np.nonzero(drawn)
        extent = floor[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    if not has_walls and extent.mean() > 1 - _MAX_GAP_SHARE:
        map_objects.problems.add(map_objects.file, f"has no solid tile at all; {_HOW_TO_BLOCK}")
        return
    around = np.pad(drawn, 1)
    inner = drawn & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    rim, walkable = drawn & ~inner, terrain.walkable.mask

    def rings_the_floor(tiles: Mask) -> bool:
        on_rim, within = (tiles & walkable & rim).sum(), (tiles & inner).sum()
        return bool(on_rim >= _MIN_RING_SHARE * rim.sum() and 2 * within < inner.sum())

    for layer in filter(_is_undecided, tiled.layers):
        name = layer.names[-1]
        place = f'{map_objects.file}: layer "{name}"'
        if meant := typo_of(name, _WALL_NAMES):
            if not isinstance(layer, TileLayer) or (floor & (layer.cells > 0)).any():
                map_objects.problems.add(
                    place, f'does not block; did you mean to name it "{meant}"?'
                )
        elif isinstance(layer, TileLayer) and rings_the_floor(layer.cells > 0):
            cause = "runs round the map like a wall, but does not block; name it `walls`"
            map_objects.problems.add(place, f"{cause}, or give it `solid: false` if that is meant")
        elif isinstance(layer, TileLayer) and not has_walls:
            usual = np.bincount(layer.cells[inner], minlength=1).argmax()
            if usual and rings_the_floor((layer.cells > 0) & (layer.cells != usual)):
                cause = "the tiles round its edge look like walls, but do not block"
                map_objects.warnings.append(
                    f"{place}: warning: {cause}; give them the class `wall`"
                )


def _is_undecided(layer: MapLayer) -> bool:
    """Returns whether a layer could hold walls, and no name or property says if it does."""
    said = property_solidity(layer.properties), *map(name_solidity, layer.names)
    return not isinstance(layer, ImageLayer) and all(each is None for each in said)


def lint_objects(map_objects: MapObjects) -> None:
    """Reports objects with settings that belong on another class, or under another name."""
    ours = {entry.id for name in map_objects.classes for entry in map_objects.objects(name)}
    known = (*CLASSES, *map_objects.library.kinds)
    for entry in (entry for layer in map_objects.tiled.object_layers for entry in layer.objects):
        kind = lookup(entry.properties, "kind") or ""
        enemy = match_cached(kind, tuple(map_objects.library.kinds)) or any(
            lookup(entry.properties, name) for name in _ENEMY_ONLY_SETTINGS
        )
        if enemy and entry.id not in ours and not typo_of(entry.class_name, known):
            given = f'the class "{entry.class_name}"' if entry.class_name else "no class"
            map_objects.add_problem(
                entry, f"has an enemy's settings but {given}; make it `enemy` or a kind"
            )
    for entry in map_objects.objects("enemy"):
        for name in filter(partial(lookup, entry.properties), _ATTACK_SETTINGS):
            map_objects.add_problem(
                entry, f"{name} is an attack's; name it actions.ACTION.attack.{name}"
            )
    for entry in (*map_objects.objects("door"), *map_objects.objects("chest")):
        if lookup(entry.properties, "lock"):
            map_objects.add_problem(entry, 'the setting "lock" is unknown; did you mean "locked"?')
    map_objects.warnings += _stacked_objects(map_objects)


def _stacked_objects(map_objects: MapObjects) -> Iterator[str]:
    """Yields a warning for each solid object on another's tile. A prop may be there as scenery."""
    names = (name for name, row in CLASSES.items() if row.blocks and name != "prop")
    solid = (entry for name in names for entry in map_objects.objects(name))
    firsts: dict[Tile, MapObject] = {}
    for entry in sorted(solid, key=lambda each: each.id):
        if not is_set(entry.properties, "hidden"):
            first = firsts.setdefault(entry.shape.tile(), entry)
            if first is not entry:
                cause = f"is on top of object {first.id} ({first.class_name}); move or delete one"
                yield f"{map_objects.origin(entry)}: warning: {cause}"


def _lint_booleans(
    map_objects: MapObjects, place: str, properties: Properties, names: tuple[str, ...]
) -> None:
    for name, value in properties.items():
        if match_cached(name, names):
            if value.strip().lower() not in (*TRUE_WORDS, *FALSE_WORDS, ""):
                map_objects.problems.add(place, f'{name} "{value}" should be true or false')
        elif property_name_solidity(name) is None and (meant := typo_of(name, names)):
            map_objects.problems.add(
                place, f'the property "{name}" is unknown; did you mean "{meant}"?'
            )
