"""Keys, buttons and the mouse work the real screens, in this process and on a fake clock."""

from pathlib import Path
from types import SimpleNamespace

import arcade
import pytest
from arcade import key

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.game.song_job import SongResult
from rhythm_dungeon.rhythm.calibration import PULSE, TAPS
from rhythm_dungeon.storage.settings import stored_settings
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.display import FRAME_SECONDS, initial_window_size
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.play.level_view import LevelView
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.settings.rebinding import RebindingScreen
from rhythm_dungeon.ui.settings.sound import CalibrationScreen
from tests.helpers.fake_gamepad import FakeControllerManager, Gamepad
from tests.helpers.fake_mixer import Machine, song
from tests.helpers.tmx import at, tmx
from tools.screens.layout_checks import text_boxes_of


@pytest.fixture(scope="module")
def live_editor(tmp_path_factory):
    path = tmp_path_factory.mktemp("level") / "a.tmx"
    path.write_text(tmx(at(2, "exit", 1, 3)))
    return LiveEditor(LevelRequest(str(path)))


def read(path):
    return SimpleNamespace(
        path=path, share=0, result=lambda: SongResult(song()), close=lambda: None
    )


class FakeApp(Machine):
    def __init__(self, window, live_editor):
        super().__init__("Speakers")
        self.window, self.live_editor, self.pad = window, live_editor, Gamepad()
        self.sockets = FakeControllerManager(self.pad)
        window.attach_controllers(self.sockets)
        self.context = AppContext({}, clock=lambda: self.now, read=read, start=self.start)
        self.music_player = self.context.music_player
        self.music_player.request(Path("a.ogg"))
        self.run(1, self.music_player.update)

    def show(self, screen):
        self.window.show_view(screen)
        return screen

    def play(self, no_beat=False):
        self.view = LevelView(self.context, self.live_editor)
        loaded = self.live_editor.reloader.first.loaded
        self.view.begin(session := LevelSession(loaded, self.context.metronome, no_beat=no_beat))
        self.show(self.view)
        return session.conductor

    def wait(self, seconds):
        self.run(seconds, lambda _: self.window.dispatch_event("on_update", 0.02))

    def type(self, *symbols, modifiers=0):
        for symbol in symbols:
            self.window.dispatch_event("on_key_press", symbol, modifiers)
            self.window.dispatch_event("on_key_release", symbol, modifiers)

    def click(self, x, top, button=arcade.MOUSE_BUTTON_LEFT):
        self.window.dispatch_event("on_mouse_press", x, self.window.height - top, button, 0)

    def change(self, **values):
        self.context.settings.change(lambda settings: settings.changed(**values))
        self.wait(0.02)


@pytest.fixture
def app(window, live_editor):
    return FakeApp(window, live_editor)


def test_a_controller_reaches_the_moves_and_the_map(app):
    conductor, pad = app.play(no_beat=True), app.pad
    ways = ("dpleft", "dpright", "dpup", "dpdown")
    pad.tap(*ways)
    pad.hold("righttrigger")
    pad.tap(*ways)
    pad.hold("righttrigger", 0)
    pad.tap("x", "a", "y", "b")
    pad.hold("rightshoulder")
    app.wait(0.5)
    pad.tap("b", "x", "leftstick", "back")
    assert conductor.attempt.commands == [*list(Command)[:14], Command.WAIT]
    assert app.view._hud.map_open


def test_a_button_is_judged_by_when_it_came_and_a_held_one_counts_once(app):
    conductor = app.play()
    app.wait(0.1)
    app.now += conductor.song_seconds(1) + 0.037 - app.context.metronome.seconds_at(app.now)
    app.pad.push(1, 0)
    app.wait(1.5)
    (timing,) = conductor.timings
    assert (timing.beat, timing.error_seconds) == (1, pytest.approx(0.037, abs=0.002))
    assert conductor.attempt.commands == [Command.RIGHT, None, None]


def test_the_timing_window_comes_from_the_settings(app):
    conductor = app.play()
    app.change(window_percent=40)
    assert conductor.window_beats == 0.2


def test_one_contexts_bindings_and_device_do_not_reach_another(app):
    other = AppContext({}).input_state
    app.play()
    app.change(keys={"guard": ["P"]})
    app.pad.tap("a")
    assert expand_prompt("{guard}", app.view.bindings) == "A"
    assert expand_prompt("{guard}", other.active) == "Space"


def test_rebound_keys_play_even_those_that_menus_use_and_the_old_ones_do_not(app):
    conductor = app.play(no_beat=True)
    app.change(keys={"left": ["Q"], "guard": ["P"], "dodge": ["Enter"], "pause": ["F"]})
    app.type(key.LEFT, key.SPACE, key.Q, key.P)
    app.type(key.RIGHT, modifiers=key.MOD_SHIFT)
    app.window.dispatch_event("on_key_press", key.ENTER, 0)
    app.type(key.DOWN, key.F)
    assert "".join(conductor.attempt.commands) == "LGRS"
    assert conductor.paused


def test_unplugging_the_controller_in_use_pauses_with_a_message_and_the_keys_take_over(
    app,
):
    conductor = app.play()
    app.wait(conductor.song_seconds(1) - conductor.metronome.seconds_at(app.now))
    app.pad.tap("a")
    app.wait(0.1)
    assert (expand_prompt("{back}", app.view.bindings), app.view.wants_pointer()) == (
        "B",
        False,
    )
    app.sockets.unplug(app.pad)
    app.wait(3)
    assert (
        conductor.paused,
        conductor.attempt.frame.beat,
        expand_prompt("{back}", app.view.bindings),
    ) == (True, 1, "Esc")
    assert "controller is unplugged" in app.context.notices.showing(app.now)[0]
    assert app.view.wants_pointer()
    app.sockets.plug(Gamepad()).tap("start")
    assert not conductor.paused
    app.type(key.SPACE)
    app.sockets.unplug(app.sockets.plug(Gamepad()))
    assert (conductor.paused, app.view.wants_pointer()) == (False, False)


def test_a_guard_that_follows_through_does_not_choose_on_a_panel_that_has_just_opened(app):
    conductor, chosen = app.play(no_beat=True), []
    app.pad.tap("dpdown", "dpdown")
    app.wait(0.9)
    app.view._pause_controller.ending.press = chosen.append
    app.pad.tap("a")
    app.wait(0.8)
    app.pad.tap("a")
    assert (conductor.attempt.frame.outcome, chosen) == ("won", [key.ENTER])


def test_a_menu_takes_buttons_for_keys_and_only_directions_repeat(app):
    screen, symbols = app.show(Screen(app.context)), []
    screen.press = lambda symbol, *_: symbols.append(symbol)
    app.pad.tap("b", "start", "x", "leftshoulder", "rightshoulder", "lefttrigger")
    app.click(1, 1, arcade.MOUSE_BUTTON_RIGHT)
    assert symbols == [key.ESCAPE, key.ESCAPE, key.SPACE, key.PAGEUP, key.PAGEDOWN, key.ESCAPE]
    app.pad.hold("a")
    app.pad.push(0, -1)
    app.wait(0.5)
    assert symbols[6:] == [key.ENTER, *[key.DOWN] * 4]


def test_calibration_is_tapped_out_on_a_button(app):
    app.show(CalibrationScreen(app.context, Art(Packs().sprites()), lambda: None))
    app.wait(0.1)
    playback = app.music_player.audio_output.playback
    for beat in range(4, 4 + TAPS):
        app.wait(PULSE.seconds_at(beat) - playback.seconds_at(app.now))
        app.now += PULSE.seconds_at(beat) + 0.08 - playback.seconds_at(app.now)
        app.pad.tap("x")
    assert app.context.delays.latency.audio_ms == 80


def test_controls_are_rebound_by_keys_by_buttons_and_by_the_mouse(app):
    def stored():
        settings = stored_settings(pytest.fail).value
        return settings.keys, settings.buttons

    left = []
    screen = app.show(RebindingScreen(app.context, lambda: left.append(True)))
    app.type(key.ENTER, key.F6, key.I, key.DOWN, key.ENTER, key.ESCAPE, key.RIGHT, key.DELETE)
    keys = {"up": ["I", "W", "Num 8"], "next_item": ["V", "Up"], "down": ["Down", "Num 2"]}
    app.pad.tap("a", "x", "dpright", "dpright", "a")  # A button calls off the wait for a key.
    app.wait(6.1)
    app.pad.tap("y")
    assert stored() == (keys, {"down": ["Stick down"]})
    screen.on_draw()
    app.click(screen.menu._column_lefts[3] + 1, screen.menu.boxes[0][1] + 1)
    app.pad.tap("dpdown")
    app.type(key.END, key.UP, key.UP, key.ENTER)
    assert stored()[0] == keys
    app.type(key.ENTER)
    assert (stored(), left) == (
        ({}, {"down": ["Stick down"], "up": ["D-pad down", "Stick up"]}),
        [],
    )
    app.pad.tap("b")
    assert left


def test_a_press_shows_in_the_very_next_frame_even_one_that_comes_early(app, monkeypatch):
    def next_frame(*symbols):
        conductor = app.play()
        app.wait(0.1)
        app.now += conductor.song_seconds(0.8) - app.context.metronome.seconds_at(app.now)
        app.type(*symbols)
        app.now += FRAME_SECONDS * 0.9
        app.window._accumulated_draw_time = 0
        app.window._dispatch_frame(FRAME_SECONDS * 0.9)
        (hero,) = (figure for figure in app.view._scene.figures if figure.body is None)
        return hero.spot[0]

    assert next_frame() == 1
    assert next_frame(key.RIGHT) > 1 + 1 / 16


def test_a_window_is_made_whatever_the_desktops_dpi(app, monkeypatch):
    from pyglet.libs.x11 import xlib

    monkeypatch.setattr(xlib, "XResourceManagerString", lambda _: b"Xft.dpi: 96.5")
    app.show(Screen(app.context))
    for full_screen in (True, False):  # Each makes a new one.
        app.change(full_screen=full_screen)
        assert app.window.fullscreen == full_screen


def test_a_notice_keeps_clear_of_a_panels_keys(app):
    app.play()
    app.type(key.ESCAPE)
    app.wait(0.5)
    app.context.notices.clear()
    app.context.notices.say("One\ntwo\nthree")
    words = {each.text: each for each in text_boxes_of(app.view.on_draw)}
    notice = words["One\ntwo\nthree"]
    for keys in (words["Go on"], words["go on"]):
        gaps = (keys.top - notice.bottom, notice.top - keys.bottom)
        assert max(*gaps, keys.left - notice.right, notice.left - keys.right) > 0


@pytest.mark.parametrize(("downs", "calibrates"), [(4, True), (5, False)])
def test_a_controller_answers_the_offer_to_calibrate_from_the_pause_menu(app, downs, calibrates):
    app.play()
    app.pad.tap("a")
    assert any("Start: calibrate" in each.text for each in text_boxes_of(app.view.on_draw))
    app.pad.tap("start", *["dpdown"] * downs, "a")
    assert isinstance(app.window.current_view, CalibrationScreen) == calibrates
    assert (app.context.delays.offer is not None) == calibrates


def test_old_words_do_not_hang_over_the_count_in_after_a_skill_is_chosen(app, write):
    tutor = "{extends: dummy, health: 1, experience: 12, respawn_beats: 0}"
    write("pack/data/a.yaml", f"enemies: {{tutor: {tutor}}}")
    level = write("pack/maps/a.tmx", tmx(at(2, "tutor", 2, 1), grows="true"))
    app.live_editor = LiveEditor(LevelRequest(str(level), (Path("pack"),)))
    conductor = app.play()
    app.wait(0.1)
    app.now += conductor.song_seconds(1) - app.context.metronome.seconds_at(app.now)
    app.type(key.RIGHT)
    app.wait(1)

    def floating():
        floor = app.view._scene._tile_canvas.canvas.text
        return {each.text for each in text_boxes_of(app.view.on_draw) if each.layer is floor}

    old = floating()
    app.type(key.KEY_1)
    assert conductor.attempt.frame.player.skills
    assert old
    assert old.isdisjoint(floating())


def test_f11_changes_the_setting_and_the_window_follows_the_setting(app):
    app.show(Screen(app.context))
    app.type(key.F11)
    app.wait(0.02)
    assert (app.window.fullscreen, stored_settings(pytest.fail).value.full_screen) == (
        True,
        True,
    )
    app.change(full_screen=False)
    assert not app.window.fullscreen


@pytest.mark.parametrize(
    ("screen", "size"),
    [
        ((1024, 600), (1024, 600)),
        ((1920, 1080), (1280, 720)),
        ((2880, 1800), (1920, 1080)),
        ((3840, 2160), (2560, 1440)),
        ((5120, 1440), (1920, 1080)),
    ],
)
def test_the_first_size_suits_the_screen(screen, size):
    assert initial_window_size(screen) == size
