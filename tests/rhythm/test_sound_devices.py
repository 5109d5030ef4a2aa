"""The mixer's real process plays on a private sound server, and copes with having none."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.audio_output import LOST, NO_DEVICE, NO_START, STALLED, DeviceSearch
from rhythm_dungeon.rhythm.child_process import read_messages, write_message
from rhythm_dungeon.rhythm.mixer.messages import ClockReport, Load, LoadProgress, Resume
from tests.helpers.required_programs import need, need_pyaudio
from tools.benchmarks.metronome import song_frames_in, start_song, write_counting_song
from tools.harness.sound_server import RATE, no_sound_device, record, sound_server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hide its devices")

ROOT = Path(__file__).parents[2]
GAME = """
import sys
from pathlib import Path
from tools.benchmarks.metronome import start_song
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import Song

output = start_song(Song(Path(sys.argv[1]), BeatGrid.steady(120, 0, 2)), {})
try:
    print(output.trouble, flush=True)
    sys.stdin.read()
except KeyboardInterrupt:
    pass
"""


@pytest.fixture
def song(tmp_path):
    return write_counting_song(tmp_path / "größe 曲.wav", seconds=2)


@pytest.fixture
def server(monkeypatch):
    need("pulseaudio", "parec")
    with sound_server(["Speakers", "Headphones"]) as server:
        enter(server, monkeypatch)
        yield server


@pytest.fixture
def no_device(monkeypatch):
    with no_sound_device() as nothing:
        enter(nothing, monkeypatch)
        yield


def enter(sound_system, monkeypatch):
    for name, value in sound_system.variables.items():
        monkeypatch.setenv(name, value)


def replace_module(name, source, folder, monkeypatch):
    (folder / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(folder))


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def run_until(audio_output, condition):
    wait_until(lambda: audio_output.update(time.perf_counter()) or condition())


def mixer_of(parent_id):
    [mixer_id] = [
        int(child)
        for child in Path(f"/proc/{parent_id}/task/{parent_id}/children").read_text().split()
        if b"rhythm.mixer\0" in Path(f"/proc/{child}/cmdline").read_bytes()
    ]
    return mixer_id


def fill_pipe(path):
    end = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    os.write(end, bytes(1 << 21))  # takes as much as fits
    os.close(end)


@contextmanager
def game_process(song):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", GAME, song.path]
    with subprocess.Popen(command, text=True, start_new_session=True, cwd=ROOT, **pipes) as game:
        assert game.stdout.readline() == "None\n"
        yield game


def assert_plays_through_its_loop_point(song, server, output):
    with record(server) as recording, closing(start_song(song, {})) as audio_output:
        playback = audio_output.playback
        wait_until(lambda: playback.seconds_at(time.perf_counter()) > 3)
        assert (playback.output, audio_output.heard_on, audio_output.trouble) == (
            output,
            "Speakers",
            None,
        )
    frames = song_frames_in(recording.samples)
    frames = frames[frames >= 0]
    # A busy machine may drop a block, but what is played must be the song, in order.
    assert len(frames) > 2.2 * RATE
    assert np.mean(np.diff(frames) == 1) > 0.999
    assert np.count_nonzero(np.diff(frames) < -RATE) == 1


def test_pyaudio_plays_the_song(song, server):
    need_pyaudio()
    assert_plays_through_its_loop_point(song, server, "PyAudio")


def test_miniaudio_plays_when_pyaudio_is_missing(song, server, tmp_path, monkeypatch):
    replace_module("pyaudio", "raise ImportError", tmp_path, monkeypatch)
    assert_plays_through_its_loop_point(song, server, "miniaudio")


def test_miniaudio_takes_over_when_pyaudio_finds_no_device(song, server):
    need_pyaudio()
    Path(server.variables["ALSA_CONFIG_PATH"]).write_text("pcm.!default { type absent }")
    with closing(start_song(song, {})) as audio_output:
        assert audio_output.playback.output == "miniaudio"


def test_miniaudio_takes_over_when_pyaudio_kills_the_mixer(song, server, tmp_path, monkeypatch):
    replace_module("pyaudio", "import os; os._exit(1)", tmp_path, monkeypatch)
    with closing(start_song(song, {})) as audio_output:
        assert audio_output.playback.output == "miniaudio"


def test_scheduled_sound_lands_on_its_sample_of_the_song_after_a_pause(song, server, tmp_path):
    soundfile.write(tmp_path / "tick.wav", [[0.5, 0]], RATE)
    sounds = {"tick": tmp_path / "tick.wav"}
    with record(server) as recording, closing(start_song(song, sounds)) as audio_output:
        playback = audio_output.playback
        playback.pause(time.perf_counter())
        playback.play("tick", at_seconds=1.5)
        time.sleep(0.2)
        playback.resume(time.perf_counter())
        wait_until(lambda: recording.samples[:, 0].max() > 0.4)
    ticks = recording.samples[recording.samples[:, 0] > 0.4]
    assert song_frames_in(ticks - [0.5, 0]).tolist() == [1.5 * RATE]


@pytest.mark.parametrize(("device", "output"), [("Headphones", "miniaudio"), ("jack", "PyAudio")])
def test_a_chosen_device_takes_the_song_over(song, server, device, output):
    need_pyaudio()
    with Path(server.variables["ALSA_CONFIG_PATH"]).open("a") as config:
        address = server.variables["PULSE_SERVER"]
        config.write(f'pcm.jack {{ type pulse server "{address}" device Headphones }}')
    assert DeviceSearch(time.perf_counter()).wait() == ("Speakers", "Headphones", "jack")
    with record(server, "Headphones") as recording, closing(start_song(song, {})) as audio_output:
        assert not recording.samples.any()
        audio_output.choose_device(device, time.perf_counter())
        run_until(audio_output, lambda: audio_output.heard_on == device and recording.samples.any())
        assert audio_output.playback.output == output


def test_a_preloaded_song_plays_though_its_file_has_gone(song, server, tmp_path):
    coming = write_counting_song(tmp_path / "coming.wav", seconds=2)
    with closing(start_song(song, {})) as audio_output:
        audio_output.preload(coming)
        wait_until(lambda: audio_output._standby[1].report == LoadProgress(1))
        coming.path.unlink()
        audio_output.load(coming, time.perf_counter())
        run_until(audio_output, lambda: audio_output.song is coming)
        assert (audio_output.heard_on, audio_output.trouble) == ("Speakers", None)


def test_no_device_gives_a_silent_clock_a_reason_and_no_chatter(song, no_device, capfd):
    with closing(start_song(song, {})) as audio_output:
        now, playback = time.perf_counter(), audio_output.playback
        assert audio_output.trouble == NO_DEVICE
        assert playback.seconds_at(now + 2) - playback.seconds_at(now) == pytest.approx(2)
    assert capfd.readouterr() == ("", "")


def test_mixer_that_crashes_on_start_says_so(song, no_device, tmp_path, monkeypatch):
    replace_module("miniaudio", "raise ImportError", tmp_path, monkeypatch)
    with closing(start_song(song, {})) as audio_output:
        assert audio_output.trouble == NO_START


def test_current_directory_cannot_shadow_the_package(song, no_device, tmp_path, monkeypatch):
    (tmp_path / "rhythm_dungeon.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with closing(start_song(song, {})) as audio_output:
        assert audio_output.trouble == NO_DEVICE


def test_broken_sound_is_an_input_error_even_without_a_device(song, no_device, tmp_path):
    with pytest.raises(InputError, match=r"hit\.ogg: no such file"):
        start_song(song, {"hit": tmp_path / "hit.ogg"})


@pytest.mark.parametrize("mishap", ["mixer killed", "mixer frozen", "server frozen"])
def test_the_sound_comes_back_in_phase(song, server, mishap):
    with closing(start_song(song, {})) as audio_output:
        started_at = time.perf_counter()
        started_seconds = audio_output.playback.seconds_at(started_at)
        victim = server.process.pid if mishap == "server frozen" else mixer_of(os.getpid())
        os.kill(victim, signal.SIGKILL if mishap == "mixer killed" else signal.SIGSTOP)
        for _ in range(5000):  # far more than a pipe holds
            audio_output.playback.play("tick")
        run_until(audio_output, lambda: audio_output.trouble)
        assert audio_output.trouble == (LOST if mishap == "mixer killed" else STALLED)
        server.process.send_signal(signal.SIGCONT)
        run_until(audio_output, lambda: audio_output.trouble is None)
        now = time.perf_counter()
        played_seconds = audio_output.playback.seconds_at(now) - started_seconds
        assert played_seconds == pytest.approx(now - started_at, abs=0.2)


def test_music_plays_on_when_nobody_reads_the_reports(song, server):
    command = [sys.executable, "-m", "rhythm_dungeon.rhythm.mixer"]
    with (
        record(server) as recording,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as mixer,
    ):
        write_message(mixer.stdin, Load(song, {}))
        next(report for report in read_messages(mixer.stdout) if isinstance(report, ClockReport))
        fill_pipe(f"/proc/self/fd/{mixer.stdout.fileno()}")
        write_message(mixer.stdin, Resume(origin_seconds=0))
        wait_until(lambda: song_frames_in(recording.samples).max() > RATE)
        mixer.stdin.close()
        mixer.wait(30)
    assert mixer.returncode == 0


@pytest.mark.parametrize("ending", ["killed", "interrupted", "finished"])
def test_mixer_never_outlives_the_game(song, server, ending):
    with game_process(song) as game:
        mixer = os.pidfd_open(mixer_of(game.pid))
        if ending == "killed":
            game.kill()
        elif ending == "interrupted":
            os.killpg(game.pid, signal.SIGINT)
        assert game.communicate(timeout=30) == ("", "")
        ended, _, _ = select.select([mixer], [], [], 30)
        os.close(mixer)
        assert ended == [mixer]
