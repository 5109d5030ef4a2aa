"""Builds the game's pixel font from tools/art/font.txt."""

import io
import re
import sys
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tools.art.source import ArtError

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "tools" / "art" / "font.txt"
OUTPUT = ROOT / "rhythm_dungeon" / "ui" / "drawing" / "dungeon.ttf"
FAMILY = "Rhythm Dungeon"

UNITS_PER_PIXEL = 64
EM_PIXELS = 16
ASCENT_PIXELS = 10
DESCENT_PIXELS = 2
CAPITAL_PIXELS = 7
X_HEIGHT_PIXELS = 5
GAP_PIXELS = 1


class Glyph(NamedTuple):
    """A glyph is the picture of one character."""

    width: int
    pixels: frozenset[tuple[int, int]]
    """Each pixel is measured right from the glyph's left edge, and up from the baseline."""

    @classmethod
    def from_rows(cls, rows: list[str]) -> "Glyph":
        pixels = frozenset(
            (x, CAPITAL_PIXELS - 1 - down)
            for down, row in enumerate(rows)
            for x, pixel in enumerate(row)
            if pixel == "#"
        )
        return cls(len(rows[0]), pixels)


MISSING = Glyph.from_rows(["####", *["#..#"] * 5, "####"])


def read(path: Path) -> dict[str, Glyph]:
    """Returns the glyphs of the characters and accents that a source file draws."""
    blocks: list[tuple[str, list[str], list[list[str]]]] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        place, words = f"{path}:{number}", line.split()
        if line.startswith(": "):
            blocks.append((place, words[1:], []))
        elif words and not line.startswith("#"):
            if not blocks or len(words) != len(blocks[-1][1]) or set("".join(words)) - set("#."):
                raise ArtError(f'{place}: expected a row of "#" and "." for each character')
            blocks[-1][2].append(words)
    glyphs: dict[str, Glyph] = {}
    for place, names, lines in blocks:
        if not CAPITAL_PIXELS <= len(lines) <= CAPITAL_PIXELS + DESCENT_PIXELS:
            raise ArtError(f"{place}: a block has 7 to 9 rows")
        for column, name in enumerate(names):
            character = chr(int(name[2:], 16)) if re.fullmatch(r"U\+[\dA-F]{4}", name) else name
            rows = [words[column] for words in lines]
            if len(character) != 1 or character in glyphs:
                raise ArtError(f'{place}: "{name}" is not one new character')
            if len({len(row) for row in rows}) != 1:
                raise ArtError(f'{place}: "{name}" needs rows of one length')
            glyphs[character] = Glyph.from_rows(rows)
    return glyphs


def add_accent(letter: Glyph, accent: Glyph) -> Glyph:
    """Returns a letter with an accent centred over it, or under it for a cedilla."""
    if accent.width % 2 and not letter.width % 2:
        # Doubling its middle column lets it sit in the centre.
        middle = accent.width // 2
        left = {(x, y) for x, y in accent.pixels if x <= middle}
        right = {(x + 1, y) for x, y in accent.pixels if x >= middle}
        accent = Glyph(accent.width + 1, frozenset(left | right))
    hangs = any(y < 0 for _, y in accent.pixels)
    lift = 0 if hangs else 1 + max(y for _, y in letter.pixels)
    width = max(letter.width, accent.width)
    pixels = frozenset(
        (x + (width - part.width) // 2, y + up)
        for part, up in ((letter, 0), (accent, lift))
        for x, y in part.pixels
    )
    return Glyph(width, pixels)


def characters() -> dict[str, Glyph]:
    """Returns the source's glyphs, and the Latin-1 letters that its accents make."""
    drawn = read(SOURCE)
    glyphs = {name: glyph for name, glyph in drawn.items() if not unicodedata.combining(name)}
    for character in map(chr, range(0xC0, 0x100)):
        letter, *accents = list(unicodedata.normalize("NFD", character))
        if accents and character not in glyphs:
            base = "\N{LATIN SMALL LETTER DOTLESS I}" if letter == "i" else letter
            glyphs[character] = add_accent(drawn[base], drawn[accents[0]])
    return dict(sorted(glyphs.items()))


def outline(glyph: Glyph) -> Any:
    """Returns a TrueType outline with one clockwise square for each pixel."""
    pen = TTGlyphPen(None)
    for x, y in sorted(glyph.pixels):
        corners = ((x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y))
        first, *rest = ((a * UNITS_PER_PIXEL, b * UNITS_PER_PIXEL) for a, b in corners)
        pen.moveTo(first)
        for corner in rest:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def metrics(glyph: Glyph) -> tuple[int, int]:
    """Returns a glyph's advance and left bearing, in font units."""
    bearing = min((x for x, _ in glyph.pixels), default=0)
    return (glyph.width + GAP_PIXELS) * UNITS_PER_PIXEL, bearing * UNITS_PER_PIXEL


def build() -> bytes:
    by_character = characters()
    names = {ord(character): f"uni{ord(character):04X}" for character in by_character}
    glyphs = {".notdef": MISSING} | {names[ord(key)]: glyph for key, glyph in by_character.items()}
    ascent, descent = ASCENT_PIXELS * UNITS_PER_PIXEL, DESCENT_PIXELS * UNITS_PER_PIXEL

    builder = FontBuilder(EM_PIXELS * UNITS_PER_PIXEL, isTTF=True)
    # A fixed date makes every build the same.
    builder.updateHead(created=timestampSinceEpoch(0), modified=timestampSinceEpoch(0))
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: outline(glyph) for name, glyph in glyphs.items()})
    builder.setupHorizontalMetrics({name: metrics(glyph) for name, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable(
        {
            "familyName": FAMILY,
            "styleName": "Regular",
            "uniqueFontIdentifier": f"{FAMILY} Regular",
            "fullName": FAMILY,
            "version": "Version 1.000",
            "psName": FAMILY.replace(" ", ""),
        }
    )
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        usWinAscent=ascent,
        usWinDescent=descent,
        sCapHeight=CAPITAL_PIXELS * UNITS_PER_PIXEL,
        sxHeight=X_HEIGHT_PIXELS * UNITS_PER_PIXEL,
        fsType=0,  # May be embedded anywhere.
        fsSelection=0x40,  # Regular.
        ulCodePageRange1=1,  # Latin-1.
    )
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def main() -> None:
    try:
        font = build()
    except ArtError as error:
        sys.exit(str(error))
    if not OUTPUT.exists() or OUTPUT.read_bytes() != font:
        OUTPUT.write_bytes(font)
        print(f"wrote {OUTPUT.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
