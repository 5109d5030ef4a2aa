"""This tool plays many random wired maps under the referee, and lists the seeds that fail.

Each map's snapshots and steps back are checked too.
Run `python -m tools.maps.soak_wiring FIRST_SEED COUNT`.
"""

import argparse
import importlib
import sys
from collections import Counter
from traceback import extract_tb


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    parser.add_argument("count", type=int, nargs="?", default=1000)
    parser.add_argument("--beats", type=int, default=100)
    options = parser.parse_args()
    # The tests' helpers have no annotations, so a plain import would have mypy refuse them.
    play_at_random = importlib.import_module("tests.helpers.random_wiring").play_at_random
    moments, failures = Counter[str](), 0
    for seed in range(options.first_seed, options.first_seed + options.count):
        try:
            frames = play_at_random(seed, options.beats).frames
        except AssertionError as error:
            failures += 1
            print(
                f"seed {seed}: {extract_tb(error.__traceback__)[-1].name}: {str(error)[:300]}",
                flush=True,
            )
        else:
            moments.update(event.moment.value for frame in frames for event in frame.events)
    print(", ".join(f"{count} {moment}" for moment, count in moments.most_common()))
    print(f"{failures} of {options.count} maps broke a rule")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
