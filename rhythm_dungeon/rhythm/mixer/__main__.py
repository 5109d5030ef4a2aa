"""The mixer process reads commands on standard input, and writes reports on standard output."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import NoReturn

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.child_process import connect_to_parent, write_message
from rhythm_dungeon.rhythm.mixer.devices import OutputDevice, device_names, open_output
from rhythm_dungeon.rhythm.mixer.messages import (
    BadFiles,
    ClockReport,
    Devices,
    ListDevices,
    Load,
    LoadProgress,
    MixerCommand,
    MixerReport,
    NoDevice,
)
from rhythm_dungeon.rhythm.mixer.mixer import Mixer, load_mixer

_Reporter = Callable[[MixerReport], None]

_REPORT_SECONDS = 0.02
_SETTLE_SECONDS = 0.1
_FIRST_RETRY_SECONDS = 0.5
_LAST_RETRY_SECONDS = 3.0
_TRIES_PER_DELAY = 120


def main() -> None:
    messages, pipe = connect_to_parent()
    first, report = next(messages, None), partial(write_message, pipe)
    # The watch on the game starts first, because a long song takes seconds to load.
    loaded: Future[Mixer] = Future()
    commanded = threading.Event()
    watch = partial(_forward_commands, messages, loaded, commanded)
    threading.Thread(target=watch, daemon=True).start()
    if isinstance(first, ListDevices):
        report(Devices(device_names(first.try_pyaudio)))
    elif isinstance(first, Load):
        try:
            mixer, layer_fault = load_mixer(first, lambda share: report(LoadProgress(share)))
        except InputError as error:
            report(BadFiles(error.problems))
        else:
            loaded.set_result(mixer)
            if first.standby:
                report(LoadProgress(1))
                commanded.wait()
            _report_progress(mixer, _wait_for_output(mixer, first, report), layer_fault, report)
    os._exit(0)  # An orderly exit would wait for the pipe that the other thread is reading.


def _wait_for_output(mixer: Mixer, load: Load, report: _Reporter) -> OutputDevice:
    tries = 0
    while True:
        output = open_output(mixer, load.device, load.try_pyaudio)
        if output is None and load.device and load.or_default:
            output = open_output(mixer, None, load.try_pyaudio)
        if output is not None:
            return output
        report(NoDevice(tries := tries + 1))
        # A machine that has no sound at all is asked less and less often.
        rest_seconds = _FIRST_RETRY_SECONDS * (1 + tries // _TRIES_PER_DELAY)
        time.sleep(min(rest_seconds, _LAST_RETRY_SECONDS))


def _forward_commands(
    commands: Iterator[MixerCommand], mixer: Future[Mixer], commanded: threading.Event
) -> NoReturn:
    for command in commands:
        commanded.set()
        mixer.result().submit(command)
    # The pipe closes however the game ends. An orderly exit could hang on a stuck device.
    os._exit(0)


def _report_progress(
    mixer: Mixer, output: OutputDevice, layer_fault: str | None, report: _Reporter
) -> NoReturn:
    """Sends reports for ever. If the game stops reading, this blocks, and the sound plays on."""
    clock = mixer.clock
    # The first callbacks come in a burst, to fill the device's buffer, and tell no time.
    while clock.stream_frames < (output.latency_seconds + _SETTLE_SECONDS) * mixer.rate:
        time.sleep(_REPORT_SECONDS)
    while True:
        lead_seconds = clock.lead_seconds - output.latency_seconds
        report(
            ClockReport(output.name, output.device, clock.stream_frames, lead_seconds, layer_fault)
        )
        time.sleep(_REPORT_SECONDS)


if __name__ == "__main__":
    main()
