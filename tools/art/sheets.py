"""Lays a source's pictures out as the images and tilesets that the game loads."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image

from tools.art.source import ArtError, Source
from tools.art.terrain import LIKELIHOODS, wang_set

Palette = Mapping[str, tuple[int, ...]]

POSES = ("idle", "move", "windup", "strike", "hurt", "detected", "guard", "death")
NAMED_POSES = ("taunt", "cast", "sit", "sleep")
FACINGS = ("down", "up", "right")
_ROW = [f"{facing}.{frame}" for facing in FACINGS for frame in (0, 1)]
_GRIP = "grip."
TILESET_COLUMNS = 8
FRAME_MILLISECONDS = 170
WALL_PREFIXES = ("face_", "top_")


def read_palette(path: Path) -> Palette:
    """Returns the RGBA colour of each letter, from lines of `letter rrggbb[aa] remark`."""
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    return {row[0]: tuple(bytes.fromhex(row[1].ljust(8, "f"))) for row in rows}


def lay_out(source: Source, names: Sequence[str], columns: int, palette: Palette) -> Image.Image:
    """Returns an image with a cell for each name, row by row. An unknown name's cell is empty."""
    width, height = source.cell_size
    image = Image.new("RGBA", (columns * width, -(-len(names) // columns) * height))
    for index, name in enumerate(names):
        if name not in source.entries:
            continue
        row, column = divmod(index, columns)
        place = source.entries[name].place
        for (x, y), letter in source.picture(name).pixels.items():
            if letter not in palette:
                raise ArtError(f'{place}: "{name}" uses "{letter}", which is not in the palette')
            if not (0 <= x < width and 0 <= y < height):
                raise ArtError(f'{place}: "{name}" leaves its cell at {x},{y}; move or crop it')
            image.putpixel((column * width + x, row * height + y), palette[letter])
    return image


def character_sheet(source: Source, palette: Palette) -> Image.Image:
    """Returns a sprite sheet with a row for each pose, and two frames for each facing."""
    cells = [f"{pose}.{cell}" for pose in POSES for cell in _ROW]
    named = [f"{pose}.{cell}" for pose in NAMED_POSES for cell in _ROW]
    for name in source.exported():
        if name.removeprefix(_GRIP) not in cells and name not in named:
            place = source.entries[name].place
            raise ArtError(f'{place}: "{name}" is no cell like "idle.down.0"; parts start with "_"')
    return lay_out(source, cells, len(_ROW), palette)


def grip_sheet(source: Source, palette: Palette) -> Image.Image | None:
    """Returns the sheet that says where each cell holds a weapon, or None if none does."""
    cells = [f"{_GRIP}{pose}.{cell}" for pose in POSES for cell in _ROW]
    has_grips = any(name in source.entries for name in cells)
    return lay_out(source, cells, len(_ROW), palette) if has_grips else None


def named_poses(source: Source, palette: Palette) -> dict[str, Image.Image]:
    """Returns a row of cells for each of a character's poses that has no row in its sheet."""
    poses = dict.fromkeys(name.partition(".")[0] for name in source.exported())
    return {
        pose: lay_out(source, [f"{pose}.{cell}" for cell in _ROW], len(_ROW), palette)
        for pose in poses
        if pose in NAMED_POSES
    }


def strips(source: Source, palette: Palette) -> dict[str, Image.Image]:
    """Returns an image for each name. `poof.0`, `poof.1` and so on become the frames of `poof`."""
    frames: dict[str, list[str]] = {}
    for name in source.exported():
        frames.setdefault(name.partition(".")[0], []).append(name)
    return {stem: lay_out(source, names, len(names), palette) for stem, names in frames.items()}


def tileset_image(source: Source, palette: Palette) -> Image.Image:
    return lay_out(source, source.exported(), TILESET_COLUMNS, palette)


def tileset_xml(source: Source, stem: str) -> str:
    (size, _), names = source.cell_size, source.exported()
    rows = -(-len(names) // TILESET_COLUMNS)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.8" tiledversion="1.8.2" name="{stem}" tilewidth="{size}"'
        f' tileheight="{size}" tilecount="{rows * TILESET_COLUMNS}" columns="{TILESET_COLUMNS}">',
        f' <image source="{stem}.png" width="{TILESET_COLUMNS * size}" height="{rows * size}"/>',
    ]
    for index, name in enumerate(names):
        kind = ' type="wall"' if name.startswith(WALL_PREFIXES) else ""
        odds = f' probability="{LIKELIHOODS[name]}"' if LIKELIHOODS.get(name, 1) != 1 else ""
        light = f'   <property name="light" type="color" value="#ff{source.lights.get(name)}"/>'
        lines += [
            f' <tile id="{index}"{kind}{odds}>',
            "  <properties>",
            *([light] if name in source.lights else []),
            f'   <property name="name" value="{name}"/>',
            "  </properties>",
            *_animation(source, name),
            " </tile>",
        ]
    return "\n".join([*lines, *wang_set(names), "</tileset>", ""])


def _animation(source: Source, name: str) -> list[str]:
    """Returns the XML that animates `torch` through `torch.1` and so on, if they differ."""
    frames = {n: each for n, each in enumerate(source.exported()) if each.split(".")[0] == name}
    if len(frames) < 2 or all(source.picture(f) == source.picture(name) for f in frames.values()):
        return []
    lines = [f'   <frame tileid="{n}" duration="{FRAME_MILLISECONDS}"/>' for n in frames]
    return ["  <animation>", *lines, "  </animation>"]
