"""Lists the files that the scores build, and what each is made from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from synth.effect import read_effects, render_effect
from synth.fields import Fields
from synth.instrument import read_instruments
from synth.mixer import render_track
from synth.samples import Samples
from synth.score import read_score

BEAT_FILE = """\
# Built from this track's score by tools/build_music.py. The first beat is on sample 0.
format: 1
bpm: {bpm:g}
offset_seconds: 0
"""


@dataclass(frozen=True)
class Output:
    path: str  # From the project's root.
    sources_hash: str
    render: Callable[[], Samples | str]


def list_outputs(root: Path) -> list[Output]:
    """Sources are hashed as parsed, so an edit touches only the outputs that use it."""
    scores = root / "tools" / "scores"
    code = "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))

    def output(path: str, definition: object, render: Callable[[], Samples | str]) -> Output:
        return Output(path, sha256(f"{code}{definition!r}".encode()).hexdigest(), render)

    instruments = read_instruments(Fields.load(scores / "instruments.yaml"))
    outputs = []
    for path in sorted((scores / "tracks").glob("*.yaml")):
        score = read_score(path, instruments)
        beat_file = partial(BEAT_FILE.format, bpm=score.bpm)
        outputs.append(output(f"music/{path.stem}.ogg", score, partial(render_track, score)))
        outputs.append(output(f"music/{path.stem}.beats.yaml", score.bpm, beat_file))
    for name, effect in read_effects(scores / "effects.yaml").items():
        outputs.append(output(f"data/sounds/{name}.ogg", effect, partial(render_effect, effect)))
    return outputs
