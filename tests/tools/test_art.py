"""The committed art matches its text sources, and keeps the layout that the game relies on."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.helpers.room import library
from tools.art import build_art, sheets
from tools.art.picture import Picture
from tools.art.source import ArtError, Source

OUTPUTS = build_art.build()
CHARACTERS = {path.stem: OUTPUTS[path] for path in OUTPUTS if path.parent == build_art.SPRITES}
GUARDS = {"hero", "soldier", "heavy", "duelist", "popup_shooter", "boss", "boss_enraged", "beetle"}
HEROES = {"hero", "bard", "herbalist", "jeweller", "scout", "smith"}
PALETTE = sheets.read_palette(build_art.SOURCES / "palette.txt")
ZONES = ("crypt", "grotto", "ballroom", "forge")


def cells_of(name, pose, frame=0):
    """Returns a character's cells for a pose, one for each facing."""
    sheet = CHARACTERS[name]
    size = sheet.width // 6
    top = sheets.POSES.index(pose) * size
    return [sheet.crop((x * size, top, (x + 1) * size, top + size)) for x in range(frame, 6, 2)]


def tiles_of(zone):
    tiles = ElementTree.fromstring(OUTPUTS[build_art.TILES / f"{zone}.tsx"]).iter("tile")
    return {tile.find("*/property[@name='name']").get("value"): tile for tile in tiles}


def source_of(tmp_path, text):
    path = tmp_path / "sample.art"
    path.write_text(text)
    return Source(path)


def pixels(picture):
    return Picture.from_rows(picture.split()).pixels


@pytest.mark.parametrize("path", OUTPUTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_committed_file_matches_its_source(path):
    assert build_art.is_current(path, OUTPUTS[path]), "run python -m tools.art.build_art"


def test_every_committed_image_has_a_source():
    images = {*build_art.SPRITES.rglob("*.png"), *build_art.TILES.rglob("*.png")}
    # tools/maps/build_project.py cuts the Tiled palette's stamps from the sprites.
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


@pytest.mark.parametrize("name", sorted(CHARACTERS.keys() - HEROES - {"dummy"}))
def test_an_enemy_winds_up_inside_an_orange_halo(name):
    orange = PALETTE["o"]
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
    looks = re.compile(r'.*(name="light"|animation>|<frame).*\n')
    assert looks.sub("", own) == looks.sub("", crypt.replace("crypt", zone))


@pytest.mark.parametrize("zone", ZONES)
def test_torches_glow_and_flicker_and_floors_do_neither(zone):
    tiles = tiles_of(zone)
    lit = {name for name, tile in tiles.items() if tile.findall("*/property[@name='light']")}
    moving = {name for name, tile in tiles.items() if tile.findall("animation/frame")}
    assert {"face_torch", "face_low_torch"} <= lit & moving
    assert not [name for name in lit | moving if name.startswith("floor")]
    frames = [frame.get("tileid") for frame in tiles["face_torch"].iter("frame")]
    assert frames == [tiles[f"face_torch{suffix}"].get("id") for suffix in ("", ".1", ".2")]


def test_frames_that_look_the_same_are_not_played():
    assert "candles.1" in tiles_of("forge")
    assert not tiles_of("forge")["candles"].findall("animation")


def test_tiles_keep_the_ids_that_maps_store():
    kept = {"floor_0": 0, "face_0": 6, "top_0": 11, "shadow": 31, "face_e": 55, "fade_15": 111}
    assert {name: int(tiles_of("crypt")[name].get("id")) for name in kept} == kept


@pytest.mark.parametrize("zone", ZONES)
def test_walls_and_floors_have_no_holes(zone):
    source = Source(build_art.SOURCES / "tilesets" / f"{zone}.art")
    for name in source.exported():
        if name.startswith(("floor_", "face_", "top_")):
            letters = source.picture(name).pixels.values()
            assert sum(PALETTE[letter][3] == 255 for letter in letters) == 16 * 16, name


def test_every_item_weapon_skill_and_trap_has_an_icon_of_its_own():
    names, rules = library().vocabulary, library().own_rules
    stems = {*names["item"], *names["weapon"], *names["throwable"], *rules.wares}
    stems |= {f"skill_{name}" for name in rules.skills} | {f"trap_{n}" for n in names["trap"]}
    icons = {stem: OUTPUTS[build_art.SPRITES / "things" / f"{stem}.png"] for stem in stems}
    assert len({icon.tobytes() for icon in icons.values()}) == len(stems)
    for stem, icon in icons.items():
        assert icon.getpixel((0, 0))[3] == 0, f"{stem} is a box"
        assert PALETTE["k"] in {colour for _, colour in icon.getcolors()}, f"{stem} has no ink"


@pytest.mark.parametrize("zone", ZONES)
def test_floors_leave_the_colours_of_danger_to_the_marks(zone):
    source = Source(build_art.SOURCES / "tilesets" / f"{zone}.art")
    floors = [
        name for name in source.exported() if name.startswith(("floor_", "carpet_", "emblem_"))
    ]
    letters = {letter for name in floors for letter in source.picture(name).pixels.values()}
    assert letters
    assert letters.isdisjoint("rRoyM")


@pytest.mark.parametrize("trap", ["spikes", "geyser", "icicles", "flames"])
def test_a_trap_has_three_different_frames(trap):
    strip = OUTPUTS[build_art.SPRITES / "things" / f"trap_{trap}.png"]
    assert strip.size == (48, 16)
    assert len({strip.crop((x, 0, x + 16, 16)).tobytes() for x in (0, 16, 32)}) == 3


def test_walls_are_exactly_the_faces_and_tops():
    tiles = tiles_of("crypt")
    walls = {name for name, tile in tiles.items() if tile.get("type") == "wall"}
    assert walls == {name for name in tiles if name.split("_")[0] in ("face", "top")}
    assert walls >= {"face_0", "face_low_0", *(f"top_{edges}" for edges in range(16))}


def test_a_cell_may_be_oblong(tmp_path):
    source = source_of(tmp_path, "cell 3x2\nbar.0:\n  kkk\nbar.1 = bar.0 @2,1 crop")
    strip = sheets.strips(source, PALETTE)["bar"]
    assert (strip.size, strip.crop((3, 0, 6, 2)).getbbox()) == ((6, 2), (2, 1, 3, 2))


@pytest.mark.parametrize(
    ("drawing", "expected"),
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
def test_filters(tmp_path, drawing, expected):
    source = source_of(tmp_path, f"_part:\n  ab\n  c.\nwhole = {drawing}")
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
        ("light lamp ffc880", 'no picture is called "lamp"'),
        ("what now", "expected"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text, complaint):
    with pytest.raises(ArtError, match=rf"sample\.art:1: .*{complaint}"):
        sheets.strips(source_of(tmp_path, text), {"k": (0, 0, 0, 255)})


def test_a_misspelt_pose_is_refused(tmp_path):
    with pytest.raises(ArtError, match="is no cell"):
        sheets.character_sheet(source_of(tmp_path, "idel.down.0:\n  k"), {})
