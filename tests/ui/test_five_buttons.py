"""Directions and five buttons play the whole game, and the HUD says what each will do."""

from pathlib import Path

import pytest
from arcade import key

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.hero.options import UseKind, suggested_use, usable_items
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.ui.input.bindings import DEVICES, InputState
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.item_choice import ItemChoice
from rhythm_dungeon.ui.input.prompts import expand_prompt
from tests.helpers.room import Room, thing
from tests.helpers.tmx import at, tmx
from tests.ui.test_input_screens import app, live_editor  # noqa: F401  They are fixtures.
from tools.screens.layout_checks import text_boxes_of

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("beside", "kind", "ready", "moment"),
    [
        (thing("barrel"), UseKind.LIFT, True, "pick_up"),
        (thing("weapon", kind="axe"), UseKind.SWAP, True, "pick_up"),
        (thing("item", kind="potion"), UseKind.TAKE, True, "pick_up"),
        (thing("shop", kind="axe", price=0), UseKind.BUY, True, "buy"),
        (thing("shop", kind="axe", price=9), UseKind.BUY, False, "cannot_afford"),
        (thing("sign", text="Hello"), UseKind.NOTHING, False, "not_ready"),
    ],
)
def test_use_does_what_it_said_it_would(beside, kind, ready, moment):
    room = Room("#@a#", a=beside)
    use = suggested_use(room.frame, room.loaded.rules)
    room.play(use.command)
    assert (use.kind, use.ready, room.beats_of(moment)) == (kind, ready, [1])


class Chooser:
    def __init__(self, picture="#@.....#", **more):
        self.room, self.choice = Room(picture, **more), ItemChoice()
        self.play("")

    def play(self, moves):
        self.room.play(moves)
        frame = self.room.frame
        self.choice.follow(usable_items(frame.player), frame.beat)
        return self.choice.chosen and self.choice.chosen.name

    def fire(self):
        self.choice.note_press()
        return self.play(self.choice.chosen.command)


def test_choosing_goes_round_all_the_items_and_each_fires_its_own_move():
    kit = Kit(charges={"potion": 2, "bomb": 1}, items=("tornado", "bubble"))
    chooser, seen = Chooser("@\n.\n.", kit=kit), []  # A spell needs room ahead.
    for _ in range(5):
        seen.append(chooser.choice.chosen[1:])
        chooser.choice.choose_next()
    potion = ("Q", False, 2)
    assert seen == [potion, ("B", True, None), ("O", True, None), ("K", True, 1), potion]


def test_presses_too_many_for_the_last_potion_set_no_bomb_and_then_the_choice_moves_on():
    chooser = Chooser(kit=Kit(health=1, charges={"potion": 1, "bomb": 1}))
    assert [chooser.fire() for _ in range(3)] == ["potion"] * 3
    assert (chooser.choice.chosen.amount, chooser.room.player.charges["bomb"]) == (0, 1)
    assert chooser.play("R") == "bomb"


def test_a_find_is_chosen_only_if_nothing_was():
    finds = {"b": thing("item", kind="bomb"), "p": thing("item", kind="potion")}
    chooser = Chooser("#@bp#", kit=Kit(charges={}), **finds)
    assert [chooser.play(moves) for moves in ("", "R", "R")] == [None, "bomb", "bomb"]
    assert len(chooser.choice.items) == 2


def play_level(app, write, *objects, data="", **values):
    write("pack/data/a.yaml", data or "{}")
    level = write("pack/maps/a.tmx", tmx(*objects, **values))
    app.live_editor = LiveEditor(LevelRequest(str(level), (Path("pack"),)))
    return app.play(no_beat=True).attempt


def words_shown(app):
    return {each.text for each in text_boxes_of(app.view.on_draw)}


def test_item_fires_a_find_that_has_no_shortcut_and_the_hud_counts_it_down(app, write):
    attempt = play_level(app, write, data="hero: {items: [frost_wand, quicksilver]}")
    app.type(key.V)
    assert "Wand 3" in words_shown(app)
    app.type(key.V, key.C)
    assert "".join(attempt.commands) == "5"
    app.wait(1)  # Statuses show once their beat is heard.
    assert "16" in words_shown(app)


def test_the_hud_tells_each_button_and_a_second_use_keeps_the_weapon(app, write):
    attempt = play_level(app, write, at(2, "barrel", 1, 2), data="hero: {bombs: 2}")
    assert {"Shift", "Dodge", "Space", "Guard", "X", "Heavy", "Z", "Lift", "C", "V"} <= (
        words_shown(app)
    )
    app.type(key.Z, key.RIGHT, key.V)
    assert {"Throw", "Bomb 2"} <= words_shown(app)
    app.type(key.Z, key.Z, key.C)
    assert "".join(attempt.commands) == "PRTPK"
    assert attempt.frame.player.weapon


def test_no_default_key_or_quick_roll_parts_with_the_weapon_but_a_held_chord_does(app):
    attempt = app.play(no_beat=True).attempt
    app.type(*(symbol for symbol in range(key.SPACE, key.ASCIITILDE) if symbol not in b"psd"))
    app.window.dispatch_event("on_key_press", key.V, 0)
    app.type(key.Z, key.X)
    assert not {Command.THROW, Command.DROP} & set(attempt.commands)
    app.wait(0.5)
    assert {"Throw", "Drop"} <= words_shown(app)
    app.type(key.X)
    assert (attempt.commands[-1], attempt.frame.player.weapon) == (Command.DROP, "")


def test_a_chord_leaves_the_chosen_item_as_it_was_but_a_slow_press_chooses(app, write):
    attempt = play_level(app, write, data="hero: {bombs: 2}")
    for chord in (["b"], []):
        app.pad.hold("rightshoulder")
        app.wait(0.5)
        app.pad.tap(*chord)
        app.pad.hold("rightshoulder", 0)
        app.pad.tap("y")
    assert attempt.commands == [Command.THROW, Command.HEAL, Command.BOMB]


def test_direct_keys_can_still_be_bound(app):
    attempt = app.play(no_beat=True).attempt
    names = ("heal", "pick_up", "throw", "drop", "bubble", "tornado", "bomb")
    app.change(keys={name: [letter] for name, letter in zip(names, "CZTGVBF", strict=True)})
    app.type(*b"cztgvbf")
    assert "".join(attempt.commands) == "QPTXBOK"


def test_use_takes_a_skill_even_while_an_enemy_is_alert(app, write):
    tutor = "enemies: {tutor: {extends: dummy, health: 1, experience: 12, respawn_beats: 0}}"
    enemies = (at(2, "tutor", 2, 1), at(3, "skeleton", 6, 1, facing="left"))
    attempt = play_level(app, write, *enemies, data=tutor, grows="true")
    app.type(key.E, key.RIGHT)
    app.wait(1)
    offer = attempt.frame.player.offer
    assert (app.view.menu_in_view(), "New skill" in words_shown(app)) == (None, True)
    app.type(key.Z, key.Z)
    app.wait(0.8)
    app.type(key.RIGHT, key.Z)
    assert (attempt.commands[2:], attempt.frame.player.skills) == (["2"], offer[1:2])


def test_a_sign_shows_something_to_press_for_every_control():
    state = InputState()
    for state.device in DEVICES:
        for control in Control:
            words = expand_prompt(f"{{{control}}}", state.active)
            assert "{" not in words
            assert "unbound" not in words
    assert expand_prompt("{pick_up}; {heal}; {throw}", state.active) == (
        "B; Y (choose it with RB); hold RB + B"
    )
