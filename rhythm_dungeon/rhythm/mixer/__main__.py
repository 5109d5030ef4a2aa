"""The mixer process: commands come in on standard input, and reports go out on standard output."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import IO, NoReturn

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.mixer.loop import Loop
from rhythm_dungeon.rhythm.mixer.messages import (
    BadFiles,
    Command,
    Load,
    NoDevice,
    Progress,
    read_messages,
    write_message,
)
from rhythm_dungeon.rhythm.mixer.mixer import Mixer
from rhythm_dungeon.rhythm.mixer.outputs import Output, open_output
from rhythm_dungeon.rhythm.mixer.resampling import resample

_REPORT_SECONDS = 0.02
_SETTLE_SECONDS = 0.1


def main() -> None:
    # Ctrl-C reaches both processes. What it means is for the game to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    messages = read_messages(_take_over(0, "rb"))
    reports = _take_over(1, "wb")
    load = next(messages, None)
    if load is None:
        return
    # The watch on the game starts first, because a long song takes seconds to load.
    loaded: Future[Mixer] = Future()
    threading.Thread(target=_obey_until_orphaned, args=(messages, loaded), daemon=True).start()
    try:
        mixer = _load_mixer(load)
    except InputError as error:
        write_message(reports, BadFiles(error.problems))
        return
    loaded.set_result(mixer)
    output = open_output(mixer, load.try_pyaudio)
    if output is None:
        write_message(reports, NoDevice())
        return
    _report_progress(reports, mixer, output)


def _take_over(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream to where no audio library can print into it or wait on it."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipe


def _load_mixer(load: Load) -> Mixer:
    music = decode(load.song.path)
    sounds = {name: resample(decode(path), music.rate) for name, path in load.sounds.items()}
    return Mixer(Loop(music, load.song.grid), sounds)


def _obey_until_orphaned(commands: Iterator[Command], mixer: Future[Mixer]) -> NoReturn:
    for command in commands:
        mixer.result().submit(command)
    # The pipe closes however the game ends. An orderly exit could hang on a stuck device.
    os._exit(0)


def _report_progress(reports: IO[bytes], mixer: Mixer, output: Output) -> NoReturn:
    """If the game stops reading, this thread blocks, and the audio thread plays on."""
    clock = mixer.clock
    # The first callbacks come in a burst, to fill the device's buffer, and tell no time.
    while clock.stream_frames < (output.latency_seconds + _SETTLE_SECONDS) * mixer.rate:
        time.sleep(_REPORT_SECONDS)
    while True:
        lead_seconds = clock.lead_seconds - output.latency_seconds
        write_message(reports, Progress(output.name, clock.stream_frames, lead_seconds))
        time.sleep(_REPORT_SECONDS)


if __name__ == "__main__":
    main()
