"""The committed font matches its text source, and the game knows which characters it has."""

import pytest

from rhythm_dungeon.picture.text_wrap import wrap
from rhythm_dungeon.ui.drawing.fonts import LINE, covers, lay_out_text
from tools.art import build_font
from tools.art.source import ArtError

GLYPHS = build_font.characters()


def test_committed_font_matches_its_source():
    assert build_font.OUTPUT.read_bytes() == build_font.build(), (
        "run python -m tools.art.build_font"
    )


def test_the_game_uses_it_for_exactly_the_characters_that_it_has():
    tried = {*map(chr, range(0x500)), *GLYPHS, "日"}
    assert set(filter(covers, tried)) == {*GLYPHS, "\n"}


@pytest.mark.parametrize(("text", "lines"), [("one two three", 2), ("m" * 20, 4), ("a\n\nb", 3)])
def test_wrapped_text_keeps_every_letter_within_its_column(text, lines):
    setting = lay_out_text(text, 44)
    assert len(setting.letters) == len("".join(text.split()))
    assert setting.width <= 44
    assert setting.height == lines * LINE


@pytest.mark.parametrize(
    ("text", "break_words", "lines"),
    [
        ("one two three", True, ["one two", "three"]),
        ("one two   three", True, ["one two", "three"]),
        ("a\n\nb", True, ["a", "", "b"]),
        ("a abcdefghij b", True, ["a", "abcdefg", "hij b"]),
        ("a abcdefghij b", False, ["a", "abcdefghij", "b"]),
    ],
)
def test_lines_break_at_the_last_space_that_fits(text, break_words, lines):
    assert wrap(text, 7, len, break_words) == lines


def test_wrapping_copes_with_a_column_of_any_width():
    assert wrap("abc", 0, len) == ["a", "b", "c"]
    assert wrap("m" * 500, 300, len) == ["m" * 300, "m" * 200]


def test_no_two_letters_or_digits_look_alike():
    glyphs = [glyph for character, glyph in GLYPHS.items() if character.isalnum()]
    assert len(set(glyphs)) == len(glyphs)


def test_accents_and_descenders_stay_within_the_line():
    heights = {y for glyph in GLYPHS.values() for _, y in glyph.pixels}
    assert heights == set(range(-build_font.DESCENT_PIXELS, build_font.ASCENT_PIXELS))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (": a b\n  #", "2: expected a row"),
        (": a\n  #", "1: a block has 7 to 9 rows"),
        (": a a" + "\n  # #" * 7, '1: "a" is not one new character'),
        (": a\n  ##" + "\n  #" * 6, '1: "a" needs rows of one length'),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text, complaint):
    (tmp_path / "font.txt").write_text(text)
    with pytest.raises(ArtError, match=rf"font\.txt:{complaint}"):
        build_font.read(tmp_path / "font.txt")
