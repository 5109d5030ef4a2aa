"""The menus work by key and by mouse. Only the walk through every screen needs a window."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.storage.progress import EnemyCounts, Score
from rhythm_dungeon.storage.settings import stored_settings
from rhythm_dungeon.ui import bestiary
from rhythm_dungeon.ui.bestiary import BestiaryPage
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import fonts
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.drawing.text import wrap_lines
from rhythm_dungeon.ui.input.bindings import InputState
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem, Slider
from rhythm_dungeon.ui.notices import song_title
from rhythm_dungeon.ui.settings.screen import SettingsActions, SettingsPage
from rhythm_dungeon.ui.title.credits import LIBRARIES
from rhythm_dungeon.ui.title.play_menu import SeedPage
from rhythm_dungeon.ui.title.records import score_items
from tests.helpers.required_programs import need

ROOT = Path(__file__).parents[2]


class FakeCanvas:
    """A canvas that only remembers where its words went."""

    def __init__(self):
        self.keep_clear = []
        self.words = {}
        self.text = SimpleNamespace(measure=self.measure, write=self.write)

    def measure(self, text, zoom):
        return sum(map(fonts.advance_font_pixels, text)) * zoom, fonts.LINE * zoom

    def write(self, text, at, *_, **__):
        self.words[text] = (at[0] + 1, at[1] + 6)

    def put(self, *_, **__):
        pass

    fill = put


def drawn(page):
    page.motion.arrival = 1
    page.draw(fake_canvas := FakeCanvas(), InputState().active, (480, 320))
    return fake_canvas.words


def go_to(page, label, symbol=key.DOWN):
    for _ in range(20):
        if page.menu.selected.label == label:
            return
        page.press(symbol)
    pytest.fail(f"{label} cannot be reached")


@pytest.fixture
def settings():
    return SettingsPage(AppContext({}), SettingsActions(*[lambda: None] * 5))


def test_every_screen_is_reached_by_a_controllers_keys_and_no_text_is_misplaced():
    """At the first size a page has the least room that it ever gets, and at the second the HUD."""
    need("Xvfb")
    command = [
        sys.executable,
        "-m",
        "tools.screens.capture",
        "--size=840x460",
        "--size=480x320",
    ]
    walk = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=240)
    assert (walk.returncode, walk.stdout) == (0, "68 screens, 0 faults\n"), walk.stderr


@pytest.mark.parametrize(
    ("label", "symbol", "name", "value"),
    [
        ("Volume", key.LEFT, "master_percent", 95),
        ("Music", key.LEFT, "music_percent", 95),
        ("Effects", key.LEFT, "effects_percent", 95),
        ("Metronome", key.RIGHT, "metronome", True),
        ("Timing window", key.LEFT, "window_percent", 90),
        ("Tempo assist", key.LEFT, "tempo_percent", 95),
        ("Full screen", key.ENTER, "full_screen", True),
        ("Zoom", key.LEFT, "zoom_percent", 75),
        ("Digits on marks", key.ENTER, "mark_digits", True),
        ("Shake", key.ENTER, "shake", False),
        ("Flashing", key.LEFT, "flashing", False),
    ],
)
def test_a_setting_is_stored_as_it_is_changed(settings, label, symbol, name, value):
    go_to(settings, label)
    settings.press(symbol)
    stored = stored_settings(pytest.fail).value
    assert stored.model_dump(exclude_defaults=True) == {name: value}


def test_the_mouse_flips_a_switch_and_drags_a_slider_to_a_value_that_can_be_stored(settings):
    words = drawn(settings)
    settings.menu.click(*words["Shake"])
    left, top = words["Tempo assist"]
    settings.menu.click(left, top)
    assert stored_settings(pytest.fail).value.tempo_percent == 100
    for x in range(int(left) + 160, int(left), -1):
        settings.menu.drag(x, top)
    stored = stored_settings(pytest.fail).value
    assert (stored.shake, stored.tempo_percent) == (False, 50)


@pytest.mark.parametrize(("value", "way", "after"), [(37, 1, [40]), (37, -1, [35]), (0, -1, [])])
def test_a_slider_keeps_to_its_steps_and_its_ends(value, way, after):
    changes = []
    Slider(value, range(0, 101, 5), changes.append).nudge(way)
    assert changes == after


def test_a_seed_can_be_typed_or_picked_out_by_arrows_or_by_mouse():
    seeds = []
    page = SeedPage(seeds.append)
    go_to(page, "7", key.RIGHT)
    page.press(key.ENTER)
    words = drawn(page)
    for label in ("3", "Erase", "0"):
        page.menu.click(*words[label])
    page.type("x\N{FULLWIDTH DIGIT FIVE}")
    page.press(key.ENTER)
    assert seeds == [705]


def test_arrows_wrap_round_a_grid_whose_last_line_is_short():
    menu, rows = Menu(lambda: [MenuItem(letter) for letter in "abcdefg"], columns=3), ""
    for symbol in (key.UP, key.RIGHT, key.LEFT, key.LEFT, key.DOWN, key.UP):
        menu.press(symbol)
        rows += menu.selected.label
    assert rows == "gagfcf"


@pytest.mark.parametrize("text", ["one two three four five six", "m" * 30, "Склеп забытых теней"])
def test_wrapping_keeps_every_letter_within_the_column(text):
    lines = wrap_lines(text, 1, 50, 9)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(sum(map(fonts.advance_font_pixels, line)) for line in lines) <= 50


def test_a_packs_kind_is_described_from_its_data(write):
    attack = "{extends: stab, damage: 3, windup_beats: 2, recovery_beats: 5, unblockable: true}"
    kind = f"{{move_per_beats: 3, actions: {{tail_whip: {{attack: {attack}}}}}}}"
    write("pack/data/a.yaml", f"enemies: {{bog_newt: {kind}}}")
    newt = Library(Packs.including([Path("pack")])).kinds["bog_newt"]
    assert bestiary.pace_of(newt) == "Steps every 3 beats"
    rules = Library(Packs()).own_rules
    normal, hard = rules.difficulties["normal"], rules.difficulties["hard"]
    assert bestiary.attacks_of(newt, normal) == [("Tail whip", "3 damage, wind-up 2, unblockable")]
    assert [bestiary.attacks_of(rules.enemies["cultist"], each) for each in (normal, hard)] == [
        [("Strike", "1 damage, wind-up 2")],
        [("Strike", "1 damage, wind-up 1")],
    ]
    assert list(bestiary.tactics_against(newt)) == [
        "After it attacks, you have 5 beats to strike.",
        "Guarding is no use, so step away.",
    ]


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        ("", "You can guard against it."),
        ("contact: {unblockable: true}", "Step away from its Touch: a guard fails."),
    ],
)
def test_advice_on_guarding_covers_every_way_of_being_hurt(write, more, advice):
    write("pack/data/a.yaml", f"enemies: {{newt: {{extends: cultist, {more}}}}}")
    assert advice in bestiary.tactics_against(
        Library(Packs.including([Path("pack")])).kinds["newt"]
    )


def test_the_games_songs_have_titles_and_a_players_keep_their_names():
    own = Path("my_songs/down_we_go.ogg")
    assert song_title(Packs().songs()["down_we_go"], with_suffix=True) == "Down We Go"
    assert (song_title(own), song_title(own, with_suffix=True)) == ("down_we_go", own.name)


def test_nothing_is_cut_short_on_the_page_of_any_of_the_games_own_kinds():
    library = Library(Packs.including([]))
    met = dict.fromkeys(library.kinds, EnemyCounts(seen=1))
    page, words = BestiaryPage(library.own_rules, met, Art(library.packs.sprites())), set()
    for symbol in (key.ENTER, key.ENTER, key.RIGHT) * len(met):
        page.press(symbol)
        words |= drawn(page).keys()
    assert [name for name, kind in library.kinds.items() if kind.title not in words] == ["dummy"]
    assert [each for each in words if "…" in each or each.startswith("And ")] == []


def test_a_score_with_tempo_assist_says_so():
    words = dict.fromkeys(("mode", "difficulty", "campaign", "day", "floor", "replay"), "a")
    scores = [Score(points=9, seed=0, killer="b", tempo_percent=p, **words) for p in (80, 100)]
    assisted, plain = score_items(scores, print)
    assert ("tempo assist 80%" in assisted.label, "assist" in plain.label) == (True, False)


def test_the_credits_name_every_library_that_the_game_needs():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", each)[0] for each in needed}
    assert names | {"pyglet"} == {name.lower() for name in LIBRARIES}


def test_the_bestiary_gives_a_rhythm_from_the_downbeat_and_a_step_shape():
    changes = [f"enemies.slime.{each}" for each in ("rhythm=xx.", "offset_beats=1", "steps=knight")]
    kinds = Library(Packs(), changes).kinds
    assert bestiary.pace_of(kinds["slime"]) == "Steps on 2 of 3 beats"
    assert bestiary.step_beats_of(kinds["slime"]) == [False, True, True]
    assert bestiary.step_beats_of(kinds["golem"]) == [True, False, True, False]
    assert any("knight" in advice for advice in bestiary.tactics_against(kinds["slime"]))


def test_the_bestiary_gives_the_rhythm_of_the_chase_if_that_has_its_own():
    golem = Library(Packs(), ["enemies.golem.actions.pursue.rhythm=xxx."]).kinds["golem"]
    assert bestiary.pace_of(golem) == "Steps on 3 of 4 beats"
    assert bestiary.step_beats_of(golem) == [True, True, True, False]
