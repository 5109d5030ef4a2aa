"""An attack's tiles can be drawn as a picture, which turns with the aim and fits any body."""

import pytest

from rhythm_dungeon.errors import InputError
from tests.helpers.room import Room, enemy, library

HOOK = "xx./.x./.@."


def attacker(tiles, kind="cultist", **settings):
    attack = {"extends": "stab", "type": "drawn", "tiles": tiles, "windup_beats": 2, **settings}
    own = {f"actions__strike__attack__{key}": value for key, value in attack.items()}
    return enemy(kind, movement="static", **own)


def marked(room):
    """Returns the room's picture, with the beats until each mark falls."""
    marks = {mark.tile: str(mark.in_beats) for mark in room.frame.marks}
    width, height = (
        max(axis) + 1 for axis in zip(*room.loaded.level.terrain.open_tiles, strict=True)
    )
    return " ".join("".join(marks.get((x, y), ".") for x in range(width)) for y in range(height))


def arena(rows, **legend):
    return Room(rows.replace(" ", "\n"), **legend)


@pytest.mark.parametrize(
    ("rows", "marks"),
    [
        (".@. ... .a.", "22. .2. ..."),
        ("... a.@ ...", "..2 .22 ..."),
        (".a. ... .@.", "... .2. .22"),
        ("... @.a ...", "... 22. 2.."),
    ],
)
def test_the_picture_turns_toward_the_player(rows, marks):
    room = arena(rows, a=attacker(HOOK))
    assert marked(room) == marks
    room.wait(2)
    assert room.beats_of("hurt", "@") == [2]


@pytest.mark.parametrize(
    ("tiles", "rows", "marks"),
    [
        (HOOK, ".@.. .... .a.. ....", "222. .22. .... ...."),
        (HOOK, ".... a..@ .... ....", "...2 ..22 ..22 ...."),
        ("x../@@x/@@.", ".... .a.. .... ..@.", ".... .... 2... ..2."),
        ("x../@@x/@@.", ".... @a.. .... ....", ".... .... .... ...."),
    ],
)
def test_it_fits_a_large_body(tiles, rows, marks):
    assert marked(arena(rows, a=attacker(tiles, "giant_slime"))) == marks


def test_digits_fall_on_later_beats_and_a_fork_is_aimed_by_either_way_that_leads_to_the_player():
    room = arena("@.. ... .a.", a=attacker("2.2/.x./.@."))
    assert marked(room) == "3.3 .2. ..."
    room.wait(3)
    assert room.beats_of("hurt", "@") == [3]
    assert marked(arena("@.. .a. ...", a=attacker("x../.@."))) == "2.. ... ..."


def test_it_waits_until_the_picture_covers_the_player():
    assert not arena("..@ ... .a.", a=attacker(HOOK)).frame.marks


def test_on_target_it_lies_round_the_player():
    room = arena("..... a..@. .....", a=attacker("x@x", on_target="true", range_tiles=5))
    assert marked(room) == "...2. ...2. ...2."


def test_no_difficulty_takes_the_time_to_walk_off_it():
    wide = attacker("xxx/xxx/xxx/.@.")
    room = arena("..... ..... ..@.. ..... ..a..", a=wide, difficulty="elite")
    assert {mark.in_beats for mark in room.frame.marks} == {2}


def drawn(tmp_path, text):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.yaml").write_text(
        f"enemies:\n  imp:\n    actions:\n      hook:\n        attack:\n          type: drawn\n"
        f"          tiles: {text}\n".replace("~", "\n            ")
    )
    return library(packs=(tmp_path,))


@pytest.mark.parametrize("text", ["|~X X .~. x .~~. @ .", "~xx.~.x.~.@.", "[xx., .x., .@.]"])
def test_a_picture_may_be_typed_in_several_ways(tmp_path, text):
    attack = drawn(tmp_path, text).kinds["imp"].actions["hook"].attack
    assert (attack.tiles, attack.range_tiles) == (HOOK, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("|~xo~.@", 'has "o" in row 1; write @ for the attacker'),
        ("|~xxx~.@", "has 3 tiles in row 1, but 2 in row 2"),
        ("|~xx~..", "has no @"),
        ("|~xx~@@", "should have one @, or a square of them"),
        ("|~..~@.", "hits nothing"),
        ("|~2~@", "hits nothing on its first beat"),
        ("x" * 99 + "@", "is larger than the limit of 15 tiles a side"),
        ("{a: b}", "should be rows of letters"),
    ],
)
def test_a_faulty_picture_gets_one_error_with_its_line(tmp_path, text, cause):
    with pytest.raises(InputError) as caught:
        drawn(tmp_path, text)
    [problem] = caught.value.problems
    assert "a.yaml:7: tiles" in problem
    assert cause in problem


def test_a_picture_that_faces_down_gets_a_warning(tmp_path):
    [warning] = drawn(tmp_path, "|~.@.~xxx").warnings()
    assert "can never connect: it hits no tile in its range above the @" in warning
