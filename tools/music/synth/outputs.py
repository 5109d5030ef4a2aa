"""This module lists the files that the scores build, writes them, and knows which are stale."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.rhythm.loudness import integrated_lufs, loudest_lufs
from tools.music.synth.dsp import RATE_HZ, Samples, frame_seconds
from tools.music.synth.effect import read_effects, render_effect
from tools.music.synth.fields import Fields
from tools.music.synth.instrument import read_instruments
from tools.music.synth.mixer import render_alert_layer, render_track, without_alert_layer
from tools.music.synth.score import read_score

# libsndfile crashes when it is given a whole track in one call.
BLOCK_FRAMES = 8192
COMPRESSION_LEVEL = 0.55
LAYER_COMPRESSION_LEVEL = 0.88  # The track that it lies under hides the loss.


BEAT_FILE = """\
# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 3
bpm: {bpm:g}
offset_seconds: 0
beats_per_bar: {beats_per_bar}
{landmarks}sections:
{sections}
"""


def write_ogg(path: Path, stereo: Samples, compression_level: float) -> None:
    with soundfile.SoundFile(
        path, "w", RATE_HZ, 2, "VORBIS", format="OGG", compression_level=compression_level
    ) as file:
        for start in range(0, len(stereo), BLOCK_FRAMES):
            file.write(stereo[start : start + BLOCK_FRAMES])


@dataclass(frozen=True)
class Output:
    """An output is one file to build, with a hash of its sources and a function that renders it."""

    path: str  # It is relative to the project's root.
    sources_hash: str
    render: Callable[[], Samples | str]
    compression_level: float = COMPRESSION_LEVEL


@cache
def _synthesiser() -> str:
    """Returns the synthesiser's code, and how the game's loudness meter reads a fading sweep."""
    code = "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))
    seconds = frame_seconds(2 * RATE_HZ)
    sweep = np.sin(2 * np.pi * 6 * np.exp(3 * seconds)) * np.exp(-2 * seconds)
    stereo = np.column_stack([sweep, sweep])
    return f"{code}{integrated_lufs(stereo, RATE_HZ):.2f}{loudest_lufs(stereo, RATE_HZ):.2f}"


def _output(path: str, definition: object, render: Callable[[], Samples | str]) -> Output:
    """Returns an output. Sources are hashed as parsed, so an edit affects only what uses it."""
    return Output(path, sha256(f"{_synthesiser()}{definition!r}".encode()).hexdigest(), render)


def _music(scores: Path) -> list[Output]:
    instruments = read_instruments(Fields.load(scores / "instruments.yaml"))
    outputs = []
    for path in sorted((scores / "tracks").glob("*.yaml")):
        score = read_score(path, instruments)
        beat_file = BEAT_FILE.format(
            bpm=score.bpm,
            beats_per_bar=score.beats_per_bar,
            landmarks="".join(f"{name}_bar: {bar}\n" for name, bar in score.landmarks),
            sections="\n".join(f"  {bar}: {kind}" for bar, kind in score.form),
        )
        name, track = f"music/{path.stem}", without_alert_layer(score)
        outputs.append(_output(f"{name}.ogg", track, partial(render_track, track)))
        outputs.append(_output(f"{name}.beats.yaml", beat_file, partial(str, beat_file)))
        if score.alert_parts:
            layer = _output(f"{name}.alert.ogg", score, partial(render_alert_layer, score))
            outputs.append(replace(layer, compression_level=LAYER_COMPRESSION_LEVEL))
    return outputs


def _sounds(scores: Path) -> list[Output]:
    return [
        _output(f"data/sounds/{name}.ogg", effect, partial(render_effect, effect))
        for name, effect in read_effects(scores / "effects.yaml").items()
    ]


KINDS = {"music": _music, "sounds": _sounds}


def list_outputs(root: Path, kind: str) -> list[Output]:
    return KINDS[kind](root / "tools" / "music" / "scores")


class Manifest:
    """A manifest keeps the built files in step with their sources.

    Vorbis files differ on every write, so a rebuild cannot be compared with the committed file.
    The manifest records three hashes for each: of its sources, its content and its bytes.
    """

    def __init__(self, root: Path, kind: str) -> None:
        self._root = root
        self._path = root / "tools" / "music" / "scores" / f"{kind}.manifest.json"
        self.entries: dict[str, dict[str, str]] = (
            json.loads(self._path.read_bytes()) if self._path.exists() else {}
        )

    def is_current(self, output: Output) -> bool:
        return self._is_intact(output, "sources", output.sources_hash)

    def update(self, output: Output) -> bool:
        """Renders the output, writes it unless it comes out as before, and says which it did."""
        content = output.render()
        content_hash = _content_hash(content, output.compression_level)
        path = self._root / output.path
        changed = not self._is_intact(output, "content", content_hash)
        if changed:
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                path.write_bytes(content.encode())
            else:
                write_ogg(path, content, output.compression_level)
        self.entries[output.path] = {
            "sources": output.sources_hash,
            "content": content_hash,
            "file": _file_hash(path),
        }
        self._save()
        return changed

    def forget(self, path: str) -> None:
        del self.entries[path]
        self._save()

    def _is_intact(self, output: Output, key: str, expected_hash: str) -> bool:
        entry, path = self.entries.get(output.path, {}), self._root / output.path
        return (
            entry.get(key) == expected_hash and path.exists() and entry["file"] == _file_hash(path)
        )

    def _save(self) -> None:
        self._path.write_bytes(f"{json.dumps(self.entries, indent=2, sort_keys=True)}\n".encode())


def _file_hash(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _content_hash(content: Samples | str, compression_level: float) -> str:
    if isinstance(content, str):
        return sha256(content.encode()).hexdigest()
    # At 16 bits, rounding differences between machines seldom show.
    pcm = np.round(content * 32767).astype("<i2")
    return sha256(pcm.tobytes() + str(compression_level).encode()).hexdigest()
