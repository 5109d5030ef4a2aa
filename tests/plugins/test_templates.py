"""`new plugin` writes a template for each seam, which works as its own docstring says."""

import pytest
from typer.testing import CliRunner

from rhythm_dungeon.cli.packs import new, plugin
from rhythm_dungeon.content.plugin_loader import PackCode, allow_code, is_always_allowed
from rhythm_dungeon.editor.new_plugin import add_plugin, plugin_source, usage_of
from rhythm_dungeon.engine.definitions.feedback import CueSettings
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.plugins.adapters import SEAM_SORTS
from tests.helpers.room import BLIND, Room, area, enemy, library, thing

STURDY = enemy(health=3)
SWORDSMAN = thing("player", weapon="sword")
FAR = "@......a"


def measure(moves, picture, result, *drawn, **legend):
    def play(packs):
        room = Room(picture, *drawn, packs=packs, god=False, **legend)
        room.play(moves)
        assert not any(frame.faults for frame in room.frames)
        return result(room)

    return play


def column(room):
    return room["a"].tile[0]


def kinds(room):
    return [body.traits.kind for body in room.frame.enemies]


# Each seam has a game, and its result without the template and with it.
GAMES = {
    "action": (
        measure("RR.......", "@a....", lambda r: r.beats_of("healed") != [], a=enemy(health=3)),
        False,
        True,
    ),
    "consideration": (measure("....", FAR, lambda r: column(r) < 7, a=STURDY), True, False),
    "batch_consideration": (measure("....", FAR, lambda r: column(r) < 7, a=STURDY), True, False),
    "decider": (
        measure("." * 12, "@a", lambda r: r.beats_of("windup")[:3], a=STURDY),
        [0, 3, 6],
        [1, 4, 9],
    ),
    "attack": (measure("..", "@..a", lambda r: r.player.health, a=enemy(movement="static")), 6, 5),
    "projectile": (
        measure("D......", "#@...a\n#.....", lambda r: r.player.health, a=enemy(movement="static")),
        6,
        5,
    ),
    "throwable": (
        measure("RPT...", "@.%...", kinds, **{"%": thing("barrel", kind="pot")}),
        [],
        ["slime"],
    ),
    "weapon": (measure("R", "Pa", lambda r: r["a"].health, P=SWORDSMAN, a=STURDY), 2, 1),
    "interceptor": (measure("R.R", "@a", lambda r: r["a"].health, a=STURDY), 1, 2),
    "effect": (
        measure("R.R", "Pa", lambda r: [s.name for s in r["a"].statuses], P=SWORDSMAN, a=STURDY),
        [],
        ["slow", "freeze"],
    ),
    "condition": (measure("R", "Pa", lambda r: r.player.gold, P=SWORDSMAN, a=STURDY), 0, 5),
    "team_rule": (
        measure(
            "....",
            "@ba",
            lambda r: r.beats_of("hurt", "b") != [],
            b="dummy",
            a=enemy("archer", movement="static"),
        ),
        False,
        True,
    ),
    "group_rule": (measure("", "a@a", lambda r: len(r.frame.tokens), a="swarm"), 2, 1),
    "senses": (
        measure(
            "....",
            "a..@",
            lambda r: r["a"].awareness,
            a=thing("enemy", kind="cultist", facing="right"),
        ),
        "alert",
        "idle",
    ),
    "movement": (
        measure(
            "R...", "@a....", lambda r: column(r) > 1, a=enemy(health=3, actions__strike__weight=0)
        ),
        False,
        True,
    ),
    "idle": (measure("....", "@..a....", lambda r: column(r) > 3, a=enemy(**BLIND)), False, True),
    "spawner": (
        lambda packs: measure(
            "...",
            "@......",
            lambda r: sorted(kinds(r)),
            area("spawner", 0, 0, 7, 1, waves="golem", **({"rule": "my_spawner"} if packs else {})),
        )(packs),
        ["golem"],
        ["golem", "slime"],
    ),
    "listener": (
        measure("...R", "@a", lambda r: r.beats_of("custom"), a=enemy("dummy", health=1)),
        [],
        [4],
    ),
}


@pytest.fixture
def pack(tmp_path, home):
    (tmp_path / "pack" / "data").mkdir(parents=True)
    return tmp_path / "pack"


def test_every_seam_has_a_game_and_is_in_the_help():
    assert {*GAMES, "feedback_output"} == set(SEAM_SORTS)
    assert [seam for seam in SEAM_SORTS if seam not in plugin.__doc__] == []


@pytest.mark.parametrize("seam", GAMES)
def test_a_template_changes_the_game_when_it_is_used_as_it_says(seam, pack):
    path = add_plugin(pack, library(), seam, f"my {seam}")
    (pack / "data" / "use.yaml").write_text(usage_of(path.read_text()).partition("\n\n")[2])
    play, without, with_it = GAMES[seam]
    assert (play(()), play((pack,))) == (without, with_it)


def test_the_feedback_output_template_hears_a_cue(pack, capsys):
    add_plugin(pack, library(), "feedback_output", "rumble")
    output = library(packs=(pack,)).vocabulary["feedback_output"]["rumble"]
    assert output.play(Event(Moment.HURT, 0), "hero", CueSettings(shake_tiles=0.2), 0.5) is None
    assert capsys.readouterr().out == "hurt: rumble at 0.10\n"


def new_plugin(pack, *arguments):
    return (
        CliRunner()
        .invoke(new, ["plugin", *arguments, "--pack", str(pack)], catch_exceptions=False)
        .output
    )


def test_the_command_adds_one_plug_in_after_another_and_says_how_to_use_each(pack):
    said = new_plugin(pack, "Team Rule", "Wild-Melee") + new_plugin(pack, "attack", "drain")
    assert "  team_rule: wild_melee\n" in said
    assert "--always" in said
    assert "class WildMelee(TeamRule)" in (pack / "plugins" / "wild_melee.py").read_text()
    assert not is_always_allowed(pack)


@pytest.mark.parametrize(
    ("seam", "name", "cause"),
    [
        ("atack", "drain", 'did you mean "attack"?'),
        ("attack", "notes", "is there already"),
        ("attack", "melee", '"melee" exists'),
        ("consideration", "is_alert", "is defined already"),
        ("attack", "scene", "a meaning of its own"),
        ("attack", "a_b", "cannot be the name of a class"),
        ("attack", "../up", "cannot be a name"),
    ],
)
def test_a_bad_seam_or_name_is_refused_and_nothing_is_overwritten(seam, name, cause, pack):
    (pack / "plugins").mkdir()
    (pack / "plugins" / "Notes.py").write_text("# Mine.")
    allow_code(PackCode.read(pack))
    with pytest.raises(InputError, match=cause):
        new_plugin(pack, seam, name)
    assert [(p.name, p.read_text()) for p in (pack / "plugins").iterdir()] == [
        ("Notes.py", "# Mine.")
    ]


def test_it_does_not_allow_code_that_was_not_allowed(pack):
    (pack / "plugins").mkdir()
    (pack / "plugins" / "theirs.py").write_text(plugin_source("idle", "theirs"))
    add_plugin(pack, library(), "attack", "drain")
    with pytest.raises(InputError, match="has not been allowed to run"):
        new_plugin(pack, "attack", "other")
