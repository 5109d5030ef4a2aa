"""Turns recorded music into training material, wherever the tracker is already sure of its beats.

python -m tools.tracker_training.label_recordings FOLDER SONG...

Synthesised takes lack the sound of real instruments and mixes, which these excerpts supply. One is
kept only if the rules, which were not trained, found the same beats as the whole tracker.
Its downbeats are kept only if the network heard most of them.
"""

import argparse
from pathlib import Path

import soundfile

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.tracking.bars import find_bars
from rhythm_dungeon.rhythm.tracking.beat_path import agreement, follow_beats, peak_near
from rhythm_dungeon.rhythm.tracking.features import extract_features
from rhythm_dungeon.rhythm.tracking.first_guess import guess_beats
from rhythm_dungeon.rhythm.tracking.network import listen
from tools.tracker_training.make_material import save_example
from tools.tracker_training.studio import SECONDS

_MIN_CONFIDENCE = 0.3
_MIN_AGREEMENT = 0.9
_MIN_DOWNBEAT_SHARE = 0.45


def _ignore(share: float) -> None:
    """Takes a report of progress, and does nothing with it."""


def label(audio: Audio, path: Path) -> bool:
    """Saves an excerpt with the beats that the tracker finds, and says whether it was kept."""
    features = extract_features(audio, _ignore)
    if (guess := guess_beats(features, _ignore)) is None or guess.confidence < _MIN_CONFIDENCE:
        return False
    heard = listen(features.spectrograms, _ignore)
    beats = follow_beats(features, heard, guess, _ignore).beats
    if agreement(beats, guess.beats) < _MIN_AGREEMENT:
        return False
    bars = find_bars(heard, beats)
    downbeats = beats[bars.first_downbeat :: bars.beats_per_bar]
    share = peak_near(heard.downbeat, downbeats).sum() / peak_near(heard.downbeat, beats).sum()
    clear = share > _MIN_DOWNBEAT_SHARE
    save_example(path, features.spectrograms, beats, downbeats if clear else None)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Label recorded music with the tracker's beats.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("songs", metavar="SONG", type=Path, nargs="+")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for share in (0.3, 0.7):
        for song in options.songs:
            with soundfile.SoundFile(song) as file:
                frames = SECONDS * file.samplerate
                if file.frames < (2 if share > 0.5 else 1) * frames:
                    continue
                file.seek(round(share * (file.frames - frames)))
                sides = file.read(frames, "float32", always_2d=True)[:, [0, -1]]
                path = options.folder / f"{song.stem}_{share}.npz"
                kept = label(Audio(sides, file.samplerate), path)
            print(path.stem, "kept" if kept else "left out", flush=True)


if __name__ == "__main__":
    main()
