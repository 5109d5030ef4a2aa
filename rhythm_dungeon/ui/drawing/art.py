"""The packs' sprites as textures. docs/art.md describes the sheets."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from arcade import Texture, hitbox
from PIL import Image

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.picture.sheets import POSES, read_sheet, sheet_files
from rhythm_dungeon.ui.play.figures import Pose

ART_PIXELS = 16
"""Along a tile."""

_STAND_IN = "cultist"
_MISSING = "signals/suspicious"
"""An old save may name a picture that has gone."""
_serial = count()


def texture_of(image: Image.Image) -> Texture:
    """Without the hashing and outline tracing that arcade would otherwise do."""
    return Texture(image, hit_box_algorithm=hitbox.algo_bounding_box, hash=f"art {next(_serial)}")


class Art:
    def __init__(self, files: Mapping[str, Path]) -> None:
        self._images = {name: read_image(path) for name, path in files.items() if "/" in name}
        self._sheets = {name: read_sheet(path) for name, path in sheet_files(files).items()}
        self._strips: dict[str, list[Texture]] = {}
        self._cells: dict[tuple[str, Pose, Direction, int, bool], Texture] = {}

    def first(self, *names: str) -> str:
        """The first that there is a picture of, or else the last."""
        drawn = (name for name in names if name in self._images or name in self._sheets)
        return next(drawn, names[-1])

    def picture(self, name: str, progress: float = 0) -> Texture:
        """A frame from a strip of square ones, `progress` of the way along it."""
        if name not in self._strips:
            image = self._images.get(name) or self._images[_MISSING]
            side = min(image.size)
            lefts = range(0, image.width - side + 1, side)
            self._strips[name] = [texture_of(image.crop((x, 0, x + side, side))) for x in lefts]
        frames = self._strips[name]
        return frames[min(int(progress * len(frames)), len(frames) - 1)]

    def portrait(self, name: str, frame: int = 0) -> Texture:
        return self.character(name, Pose.IDLE, Direction.DOWN, frame)

    def character(
        self, name: str, pose: Pose, facing: Direction, frame: int, flash: bool = False
    ) -> Texture:
        key = (name, pose, facing, frame, flash)
        if key not in self._cells:
            sheet = self._sheets.get(name) or self._sheets[_STAND_IN]
            cell = sheet.frame(POSES[pose], facing, frame)
            if flash:
                white = Image.new("RGBA", cell.size, "white")
                white.putalpha(cell.getchannel("A"))
                cell = white
            self._cells[key] = texture_of(cell)
        return self._cells[key]
