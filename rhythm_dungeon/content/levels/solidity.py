"""The layer names, classes and properties by which a map says that something is solid."""

import re
from functools import lru_cache

from rhythm_dungeon.content.tiled.maps import Layer, MapObject, MapTile, Properties
from rhythm_dungeon.content.tiled.shapes import Form
from rhythm_dungeon.engine.basics.names import match, squashed

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")
_ALWAYS_SOLID = ("walls", "wall", "collision", "collisions")

_COLLIDING = (
    r"coll?is+i?ons?|collid(?:e[sd]?|ers?|e?ables?|ibles?|ing)|block(?:ing|ed|ers?)|obstacles?"
    r"|obstructions?|impass[ai]ble"
)
"""These words make a name solid wherever they stand in it."""
_WALL = r"walls?|solids?|blocks?"
"""These do so only as its last word: `stone walls` are solid, and `wall shadows` are not."""
_WALKABLE = r"walkable|passable"
_NEGATION = r"non|not|no|un|without|ignored?|disabled?|off|free"
_FILLER = (
    r"layers?|tiles?|tilemap|map|objects?|shapes?|box(?:es)?|areas?|lines?|mask|is|has|can|ge"
    r"|level|enabled|movement|player|inner|outer|north|south|east|west|left|right"
)
_SCENERY = (
    r"floors?|ground|back|background|bg|behind|above|over|under|on|in|decor\w*|deco|fake|false"
    r"|secret|shadows?"
)
_HARMLESS = r"triggers?|sensors?"
_KNOWN = re.compile("|".join((_COLLIDING, _WALL, _WALKABLE, _NEGATION, _FILLER)))
_LONGEST_NAME = 120


def is_solid_layer(layer: Layer) -> bool:
    """A property decides before a name, and a layer's own name before its group's."""
    switch = solid_switch(layer.properties)
    name = next((name for name in layer.names[::-1] if says_solid(name) is not None), "")
    if match(name, _ALWAYS_SOLID):
        return True
    return bool(says_solid(name)) if switch is None else switch


def is_solid_tile(tile: MapTile) -> bool:
    """Whether a tile's class or properties make it solid, whatever collision shapes it has."""
    switch = solid_switch(tile.properties)
    named = bool(says_solid(tile.class_name))
    return squashed(tile.class_name) == "wall" or (named if switch is None else switch)


def is_solid_object(entry: MapObject, on_solid_layer: bool) -> bool:
    """Whether an object that has none of the game's classes is a wall."""
    if entry.tile and entry.tile.collision:
        return True
    if (switch := solid_switch(entry.properties)) is not None:
        return switch
    if entry.lettering:
        return False
    if entry.shape.form is Form.POINT:  # A point with a class of the author's own is a marker.
        return bool(says_solid(entry.class_name)) if entry.class_name else on_solid_layer
    named = says_solid(entry.class_name or entry.name)
    return on_solid_layer if named is None else named


def solid_switch(properties: Properties) -> bool | None:
    """Returns what a property such as `collides` or `walkable` says, or None if there is none."""
    said = [
        meaning == (value.strip().lower() in YES)
        for name, value in properties.items()
        if (meaning := switch_meaning(name)) is not None and value.strip().lower() in (*YES, *NO)
    ]
    return any(said) if said else None


@lru_cache(maxsize=4096)
def switch_meaning(name: str) -> bool | None:
    """Whether a property that is true means solid. `blocks_light` and its like mean nothing."""
    return says_solid(name) if all(map(_KNOWN.fullmatch, _words(name))) else None


@lru_cache(maxsize=4096)
def says_solid(name: str) -> bool | None:
    """True for `walls_blocking`, False for `no collision`, and None for `trees`."""
    words = [word for word in _words(name) if not re.fullmatch(_FILLER, word)]

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in words)

    if has(_HARMLESS):
        return False
    if has(_COLLIDING) or (has(_WALL) and has(_NEGATION)):
        return not has(_NEGATION)
    if has(_WALKABLE):
        return has(_NEGATION)
    if words and re.fullmatch(_WALL, words[-1]) and not has(_SCENERY):
        return True
    return True if words[:1] == ["solid"] and not has(rf"{_SCENERY}|colou?r|fill") else None


def _words(name: str) -> list[str]:
    """Splits at capitals and at all but letters, and splits run-ons such as `nocollision`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST_NAME]).casefold()
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+", spaced):
        parts = _KNOWN.findall(word)
        words += parts if "".join(parts) == word else re.split(f"({_COLLIDING})", word)
    return list(filter(None, words))
