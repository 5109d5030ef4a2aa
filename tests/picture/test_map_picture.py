"""Maps look as they do in Tiled."""

import base64

import numpy as np
import pytest
from PIL import Image

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.picture.layers import PixelBox
from rhythm_dungeon.picture.level_picture import COLOURS, tiles_picture
from rhythm_dungeon.picture.map_picture import MapPicture, Plane
from tests.helpers.manual import run_command
from tests.helpers.required_programs import need
from tests.helpers.tmx import at, tmx
from tools.maps.compare_with_tiled import TOLERANCE, difference, render_with_tiled

NOISE = np.random.default_rng(1).integers(0, 256, (40, 40, 4), np.uint8)
NOISE[::2, :, 3] = 255
FLIPS = ",".join(str(1 + n % 3 | n % 8 << 29) for n in range(12))


def tileset(size=(8, 8), more="", inside="", image='<image source="noise.png"/>'):
    sizes = f'tilewidth="{size[0]}" tileheight="{size[1]}"'
    return f'<tileset firstgid="1" name="t" {sizes} {more}>{image}{inside}</tileset>'


def tiles(more="", cells="1,2,3,0,0,1,2,3,3,0,1,2"):
    return (
        f'<layer name="t" width="4" height="3" {more}><data encoding="csv">{cells}</data></layer>'
    )


def objects(*each, more=""):
    entries = "".join(f'<object id="{n}" {entry}/>' for n, entry in enumerate(each, 1))
    return f'<objectgroup name="o" {more}>{entries}</objectgroup>'


def picture_layer(more=""):
    return f'<imagelayer name="i" {more}><image source="small.png"/></imagelayer>'


@pytest.fixture
def save(write, tmp_path):
    Image.fromarray(NOISE).save(tmp_path / "noise.png")
    Image.fromarray(NOISE[:6, :10]).save(tmp_path / "small.png")
    Image.fromarray(NOISE[..., :3] // 128 * 255).save(tmp_path / "keyed.png")

    def save(layers, sheet=None, more=""):
        head = f'orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" {more}'
        return write("a.tmx", f"<map {head}>{sheet or tileset()}{layers}</map>")

    return save


def whole(path, at_ms=0):
    picture = MapPicture(read_map(path))
    return Plane(picture.painters).draw(picture.whole_box, at_ms)


CASES = {
    "flips": (tiles(cells=FLIPS),),
    "margins": (tiles(), tileset(more='margin="3" spacing="2"')),
    "colour key": (tiles(), tileset(image='<image source="keyed.png" trans="ff00ff"/>')),
    "oversized": (tiles(cells=FLIPS), tileset((12, 18), inside='<tileoffset x="-3" y="2"/>')),
    "render order": (tiles(), tileset((12, 18)), 'renderorder="left-up"'),
    "see-through overlaps": (tiles('opacity="0.4"'), tileset((12, 18))),
    "groups": (
        f'<group offsetx="-5" offsety="2.5" opacity="0.8" tintcolor="#ff80c0">{tiles()}'
        + tiles('offsetx="9.25" tintcolor="#c040ffff"')
        + f'</group><group visible="0">{tiles(cells=FLIPS)}</group>',
    ),
    "collection": (
        tiles(cells="1,0,0,8,0,0,1,0,0,0,0,1"),
        tileset(
            image='<tile id="0"><image source="small.png"/></tile>'
            '<tile id="7"><image source="noise.png"/></tile>'
        ),
    ),
    "infinite": (
        '<layer name="t"><data encoding="csv"><chunk x="-17" y="-1" width="2" height="2">1,2,3,4'
        "</chunk></data></layer>",
        None,
        'infinite="1"',
    ),
    "image layers": (
        picture_layer('repeatx="1" offsetx="2" offsety="3"') + picture_layer('opacity="0.5"'),
    ),
    "tile objects": (
        objects(
            'gid="1" x="3" y="20" width="16" height="16"',
            f'gid="{2 | 1 << 31}" x="10" y="9" width="8" height="8" rotation="90"',
            'gid="3" x="20" y="20" width="8" height="8" visible="0"',
            more='offsetx="2"',
        ),
        tileset(inside='<tileoffset x="1" y="-2"/>'),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_map_looks_as_tiled_draws_it_whole_and_in_pieces(save, tmp_path, case):
    need("tmxrasterizer")
    path = save(*CASES[case])
    assert difference(whole(path), render_with_tiled(path, (), tmp_path)) <= TOLERANCE
    picture = MapPicture(read_map(path))
    box = picture.whole_box
    piece = Plane(picture.painters).draw(PixelBox(box.left + 7, box.top + 5, 13, 11))
    assert difference(piece, whole(path).crop((7, 5, 20, 16))) == 0


def test_an_animation_shows_each_frame_for_its_time(save):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="300"/>'
    path = save(tiles(), tileset(inside=f'<tile id="0"><animation>{frames}</animation></tile>'))
    seen = [whole(path, ms).getpixel((0, 0)) for ms in (0, 99, 100, 399, 400)]
    assert seen == [tuple(NOISE[0, x]) for x in (8, 8, 16, 16, 8)]


def test_a_tile_may_be_part_of_an_embedded_image_and_scaled_to_the_grid(save, tmp_path):
    data = base64.b64encode((tmp_path / "noise.png").read_bytes()).decode()
    image = f'<image format="png"><data encoding="base64">{data}</data></image>'
    tile = f'<tile id="0" x="6" y="2" width="4" height="2">{image}</tile>'
    more = 'tilerendersize="grid" fillmode="preserve-aspect-fit"'
    picture = whole(save(tiles(cells="1" + ",0" * 11), tileset(more=more, image=tile)))
    assert picture.getbbox() == (0, 2, 8, 6)
    assert picture.getpixel((7, 2)) == tuple(NOISE[2, 9])


@pytest.mark.parametrize(
    ("mode", "blend"), [("multiply", lambda c: c * c / 255), ("add", lambda c: min(255, 2 * c))]
)
def test_a_layer_blends_with_those_under_it(save, mode, blend):
    pixel = whole(save(tiles() + tiles(f'mode="{mode}"'))).getpixel((0, 0))
    assert pixel == pytest.approx((*(blend(int(c)) for c in NOISE[0, 0, :3]), 255), abs=1)


def test_a_text_object_is_drawn_with_its_accents(save):
    def drawn(letter):
        text = f'<object id="1" width="32" height="24"><text>{letter}</text></object>'
        return whole(save(f"<objectgroup>{text}</objectgroup>")).tobytes()

    assert len({drawn(letter) for letter in " eéèЖ"}) == 5


def test_tiles_only_leaves_out_the_rest_and_needs_no_level(save):
    alone = tiles_picture(read_map(save(tiles())))
    path = save(tiles() + picture_layer() + objects('gid="1" y="9"', 'template="gone.tx"'))
    assert run_command("render", path, "--output", "out/a.png", "--tiles-only").code == 0
    assert Image.open("out/a.png").tobytes() == alone.tobytes()


@pytest.mark.parametrize("output", ["noise.png", "a.tmx"])
def test_render_never_writes_over_a_file_of_the_map(save, tmp_path, output):
    path, before = save(tiles()), (tmp_path / output).read_bytes()
    assert run_command("render", path, "--output", output, "--tiles-only").code == 2
    assert (tmp_path / output).read_bytes() == before


def test_render_draws_routes_areas_and_ranges(write):
    route = at(2, "route", 2, 3, shape='<polyline points="0,0 64,0"/>')
    write(
        "a.tmx",
        tmx(route, at(3, "boundary", 5, 1, (2, 2)), at(4, "slime", 3, 1, detection_radius=1)),
    )
    assert run_command("render", "a.tmx", "--output", "a.png").code == 0
    picture = np.array(Image.open("a.png"), int)[..., :3]
    for name, (x, y) in {
        "Route": (4.5, 3.5),
        "Boundary": (6, 1.1),
        "Detection": (4.5, 1.5),
    }.items():
        near = picture[int(32 * y) - 2 : int(32 * y) + 3, int(32 * x) - 2 : int(32 * x) + 3]
        assert abs(near - COLOURS[name]).max(axis=-1).min() < 30, name


def test_the_game_draws_its_own_things_and_leaves_the_authors_scenery(write):
    kinds = ["", "wall", "prop", "slime", "door"]
    stamps = [
        f'<object id="{2 + n}" type="{c}" gid="1" x="{32 + 16 * n}" y="48"/>'
        for n, c in enumerate(kinds)
    ]
    loaded = LevelRequest(str(write("a.tmx", tmx(*stamps)))).load()
    assert loaded.actors == {1, 5, 6}
    assert [thing.sprite for thing in loaded.level.things if thing.role == "prop"] == [""]
