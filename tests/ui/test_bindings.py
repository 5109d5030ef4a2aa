"""Keys and buttons are stored, rebound and named in prompts by their places."""

import json
import random

import pytest
from arcade import key
from pyglet.window.key import user_key

from rhythm_dungeon.engine.hero.commands import STEP, Command
from rhythm_dungeon.engine.items import ITEM_SLOTS
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script, script_letters
from rhythm_dungeon.storage.settings import PlayerSettings, stored_settings
from rhythm_dungeon.ui.input.bindings import DEVICES, Bindings, InputState, read_bindings
from rhythm_dungeon.ui.input.controls import (
    CONTROLLER,
    ESSENTIAL_CONTROLS,
    KEYBOARD,
    Control,
    key_name,
)
from rhythm_dungeon.ui.input.presses import HeldPresses, Press
from rhythm_dungeon.ui.input.prompts import expand_prompt, help_rows
from rhythm_dungeon.ui.play.input_router import command_of

KEYS = Bindings(KEYBOARD, KEYBOARD.defaults)
each_device = pytest.mark.parametrize("device", DEVICES, ids=lambda device: device.name)


@pytest.fixture
def state():
    return InputState()


@each_device
def test_the_defaults_reach_every_essential_control_and_every_name_can_be_typed(device):
    bindings = read_bindings(device, {}, pytest.fail)
    assert bindings.names == device.defaults
    assert set(bindings.controls.values()) == {*ESSENTIAL_CONTROLS, "skill_1", "skill_2", "skill_3"}
    assert set(bindings.controls) <= device.names
    assert all(device.spelling(name.swapcase()) == name for name in device.names)


def test_every_move_is_reached_from_a_script_and_from_a_control():
    assert len(Command) == len(Command.__members__), "two rows share a letter"
    assert Script("".join(Command).lower() + ".").commands == [*Command, None]
    assert "W E N S dodge, H heavy" in script_letters()
    # The Item button reaches the items' slots: see test_five_buttons.py.
    for command in (each for each in Command if each.move.name not in ITEM_SLOTS):
        name, direction = command.move.name, command.direction
        if direction is None:
            pressed, held = Control(name), None
        else:
            pressed, held = Control[direction.name], None if command.move is STEP else Control(name)
        assert command_of(pressed, held) is command


def test_a_key_has_the_name_of_its_place():
    symbols = (key.Q, key.RSHIFT, key.SEMICOLON, key.NUM_4, user_key(47), key.F6)
    assert list(map(key_name, symbols)) == ["Q", "Shift", ";", "Num 4", "Key 47", None]
    assert KEYBOARD.spelling("KEY47") == "Key 47"


def test_a_file_edited_by_hand_counts_where_it_can_gets_one_message_and_loses_nothing(home, state):
    keys = {"Pick Up": "page_up", "GUARD": ["spcae", "q"], "jump": ["Y"], "heal": 7, "bomb": ["Q"]}
    (home / "settings.json").write_text(json.dumps({"format": 1, "keys": keys}))
    told = []
    stored = stored_settings(told.append)
    state.follow(stored.value, told.append)
    assert (
        expand_prompt("{pick_up}, {guard}, {heal}, {drop}", state.active)
        == "Page Up, Q, 7, hold V + X"
    )
    changed = state.active.with_binding(Control.HEAL, 0, "H")
    stored.change(lambda old: old.changed(keys=changed.to_stored(old.keys)))
    state.follow(stored.value, told.append)
    (message,) = told
    assert 'settings.json: keys.GUARD: the key "spcae" is unknown; did you mean "space"?' in message
    assert "keys.jump is no control" in message
    assert 'keys.bomb: "Q" is taken by guard' in message
    kept = json.loads((home / "settings.json").read_text())["keys"]
    assert kept == keys | {"Pick Up": ["page_up"], "heal": ["H"]}


def test_no_file_takes_the_way_out_and_a_control_that_loses_its_keys_gets_a_spare():
    told = []
    stated = {"guard": ["escape"], "pause": ["Y"], "heavy": ["Z", "L"], "bomb": ["F"]}
    names = read_bindings(KEYBOARD, stated, told.append).names
    assert (names[Control.PAUSE], names[Control.GUARD]) == (("Esc", "Y"), ("Space",))
    assert (told, names[Control.USE]) == (['keys.guard: "escape" is taken by pause'], ("G",))
    read_bindings(CONTROLLER, {"guard": list(CONTROLLER.spares)}, told.append)
    assert "buttons: no button is left for item" in told


def test_a_key_that_is_taken_is_swapped_and_a_last_one_is_kept():
    swapped = KEYS.with_binding(Control.GUARD, 0, "J")
    assert swapped.to_stored({}) == {"guard": ["J"], "heavy": ["X", "Space"]}
    assert KEYS.with_binding(Control.UP, 0, "W").names[Control.UP] == ("W", "Up", "Num 8")
    assert swapped.with_binding(Control.GUARD, 0, "Space").to_stored(swapped.to_stored({})) == {}
    with pytest.raises(InputError, match='Space is the only key for "Guard, parry"'):
        KEYS.with_binding(Control.BOMB, 0, "Space")
    with pytest.raises(InputError, match='"Guard, parry" needs a key'):
        KEYS.without_binding(Control.GUARD, 0)
    assert KEYS.with_binding(Control.BOMB, 0, "1").to_stored({}) == {"bomb": ["1"], "skill_1": []}


@each_device
def test_no_changes_lock_the_player_out_and_all_are_read_back_as_they_were_made(device):
    rng, bindings, stated = random.Random(1), Bindings(device, device.defaults), {}
    names = sorted(bindings.controls) + sorted(device.names)[:5]
    for _ in range(120):
        control, slot = rng.choice(list(Control)), rng.randrange(device.slots)
        try:
            if rng.random() < 0.3:
                bindings = bindings.without_binding(control, slot)
            else:
                bindings = bindings.with_binding(control, slot, rng.choice(names))
        except InputError:
            continue
        stated = bindings.to_stored(stated)
        assert read_bindings(device, stated, pytest.fail).names == bindings.names
        assert all(bindings.names[each] for each in ESSENTIAL_CONTROLS)
        assert bindings.controls[device.pause_name] is Control.PAUSE
    assert len(stated) > 10


def test_words_name_the_present_keys_or_buttons_and_other_text_stays_text(state):
    text = "{move}; {Guard}; {skills}; {confirm}; {back}; {pause}"
    assert expand_prompt(text, state.active) == "Arrows; Space; 1, 2, 3; Enter; Esc; Esc"
    azerty = {"up": ["Z"], "left": ["Q"], "down": ["S"], "right": ["D"]}
    state.follow(
        PlayerSettings(keys=azerty, buttons={"guard": ["lb"], "bubble": ["a"]}), pytest.fail
    )
    assert (
        dict(help_rows(state.active))["Step, strike, open"]
        == expand_prompt("{move}", state.active)
        == "ZQSD"
    )
    state.device = CONTROLLER
    assert expand_prompt(text, state.active) == "D-pad; LB; R-stick; A; B; Start"
    assert "Full screen" not in dict(help_rows(state.active))
    odd = "{} {0} {guard.__class__} {guard!r:>9} }{ {x} {Привет} %s"
    assert expand_prompt(odd, state.active) == odd


def test_a_key_that_the_system_repeats_counts_once(state):
    held, press = HeldPresses(), Press.of_key(state, key.A)
    assert [held.press(press, now) for now in range(5)] == [True, False, False, False, False]
    assert held.press(Press.of_button(state, "A"), 5)
    held.release(press)
    assert held.press(press, 5)
    held.release_all()
    assert held.press(press, 6)
