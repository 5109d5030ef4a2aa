"""Builds every sprite and tileset from the text sources in tools/art."""

import sys
from pathlib import Path

from PIL import Image

from tools.art import sheets
from tools.art.source import ArtError, Source

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "tools" / "art"
SPRITES = ROOT / "data" / "sprites"
TILES = ROOT / "maps" / "tiles"


def build() -> dict[Path, Image.Image | str]:
    """Returns what each output file should hold."""
    palette = sheets.read_palette(SOURCES / "palette.txt")
    outputs: dict[Path, Image.Image | str] = {}
    for path in sorted(SOURCES.glob("tilesets/*.art")):
        source = Source(path)
        outputs[TILES / f"{path.stem}.png"] = sheets.tileset_image(source, palette)
        outputs[TILES / f"{path.stem}.tsx"] = sheets.tileset_xml(source, path.stem)
    for path in sorted(SOURCES.glob("characters/*.art")):
        source = Source(path)
        outputs[SPRITES / f"{path.stem}.png"] = sheets.character_sheet(source, palette)
        if grips := sheets.grip_sheet(source, palette):
            outputs[SPRITES / "grips" / f"{path.stem}.png"] = grips
        for pose, image in sheets.named_poses(source, palette).items():
            outputs[SPRITES / "poses" / pose / f"{path.stem}.png"] = image
    for folder in ("things", "signals", "interface", "portraits"):
        for path in sorted(SOURCES.glob(f"{folder}/*.art")):
            for stem, image in sheets.strips(Source(path), palette).items():
                outputs[SPRITES / folder / f"{stem}.png"] = image
    return outputs


def is_current(path: Path, content: Image.Image | str) -> bool:
    """Returns whether a file holds this content.

    Images are compared by their pixels, because PNG bytes differ between versions of zlib.
    """
    if not path.exists():
        return False
    if isinstance(content, str):
        return path.read_text(encoding="utf-8") == content
    with Image.open(path) as saved:
        pixels = saved.convert("RGBA").tobytes()
        return bool(saved.size == content.size and pixels == content.tobytes())


def main() -> None:
    try:
        outputs = build()
    except ArtError as error:
        sys.exit(str(error))
    for path, content in outputs.items():
        if is_current(path, content):
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8", newline="\n")
        else:
            content.save(path, optimize=True)
        print(f"wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
