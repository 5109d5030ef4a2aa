"""This module turns the packs' sprites into textures. docs/art.md describes the sheets."""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import count, product, starmap
from pathlib import Path

import arcade
from arcade import Texture, hitbox
from PIL import Image

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN, SHEET_POSES
from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.picture.held_weapons import GRIPS_FOLDER, held_from_icon, with_weapon
from rhythm_dungeon.picture.sprite_sheets import (
    CharacterSheet,
    is_sheet,
    pose_sprite,
    read_sheet,
    sheet_files,
)

ART_PIXELS = 16
"""A tile is this many of the art's pixels wide."""

_MISSING_SPRITE = "signals/suspicious"
"""This question mark is drawn for a picture or a character that a save or a replay lacks."""
_serial = count()


class Pose(IntEnum):
    """These are the poses that every character has. A pose's value is its row in a sheet."""

    IDLE = 0
    MOVE = 1
    WINDUP = 2
    STRIKE = 3
    HURT = 4
    DETECTED = 5
    GUARD = 6
    DEATH = 7


def texture_of(image: Image.Image) -> Texture:
    """Makes a texture without the hashing and outline tracing that arcade would otherwise do."""
    return Texture(image, hit_box_algorithm=hitbox.algo_bounding_box, hash=f"art {next(_serial)}")


class Art:
    """Holds the packs' sprites as textures.

    The game's own files are read on first use. A pack's are read at once, as they may change or be
    faulty.
    """

    def __init__(self, files: Mapping[str, Path], carried: Mapping[str, bytes] = {}) -> None:
        """Takes sprite files by name. `carried` holds a replay's own PNGs, which win over files."""
        self._carried = carried
        files = {**files, **{name: Path(f"the replay's sprite {name}") for name in carried}}
        self._files = {n: path for n, path in files.items() if not is_sheet(n)} | sheet_files(files)
        self._own_files = self._files
        self._sheets: dict[str, CharacterSheet] = {}
        self._strips: dict[str, list[Texture]] = {}
        self._wholes: dict[str, Texture] = {}
        self._cells: dict[tuple[str, Pose, Direction, int], Texture] = {}
        for name in self._files:
            if not self._is_built_in(name):
                (self._sheet if is_sheet(name) else self._strip)(name)

    def inherit(self, vocabulary: Vocabulary) -> None:
        """Shows each entry that has no sprite as the entry which it extends."""
        # The title screen draws sprites too, and should not wait for the data's classes to load.
        from rhythm_dungeon.content.feedback import with_inherited_sprites

        self._files = with_inherited_sprites(self._own_files, vocabulary)

    def textures_to_preload(self, characters: Iterable[str]) -> Iterator[Texture]:
        """Yields the textures to preload: every signal, and every frame of the given characters."""
        for name in self._files:
            if name.startswith("signals/"):
                yield from self._strip(name)
        characters = set(characters)
        named = [n for n in self._files if n.count("/") == 2 and n.split("/")[2] in characters]
        yield from starmap(self.character, product(characters, Pose, Direction, (0, 1)))
        yield from starmap(self.character, product(named, [Pose.IDLE], Direction, (0, 1)))

    def find_pose(self, character: str, names: Iterable[str], usual: Pose) -> tuple[str, Pose]:
        """Returns the sheet and the row of the first pose that a character has, or of `usual`."""
        for name in names:
            if (sprite := pose_sprite(character.partition("+")[0], name)) in self._files:
                return sprite, Pose.IDLE
            if name in SHEET_POSES:
                return character, Pose(SHEET_POSES.index(name))
        return character, usual

    def first(self, *names: str) -> str:
        """Returns the first of the names that has a picture, or else the last name."""
        return next(filter(self._files.__contains__, names), names[-1])

    def picture(self, name: str, progress: float = 0) -> Texture:
        """Returns the frame that is `progress` of the way along a strip of square frames."""
        frames = self._strips.get(name) or self._strip(name)
        return frames[min(int(progress * len(frames)), len(frames) - 1)] if progress else frames[0]

    def whole(self, name: str) -> Texture:
        """Returns a picture of any shape, which is not cut into frames."""
        if name not in self._wholes:
            self._wholes[name] = texture_of(read_image(*self._source(name)))
        return self._wholes[name]

    def portrait(self, name: str, frame: int = 0) -> Texture:
        return self.character(name, Pose.IDLE, Direction.DOWN, frame)

    def character(self, name: str, pose: Pose, facing: Direction, frame: int) -> Texture:
        key = (name, pose, facing, frame)
        if key not in self._cells:
            self._cells[key] = texture_of(self._sheet(name).frame(SHEET_POSES[pose], facing, frame))
        return self._cells[key]

    def _strip(self, name: str) -> list[Texture]:
        if name not in self._strips and name in self._files and is_sheet(name):
            self._strips[name] = [self.portrait(name)]
        if name not in self._strips:
            image = read_image(*self._source(name if "/" in name else _MISSING_SPRITE))
            side = min(image.size)
            lefts = range(0, image.width - side + 1, side)
            self._strips[name] = [texture_of(image.crop((x, 0, x + side, side))) for x in lefts]
        return self._strips[name]

    def _sheet(self, name: str) -> CharacterSheet:
        if name not in self._sheets and name not in self._files and "+" in name:
            self._sheets[name] = self._armed_sheet(*name.split("+", 1))
        if name not in self._sheets:
            self._sheets[name] = read_sheet(
                *self._source(name if is_sheet(name) else _MISSING_SPRITE)
            )
        return self._sheets[name]

    def _armed_sheet(self, sprite: str, weapon: str) -> CharacterSheet:
        """Puts a weapon in a sheet's hands. The game's own grips fit only the game's own sheets."""
        sheet, grips = self._sheet(sprite), f"{GRIPS_FOLDER}/{sprite}"
        if grips not in self._files or (self._is_built_in(grips) and not self._is_built_in(sprite)):
            return sheet
        return with_weapon(sheet, read_image(*self._source(grips)), self._held_picture(weapon))

    def _held_picture(self, weapon: str) -> Image.Image:
        """Returns a weapon's `_held` picture, or else makes one from its icon."""
        icon, held = self.first(f"things/{weapon}", "things/sword"), f"things/{weapon}_held"
        if self._is_built_in(icon):  # The icon may be that of a weapon which this one extends.
            held = self.first(held, f"things/{self._files[icon].stem}_held")
        if held in self._files and (self._is_built_in(icon) or not self._is_built_in(held)):
            return self.picture(held).image
        return held_from_icon(self.picture(icon).image)

    def _is_built_in(self, name: str) -> bool:
        return name in self._files and self._files[name].is_relative_to(BUILT_IN / "data")

    def _source(self, name: str) -> tuple[Path, bytes]:
        name = name if name in self._files else _MISSING_SPRITE
        return self._files[name], self._carried.get(name, b"")


class LiveTexture:
    """This texture is updated in place, as a new one on every beat would fill the atlas."""

    def __init__(self) -> None:
        self.texture: Texture = texture_of(Image.new("RGBA", (1, 1)))

    def show(self, image: Image.Image) -> None:
        atlas = arcade.get_window().ctx.default_atlas
        if image.size == self.texture.image.size and atlas.has_texture(self.texture):
            self.texture.image.paste(image)
            atlas.update_texture_image(self.texture)
        else:
            self.texture = texture_of(image)
