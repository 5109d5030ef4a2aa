"""Writes samples as Ogg Vorbis."""

from pathlib import Path

import soundfile

from tools.music.synth.samples import RATE_HZ, Samples

# libsndfile crashes when it is given a whole track in one call.
BLOCK_FRAMES = 8192
COMPRESSION_LEVEL = 0.55
LAYER_COMPRESSION_LEVEL = 0.88  # The track that it lies under hides the loss.


def write_ogg(path: Path, stereo: Samples, compression_level: float) -> None:
    with soundfile.SoundFile(
        path, "w", RATE_HZ, 2, "VORBIS", format="OGG", compression_level=compression_level
    ) as file:
        for start in range(0, len(stereo), BLOCK_FRAMES):
            file.write(stereo[start : start + BLOCK_FRAMES])
