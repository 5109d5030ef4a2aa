"""This module chooses the sprite for each thing, and reads all of a level's pictures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.errors import Problems
from rhythm_dungeon.picture.map_picture import MapPicture
from rhythm_dungeon.picture.sprite_sheets import is_sheet, read_sheet

Chooser = Callable[[str, str], str]
"""A chooser returns the first name if there is such a sprite, and else the second."""

DEGREES = {Direction.RIGHT: 0, Direction.DOWN: 90, Direction.LEFT: 180, Direction.UP: 270}
"""A sprite that points right is turned this far clockwise to point each way."""
_MIN_GOLD_FOR_HEAP = 5


def item_sprite(item: str, choose: Chooser) -> str:
    return choose(f"things/{item}", "things/key")


def ware_sprite(name: str, choose: Chooser) -> str:
    """Returns the sprite of the ware that stands on a shop's pedestal."""
    return choose(f"things/{name}", "things/chest")


def prize_sprite(level: Level, choose: Chooser) -> str:
    """Returns the sprite of the prize that waits at a level's stairs, or "" if it has none."""
    if not (level.par_beats and level.song_end.has_prize):
        return ""
    return ware_sprite(level.song_end.prize or "coins", choose)


def thing_sprite(thing: Thing, choose: Chooser) -> str:
    if thing.role is Role.ITEM:
        return item_sprite(thing.item, choose)
    if thing.role is Role.GOLD:
        return "things/coins" if thing.gold >= _MIN_GOLD_FOR_HEAP else "things/coin"
    if thing.role is Role.BOMB:
        return choose(f"things/{thing.item}_lit", "things/bomb_lit")
    if thing.role is Role.SHOP:
        return "things/pedestal"
    if (row := CLASSES.get(thing.role)) and row.fallback_sprite:
        return choose(f"things/{thing.item}", row.fallback_sprite)
    if thing.role is Role.RACK and not thing.item:
        return "things/rack_empty"
    if thing.opened:
        return f"things/{thing.role}_open"
    if thing.prisoner:
        return "things/door_cell"
    if thing.role is Role.DOOR and thing.key:
        return choose(f"things/door_{thing.key.removesuffix('_key')}", "things/door_locked")
    return f"things/{thing.sprite or thing.role}"


def trap_sprite(kind: str, choose: Chooser) -> str:
    """Returns a trap's sprite, which is a strip with a picture for each of its states."""
    return choose(f"things/trap_{kind}", "things/trap_spikes")


def level_map_picture(loaded: LoadedLevel) -> MapPicture:
    """Returns the picture of a level's map, without the objects that the game draws itself."""
    return MapPicture(loaded.tiled, loaded.actors, loaded.level.changing_terrain.layers)


@dataclass(frozen=True)
class LevelArt:
    """Holds a level whose pictures have all been read, so that showing it cannot fail."""

    loaded: LoadedLevel
    picture: MapPicture

    @classmethod
    def of(cls, loaded: LoadedLevel) -> Self:
        check_sprites(loaded.packs)
        return cls(loaded, level_map_picture(loaded))


def check_sprites(packs: Packs) -> None:
    """Reads every sprite in the user's packs, and raises InputError for those that are unusable."""
    problems = Problems()
    for name, path in packs.sprites().items():
        if not path.is_relative_to(BUILT_IN / "data"):
            with problems.collect():
                (read_sheet if is_sheet(name) else read_image)(path)
    problems.raise_any()
