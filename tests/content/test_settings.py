"""Settings are layered in order, and each mistake in them is reported with its place."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.files import decode_text, encode_like
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError
from tests.helpers.room import Room, enemy

TWO_LINES = "slime:\n  move_per_beats: 2\n"


@pytest.fixture
def load(write):
    def load(text, *changes, name="enemies.yaml"):
        write(f"pack/data/{name}", text)
        return Library(Packs.including([Path("pack")]), changes)

    return load


@pytest.fixture
def load_error(load):
    def load_error(text, *changes, **named):
        with pytest.raises(InputError) as error:
            load(text, *changes, **named)
        return str(error.value).replace("\\", "/").replace("pack/data/", "")

    return load_error


def test_two_lines_slow_every_slime_and_tiled_slows_one_golem(write):
    pack = write("pack/data/enemies.yaml", TWO_LINES).parent.parent
    room = Room(
        """
        .............s
        ..............
        .............b
        @............g
        .............h
    """,
        packs=(pack,),
        s="slime",
        b="big_slime",
        g="golem",
        h=enemy("golem", move_per_beats=3),
    )
    room.wait(beats=6)
    assert [room.step_beats(letter) for letter in "sbgh"] == [[2, 4, 6]] * 3 + [[3, 6]]


def test_later_layers_win_and_change_only_their_own_keys(write):
    text = "slime: {move_per_beats: 2, leash_tiles: 20, ground_tiles: 7, health: 9}"
    room = Room(
        "#@..b#",
        packs=(write("pack/data/enemies.yaml", text).parent.parent,),
        changes=("enemies.slime.move_per_beats=3", "enemies.slime.leash_tiles=30"),
        b=enemy("big_slime", move_per_beats=4),
    )
    settings = room.attempt.world.definition(room.attempt.world.enemies[2])
    assert (settings.move_per_beats, settings.leash_tiles, settings.ground_tiles) == (4, 30, 7)
    assert settings.health == 2  # Its own, which goes before its parent's.


def test_a_merged_enemy_inherits_its_parts_overrides_but_not_their_bodies():
    room = Room("#@.....ss#", s=enemy("slime", move_per_beats=3, health=7))
    (big,) = room.attempt.world.enemies.values()
    assert (room.attempt.world.definition(big).move_per_beats, big.health) == (3, 2)


def test_a_new_kind_is_a_few_lines(load):
    kinds = load(
        "bog_slime:\n  extends: slime\n  actions:\n"
        "    spit: {attack: {extends: stab, range_tiles: 3}, weight: 0.7, when: in_attack_range}\n"
        "    merge: null\n    gather: null\n"
    ).kinds
    bog = kinds["bog_slime"]
    assert (bog.sprite, list(bog.actions)) == ("slime", ["strike", "pursue", "idle", "spit"])
    assert (bog.actions["spit"].attack.range_tiles, bog.actions["spit"].attack.cooldown_beats) == (
        3,
        1,
    )


def test_one_use_of_a_shared_part_changes_without_the_others(load):
    kinds = load("", "enemies.cultist.actions.strike.attack.damage=3").kinds
    assert [kinds[k].actions["strike"].attack.damage for k in ("cultist", "big_slime")] == [3, 1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("enemies.yaml", ("\ufeff" + TWO_LINES).replace("\n", "\r\n")),
        ("enemies.yml", TWO_LINES.encode("utf-16")),
        ("Enemies.YAML", ("# réglé\n" + TWO_LINES).encode("cp1252")),
        ("enemies/slow.yaml", "---\nSlime:\n    Move per Beats: '2'   # slower\n...\n"),
        ("my tweaks.yaml", TWO_LINES),
        ("enemies.yaml", TWO_LINES.replace(" ", "\N{NO-BREAK SPACE}")),
        ("all.yaml", "format: 1\nenemies:\n  slime: {movePerBeats: 2.0}"),
        ("enemies.yaml", "golem: &slow {move_per_beats: 2}\nslime: {<<: *slow}"),
    ],
)
def test_a_file_as_people_save_it_works_like_a_clean_one(load, name, content):
    assert load(content, name=name).kinds["slime"].move_per_beats == 2


def test_names_need_not_be_ascii(load):
    kinds = load("слизень: {extends: slime}\nno: {extends: Слизень, description: on}").kinds
    assert (kinds["no"].health, kinds["no"].description) == (1, "on")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("slime:\n  helth: 2", '2: the setting "helth" is unknown; did you mean "health"?'),
        ("slime:\n  movement: hunts", '2: movement "hunts" is unknown; did you mean "hunt"?'),
        ("slime:\n  health: many", '2: health "many" should be a whole number'),
        ("slime:\n  health: [1]", "2: health should be a whole number"),
        ("slime:\n  health:", "2: health has no value"),
        ("slime:\n  move_per_beats: 0", '2: move_per_beats "0" should be at least 1'),
        ("slime:\n  hop_beats: 0,5", '2: hop_beats "0,5" should be a number'),
        ("slime:\n  health: 1\n  Health: 2", '3: "Health" is given twice, first on line 2'),
        ("slime:\n\thealth: 1", "2: is indented with a tab; YAML needs spaces"),
        ("x:\n  extends: slme", '2: enemy "slme" is unknown; did you mean "slime"?'),
        ("x:\n  extends: x", "2: goes in a circle: x -> x"),
        (
            "slime:\n  actions:\n    strike: {attack: stabb}",
            '3: attack "stabb" is unknown; did you mean "stab"?',
        ),
        (
            "slime:\n  actions:\n    merge:\n      into: golum",
            '4: into "golum" is unknown; did you mean "golem"?',
        ),
        (
            "slime:\n  actions:\n    persue: {weight: 1}",
            '3: persue has the unknown type "persue"; did you mean "pursue"?',
        ),
        (
            "slme:\n  health: 2",
            '1: enemy "slme" is unknown; did you mean "slime"? '
            "(a new kind needs `extends` or `actions`)",
        ),
        ("slime:\n  health:\n    max: 3", "2: health should be a whole number"),
        (
            "slime:\n  health:2",
            "2: slime should have settings under it; put a space after the colon",
        ),
        ("- slime", "1: should be a mapping of `name: value` lines"),
        (
            "format: 2",
            '1: format "2" is not one that this version of the game reads; the newest is 1',
        ),
        (
            "slime:\n  description: !!python/name:os.getcwd x",
            "2: has a Python tag; data files hold plain values only",
        ),
    ],
)
def test_a_mistake_gets_its_file_line_and_nearest_name(load_error, text, message):
    assert load_error(text) == f"enemies.yaml:{message}"


def test_all_of_a_files_mistakes_come_at_once(load_error):
    text = (
        "slime:\n  helth: 2\n  idle: patrol\n  idle: static\n"
        "golem:\n  size: big\n  actions:\n    strike: {attack: grabb, when: [is_alrt]}\n"
        "a: {extends: b}\nb: {extends: a}\n"
    )
    lines = [line.split(":")[1] for line in load_error(text).splitlines()]
    assert lines == ["2", "3", "4", "6", "8", "8", "10"]


def test_a_syntax_error_names_its_line(load_error):
    assert load_error("slime:\n  health: [1\ngolem: 2").startswith(
        "enemies.yaml:3: is not valid YAML"
    )


def test_aliases_that_expand_without_bound_are_refused(load_error):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    assert "expands to more than" in load_error("\n".join(["a0: &a0 [x]", *levels]))
    assert "has no anchor" in load_error("a: &a [*a]")
    assert "nested more than" in load_error("a: " + "[" * 50 + "]" * 50)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("enemies.slime.move_per_beats", "should look like enemies.slime.move_per_beats=3"),
        ("enemys.slime.health=1", 'the section "enemys" is unknown; did you mean "enemies"?'),
        ("enemies.slim.health=1", 'the name "slim" is unknown; did you mean "slime"?'),
        ("enemies.slime.helth=1", 'the setting "helth" is unknown; did you mean "health"?'),
        ("hero.attack_beats=0.5", 'attack_beats "0.5" should be at least 1'),
    ],
)
def test_a_mistake_in_set_names_the_option(load_error, change, cause):
    assert load_error("", change) == f"--set {change}: {cause}"


def test_a_circle_through_the_games_own_data_names_the_packs_line(load_error):
    assert "enemies.yaml:2" in load_error("slime:\n  extends: giant_slime")


def test_a_kind_that_extends_a_slime_keeps_its_changes_when_it_merges(write):
    pack = write("pack/data/a.yaml", "bog: {extends: slime, move_per_beats: 3, health: 5}")
    room = Room("#@.....ss#", packs=(pack.parent.parent,), s="bog")
    (big,) = room.attempt.world.enemies.values()
    assert (room.attempt.world.definition(big).move_per_beats, big.health) == (3, 2)


def test_a_part_based_on_another_parent_keeps_nothing_of_the_old_one(load):
    text = "x: {extends: cultist, actions: {strike: {attack: {extends: grab, damage: 3}}}}"
    attack = load(text).kinds["x"].actions["strike"].attack
    assert (attack.windup_beats, attack.cooldown_beats, attack.damage) == (2, 0, 3)


def test_an_attack_that_does_nothing_or_cannot_connect_gets_a_warning(load):
    assert list(load("").warnings()) == []
    strike = "{strike: {attack: {min_range_tiles: 3}}}"
    text = f"x: {{extends: cultist, contact: {{damage: 0}}, actions: {strike}}}"
    assert [warning.split(": ", 1)[1] for warning in load(text).warnings()] == [
        'warning: the attack "strike" of x can never connect: its range is 3 to 1 tiles',
        "warning: the contact of x does nothing: it has no damage, knockback or status",
    ]


@pytest.mark.parametrize(
    "change", ["enemies.cultist.actions.strike.when={a: is_alert}", "attacks.arrow_shot.type=melee"]
)
def test_the_games_own_files_are_not_blamed_for_a_change_to_them(load_error, change):
    assert all(line.startswith("--set") for line in load_error("", change).splitlines())


def test_a_guard_that_can_block_nothing_gets_a_warning(load):
    (warning,) = load("cultist: {actions: {guard: guard}}").warnings()
    assert "blocks nothing without `interceptors: [guard]`" in warning


TEXTS = (
    *("", "a", "{}", "1\n", "é", "a: é\n", "title: Café\r\n", "name: “Bob\u2019s” — €5…\n"),
    *("x: ÀÉÎÕÜ ÿþ", "t: 🎵\n", "🎵 a", "t: 地下城のリズム\n", "t: Привет\n", "a: \x1b[31m\n"),
    *("0.5\n1.0\n1.5\n" * 50, "1,2,3,0," * 3000 + "é", "eJzt0TENAAAIA7D5N42MHbQKmgAA" * 200 + "ñ"),
    '<?xml version="1.0" encoding="windows-1252"?>\n<map name="é"/>',
)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *(("", name) for name in ("utf-8", "utf-16-le", "cp1252")),
        *(("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
    ],
)
def test_text_is_read_and_written_back_as_it_was_saved(mark, encoding):
    for text in TEXTS:
        data = (mark + text).encode(encoding, errors="ignore")
        text = data.decode(encoding).removeprefix(mark)
        if mark or encoding != "utf-16-le" or text[:1].isascii():
            assert decode_text(data, "file") == text
            assert encode_like(data, text * 2, "file") == (mark + text * 2).encode(encoding)


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(64), b"a: \x81\x8d\n"])
def test_a_file_that_is_not_text_is_refused(data):
    with pytest.raises(InputError, match=r"^file: is not text in UTF-8, UTF-16 or Windows-1252"):
        decode_text(data, "file")


def test_a_packs_own_kind_takes_nothing_from_a_newer_kind_of_the_games_with_its_name(write):
    kinds = "mummy: {extends: cultist}\nskeleton: {extends: cultist}\npenguin: {health: 9}"
    pack = write("pack/data/enemies.yaml", kinds).parents[1]
    own, games = Library(Packs.including([pack])).kinds, Library(Packs()).kinds
    assert own["mummy"].timing == games["cultist"].timing != games["mummy"].timing
    assert own["mummy"].actions.keys() == games["cultist"].actions.keys()
    assert own["skeleton"].description == games["skeleton"].description
    assert (own["penguin"].health, own["penguin"].actions) == (9, games["penguin"].actions)


def test_a_shrines_burden_cannot_be_a_stand_in(load):
    text = "odd: {description: Odd., give: {burden: any_relic}, get: {gold: 5}}"
    with pytest.raises(InputError, match=r'shrines.yaml:1: odd: burden "any_relic" is a stand-in'):
        load(text, name="shrines.yaml")
