"""Makes short songs with known bars, each built round something that misleads a beat tracker.

python -m tools.benchmarks.synthetic_songs FOLDER

writes them as songs for tools/benchmarks/tracker.py. The tests use them too.
"""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt
import soundfile

Floats = npt.NDArray[np.float64]

RATE = 22_050
_FIRST_BEAT_SECONDS = 0.137
_CHORDS = ((0, 3, 7), (-4, 0, 3), (-2, 2, 5), (-5, -1, 2))


@dataclass(frozen=True)
class Groove:
    """A groove describes a short song: its tempo, its feel and one bar for each instrument."""

    bpm: float
    parts: Mapping[str, str]
    """Each instrument has a bar of equal steps: X loud, x plain, o soft, - held and . silent."""
    beats_per_bar: int = 4
    swing: float = 0.5
    """The second half of a beat starts this far through it."""
    speed: Callable[[Floats], Floats] = np.ones_like
    """This gives the tempo as a multiple of `bpm`, from the progress through the song, 0 to 1."""
    hushed: tuple[float, float] = (0, 0)
    """Only a quiet pad plays in this stretch of the song, whose ends are from 0 to 1."""
    jitter_seconds: float = 0

    def render(self, seconds: float = 40) -> tuple[Floats, Floats]:
        """Returns the song's samples and the times of its beats."""
        count = round(seconds * self.bpm / 60)
        lengths = 60 / self.bpm / self.speed(np.arange(count) / count)
        beats = _FIRST_BEAT_SECONDS + np.concatenate([[0], np.cumsum(lengths)])
        samples = np.zeros(round((beats[-1] + 3) * RATE))
        random = np.random.default_rng(0)

        def seconds_at(beat: float) -> float:
            swung = beat // 1 + np.interp(beat % 1, [0, 0.5, 1], [0, self.swing, 1])
            return float(np.interp(swung, np.arange(len(beats)), beats))

        for bar, first_beat in enumerate(range(0, count, self.beats_per_bar)):
            hushed = self.hushed[0] <= first_beat / count < self.hushed[1]
            for name, steps in ({"pad": "o---"} if hushed else self.parts).items():
                step_beats = self.beats_per_bar / len(steps)
                for index, step in enumerate(steps):
                    beat = first_beat + index * step_beats
                    if step in "Xxo" and beat < count:
                        held = len(steps[index:]) - len(steps[index + 1 :].lstrip("-"))
                        length = round(held * step_beats * 60 / self.bpm, 2)
                        sound = _sound(name, _CHORDS[bar % len(_CHORDS)], length)
                        at = seconds_at(beat) + random.normal(0, self.jitter_seconds)
                        level = {"X": 1, "x": 0.6, "o": 0.3}[step]
                        samples[round(at * RATE) :][: len(sound)] += level * sound
        samples = samples[: round((beats[-1] - 0.05) * RATE)]
        return 0.8 * samples / np.abs(samples).max(), beats[:-1]


@cache
def _sound(name: str, chord: tuple[int, ...], held_seconds: float) -> Floats:
    seconds = np.arange(round(max(held_seconds, 0.3) * RATE)) / RATE
    noise = np.random.default_rng(1).normal(0, 0.4, len(seconds))
    gate = np.clip((held_seconds - seconds) / 0.03, 0, 1)

    def fading(fade_seconds: float) -> Floats:
        return np.exp(-seconds / fade_seconds)

    def tone(hertz: float, semitones: tuple[int, ...], partials: int) -> Floats:
        turns = np.outer([hertz * 2 ** (step / 12) for step in semitones], seconds)
        waves = [np.sin(2 * np.pi * n * turns) / n**1.5 for n in range(1, partials + 1)]
        return np.asarray(np.sum(waves, axis=(0, 1)) * gate)

    sounds: dict[str, Callable[[], Floats]] = {
        "click": lambda: np.sin(2 * np.pi * 1000 * seconds) * fading(0.008),
        "kick": lambda: np.sin(2 * np.pi * (50 * seconds + 3 * (1 - fading(0.02)))) * fading(0.06),
        "snare": lambda: (noise + 0.5 * np.sin(2 * np.pi * 190 * seconds)) * fading(0.05),
        "hat": lambda: 0.3 * np.diff(noise, 2, prepend=[0, 0]) * fading(0.03),
        "bass": lambda: 0.4 * tone(73.4, chord[:1], 5) * fading(0.8),
        "keys": lambda: 0.2 * tone(293.7, chord, 8) * fading(0.4),
        "pad": lambda: 0.08 * tone(293.7, chord, 3) * (1 - fading(0.4)),
    }
    return sounds[name]()


ROCK = Groove(124, {"kick": "X...Xx..", "snare": ".X.X", "hat": "xoxoxoxo", "bass": "x-xxx-xx"})
GROOVES = {
    "rock": ROCK,
    "swing": Groove(138, {"hat": "x.Xxx.Xx", "bass": "xxxx", "keys": "x..x...."}, swing=2 / 3),
    "light_swing": replace(ROCK, bpm=96, swing=0.58),
    "waltz": Groove(156, {"bass": "X-.", "keys": ".xx"}, beats_per_bar=3),
    "slow_waltz": Groove(
        93, {"kick": "X..", "bass": "x--", "hat": "xoxoxo", "keys": ".xx"}, beats_per_bar=3
    ),
    "jig": Groove(112, {"kick": "Xx", "bass": "x-.x-.", "keys": "XooXoo"}, beats_per_bar=2),
    "syncopated_bass": Groove(
        104,
        {
            "kick": "X.....x...x.....",
            "snare": ".X.X",
            "hat": "xoxoxoxo",
            "bass": "X--X--X-...X-.X-",
        },
    ),
    "off_beat_hats": Groove(
        128, {"kick": "xxxx", "hat": ".X.X.X.X", "bass": ".X.X.X.X", "pad": "x---"}
    ),
    "skank": Groove(116, {"kick": "x.x.", "snare": ".o.o", "keys": ".X.X.X.X", "bass": "x-x-x--x"}),
    "tresillo": Groove(
        100, {"kick": "XXXX", "snare": "...x..x....x..x.", "bass": "x--x--x-x--x--x-"}
    ),
    "breakbeat": Groove(
        172, {"kick": "X....X..", "snare": ".X.X", "hat": "xxxxxxxx", "bass": "x-------"}
    ),
    "quiet_intro": replace(ROCK, bpm=133.3, hushed=(0, 0.35)),
    "break": replace(ROCK, bpm=109, hushed=(0.35, 0.65)),
    "tempo_change": replace(ROCK, bpm=110, speed=lambda share: np.where(share < 0.5, 1, 1.27)),
    "speeding_up": replace(ROCK, bpm=105, speed=lambda share: 1 + 0.25 * share),
    "live_band": replace(
        ROCK, speed=lambda share: 1 + 0.03 * np.sin(11 * share), jitter_seconds=0.006
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Write songs with known beats into a folder.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, groove in GROOVES.items():
        samples, beats = groove.render()
        soundfile.write(folder / f"{name}.flac", samples, RATE)
        np.savetxt(folder / f"{name}.beats", beats, "%.4f")
        np.savetxt(folder / f"{name}.downbeats", beats[:: groove.beats_per_bar], "%.4f")


if __name__ == "__main__":
    main()
