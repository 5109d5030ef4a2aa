"""The real window, on a private display, with real key presses and a real sound server."""

import json
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from needs import need, need_pyaudio
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.ui.keys import HeldKeys
from sound_server import RATE, no_sound_device, record, sound_server
from tmx import at, tmx
from virtual_display import virtual_display

HEART_RED = (242, 53, 63)


class Game:
    def __init__(self, process, display):
        self.process, self.display = process, display

    def frame(self):
        return json.loads(self.process.stdout.readline())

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
    with virtual_display() as display:
        yield display


@contextmanager
def playing(display, sound, *arguments, beats=60):
    line = [
        sys.executable,
        "-m",
        "rhythm_dungeon",
        "play",
        "--json",
        f"--beats={beats}",
        *arguments,
    ]
    env, pipe = sound.env | display.variables, subprocess.PIPE
    with subprocess.Popen(line, env=env, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            game = Game(process, display)
            assert game.frame()["beat"] == 0
            display.focus("Rhythm Dungeon")
            yield game
        finally:
            process.kill()


def likeness(recording, excerpt):
    """The best normalised correlation of the excerpt with any part of the recording."""
    size = len(recording) + len(excerpt)
    spectrum = np.fft.rfft(recording, size) * np.conj(np.fft.rfft(excerpt, size))
    start = int(np.argmax(np.fft.irfft(spectrum, size)[: len(recording) - len(excerpt)]))
    return np.corrcoef(recording[start : start + len(excerpt)], excerpt)[0, 1]


def test_keys_move_the_hero_and_the_recording_holds_the_music(display):
    need("pulseaudio", "parec")
    need_pyaudio()
    with sound_server() as server, record(server) as recording, playing(display, server) as game:
        tiles = [game.press(key)["player"]["tile"] for key in ("Right", "s", "a", "Up")]
        assert tiles == [[4, 5], [4, 6], [3, 6], [3, 5]]
        hearts = np.array(display.screenshot().crop((0, 0, 300, 60)))
        assert (hearts == HEART_RED).all(axis=-1).sum() > 1000
        display.xdotool("key", "Escape", "q")
        assert (game.process.wait(10), game.process.stderr.read()) == (0, "")
    song = decode(Packs().songs()["crypt_steps"]).samples[:, 0]
    starts = range(RATE, 5 * RATE, RATE // 2)
    scores = [likeness(recording.samples[:, 0], song[s : s + RATE // 2]) for s in starts]
    assert np.median(scores) > 0.95


def test_without_a_device_it_says_so_and_a_key_held_for_five_beats_acts_once(display):
    with no_sound_device() as sound, playing(display, sound) as game:
        assert "silent clock" in game.process.stderr.readline()
        game.frame()
        display.xdotool("keydown", "Right")
        try:
            first = game.until(lambda frame: frame["player"]["streak"])
            held = [game.frame()["player"]["tile"] for _ in range(5)]
        finally:
            display.xdotool("keyup", "Right")
        assert [first["player"]["tile"], *held] == [[4, 5]] * 6


def test_retry_from_the_pause_screen_starts_again(display, write):
    level = write(
        "a.tmx", tmx(at(2, "exit", 3, 1), at(3, "sign", 1, 2, text="Привет, 世界 &lt;b>{x}"))
    )
    with no_sound_device() as sound, playing(display, sound, str(level), "--overlay") as game:
        moved = game.press("Right")
        display.xdotool("key", "Escape")
        display.xdotool("key", "r")
        again = game.until(lambda frame: frame["player"]["tile"] == [1, 1])
        assert (moved["player"]["tile"], again["beat"]) == ([2, 1], 0)
        game.press("Right")
        assert game.press("Right")["outcome"] == "won"
        assert game.process.wait(10) == 0


def test_the_other_moves_and_the_showcases_keys(display):
    with no_sound_device() as sound, playing(display, sound, "showcase") as game:
        moments = [game.press(key)["events"][0]["moment"] for key in ("shift+d", "space", "x", "g")]
        assert moments == ["dodge", "guard", "charge", "drop"]
        display.xdotool("key", "6")
        jump = game.until(lambda frame: any(e["moment"] == "jump" for e in frame["events"]))
        assert jump["events"][0]["name"] == "Boss Arena"


def test_a_key_that_the_system_repeats_counts_once():
    keys = HeldKeys()
    assert [keys.press(1, now) for now in range(5)] == [True, False, False, False, False]
    keys.release(1)
    assert keys.press(1, 5)
    keys.release_all()
    assert keys.press(1, 6)
