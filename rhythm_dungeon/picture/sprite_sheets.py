"""This module reads a character's frames from a sheet, or from one picture. See docs/art.md."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN, POSES_FOLDER, SHEET_POSES
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.errors import InputError

_Mask = NDArray[np.bool_]

_THRESHOLD = 32
"""A pixel with less alpha than this is empty, and a smaller step in colour is not an edge."""
_MAX_SWEEPS = 8

_FACINGS = (Direction.DOWN, Direction.UP, Direction.RIGHT)
_COLUMNS = 2 * len(_FACINGS)
_SIMILAR_POSES = {
    "windup": ("strike",),
    "strike": ("windup", "move"),
    "hurt": ("detected",),
    "death": ("hurt",),
}
"""A missing pose falls back on these before idle.

Only an attack borrows an attack's pose, which the player takes as a warning.
"""
_VARIANTS = ("_unarmed", "_enraged")
_BUILT_IN_CELL_PIXELS = (24, 48)
_MAX_CELL_PIXELS = 192
_MAX_SIDE_PIXELS = 4096

_Cell = tuple[str, Direction, int]
"""A cell is a pose, a facing, and 0 for the frame on the beat or 1 for the one off it."""


def _remove_backdrop(image: Image.Image) -> Image.Image:
    """Removes the plain colour around the figures of a picture that has no transparency."""
    pixels = np.array(image)
    if pixels[..., 3].min() < 255:
        return image
    colour = pixels[0, 0, :3].astype(np.int16)
    plain = (np.abs(pixels[..., :3] - colour) < _THRESHOLD).all(axis=-1)
    rim = np.concatenate([plain[0], plain[-1], plain[:, 0], plain[:, -1]])
    if rim.mean() < 0.5 or plain.all():
        return image
    # Pure magenta or green is never part of the figure, where white may be its eyes.
    pixels[plain if np.ptp(colour) == 255 else _outside(plain)] = 0
    return Image.fromarray(pixels)


def _fits_grid(image: Image.Image, columns: int, rows: int) -> bool:
    """Returns whether the lines of a grid pass between the figures rather than through them."""
    ink = _opaque_mask(image)
    crossed = expected = 0.0
    for lines, parts in ((ink, rows), (ink.T, columns)):
        if parts > 1:
            joined, step = lines[:-1] & lines[1:], len(lines) // parts
            crossed += joined[step - 1 :: step].sum()
            expected += joined.sum() / step
    return crossed < expected / 4


def _count_figures(image: Image.Image) -> int:
    """Counts the figures that stand side by side, ignoring narrow shapes such as a sword."""
    inked = np.pad(_opaque_mask(image).any(axis=0), 1)
    edges = np.flatnonzero(inked[1:] != inked[:-1])
    widths = edges[1::2] - edges[::2]
    return int((widths > 0.6 * widths.max(initial=0)).sum())


def _opaque_mask(image: Image.Image) -> _Mask:
    return np.asarray(image.getchannel("A")) >= _THRESHOLD


def _outside(plain: _Mask) -> _Mask:
    """Returns the part of a mask that touches the picture's edge, by sweeping across and down."""
    ground = np.pad(plain, 1, constant_values=True)
    reached = np.pad(np.zeros_like(plain), 1, constant_values=True)
    for _ in range(_MAX_SWEEPS):
        runs = np.cumsum(~ground, dtype=np.int32).reshape(ground.shape)
        touched = np.zeros(runs[-1, -1] + 1, np.bool_)
        touched[runs[reached]] = True
        ground, reached = ground.T, (touched[runs] & ground).T
    return reached[1:-1, 1:-1]


@dataclass(frozen=True)
class CharacterSheet:
    """Holds a character's frames, by pose and facing."""

    cells: Mapping[_Cell, Image.Image]
    """Only cells that are drawn are here.

    Each is square, and half as large again as the body at its foot.
    """

    def frame(self, pose: str, facing: Direction, frame: int = 0) -> Image.Image:
        """Returns one frame or, if its cell is empty, the most similar one that is drawn."""
        side = Direction.RIGHT if facing is Direction.LEFT else facing
        drawn = next(cell for cell in _fallback_cells(pose, side, frame) if cell in self.cells)
        image = self.cells[drawn]
        mirrored = facing is Direction.LEFT
        return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else image


def read_sheet(path: Path, embedded: bytes = b"") -> CharacterSheet:
    """Reads a character's frames from a whole sheet, a strip or a single figure."""
    image = read_image(path, embedded)
    measures = f"{display_path(path)}: is {image.width} by {image.height} pixels"
    if max(image.size) > _MAX_SIDE_PIXELS:
        raise InputError(f"{measures}; the limit for a sprite is {_MAX_SIDE_PIXELS} a side")
    image = _remove_backdrop(image)
    if image.getbbox() is None:
        raise InputError(f"{display_path(path)}: is empty: every pixel is transparent")
    if rows := _sheet_rows(image):
        return CharacterSheet(grid_cells(image, rows))
    frames, remainder = divmod(image.width, image.height)
    if frames > 1 and not remainder and _fits_grid(image, frames, 1):
        return _from_strip(_split_grid(image, frames, 1))
    across, down = _count_figures(image), _count_figures(image.transpose(Image.Transpose.TRANSPOSE))
    if across * down > 2:
        raise InputError(
            f"{measures}, and holds several figures; a sprite is one figure, a row of "
            f"square frames, or a sheet of {_COLUMNS} columns and up to {len(SHEET_POSES)} rows of "
            "square cells"
        )
    return _from_strip([image])


def portrait(path: Path) -> Image.Image:
    """Returns the square cell in which a character stands idle, facing down."""
    return read_sheet(path).frame("idle", Direction.DOWN)


def is_sheet(name: str) -> bool:
    """Says whether one of `Packs.sprites` shows a character: its sheet, or a named pose."""
    return "/" not in name or name.startswith(f"{POSES_FOLDER}/")


def pose_sprite(character: str, pose: str) -> str:
    """Returns the name of a character's picture for a named pose, which is read as an idle row."""
    return f"{POSES_FOLDER}/{pose}/{character}"


def sheet_files(sprites: Mapping[str, Path]) -> dict[str, Path]:
    """Returns the characters' sheets and named poses among `Packs.sprites`.

    A character that a pack has redrawn loses its built-in variants and poses, so that it does not
    turn back into the game's drawing when it is disarmed, or sits down.
    """
    sheets = {name: path for name, path in sprites.items() if is_sheet(name)}
    own = {n for n, path in sheets.items() if path == BUILT_IN / "data" / "sprites" / f"{n}.png"}
    redrawn = {name + variant for name in sheets.keys() - own for variant in ("", *_VARIANTS)}
    outdated = {name for name in own if name.rpartition("/")[2] in redrawn}
    return {name: path for name, path in sheets.items() if name not in outdated}


def _fallback_cells(pose: str, facing: Direction, frame: int) -> Iterator[_Cell]:
    """Yields the cells to try for a frame, best first.

    The right facing counts for more than the right pose, as the rules depend on it.
    """
    frames = (frame, 1 - frame)
    if pose == "death":
        yield from ((pose, direction, at) for direction in (facing, *_FACINGS) for at in frames)
    for direction in (facing, *_FACINGS):
        for similar in (pose, *_SIMILAR_POSES.get(pose, ()), "idle", "move"):
            yield from ((similar, direction, at) for at in frames)
    yield from (
        (other, direction, at) for other in SHEET_POSES for direction in _FACINGS for at in frames
    )


def _sheet_rows(image: Image.Image) -> int:
    """Returns how many rows a sheet has, or 0 if the picture is not a sheet.

    Its size alone cannot tell, as one figure may well be 96 by 96.
    """
    side, remainder = divmod(image.width, _COLUMNS)
    if remainder:
        return 0
    if side in _BUILT_IN_CELL_PIXELS and image.height in (side, side * len(SHEET_POSES)):
        return image.height // side
    for rows in (image.height // side, len(SHEET_POSES)):
        fits = 1 <= rows <= len(SHEET_POSES) and image.height % rows == 0
        upright = fits and side <= image.height // rows <= 2 * side
        if upright and _fits_grid(image, _COLUMNS, rows):
            return rows
    return 0


def grid_cells(image: Image.Image, rows: int = len(SHEET_POSES)) -> dict[_Cell, Image.Image]:
    """Cuts a picture that is laid out as a sheet into its cells, and leaves out the empty ones."""
    names = (
        (pose, direction, at)
        for pose in SHEET_POSES[:rows]
        for direction in _FACINGS
        for at in (0, 1)
    )
    cells = zip(names, _split_grid(image, _COLUMNS, rows), strict=True)
    return {name: _in_square_cell(c, max(c.size)) for name, c in cells if c.getbbox()}


def _from_strip(frames: list[Image.Image]) -> CharacterSheet:
    """Makes a sheet from loose figures, scaled to a tile. Two of them become the idle frames."""
    drawn = [frame for frame in frames if frame.getbbox()]
    dance = (drawn[0], drawn[len(drawn) // 2])
    boxes = np.array([frame.getbbox() for frame in dance])
    box = (*boxes.min(axis=0)[:2].tolist(), *boxes.max(axis=0)[2:].tolist())
    figures = [frame.crop(box) for frame in dance]
    longest, own_side = max(figures[0].size), _BUILT_IN_CELL_PIXELS[0]
    side = own_side if own_side / 2 < longest <= own_side else math.ceil(longest * 1.25)
    return CharacterSheet(
        {
            ("idle", Direction.DOWN, at): _in_square_cell(figure, side)
            for at, figure in enumerate(figures)
        }
    )


def _split_grid(image: Image.Image, columns: int, rows: int) -> list[Image.Image]:
    width, height = image.width // columns, image.height // rows
    return [
        image.crop((left, top, left + width, top + height))
        for top in range(0, image.height, height)
        for left in range(0, image.width, width)
    ]


def _in_square_cell(figure: Image.Image, side: int) -> Image.Image:
    """Puts a figure at the foot of a square cell, and shrinks a cell that is needlessly large."""
    cell = Image.new("RGBA", (side, side))
    cell.paste(figure, ((side - figure.width) // 2, side - figure.height))
    cell.thumbnail((_MAX_CELL_PIXELS, _MAX_CELL_PIXELS), Image.Resampling.LANCZOS)
    return cell
