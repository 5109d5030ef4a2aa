"""The public API offers exactly the promised names, and the manual's examples of it work."""

import subprocess
import sys

import pytest

import rhythm_dungeon
from rhythm_dungeon import api, plugins
from tests.helpers.manual import DOCS, blocks, follow

PACKAGE = (
    "HERO Body Command Event Frame Game InputError Mark Mind Moment Outcome Player Setting Tile "
    "load"
)
PLUGINS = (
    "Action Aim Attack BatchConsideration Beats Condition Consideration Crowd Cue Decider "
    "Direction Director Effect Enemy Event FeedbackOutput Fighter GroupRule Hit Hits Idle "
    "Interceptor Listener Moment Movement Player Projectile Reach Scene Senses Shot Spawner Step "
    "TeamRule Throwable Tile Weapon ahead neighbours"
)
MEMBERS = {
    api.Game: "exits frame is_floor play settings step step_back tune warnings",
    plugins.Scene: "bar_beat beat disc encounters enemies fighter fighter_on is_floor "
    "is_signalled line player recall roll section things_on",
    plugins.Director: "alert announce award calm cure give heal make_noise mark remember "
    "reset_encounter set_team signal start_encounter summon",
    plugins.Fighter: "facing full_health health id size statuses steps_to team tile toward weapon",
    plugins.Player: "still_beats streak",
    plugins.Enemy: "action fact kind settings spawn state target target_tile",
    plugins.Crowd: "facts tiles",
}


@pytest.mark.parametrize(
    ("module", "names", "page"),
    [
        (rhythm_dungeon, PACKAGE, "api.md"),
        (api, PACKAGE, "api.md"),
        (plugins, PLUGINS, "extending.md"),
    ],
)
def test_the_public_names_are_these_and_are_documented(module, names, page):
    assert module.__all__ == names.split()
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [name for name in names.split() if f"`{name}" not in text] == []
    assert all(hasattr(module, name) for name in names.split())


@pytest.mark.parametrize("view", MEMBERS)
def test_the_members_of_each_view_are_these_and_are_documented(view):
    assert sorted(name for name in vars(view) if name[0] != "_") == MEMBERS[view].split()
    text = (DOCS / ("api.md" if view is api.Game else "extending.md")).read_text(encoding="utf-8")
    assert [name for name in MEMBERS[view].split() if f"`{name}" not in text] == []


def test_importing_the_package_loads_nothing_else():
    code = "import sys, rhythm_dungeon; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert [m for m in done.stdout.split() if m.startswith(("rhythm_dungeon.", "numpy"))] == []


def test_the_examples_of_the_api_print_what_the_page_says(capsys):
    page, names = blocks("api.md"), {}
    for block in page:
        if block.language == "python":
            exec(block.text, names)
    assert capsys.readouterr().out == "".join(b.text for b in page if b.language == "text")


def test_the_api_refuses_bad_input_and_a_beat_after_the_end():
    with pytest.raises(api.InputError, match='did you mean "hard"'):
        api.load("first_steps", difficulty="hrad")
    game = api.load("starter", settings={"hero.health": 1})
    for letters in ("Z", "RR"):
        with pytest.raises(api.InputError):
            game.step(letters)
    frames = game.play("R" * 10 + "." * 99)
    assert (frames[-1].outcome, len(frames) < 99) == ("dead", True)
    with pytest.raises(api.InputError, match="the level ended"):
        game.step()


def test_the_walk_through_of_extending_works(tmp_path):
    results = follow("extending.md", tmp_path, "A first plug-in")
    explained = next(result for line, result in results.items() if "--explain" in line)
    assert "quake (weight 0.95): started" in explained.out
    assert not any(result.err for result in results.values())


def test_the_example_packs_commands_work():
    def without_a_window(arguments):
        return ["simulate", *arguments[1:], "--beats", 3] if arguments[0] == "play" else arguments

    results = follow("extending.md", DOCS.parent, "The example pack", without_a_window)
    assert any("won on beat" in result.out for result in results.values())
