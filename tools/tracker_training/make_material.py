"""Makes 30 s recordings with known beats and bars, to train or to score the beat tracker.

python -m tools.tracker_training.make_material training FOLDER --count 3000
python -m tools.tracker_training.make_material human FOLDER --count 100

`training` writes spectra for train.py. `steady` and `human` write songs for
tools/benchmarks/tracker.py, from pieces, a SoundFont and a speaker that training leaves out.
CONTRIBUTING.md lists the Debian packages that it needs.
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.tracking.curves import FloatArray
from rhythm_dungeon.rhythm.tracking.features import Spectrograms, measure_spectra
from tools.tracker_training.composer import accompany, compose, pick
from tools.tracker_training.scores import DRUMS, Score, game_scores, read_midi
from tools.tracker_training.studio import (
    RATE,
    SECONDS,
    Studio,
    Synthesiser,
    Take,
    clatter,
    mix,
    read_speech,
)

_KINDS = ("training", "steady", "human")
_SOUNDS = Path("/usr/share/sounds")
_SPEECH = Path("/usr/share/asterisk/sounds")
_HELD_OUT_EVERY = 4


def _studio(training: bool) -> Studio:
    if not training:
        synthesiser = Synthesiser(_SOUNDS / "sf3/MuseScore_General_Lite.sf3")
        return Studio([synthesiser], [], [read_speech(_SPEECH / "es_MX_f_Allison")])
    fluid, tim, csound, *kits = (
        Synthesiser(_SOUNDS / f"sf2/{name}.sf2")
        for name in (
            "FluidR3_GM",
            "TimGM6mb",
            "sf_GMbank",
            "Black_Pearl_4_LV2",
            "Red_Zeppelin_4_LV2",
        )
    )
    speakers = ("fr_CA_f_June", "it_IT_m_Carlo", "ru_RU_f_IvrvoiceRU")
    speech = [*(read_speech(_SPEECH / name) for name in speakers), _synthetic_speech()]
    return Studio([fluid, fluid, tim, csound], kits, speech)


def _synthetic_speech() -> FloatArray:
    text = Path("/usr/share/common-licenses/GPL-3").read_text()[:5000]
    sound = subprocess.check_output(["espeak-ng", "--stdout", "--stdin"], input=text.encode())
    return np.frombuffer(sound[44:], np.int16).astype(np.float32) / 2**15


def _training_take(random: Generator, studio: Studio, pieces: list[Score]) -> tuple[str, Take]:
    draw = random.random()
    if draw < 0.045:
        sound = studio.talk(random, SECONDS) if draw < 0.02 else clatter(random)
        return "no_beat", Take(mix(random, [(sound, 0)]), np.array([]), np.array([]))
    score = pick(random, pieces) if draw < 0.2 else accompany(random) if draw < 0.5 else None
    score = score if score and score.notes else compose(random)
    notes = score.notes
    if draw < 0.5 and random.random() < 0.25:
        notes = [note for note in notes if note.channel != DRUMS] or notes
    if random.random() < 0.05:
        alone = pick(random, notes).channel
        notes = [note for note in notes if note.channel == alone]
    bpm = score.bpm * random.uniform(0.9, 1.1)
    played = Score(score.name, bpm, score.downbeats, notes, score.programs)
    return score.name, studio.record(random, played, human=random.random() < 0.75)


def save_example(
    path: Path, spectrograms: Spectrograms, beats: FloatArray, downbeats: FloatArray | None
) -> None:
    """Writes one recording as train.py reads it."""
    curves = vars(spectrograms)
    arrays = {name: curve.values.astype(np.float16) for name, curve in curves.items()}
    arrays |= {"beats": beats, "steps": [curve.step_seconds for curve in curves.values()]}
    np.savez(path, **arrays if downbeats is None else arrays | {"downbeats": downbeats})


def main() -> None:
    parser = argparse.ArgumentParser(description="Make recordings with known beats and bars.")
    parser.add_argument("kind", choices=_KINDS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="The first recording's number.")
    parser.add_argument("--midi", type=Path, help="Play this folder's MIDI files and no others.")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    training = options.kind == "training"
    studio = _studio(training)
    if options.midi:
        pieces = [read_midi(p.stem, p.read_bytes()) for p in sorted(options.midi.glob("*.mid"))]
    else:
        pieces = [s for n, s in enumerate(game_scores()) if bool(n % _HELD_OUT_EVERY) == training]
    for number in range(options.first, options.first + options.count):
        random = np.random.default_rng([_KINDS.index(options.kind), number])
        if training:
            name, take = _training_take(random, studio, pieces)
            audio = Audio(np.column_stack([take.samples, take.samples]), RATE)
            path = options.folder / f"{number:05}_{name}.npz"
            save_example(path, measure_spectra(audio, lambda _: None), take.beats, take.downbeats)
            continue
        count = number - options.first
        score = pieces[count] if count < len(pieces) else compose(random)
        take = studio.record(random, score, human=options.kind == "human")
        path = options.folder / f"{number:03}_{score.name}.flac"
        soundfile.write(path, take.samples, RATE)
        np.savetxt(path.with_suffix(".beats"), take.beats, "%.4f")
        np.savetxt(path.with_suffix(".downbeats"), take.downbeats, "%.4f")


if __name__ == "__main__":
    main()
