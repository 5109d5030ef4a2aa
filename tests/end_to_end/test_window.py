"""These tests play the real window on a private display, with real keys and a sound server."""

import json
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs import load_song
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.hero.options import usable_items
from rhythm_dungeon.game.bots.careful import Careful
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.settings import stored_settings
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.input.item_choice import ItemChoice
from tests.helpers.required_programs import need, need_pyaudio
from tests.helpers.tmx import at, tmx
from tools.harness.file_drop import drop
from tools.harness.sound_server import RATE, no_sound_device, record, sound_server
from tools.harness.virtual_display import virtual_display

HEART_RED = (242, 53, 63)
BANNER, TOAST = (270, 96, 370, 132), (200, 290, 440, 320)
SEED = 6
KEYS = {
    **dict(zip("LRUD", ("Left", "Right", "Up", "Down"), strict=True)),
    **dict(zip("WENS", ("shift+a", "shift+d", "shift+w", "shift+s"), strict=True)),
    **dict(zip("HGPT1.", ("x", "space", *"zz1e"), strict=True)),
}
"""This maps each command's letter to its keys. The items are fired by V and C."""


class Game:
    def __init__(self, process, display):
        self.process, self.display = process, display
        self._lines = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with suppress(ValueError):  # The test is over, and has closed it.
            for line in self.process.stdout:
                self._lines.put(line)

    def frame(self, timeout_seconds=60):
        return json.loads(self._lines.get(timeout=timeout_seconds))

    def until_paused(self):
        """Returns the last beat to have run, if any does."""
        frames = []
        with suppress(Empty):
            while True:
                frames.append(self.frame(timeout_seconds=1.2))
                assert len(frames) < 20
        return frames[-1]["beat"] if frames else None

    def shows(self, colour, box):
        """Frames and banners are tinted, so their colour is only near the palette's."""
        pixels = np.array(self.display.screenshot().crop(box), int)
        return (abs(pixels - colour[:3]).max(axis=-1) < 50).sum() > 100

    def until(self, condition):
        return next(frame for frame in iter(self.frame, None) if condition(frame))

    def press(self, key):
        """Presses early in a fresh window, and returns the beat that the press ran."""
        self.until(lambda frame: not frame["player"]["streak"])
        self.display.xdotool("key", key)
        return self.until(lambda frame: frame["player"]["streak"])


@pytest.fixture(scope="module")
def display():
    need("Xvfb", "xdotool")
    with virtual_display(640, 360) as display:
        yield display


@pytest.fixture
def hurry(write):
    """Returns the option for a song that is quick to load, and whose beats are soon over."""
    soundfile.write(song := write("hurry.wav", b""), 0.3 * np.sin(np.arange(RATE * 3) / 20), RATE)
    write("hurry.beats.yaml", "bpm: 200")
    return f"--music={song}"


@contextmanager
def playing(display, sound, *arguments):
    """Starts the game with enough beats to outlast a busy machine."""
    line = [sys.executable, "-m", "rhythm_dungeon", "play", "--json", "--beats=600", *arguments]
    env, pipe = sound.env | display.variables, subprocess.PIPE
    with subprocess.Popen(line, env=env, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            game = Game(process, display)
            assert game.frame()["beat"] == 0
            game.window = int(display.focus("Rhythm Dungeon"))
            yield game
        finally:
            process.kill()


@contextmanager
def at_the_title(display, sound):
    """A new run gets SEED, and all else is as a player starts it."""
    code = (
        "from rhythm_dungeon.cli import main; from rhythm_dungeon.game import run_config; "
        f"run_config.randbelow = lambda _: {SEED}; main()"
    )
    env, pipe = sound.env | display.variables, subprocess.PIPE
    line = [sys.executable, "-c", code]
    with subprocess.Popen(line, env=env, stdout=pipe, text=True) as process:
        try:
            display.focus("Rhythm Dungeon")
            yield process
        finally:
            process.kill()


def way_down(run):
    """Plays a floor by bot, and returns the keys. A skill is taken before its cards can open."""
    bot, keys, choice = Careful(run.attempt.loaded), [], ItemChoice()
    while not (frame := run.attempt.frame).outcome:
        wish = bot(frame)
        run.attempt.step(command := Command.SKILL_1 if frame.player.offer else wish)
        choice.follow(usable_items(frame.player), frame.beat)
        if command in [item.command for item in choice.items]:
            while choice.chosen.command is not command:
                choice.choose_next()
                keys.append("v")
            choice.note_press()
            keys.append("c")
        else:
            assert command is not Command.THROW or frame.player.carrying
            keys.append(KEYS[command or "."])
    assert run.at_stairs
    return keys


def shows_hearts(display):
    corner = np.array(display.screenshot().crop((0, 0, 90, 20)))
    return (corner == HEART_RED).all(axis=-1).sum() > 200


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def likeness(recording, excerpt):
    """Returns the best normalised correlation of the excerpt with any part of the recording."""
    size = len(recording) + len(excerpt)
    spectrum = np.fft.rfft(recording, size) * np.conj(np.fft.rfft(excerpt, size))
    start = int(np.argmax(np.fft.irfft(spectrum, size)[: len(recording) - len(excerpt)]))
    return np.corrcoef(recording[start : start + len(excerpt)], excerpt)[0, 1]


def test_keys_move_the_hero_and_the_recording_holds_the_music(display):
    """The effects are off, as each of these steps follows a missed beat and so thumps."""
    need("pulseaudio", "parec")
    need_pyaudio()
    stored_settings(pytest.fail).change(lambda old: old.changed(effects_percent=0))
    with (
        sound_server() as server,
        record(server) as recording,
        playing(display, server, "first_steps") as game,
    ):
        tiles = [game.press(key)["player"]["tile"] for key in ("Right", "s", "a", "Up")]
        assert tiles == [[6, 7], [6, 8], [5, 8], [5, 7]]
        wait_until(lambda: shows_hearts(display))
        display.xdotool("key", "Escape", "q")
        assert (game.process.wait(60), game.process.stderr.read()) == (0, "")
    song = decode(Packs().songs()["crypt_steps"]).samples[:, 0]
    starts = range(RATE, 5 * RATE, RATE // 2)
    scores = [likeness(recording.samples[:, 0], song[s : s + RATE // 2]) for s in starts]
    assert np.median(scores) > 0.95


def test_without_a_device_it_says_so_and_a_key_held_for_five_beats_acts_once(display, hurry):
    with no_sound_device() as sound, playing(display, sound, "first_steps", hurry) as game:
        assert "silent clock" in game.process.stderr.readline()
        game.frame()
        display.xdotool("keydown", "Right")
        try:
            first = game.until(lambda frame: frame["player"]["streak"])
            held = [game.frame()["player"]["tile"] for _ in range(5)]
        finally:
            display.xdotool("keyup", "Right")
        assert [first["player"]["tile"], *held] == [[6, 7]] * 6


def test_retry_from_the_pause_screen_starts_again(display, write, hurry):
    level = write(
        "a.tmx", tmx(at(2, "exit", 3, 1), at(3, "sign", 1, 2, text="Привет, 世界 &lt;b>{x}"))
    )
    with no_sound_device() as sound, playing(display, sound, level, hurry, "--overlay") as game:
        moved = game.press("Right")
        display.xdotool("key", "Escape")
        display.xdotool("key", "r")
        again = game.until(lambda frame: frame["player"]["tile"] == [1, 1])
        assert (moved["player"]["tile"], again["beat"]) == ([2, 1], 0)
        game.press("Right")
        assert game.press("Right")["outcome"] == "won"
        assert game.process.wait(60) == 0


def test_the_other_moves_and_the_showcases_keys(display, hurry):
    with no_sound_device() as sound, playing(display, sound, "showcase", hurry) as game:
        moments = [game.press(key)["events"][0]["moment"] for key in ("shift+d", "space", "x")]
        display.xdotool("keydown", "v")
        try:
            for _ in range(5):  # Next item has to be held for a moment.
                game.frame()
            moments.append(game.press("x")["events"][0]["moment"])
        finally:
            display.xdotool("keyup", "v")
        assert moments == ["dodge", "guard", "charge", "drop"]
        display.xdotool("key", "6")
        jump = game.until(lambda frame: any(e["moment"] == "jump" for e in frame["events"]))
        assert jump["events"][0]["name"] == "Boss Arena"


def test_killing_the_sound_server_pauses_the_game_until_it_is_restarted(display, write, hurry):
    need("pulseaudio", "parec")
    level = str(write("a.tmx", tmx()))
    with sound_server() as server, playing(display, server, level, hurry, "--moves=.") as game:
        game.frame()
        assert not game.shows(palette.ORANGE, BANNER)
        server.kill()
        last_beat = game.until_paused() or 1
        wait_until(lambda: game.shows(palette.ORANGE, BANNER))
        server.start()
        assert game.frame()["beat"] == last_beat + 1
        with record(server) as recording:
            wait_until(lambda: recording.samples.any())


def test_a_dropped_song_is_edited_and_played_to_and_losing_the_focus_pauses(display, write):
    level, song = write("a.tmx", tmx()), write("Привет 世界.wav", b"")
    soundfile.write(song, 0.3 * np.sin(np.arange(RATE * 4) / 20), RATE)
    write("Привет 世界.beats.yaml", "bpm: 180")
    with no_sound_device() as sound, playing(display, sound, level) as game:
        drop(display.name, game.window, song)
        wait_until(lambda: game.shows(palette.GREEN, TOAST))
        display.xdotool("key", "Escape", "Down", "Down", "Return", "Return")
        last_beat = game.until_paused() or 0
        wait_until(lambda: display.xdotool("key", "h", "s") or load_song(song).grid.bpm < 100)
        display.xdotool("key", "Return")
        assert game.frame()["beat"] == last_beat + 1
        display.unfocus()
        game.until_paused()
        display.focus("Rhythm Dungeon")
        display.xdotool("key", "Escape")
        assert game.press("Right")["player"]["tile"] == [2, 1]


def test_an_enemy_is_clicked_slowed_and_saved_and_a_saved_map_reloads(display, write, hurry):
    data = write("pack/data/a.yaml", "enemies:\n  cultist:\n    move_per_beats: 1  # Quick.\n")
    level = write("pack/maps/a.tmx", tmx(at(2, "cultist", 2, 1, movement="static")))
    with no_sound_device() as sound, playing(display, sound, level, hurry, "--god") as game:
        display.xdotool("key", "F1")
        game.until(lambda frame: frame["beat"] == 5)
        display.xdotool("mousemove", "213", "180", "click", "1", "key", "Tab", "equal", "equal")
        held = game.until(lambda frame: frame["beat"] == 8)["beat"]
        display.xdotool("key", "ctrl+s")
        next(line for line in game.process.stderr if line.startswith("Saved"))
        assert data.read_text().endswith("move_per_beats: 3  # Quick.\n")
        assert all(game.frame()["beat"] > held for _ in range(3))
        level.write_text("<map")
        assert "is not a whole Tiled map" in game.process.stderr.readline()
        level.write_text(tmx(at(7, "slime", 6, 3)))
        assert game.until(lambda frame: frame["beat"] == 0)["enemies"][0]["id"] == 7


def test_keys_alone_lead_from_the_title_through_a_floor_to_settings_quit_and_continue(display):
    """Without a beat, each press is a beat however late a busy machine comes to it."""

    def press(*keys):
        display.xdotool("key", "--delay", "2", *keys)

    def saved_floors():
        return [
            floor_record
            for path in run_files.saved_runs()
            for floor_record in run_files.read_run(path).floor_records
        ]

    def settings():
        return stored_settings(pytest.fail).value

    expected = Run(Library(Packs()), RunConfig(Mode.NO_BEAT, SEED))
    with no_sound_device() as sound:
        with at_the_title(display, sound) as process:
            press("Down", "Return", "Down", "Down", "Down", "Return", "Return")  # Play, no beat.
            keys = way_down(expected)
            wait_until(lambda: shows_hearts(display))
            press(*keys)
            wait_until(lambda: len(saved_floors()) == 2)
            time.sleep(0.5)  # The first floor leaves the screen.
            wait_until(lambda: shows_hearts(display))
            press("space", "Escape", "Down", "Down", "Return")  # Guard, pause, settings.
            press("Left", "Up", "Up", "Return")  # A lower volume, and the controls.
            press(*["Down"] * 5, "Return", "y", "Escape", "Escape", "q")  # Y is to guard.
            assert process.wait(60) == 0
        assert (settings().master_percent, settings().keys) == (95, {"guard": ["Y"]})
        with at_the_title(display, sound) as process:
            press("Return")
            wait_until(lambda: shows_hearts(display))
            press("space", "e", "y", "Escape", "Down", "Down", "Return", "Left")
            wait_until(lambda: settings().master_percent == 90)
            process.terminate()
            assert process.wait(60) == 128 + signal.SIGTERM
    expected.descend()
    for command in (Command.GUARD, Command.WAIT, Command.GUARD):
        expected.attempt.step(command)
    played, planned = saved_floors(), expected.recording().floor_records
    assert [floor_record.moves for floor_record in played] == [
        floor_record.moves for floor_record in planned
    ]
    assert [list(floor_record.frames()) for floor_record in played] == [
        list(floor_record.frames()) for floor_record in planned
    ]
