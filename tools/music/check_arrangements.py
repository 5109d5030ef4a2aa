"""Renders each floor's arrangement as the mixer plays it, and measures its splices."""

import argparse
import sys
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.content.floors.campaigns import floor_specs
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs import stated_grid
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.rhythm.arrangement import Arrangement
from rhythm_dungeon.rhythm.decoding import Samples, decode
from rhythm_dungeon.rhythm.grid import SECTION_KINDS
from rhythm_dungeon.rhythm.loudness import integrated_lufs
from rhythm_dungeon.rhythm.mixer.music import Loop

MAX_CLICK_DB = 1
"""No splice may be rougher by this much than the roughest such moment of the plain track."""
MAX_JUMP_DB = 2
"""Two phrases of one kind may differ in loudness by this much where they meet."""
_SPLICE_SECONDS = 0.05
"""Every cross-fade lies in this stretch before a beat."""
_ATTACK_SECONDS = 0.002


def roughness_db(
    samples: Samples, rate: int, beat_seconds: list[float], lead_seconds: float
) -> float:
    """Returns the largest second difference of the samples just before any of those beats."""
    frames = np.rint(np.array(beat_seconds)[:, None] * rate).astype(np.intp)
    stretch = np.arange(-round(lead_seconds * rate), -round(_ATTACK_SECONDS * rate))
    return float(20 * np.log10(np.abs(np.diff(samples[frames + stretch], 2, axis=1)).max()))


def check(title: str, song: Path, arrangement: Arrangement, output: Path | None) -> bool:
    """Prints one floor's measurements, and returns whether they are within their limits."""
    audio, source = decode(song), stated_grid(song)
    grid, rate, bar = arrangement.grid(source), audio.rate, arrangement.beats_per_bar
    last_beat = arrangement.beats + grid.lap_beats
    played = Loop(audio, grid, spans=arrangement.spans(source)).read(
        0, round(grid.seconds_at(last_beat) * rate)
    )
    if output:
        soundfile.write(output / f"{title}.wav", played, rate)

    def lufs(first_bar: int, bars: int) -> float:
        start, end = (round(grid.seconds_at(b * bar) * rate) for b in (first_bar, first_bar + bars))
        return integrated_lufs(played[start:end].astype(np.float64), rate)

    beat_seconds = [grid.seconds_at(beat) for beat in range(last_beat)]
    # A faster tempo brings earlier audio into the stretch.
    dropped_seconds = max(60 / source.bpm - 60 / grid.bpm, 0)
    click_db = roughness_db(played, rate, beat_seconds, _SPLICE_SECONDS)
    click_db -= roughness_db(
        audio.samples, rate, list(source.times[1:-1]), _SPLICE_SECONDS + dropped_seconds
    )
    phrases = arrangement.phrases
    starts = accumulate((phrase.bars for phrase in phrases), initial=0)
    levels = [(p.kind, lufs(start, p.bars)) for p, start in zip(phrases, starts, strict=False)]
    joins = pairwise(levels)
    jump_db = max((abs(a - b) for (kind, a), (other, b) in joins if kind == other), default=0)
    means = {kind: [level for k, level in levels if k == kind] for kind in SECTION_KINDS}
    loudness = ", ".join(f"{kind} {np.mean(each):.1f}" for kind, each in means.items() if each)
    passed = click_db < MAX_CLICK_DB and jump_db < MAX_JUMP_DB
    print(
        f"{'ok' if passed else 'FAILED':6}  {title}: {grid.bpm:.1f} BPM, "
        f"{' '.join(f'{phrase.kind[0]}{phrase.bars}' for phrase in phrases)}\n"
        f"        splices {click_db:+.1f} dB, largest jump {jump_db:.1f} LU; LUFS: {loudness}"
    )
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, metavar="DIR", help="write each floor there as WAV")
    arguments = parser.parse_args()
    if arguments.output:
        arguments.output.mkdir(parents=True, exist_ok=True)
    library, passed = Library(Packs()), True
    for zone in library.zones:
        run = Run(library, RunConfig(seed=arguments.seed, first_stop=zone), recorded=False)
        for floor in range(len(list(floor_specs(library, zone)))):
            if floor:
                run.descend()
            loaded = run.attempt.loaded
            if arrangement := loaded.arrangement:
                passed &= check(loaded.level.title, loaded.music, arrangement, arguments.output)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
