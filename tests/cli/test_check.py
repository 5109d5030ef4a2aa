"""`check` reports every problem in maps, packs and data, each in one line."""

import base64
from pathlib import Path

import pytest
import zstandard

from rhythm_dungeon.content.packs import BUILT_IN
from tests.helpers.manual import run_command
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import TILESET, YARD, at, layer, properties, tmx

CORRIDOR = ["############", "#..........#", "############"]


@pytest.fixture
def problems(write):
    def problems(text):
        result = run_command("check", write("a.tmx", text))
        assert result.code == (2 if result.err else 0)
        return [line.removeprefix("a.tmx: ") for line in result.err.splitlines()]

    return problems


def corridor(picture):
    """Returns a corridor map with the start on the left and an object for each letter.

    Each object's id is its x.
    """
    things = {
        "k": ("item", {"kind": "key"}),
        "g": ("item", {"kind": "gold_key"}),
        "D": ("door", {"locked": "true"}),
        "G": ("door", {"key": "gold_key"}),
        "d": ("door", {}),
        "s": ("slime", {"drops": "key"}),
        "o": ("pit", {}),
        "b": ("barrel", {}),
        "p": ("prop", {}),
        "c": ("chest", {"gold": 1}),
        "S": ("speaker", {"text": "Hello."}),
        ">": ("exit", {}),
    }
    placed = (at(x, things[c][0], x, 1, values=things[c][1]) for x, c in enumerate(picture, 2))
    return tmx(*placed, rows=CORRIDOR)


@pytest.mark.parametrize("picture", ["kD>", "kDgG>", "kkDD>", "sD>", "do>", "b>"])
def test_a_level_that_can_be_won_has_no_problem(problems, picture):
    assert problems(corridor(picture)) == []


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (
            "Dk>",
            [
                "object 2 (door, tile 2,1): can never be opened: "
                "its key (object 3) is behind its own door",
                "object 4 (exit, tile 4,1): is unreachable from the start, "
                "because of the locked door at 2,1",
            ],
        ),
        ("kG>", ['has no "gold_key" to open it', "because of the locked door at 3,1"]),
        ("kDD>", ["more locks on the way than keys"]),
        ("oo>", ["because of walls, pits or props"]),
        ("p>", ["because of the prop at 2,1 (object 2), which blocks its tile"]),
        ("dS>", ["because of the speaker at 3,1 (object 3)"]),
        ("cd>", ["because of the chest at 2,1 (object 2)"]),
        ("poo>", ["because of walls, pits or props"]),
        ("Dpk", ["its key (object 4) is unreachable"]),
    ],
)
def test_one_that_cannot_says_why_and_still_plays(problems, picture, expected):
    found = problems(corridor(picture))
    assert len(found) == len(expected)
    assert all(words in line for words, line in zip(expected, found, strict=True))
    assert run_command("simulate", "a.tmx", "--beats", 1).code == 0


def test_a_key_may_be_in_a_chest_but_not_in_its_own(problems):
    door = at(4, "door", 6, 3, locked="true")
    assert problems(tmx(at(2, "chest", 3, 2, item="key"), door)) == []
    assert "inside that very chest" in problems(tmx(at(2, "chest", 3, 2, item="key", locked=1)))[0]


def test_every_problem_comes_at_once_and_the_authors_own_names_are_left_alone(problems):
    mistakes = {
        2: at(2, "enmey", 2, 1),
        3: at(3, "slime", 3, 1, helth=2),
        4: at(4, "slime", 4, 1, movement="hunts"),
        5: at(5, "golem", 0, 0),
        6: at(6, "route", 2, 3, shape='<polyline points="0,0 0,16"/>'),
        7: at(7, "slime", 5, 1, boundary=99),
    }
    own = [at(20 + n, name, 3, 3, speed=2) for n, name in enumerate(["swamp", "signal", "camera"])]
    layers = layer("floor", YARD, ".", properties({"abvoe": "true", "depth": 1}))
    missing = TILESET + '<tileset firstgid="900" source="gone.tsx"/>'
    objects = [*mistakes.values(), *own, '<object id="30" template="gone.tx"/>']
    found = problems(tmx(*objects, layers=layers, tileset=missing, start=None, music="gone.ogg"))
    for words in (
        *(f"object {n} (" for n in mistakes),
        "gone.tsx",
        "gone.tx",
        "gone.ogg",
        "no start",
    ):
        assert sum(words in line for line in found) == 1, words
    assert 'layer "floor": the property "abvoe" is unknown; did you mean "above"?' in found
    assert len(found) == 11


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(at(2, "ogre", 3, 2, move_per_beats=2)), 'settings but the class "ogre"'),
        (tmx(at(2, "", 3, 2, kind="slime")), "settings but no class"),
        (tmx(at(2, "golen", 3, 2)), 'did you mean "golem"?'),
        (tmx(at(2, "slime", 3, 2, windup_beats=3)), "actions.ACTION.attack.windup_beats"),
        (tmx(at(2, "door", 3, 2, lock="true")), 'did you mean "locked"?'),
        (tmx(musik="a"), 'did you mean "music"?'),
    ],
    ids=lambda value: value if len(value) < 45 else "",
)
def test_what_would_silently_do_nothing(problems, text, cause):
    [found] = problems(text)
    assert cause in found


def test_a_map_without_any_wall(problems):
    assert "has no solid tile at all" in problems(tmx(layers=layer("Wals", YARD, ".#")))[0]


def test_a_palette_painted_on_a_tile_layer(problems):
    palette = TILESET.replace("crypt", "palette").replace('"1"', '"100"')
    painted = layer("decor", YARD, "").replace("0,0,0", "0,0,102", 1)
    [found] = problems(tmx(layers=layer("f", YARD, ".") + painted, tileset=TILESET + palette))
    assert found.startswith('layer "decor", tile 2,0: this enemy is painted as a tile')


def test_a_packs_broken_data_hides_none_of_its_other_problems(write):
    write("pack/data/a.yaml", "enemies:\n  mite: {extends: slime, health: lots}")
    write("pack/maps/deep/a.tmx", tmx(at(2, "enemy", 3, 2, kind="mite"), at(3, "slime", 0, 0)))
    write("pack/maps/b.tmj", '{"layers": [')
    write("pack/maps/tiles.json", '{"tilewidth": 16}')
    write("pack/music/a.ogg", "not a song")
    write("pack/data/sprites/mite.png", "not a picture")
    result = run_command("check", "pack", "gone.tmx")
    places = sorted(line.split(":")[0].replace("\\", "/") for line in result.err.splitlines())
    names = ["data/a.yaml", "data/sprites/mite.png", "maps/b.tmj", "maps/deep/a.tmx", "music/a.ogg"]
    assert (result.code, places) == (2, ["gone.tmx", *(f"pack/{name}" for name in names)])


def test_a_sprite_that_nothing_uses_gets_a_warning_with_the_nearest_name(write):
    sheet, icon = (
        (BUILT_IN / f"data/sprites/{n}.png").read_bytes() for n in ("slime", "things/key")
    )
    write(
        "pack/data/a.yaml", "enemies: {mite: {extends: slime}, tick: {extends: mite, sprite: bug}}"
    )
    write("pack/maps/a.tmx", tmx(at(2, "prop", 3, 2, kind="statue_of_me")))
    used = ["Mite", "mite_enraged", "bug", "slime", "things/statue_of_me", "things/sword"]
    unused = {
        "slimee": "slime",
        "Hero": "hero",
        "pillar": "things/pillar",
        "things/swrod": "sword",
        "things/golem": "golem",
        "thing/potion": "things/potion",
    }
    for name in (*used, *unused):
        write(f"pack/data/sprites/{name}.png", icon if "/" in name else sheet)
    result = run_command("check", "pack")
    cause = "warning: nothing uses a sprite of this name; did you mean"
    assert result.code == 0
    assert set(result.err.replace("\\", "/").splitlines()) == {
        f'pack/data/sprites/{name}.png: {cause} "{meant}"?' for name, meant in unused.items()
    }


def test_no_attack_tokens_at_all_get_a_warning_wherever_that_is_said(write):
    write("pack/data/combat.yaml", "# Any number?\nmax_attackers: 0")
    group = at(2, "group", 2, 1, size=(3, 3), max_attackers=0)
    level = write("pack/maps/a.tmx", tmx(group, at(3, "group", 5, 1)))
    room = write("pack/maps/rooms/b.tmx", tmx(group))
    places = ["combat.yaml:2", "a.tmx: object 2 (group, tile 3,2)"]
    for result, expected in (
        (run_command("simulate", level, "--beats=0"), places),
        (run_command("check", level, room), [*places, "b.tmx: object 2 (group, tile 3,2)"]),
    ):
        warned = [
            line.partition(": warning: max_attackers 0 ")[0] for line in result.err.splitlines()
        ]
        assert (result.code, [Path(place).name for place in warned]) == (0, expected)


def test_a_plug_in_that_does_not_compile(write):
    write("pack/plugins/bad.py", "def x(:")
    assert run_command("allow", "pack").code == 0
    result = run_command("check", "pack")
    assert (result.code, result.err.count("bad.py:1")) == (2, 1)


def test_a_room_in_other_tiles_is_checked_played_and_rendered_by_itself(write):
    sheet = (BUILT_IN / "data/sprites/slime.png").as_posix()
    tiles = (
        f'<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{sheet}"/></tileset>'
    )
    room = write("pack/maps/rooms/a.tmx", tmx(at(2, "slime", 4, 2), tileset=tiles, start=None))
    assert run_command("check", room)[::2] == (0, "")
    assert '"kind": "slime"' in run_command("simulate", room, "--json", "--beats", 0).out
    assert run_command("render", room, "--output", "a.png").code == 0


def test_a_loose_data_file_and_a_tileset(write):
    write("a.yaml", "enemies: {slime: {movement: hunts}}")
    write("t.tsx", '<tileset><image source="gone.png"/></tileset>')
    assert len(run_command("check", "a.yaml", "t.tsx").err.splitlines()) == 2


def test_the_games_own_pack_is_clean():
    assert run_command("check", BUILT_IN)[::2] == (0, "")


def test_a_name_cannot_steer_the_terminal(write):
    write("a.tmj", '{"layers": [], "orientation": "\\u001b[2Jodd"}')
    assert "is \\x1b[2Jodd" in run_command("check", "a.tmj").err


def infinite(*chunks, compression=""):
    encoding = f'"base64" compression="{compression}"' if compression else '"csv"'
    data = f'<layer name="f"><data encoding={encoding}>{"".join(chunks)}</data></layer>'
    return tmx(layers=data).replace('infinite="0"', 'infinite="1"')


def chunk(x, side, text):
    return f'<chunk x="{x}" y="{x}" width="{side}" height="{side}">{text}</chunk>'


BOMB = base64.b64encode(zstandard.compress(bytes(50_000_000))).decode()
EMPTY_LAYERS = tmx(layers="<layer/>" * 9).replace(
    '"8" height="5" tile', '"2048" height="2048" tile'
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (infinite(chunk(0, 1, 1), chunk(9000, 1, 1)), "spread from 0,0 to 9000,9000"),
        (infinite(chunk(0, 16, BOMB), compression="zstd"), "more tiles than the 256"),
        (infinite(chunk(0, 90000, BOMB), compression="zstd"), "over all of its layers"),
        (infinite(chunk(0, 16, "AAAA"), compression="zstd"), "tile data is damaged"),
        (infinite(chunk(0, 1, 2**40)), "too large to be a tile"),
        (infinite(chunk(0, 1, -1)), '"-1" in its tile data'),
        (EMPTY_LAYERS, "over all of its layers"),
        (tmx(layers="<group>" * 5000 + "</group>" * 5000), "nested too deeply"),
        (tmx('<object id="9"/>' * 200_001), "limit of 100,000 objects"),
        ("[" * 100_000, "nested too deeply"),
        ('{"layers": [{"type": "tilelayer", "data": [1, ', "not a whole Tiled"),
        ('{"layers": 7}', "is damaged"),
        ('{"name": "package"}', "not a Tiled map"),
        (tmx().replace("orthogonal", "hexagonal"), "the game moves on a square grid"),
    ],
    ids=lambda value: value if len(value) < 45 else "",
)
def test_what_is_past_a_limit_or_no_map_is_refused_in_a_line(problems, text, cause):
    [found] = problems(text)
    assert cause in found


def test_a_class_that_multiplies_itself_is_refused(problems, write):
    def holding(n):
        members = (
            f'{{"name": "{m}", "propertyType": "c{n + 1}", "value": {{"x": 1}}}}' for m in "abcd"
        )
        return f'{{"type": "class", "name": "c{n}", "members": [{",".join(members)}]}}'

    write("p.tiled-project", f'{{"propertyTypes": [{",".join(map(holding, range(30)))}]}}')
    assert "members" in problems(tmx())[0]


def test_a_tiles_light_that_is_no_colour_is_reported(problems):
    picture = (BUILT_IN / "maps/tiles/crypt.png").as_posix()
    tileset = (
        f'<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{picture}"/>'
        f'<tile id="0">{properties({"light": "ornage"})}</tile></tileset>'
    )
    assert problems(tmx(tileset=tileset)) == [
        'tile 0 of crypt.png: light "ornage" is not a colour; give one such as #ffc880'
    ]
