"""Audio files to stereo samples."""

from rhythm_dungeon.rhythm.decoding.audio import Audio, Samples
from rhythm_dungeon.rhythm.decoding.reading import SUFFIXES, decode
from rhythm_dungeon.rhythm.decoding.stream import LONGEST_MINUTES

__all__ = ["LONGEST_MINUTES", "SUFFIXES", "Audio", "Samples", "decode"]
