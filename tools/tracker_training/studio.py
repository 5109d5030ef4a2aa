"""Plays a score as people would, and records it with the faults of real recordings."""

import ctypes
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from rhythm_dungeon.rhythm.tracking.curves import FloatArray, blur, moving_mean
from tools.tracker_training.composer import pick
from tools.tracker_training.scores import DRUMS, LEAD, Note, Score

RATE = 22_050
SECONDS = 30
_FRAMES = RATE * SECONDS
_FFT_SIZE = 720_000
_HERTZ = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE).astype(np.float32)
_OCTAVES = np.log2(_HERTZ.clip(30) / 30)
_BLOCK_FRAMES = 64
_VOWELS = ((750, 1200, 2600), (300, 2250, 3000), (480, 850, 2600), (520, 1800, 2500))


@dataclass(frozen=True, eq=False)
class Take:
    """Holds a recording, the seconds of its beats, and which of them start bars."""

    samples: FloatArray
    beats: FloatArray
    downbeats: FloatArray


class Synthesiser:
    """Plays notes with one SoundFont, through FluidSynth's library."""

    def __init__(self, sound_font: Path) -> None:
        self._fluid = fluid = ctypes.CDLL("libfluidsynth.so.3")
        fluid.new_fluid_settings.restype = fluid.new_fluid_synth.restype = ctypes.c_void_p
        for level in (2, 3):  # These warn of every instrument that a font lacks.
            fluid.fluid_set_log_function(level, None, None)
        settings = ctypes.c_void_p(fluid.new_fluid_settings())
        fluid.fluid_settings_setnum(settings, b"synth.sample-rate", ctypes.c_double(RATE))
        for name, value in ((b"reverb.active", 0), (b"chorus.active", 0), (b"polyphony", 24)):
            fluid.fluid_settings_setint(settings, b"synth." + name, value)
        self._synth = ctypes.c_void_p(fluid.new_fluid_synth(settings))
        if fluid.fluid_synth_sfload(self._synth, bytes(sound_font), 1) < 0:
            raise FileNotFoundError(sound_font)

    def play(self, notes: list[Note], programs: dict[int, int]) -> FloatArray:
        fluid, synth = self._fluid, self._synth
        fluid.fluid_synth_system_reset(synth)
        fluid.fluid_synth_set_interp_method(synth, -1, 1)
        for channel, program in programs.items():
            fluid.fluid_synth_program_change(synth, channel, program)
        events = [(n.start, int(min(max(n.velocity, 1), 127)), n.channel, n.pitch) for n in notes]
        events += [(n.start + max(n.length - 0.01, 0.03), 0, n.channel, n.pitch) for n in notes]
        sides, done = np.zeros((2, _FRAMES), np.float32), 0
        left, right = (ctypes.c_void_p(side.ctypes.data) for side in sides)
        for seconds, velocity, channel, pitch in [*sorted(events), (SECONDS + 1, 0, 0, 0)]:
            # FluidSynth starts a note at its next block.
            until = min(int(seconds * RATE) - _BLOCK_FRAMES, _FRAMES)
            if until > done:
                fluid.fluid_synth_write_float(synth, until - done, left, done, 1, right, done, 1)
                done = until
            fluid.fluid_synth_noteon(synth, channel, int(pitch), velocity)
        return np.asarray(sides[0] + sides[1])


@dataclass(frozen=True, eq=False)
class Studio:
    """Holds the instruments and the speech that recordings are made with."""

    synthesisers: list[Synthesiser]
    drum_kits: list[Synthesiser]
    speech: list[FloatArray]

    def record(self, random: Generator, score: Score, human: bool) -> Take:
        """Records a stretch of a score, at an exact tempo or at a human one."""
        drummed = any(note.channel == DRUMS for note in score.notes)
        beats = _beat_seconds(random, score, human, expressive=not drummed)
        spare = max(beats[-1] - SECONDS - 1, 0)
        beats -= random.uniform(0, spare) if random.random() < 0.8 else -random.uniform(0, 1)
        # In some takes, someone speaks before the music starts.
        talk_seconds = random.uniform(3, 14) if random.random() < 0.07 else 0
        beats += talk_seconds - beats[0] if talk_seconds else 0
        notes = _perform(random, score, beats, human)
        stems = self._stems(random, score, notes)
        if talk_seconds:
            stems.append((self.talk(random, talk_seconds + random.uniform(-1, 1)), -3))
        elif random.random() < 0.1:
            stems.append((self.talk(random, SECONDS), -3))
        starts = [note.start for note in notes] or [0]
        heard = (beats > max(min(starts) - 0.05, 0)) & (beats < min(max(starts) + 0.5, SECONDS))
        on_bar = np.isin(np.arange(len(beats)), score.downbeats)
        return Take(mix(random, stems), beats[heard], beats[heard & on_bar])

    def talk(self, random: Generator, seconds: float) -> FloatArray:
        """Returns a take's worth of samples, which start with that many seconds of speech."""
        voice, speed = pick(random, self.speech), random.uniform(0.7, 1.2)
        places = random.uniform(0, len(voice) - 2 * _FRAMES) + np.arange(_FRAMES) * speed
        return np.asarray(voice[places.astype(int)] * (np.arange(_FRAMES) < seconds * RATE))

    def _stems(
        self, random: Generator, score: Score, notes: list[Note]
    ) -> list[tuple[FloatArray, float]]:
        """Returns the drums, the bass, the tune and the rest, each with its usual decibels."""
        groups: dict[str, list[Note]] = {}
        for note in notes:
            group = "bass" if 32 <= score.programs.get(note.channel, 0) < 40 else "rest"
            groups.setdefault({DRUMS: "drums", LEAD: "tune"}.get(note.channel, group), []).append(
                note
            )
        stems = []
        for group, part in groups.items():
            player, programs = pick(random, self.synthesisers), score.programs
            fits_a_kit = group == "drums" and all(36 <= note.pitch < 60 for note in part)
            if fits_a_kit and self.drum_kits and random.random() < 0.4:
                player, programs = pick(random, self.drum_kits), {}
                part = [note._replace(channel=0) for note in part]
            if group == "tune" and random.random() < 0.55:
                spoken = random.random() < (0.8 if score.name == "hip_hop" else 0.15)
                samples = (
                    _chant(random, part, self.talk(random, SECONDS))
                    if spoken
                    else _sing(random, part)
                )
            else:
                samples = player.play(part, programs)
            if group == "rest" and random.random() < (0.7 if score.name == "metal" else 0.1):
                samples = np.tanh(samples * random.uniform(1, 8) / (samples.std() + 1e-9))
            stems.append((samples, {"drums": -4.0, "bass": -3.0}.get(group, 0.0)))
        return stems


def read_speech(folder: Path) -> FloatArray:
    """Returns the first few minutes of a folder of Asterisk's recorded prompts, end to end."""
    files = sorted(folder.glob("*.g722"), key=lambda path: -path.stat().st_size)[:40]
    command = f"ffmpeg -v error -f g722 -i - -ar {RATE} -f f32le -".split()
    data = b"".join(path.read_bytes() for path in files)
    return np.frombuffer(subprocess.check_output(command, input=data), np.float32)


def clatter(random: Generator) -> FloatArray:
    """Returns bursts of noise at random moments, like anything from drips to applause."""
    seconds, rate_hertz = np.arange(_FRAMES) / RATE, np.exp(random.uniform(0, 3.5))
    since = seconds - np.maximum.accumulate(seconds * (random.random(_FRAMES) < rate_hertz / RATE))
    return np.asarray(random.normal(0, 1, _FRAMES) * np.exp(-since / random.uniform(0.005, 0.08)))


def _wander(random: Generator, count: int, width: float) -> FloatArray:
    """Returns a random curve with a spread of about 1, which changes over `width` steps."""
    return np.asarray(blur(random.normal(0, 1, count), width) * np.sqrt(3.5 * width))


def _beat_seconds(random: Generator, score: Score, human: bool, expressive: bool) -> FloatArray:
    count = score.downbeats[-1]
    stretch = np.zeros(count)
    if human:
        stretch += _wander(random, count, 10) * random.uniform(0.003, 0.025)
        stretch += _wander(random, count, 1) * random.uniform(0.002, 0.012)
    if human and expressive:
        freedom = random.uniform(0, 1) ** 1.5
        stretch += freedom * 0.05 * (_wander(random, count, 3) + 0.6 * random.normal(0, 1, count))
        # Players slow down into the end of a phrase, and lean on the same beat of every bar.
        for end in score.downbeats[4::4]:
            stretch[end - 3 : end] += freedom * random.uniform(0, 0.25) * np.array([0.2, 0.5, 1])
        stretch += freedom * np.resize(random.normal(0, 0.03, score.downbeats[1]), count)
    return np.cumsum(np.insert(60 / score.bpm * np.exp(stretch), 0, 0))


def _perform(random: Generator, score: Score, beats: FloatArray, human: bool) -> list[Note]:
    """Returns the notes that fall within a take, in seconds, with each player's own timing."""
    looseness = random.uniform(0.003, 0.014) if human else random.uniform(0, 0.004)
    scales = np.ones((16, 1))
    scales[DRUMS], scales[LEAD] = 0.5, random.uniform(1, 3)
    count = 4 * len(beats) + 1
    lags = (
        looseness * scales * (random.normal(0, 0.7, (16, 1)) + random.normal(0, 0.8, (16, count)))
    )
    swell = np.exp(_wander(random, count, 24) * random.uniform(0, 0.15))
    levels, uneven = random.uniform(0.8, 1.15, 16), random.uniform(0.02, 0.14)
    transposition, numbers, notes = random.integers(-3, 4), np.arange(len(beats)), []
    for note in score.notes:
        start, end = np.interp([note.start, note.start + note.length], numbers, beats)
        if -2 < start < SECONDS and note.start < numbers[-1]:
            step = round(4 * note.start)
            lag = lags[note.channel, step] + random.normal(0, looseness / 3)
            velocity = note.velocity * levels[note.channel] * swell[step] * random.normal(1, uneven)
            pitch = note.pitch + int(transposition) * (note.channel != DRUMS)
            if start > 0 or end > 0.1:
                notes.append(Note(start + lag, end - max(start, 0), pitch, velocity, note.channel))
    return notes


def _sing(random: Generator, notes: list[Note]) -> FloatArray:
    """Returns a voice that slides between notes, with vibrato, vowels and consonants."""
    count, low = SECONDS * 200, random.uniform(48, 68) - np.mean([note.pitch for note in notes])
    pitches, vowels, hiss = np.full(count, 60.0), np.zeros((len(_VOWELS), count)), np.zeros(count)
    for note in sorted(notes):
        start, end = (
            max(round(note.start * 200), 0),
            max(round((note.start + note.length) * 200), 0),
        )
        pitches[start:] = note.pitch + 12 * round(low / 12) + random.normal(0, 0.2)
        pitches[start : start + 12] -= pick(random, (0, 0, 1, 2))
        vowels[random.integers(len(_VOWELS)), start:end] = random.uniform(0.5, 1)
        if random.random() < 0.65:
            consonant = slice(max(start - random.integers(4, 20), 0), start)
            vowels[:, consonant] *= 0.15
            hiss[consonant] = pick(random, (0, 0.05, 0.3))
    vibrato = np.sin(np.cumsum(random.uniform(0.15, 0.2) + 0.01 * _wander(random, count, 30)))
    pitches = blur(pitches - 60, random.uniform(2, 7)) + 60 + 0.15 * _wander(random, count, 8)
    pitches += vibrato * random.uniform(0, 0.6)
    steps = np.arange(_FRAMES) * 200 // RATE
    turns = np.cumsum((440 / RATE * 2 ** ((pitches - 69) / 12))[steps])
    noise = random.standard_normal(_FRAMES, np.float32)
    source = np.fft.rfft((turns % 1 - 0.5).astype(np.float32) + 0.01 * noise, _FFT_SIZE)
    voice, softness = np.diff(noise, prepend=0) * blur(hiss, 1)[steps] * 0.15, random.uniform(1, 5)
    for formants, levels in zip(_VOWELS, vowels, strict=True):
        shape = sum(1 / (1 + ((_HERTZ - hertz) / 130) ** 2) for hertz in formants) + 0.3 / (
            1 + _HERTZ / 600
        )
        voice += np.fft.irfft(source * shape)[:_FRAMES] * blur(levels, softness)[steps]
    return np.asarray(voice)


def _chant(random: Generator, notes: list[Note], speech: FloatArray) -> FloatArray:
    """Returns syllables of speech, one to each note, as in rap."""
    levels = blur(np.abs(speech).reshape(-1, 225).mean(axis=1), 2)
    rises = np.diff(levels)
    peaks = (rises[1:-1] > rises[:-2]) & (rises[1:-1] >= rises[2:]) & (rises[1:-1] > rises.std())
    syllables, voice = (np.flatnonzero(peaks) - 2).clip(0) * 225, np.zeros(_FRAMES, np.float32)
    for note in notes:
        space = voice[max(round((note.start - 0.035) * RATE), 0) :][
            : round(min(note.length, 0.4) * RATE)
        ]
        sound = speech[pick(random, [0, *syllables]) :][: len(space)]
        ramp = np.arange(len(sound)) / 200
        space[: len(sound)] += sound * np.minimum(ramp, ramp[::-1]).clip(0, 1)
    return voice


def mix(random: Generator, stems: list[tuple[FloatArray, float]]) -> FloatArray:
    """Mixes stems with a random balance, tone, room, compression, tuning of levels and hiss."""

    def tone(decibels: float) -> FloatArray:
        gains = 10 ** (random.normal(0, decibels, 10) / 20)
        return np.asarray(np.interp(_OCTAVES, range(10), gains), np.float32)

    dry, wet = np.zeros((2, len(_HERTZ)), np.complex64)
    room = pick(random, (0.05, 0.2, 0.4, 0.7, 1.2))
    for samples, decibels in stems:
        loud = np.sqrt(np.quantile(np.mean(samples.reshape(SECONDS, -1) ** 2, axis=1), 0.9))
        gain = 10 ** (random.normal(decibels, 4.5) / 20) / (loud + 1e-5)
        spectrum = np.fft.rfft((samples * gain).astype(np.float32), _FFT_SIZE) * tone(3)
        dry += spectrum
        wet += spectrum * random.uniform(0.3, 1) * room
    seconds = np.arange(2 * RATE) / RATE
    echo = random.normal(0, 1, len(seconds)) * np.exp(-seconds / random.uniform(0.05, 0.35))
    echo *= seconds > random.uniform(0.005, 0.03)
    echo = (echo / np.linalg.norm(echo)).astype(np.float32)
    dry += wet * np.fft.rfft(echo, _FFT_SIZE) / (1 + _HERTZ / 6000)
    top, bottom = pick(random, (3500, 5000, 8000, 1e5, 1e5, 1e5)), pick(random, (20, 30, 60, 150))
    dry *= tone(3) / (1 + (_HERTZ / top) ** 8) / (1 + (bottom / _HERTZ.clip(1)) ** 3)
    samples = np.fft.irfft(dry)[:_FRAMES]
    samples /= samples.std() + 1e-9
    levels = moving_mean(np.mean(samples.reshape(-1, 105) ** 2, axis=1), pick(random, (3, 10, 60)))
    samples *= np.repeat((levels + 0.1) ** -random.uniform(0, 0.35), 105)
    samples += random.standard_normal(_FRAMES, np.float32) * 10 ** random.uniform(-3.5, -1.3)
    return np.asarray(0.9 * np.tanh(samples / pick(random, (2, 4, 10, 10))), np.float32)
