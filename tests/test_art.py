"""The committed art matches its text sources, and keeps the layout that the game relies on."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import build_art
from art import sheets
from art.picture import Picture
from art.source import ArtError, Source

OUTPUTS = build_art.build()
CHARACTERS = {path.stem: OUTPUTS[path] for path in OUTPUTS if path.parent == build_art.SPRITES}
GUARDS = {"hero", "soldier", "heavy", "duelist", "popup_shooter", "boss", "boss_enraged", "beetle"}
ZONES = ("crypt", "grotto", "forge")


def cells_of(name, pose, frame=0):
    """That pose in each facing."""
    sheet = CHARACTERS[name]
    size = sheet.width // 6
    top = sheets.POSES.index(pose) * size
    return [sheet.crop((x * size, top, (x + 1) * size, top + size)) for x in range(frame, 6, 2)]


def source_of(tmp_path, text):
    path = tmp_path / "sample.art"
    path.write_text(text)
    return Source(path)


def pixels(picture):
    return Picture.from_rows(picture.split()).pixels


@pytest.mark.parametrize("path", OUTPUTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_committed_file_matches_its_source(path):
    assert build_art.is_current(path, OUTPUTS[path]), "run python tools/build_art.py"


def test_every_committed_image_has_a_source():
    images = {*build_art.SPRITES.rglob("*.png"), *build_art.TILES.rglob("*.png")}
    # tools/build_project.py cuts the Tiled palette's stamps from the sprites.
    stamps = ElementTree.parse(build_art.TILES / "palette.tsx").iter("image")
    assert images <= {*OUTPUTS, *(build_art.TILES / stamp.get("source") for stamp in stamps)}


def test_one_changed_pixel_makes_an_image_stale(tmp_path):
    image = Image.new("RGBA", (2, 2))
    image.save(tmp_path / "old.png")
    image.putpixel((1, 1), (1, 0, 0, 255))
    assert not build_art.is_current(tmp_path / "old.png", image)


@pytest.mark.parametrize("name", CHARACTERS)
def test_each_main_pose_and_facing_has_its_own_drawing(name):
    poses = ["hurt"] if name == "dummy" else ["move", "windup", "strike"]
    if name.removesuffix("_unarmed") in GUARDS:
        poses.append("guard")
    cells = cells_of(name, "idle", frame=1)
    for pose in ["idle", *poses]:
        cells += cells_of(name, pose)
    assert CHARACTERS[name].height * 6 == CHARACTERS[name].width * 8
    assert all(cell.getbbox() for cell in cells + cells_of(name, "hurt"))
    assert len({cell.tobytes() for cell in cells}) == len(cells)


@pytest.mark.parametrize("name", sorted(CHARACTERS.keys() - {"hero", "dummy"}))
def test_an_enemy_winds_up_inside_an_orange_halo(name):
    orange = sheets.read_palette(build_art.SOURCES / "palette.txt")["o"]
    for cell in cells_of(name, "windup"):
        left, top, _, bottom = cell.getbbox()
        assert {cell.getpixel((left, y)) for y in range(top, bottom)} <= {orange, (0, 0, 0, 0)}


def test_no_two_kinds_share_a_silhouette():
    kinds = [name for name in CHARACTERS if not name.endswith(("_unarmed", "_enraged"))]
    shapes = {cells_of(name, "idle")[0].getchannel("A").tobytes() for name in kinds}
    assert len(shapes) == len(kinds)


@pytest.mark.parametrize("zone", ZONES[1:])
def test_a_zone_has_the_crypts_tiles_and_brush(zone):
    crypt, own = (OUTPUTS[build_art.TILES / f"{name}.tsx"] for name in ("crypt", zone))
    unlit = re.compile(r'.*name="light".*\n')
    assert unlit.sub("", own) == unlit.sub("", crypt.replace("crypt", zone))


@pytest.mark.parametrize("zone", ZONES)
def test_floors_leave_the_colours_of_danger_to_the_marks(zone):
    source = Source(build_art.SOURCES / "tilesets" / f"{zone}.art")
    floors = [name for name in source.exported() if name.startswith(("floor_", "carpet_"))]
    letters = {letter for name in floors for letter in source.picture(name).pixels.values()}
    assert letters
    assert letters.isdisjoint("rRoyM")


@pytest.mark.parametrize("trap", ["spikes", "geyser", "flames"])
def test_a_trap_has_three_different_frames(trap):
    strip = OUTPUTS[build_art.SPRITES / "things" / f"trap_{trap}.png"]
    assert strip.size == (48, 16)
    assert len({strip.crop((x, 0, x + 16, 16)).tobytes() for x in (0, 16, 32)}) == 3


def test_walls_are_exactly_the_faces_and_tops():
    tiles = ElementTree.parse(build_art.TILES / "crypt.tsx").findall("tile")
    walls = {tile.find("*/property").get("value") for tile in tiles if tile.get("type") == "wall"}
    faces = {f"face_{variant}" for variant in (0, 1, 2, "torch", "banner", "w", "e")}
    joints = ("ne", "nw", "8_ne", "2_nw", "8_head", "2_head")
    assert walls == faces | {f"top_{shape}" for shape in (*range(16), *joints)}


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        ("_part flip", "ba .c"),
        ("_part upend", "c. ab"),
        ("_part turn", "ca .b"),
        ("_part mirror", "abba c..c"),
        ("_part ab>b.", "b. c."),
        ("_part @-1,0 crop", "b"),
        ("_part + _part @1,0", "aab cc."),
        ("_part + _part @1,0 | flip", "baa .cc"),
        ("_part @1,1 outline", ".kk. kabk kck. .k.."),
        ("_part bc>.. double", "aa aa"),
    ],
)
def test_filters(tmp_path, recipe, expected):
    source = source_of(tmp_path, f"_part:\n  ab\n  c.\nwhole = {recipe}")
    assert source.picture("whole").pixels == pixels(expected)


def test_a_file_replaces_the_parts_that_it_includes(tmp_path):
    (tmp_path / "family.art").write_text("_body:\n  a\npose = _body mirror")
    source = source_of(tmp_path, "include family.art\n_body:\n  b")
    assert source.picture("pose").pixels == pixels("bb")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("x:\n  kk\n  k", "rows of one length"),
        ("x = _y", 'no picture is called "_y"'),
        ("x = x", "made of itself"),
        ("x: spin\n  k", '"spin" is not a filter'),
        ("x:\n  ?", "not in the palette"),
        ("x: @16,0\n  k", "leaves its cell"),
        ("include lost.art", "no file"),
        ("what now", "expected"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text, complaint):
    with pytest.raises(ArtError, match=rf"sample\.art:1: .*{complaint}"):
        sheets.strips(source_of(tmp_path, text), {"k": (0, 0, 0, 255)})


def test_a_misspelt_pose_is_refused(tmp_path):
    with pytest.raises(ArtError, match="is no cell"):
        sheets.character_sheet(source_of(tmp_path, "idel.down.0:\n  k"), {})
