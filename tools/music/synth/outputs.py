"""Lists the files that the scores build, and what each is made from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

import numpy as np

from rhythm_dungeon.rhythm.loudness import integrated_lufs, loudest_lufs
from tools.music.synth.effect import read_effects, render_effect
from tools.music.synth.encoding import COMPRESSION_LEVEL, LAYER_COMPRESSION_LEVEL
from tools.music.synth.fields import Fields
from tools.music.synth.instrument import read_instruments
from tools.music.synth.mixer import render_alert_layer, render_track, without_alert_layer
from tools.music.synth.samples import RATE_HZ, Samples, frame_seconds
from tools.music.synth.score import read_score

BEAT_FILE = """\
# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 1
bpm: {bpm:g}
offset_seconds: 0
"""


@dataclass(frozen=True)
class Output:
    path: str  # From the project's root.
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
    """Sources are hashed as parsed, so an edit touches only the outputs that use it."""
    return Output(path, sha256(f"{_synthesiser()}{definition!r}".encode()).hexdigest(), render)


def _music(scores: Path) -> list[Output]:
    instruments = read_instruments(Fields.load(scores / "instruments.yaml"))
    outputs = []
    for path in sorted((scores / "tracks").glob("*.yaml")):
        score = read_score(path, instruments)
        beat_file = partial(BEAT_FILE.format, bpm=score.bpm)
        name, track = f"music/{path.stem}", without_alert_layer(score)
        outputs.append(_output(f"{name}.ogg", track, partial(render_track, track)))
        outputs.append(_output(f"{name}.beats.yaml", score.bpm, beat_file))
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
