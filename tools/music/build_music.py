"""Builds the music and sound effects whose sources under tools/music/scores have changed."""

import argparse
import sys
from pathlib import Path

from tools.music.synth.fields import ScoreError
from tools.music.synth.outputs import KINDS, Manifest, list_outputs


def build(root: Path, kind: str) -> None:
    manifest, outputs = Manifest(root, kind), list_outputs(root, kind)
    for output in outputs:
        if not manifest.is_current(output) and manifest.update(output):
            print(f"wrote {output.path}")
    for path in sorted(manifest.entries.keys() - {output.path for output in outputs}):
        manifest.forget(path)
        print(f"{path} no longer has a source; delete it")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=KINDS)
    only = parser.parse_args().only
    try:
        for kind in [only] if only else KINDS:
            build(Path(__file__).resolve().parents[2], kind)
    except ScoreError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
