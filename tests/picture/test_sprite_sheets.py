"""Sprites are read in the forms in which designers really supply them."""

import pytest
from PIL import Image, ImageDraw

from rhythm_dungeon.content.packs import SHEET_POSES, Packs
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.sprite_sheets import portrait, read_sheet, sheet_files
from rhythm_dungeon.ui.drawing.sprites import Pose

DOWN, UP, LEFT, RIGHT = Direction.DOWN, Direction.UP, Direction.LEFT, Direction.RIGHT


@pytest.fixture
def saved(tmp_path):
    def saved(image):
        image.save(tmp_path / "imp.png")
        return tmp_path / "imp.png"

    return saved


def grid(columns, rows, cell=(24, 24), drawn=lambda column, row: True, ground=(0, 0, 0, 0)):
    """Each figure's colour tells its column and row."""
    (width, height), image = cell, Image.new("RGBA", (columns * cell[0], rows * cell[1]), ground)
    for column, row in ((c, r) for c in range(columns) for r in range(rows) if drawn(c, r)):
        left, top = column * width, row * height
        box = (left + width // 6, top + height // 4, left + width * 5 // 6, top + height - 1)
        ImageDraw.Draw(image).ellipse(box, (column, row, 100))
    return image


def source(frame):
    return frame.getpixel((frame.width // 2, frame.height * 2 // 3))[:2]


def test_the_window_and_the_sheets_agree_on_the_rows():
    assert [SHEET_POSES[pose] for pose in Pose] == [pose.name.lower() for pose in Pose]


def test_the_built_in_sheets_are_cut_unchanged_even_with_rows_missing(saved):
    for path in (path for name, path in Packs().sprites().items() if "/" not in name):
        whole = Image.open(path).convert("RGBA")
        side = whole.width // 6
        first = whole.crop((0, 0, side, side)).tobytes()
        assert portrait(path).tobytes() == first
        assert portrait(saved(whole.crop((0, 0, whole.width, 6 * side)))).tobytes() == first


@pytest.mark.parametrize("cell", [(16, 16), (24, 24), (64, 64), (16, 24), (200, 200)])
def test_cells_may_have_any_size(saved, cell):
    frame = read_sheet(saved(grid(6, 8, cell))).frame("strike", UP, 1)
    assert (source(frame), frame.size) == ((3, 3), (min(cell[1], 192),) * 2)


@pytest.mark.parametrize(
    ("rows", "pose", "row"),
    [(1, "strike", 0), (2, "strike", 1), (3, "strike", 2), (5, "death", 4), (6, "guard", 0)],
)
def test_a_missing_row_falls_back_on_a_similar_pose(saved, rows, pose, row):
    assert source(read_sheet(saved(grid(6, rows))).frame(pose, RIGHT)) == (4, row)


def test_empty_cells_keep_the_facing_if_they_can_and_else_the_pose(saved):
    sheet = read_sheet(saved(grid(6, 8, drawn=lambda c, r: c == 0 or (c, r) == (2, 0))))
    assert source(sheet.frame("hurt", UP, 1)) == (2, 0)
    assert source(sheet.frame("hurt", LEFT, 1)) == (0, 4)


def test_one_drawn_cell_anywhere_is_enough(saved):
    assert source(portrait(saved(grid(6, 8, drawn=lambda *at: at == (5, 6))))) == (5, 6)


@pytest.mark.parametrize("size", [(8, 8), (16, 16), (48, 48), (96, 96), (30, 70), (600, 800)])
def test_one_picture_of_any_size_stands_whole_in_its_cell(saved, size):
    picture = grid(1, 1, size)
    frame = read_sheet(saved(picture)).frame("windup", LEFT, 1)
    (left, top, right, bottom), drawn = frame.getbbox(), picture.crop(picture.getbbox())
    assert frame.width == frame.height == bottom
    assert (right - left) / (bottom - top) == pytest.approx(drawn.width / drawn.height, abs=0.05)
    assert 0.5 <= (bottom - top) / frame.height <= 0.9


def test_a_strip_dances_with_two_of_its_frames(saved):
    sheet = read_sheet(saved(grid(4, 1, (16, 16))))
    assert [source(sheet.frame("move", DOWN, frame)) for frame in (0, 1)] == [(0, 0), (2, 0)]


@pytest.mark.parametrize(("ground", "eye_alpha"), [("white", 255), ("magenta", 0)])
def test_a_plain_backdrop_goes_but_white_eyes_stay(saved, ground, eye_alpha):
    image = grid(6, 3, ground=ground).convert("RGB")
    image.putpixel((12, 12), image.getpixel((0, 0)))
    frame = portrait(saved(image))
    assert (frame.getpixel((0, 0))[3], frame.getpixel((12, 12))[3]) == (0, eye_alpha)
    assert source(frame) == (0, 0)


def test_a_plain_square_is_a_figure(saved):
    assert portrait(saved(Image.new("RGB", (16, 16), "red"))).getbbox() == (4, 8, 20, 24)


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (grid(4, 4), "is 96 by 96 pixels, and holds several figures; a sprite is one figure"),
        (grid(6, 9), "holds several figures"),
        (Image.new("RGBA", (144, 192)), "is empty"),
        (Image.new("RGBA", (5000, 2)), "the limit for a sprite is 4096 a side"),
    ],
)
def test_what_cannot_be_cut_is_refused(saved, image, cause):
    with pytest.raises(InputError, match=f"imp.png: .*{cause}"):
        read_sheet(saved(image))


def test_a_redrawn_kind_stays_redrawn_when_disarmed(write):
    pack = write("mine/data/sprites/soldier.png", b"").parents[2]
    names = sheet_files(Packs.including([pack]).sprites())
    assert ("soldier_unarmed" in names, "heavy_unarmed" in names) == (False, True)
