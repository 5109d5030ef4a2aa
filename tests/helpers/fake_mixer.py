"""These fakes stand in for the mixer's processes and the audio devices, on a fake clock."""

from dataclasses import replace
from pathlib import Path

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import BadFiles, ClockReport, LoadProgress, NoDevice
from rhythm_dungeon.rhythm.song import Song

LOADING_SECONDS = 0.3


def song(name="a.ogg", bpm=120, offset_seconds=0.0, confidence=1.0, layer=None):
    grid = BeatGrid.steady(bpm, offset_seconds, 8)
    return Song(Path(name), grid, confidence=confidence, duration_seconds=8, layer=layer)


class FakeMixer:
    """Reports as a mixer process would, and records the commands that it is sent."""

    def __init__(self, machine, load):
        self.machine, self.load, self.started_at = machine, load, machine.now
        self.running, self.report, self.sent = True, None, []

    def send(self, command):
        self.sent.append(command)

    def close(self):
        self.running = False

    def work(self):
        machine, load, age = self.machine, self.load, self.machine.now - self.started_at
        device = load.device
        if device is None or (device not in machine.devices and load.or_default):
            device = next(iter(machine.devices), None)
        if machine.hangs(load):
            return
        if age < LOADING_SECONDS:
            self.report = LoadProgress(age / LOADING_SECONDS)
        elif load.song.path.name in machine.bad_files:
            self.report, self.running = BadFiles((f"{load.song.path}: no such file",)), False
        elif load.standby and not self.sent:
            self.report = LoadProgress(1)
        elif isinstance(self.report, ClockReport):
            if self.report.device in machine.devices:
                self.report = replace(self.report, stream_frames=round(age * 1000))
        elif device in machine.devices:
            layer = load.song.layer
            fault = f"{layer}: the file is empty" if layer in machine.bad_layers else None
            self.report = ClockReport("", device, 0, -self.started_at, fault)
        else:
            self.report = NoDevice(round(age * 2))


class Machine:
    """Holds the fake clock, the audio devices and the mixers that have been started."""

    def __init__(self, *devices):
        self.devices, self.bad_files, self.bad_layers = list(devices), set(), set()
        self.hangs = lambda load: False
        self.now, self.mixers = 100.0, []

    @property
    def running(self):
        return [mixer for mixer in self.mixers if mixer.running]

    def start(self, load):
        self.mixers.append(FakeMixer(self, load))
        return self.mixers[-1]

    def run(self, seconds, each_frame):
        for _ in range(round(seconds * 50)):
            self.now += 0.02
            for mixer in self.running:
                mixer.work()
            each_frame(self.now)
