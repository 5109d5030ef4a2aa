"""Compares `render --tiles-only` with Tiled's own tmxrasterizer over a folder of maps.

    python -m tools.maps.compare_with_tiled FOLDER [--keep FOLDER]

Every valid orthogonal map must load, and must agree within 3/255 unless it uses something that the
installed Tiled is too old to draw. Colours are compared as they are seen: multiplied by alpha.
"""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from rhythm_dungeon.content.packs import MAP_SUFFIXES, files_in
from rhythm_dungeon.content.tiled.model import MapLayer, TiledMap, TileLayer
from rhythm_dungeon.content.tiled.reader import is_support_file, read_map
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.layers import keys_in
from rhythm_dungeon.picture.level_picture import tiles_picture

TOLERANCE = 3
_NOT_ORTHOGONAL = re.compile(r'orientation"?\s*[=:]\s*"(?!orthogonal)')


class Verdict(NamedTuple):
    """A verdict says how one map compared, and why."""

    outcome: str
    detail: str = ""


def run_tiled(*line: str | Path, home: Path) -> subprocess.CompletedProcess[str]:
    """Runs one of Tiled's programs without a display, with its settings under `home`."""
    env = {"QT_QPA_PLATFORM": "offscreen", "PATH": os.environ["PATH"]}
    env |= {"HOME": str(home), "XDG_RUNTIME_DIR": str(home)}
    return subprocess.run(line, env=env, capture_output=True, text=True, check=False)


def render_with_tiled(path: Path, layers: Sequence[MapLayer], home: Path) -> Image.Image | None:
    """Returns Tiled's picture of a map's tile layers, or None if it cannot open the map."""
    names = [(isinstance(layer, TileLayer), layer.names[-1].lower()) for layer in layers]
    hidden = {name for has_tiles, name in names if not has_tiles}
    if any((True, name) in names for name in hidden):  # The rasterizer hides layers by name.
        path, hidden = _with_only_tiles_shown(path, home), set()
    output, hiding = home / "tiled.png", [f"--hide-layer={name}" for name in sorted(hidden)]
    if run_tiled("tmxrasterizer", "--no-smoothing", *hiding, path, output, home=home).returncode:
        return None
    with Image.open(output) as image:
        picture: Image.Image = image.convert("RGBA")
        return picture


def _with_only_tiles_shown(path: Path, home: Path) -> Path:
    copy = home / "copy.tmx"
    run_tiled("tiled", "--export-map", path, copy, home=home)
    tree = ElementTree.parse(copy)
    for layer in (*tree.iter("objectgroup"), *tree.iter("imagelayer")):
        layer.set("visible", "0")
    tree.write(copy)
    return copy


def difference(ours: Image.Image, theirs: Image.Image) -> int:
    """Returns the largest difference in any channel of any pixel, or 255 if the sizes differ."""
    if ours.size != theirs.size:
        return 255
    first, second = (np.asarray(image.convert("RGBa"), np.int16) for image in (ours, theirs))
    return int(abs(first - second).max())


def later_features(tiled: TiledMap) -> Iterator[tuple[tuple[int, int], str]]:
    """Yields each newer feature that a map uses, with the first Tiled version to draw it."""
    tiles = [tiled.tiles[key] for layer in tiled.tile_layers for key in keys_in(layer.cells)]
    if any(layer.look.tint[3] < 255 for layer in tiled.tile_layers):
        yield (1, 9), "fading an opaque image by its tint's alpha (it darkens it instead)"
    if any(tile.cut and tile.cut.box for tile in tiles):
        yield (1, 9), "tiles that are part of an image"
    if any(tile.fits_grid or tile.keeps_aspect for tile in tiles):
        yield (1, 9), "tiles scaled to the grid"
    if any(layer.look.blend != "normal" for layer in tiled.tile_layers):
        yield (1, 12), "blend modes"


def compare(path: Path, home: Path, version: tuple[int, ...], keep: Path | None) -> Verdict:
    try:
        tiled = read_map(path)
        ours = tiles_picture(tiled)
    except InputError as error:
        return _refusal(path, error.problems[0].split(": ", 1)[1], home)
    theirs = render_with_tiled(path, tiled.layers, home)
    if theirs is None:
        return Verdict("explained", "it loads, but this Tiled cannot open it")
    if (worst := difference(ours, theirs)) <= TOLERANCE:
        return Verdict("agrees")
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        ours.save(keep / f"{path.name}.ours.png")
        theirs.save(keep / f"{path.name}.tiled.png")
    if reasons := [what for since, what in later_features(tiled) if since > version]:
        return Verdict("explained", f"this Tiled predates {' and '.join(reasons)}")
    return Verdict("DIFFERS", f"by {worst}/255; ours is {ours.size}, and Tiled's {theirs.size}")


def _refusal(path: Path, cause: str, home: Path) -> Verdict:
    if _NOT_ORTHOGONAL.search(path.read_text("utf-8", "replace")[:2_000_000]):
        return Verdict("not orthogonal", cause)
    missing = re.search(r"is missing; looked for (.*)", cause)
    if (missing and not Path(missing[1]).exists()) or not render_with_tiled(path, (), home):
        return Verdict("invalid", cause.partition(";")[0])
    return Verdict("REFUSED", cause)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder for the pairs that differ")
    arguments, outcomes = parser.parse_args(), Counter[str]()
    maps = [path for path in files_in(arguments.folder, *MAP_SUFFIXES) if not is_support_file(path)]
    with TemporaryDirectory() as home:
        named = run_tiled(
            "tiled", "--version", home=Path(home)
        ).stdout  # The rasterizer's says 1.0.
        version = tuple(map(int, re.findall(r"\d+", named)[:2]))
        for path in maps:
            verdict = compare(path.absolute(), Path(home), version, arguments.keep)
            outcomes[verdict.outcome] += 1
            if verdict.detail:
                print(f"{verdict.outcome:15}{path.relative_to(arguments.folder)}: {verdict.detail}")
    print(f"{len(maps)} maps: {', '.join(f'{n} {what}' for what, n in outcomes.most_common())}")
    sys.exit(1 if outcomes["DIFFERS"] or outcomes["REFUSED"] or not maps else 0)


if __name__ == "__main__":
    main()
