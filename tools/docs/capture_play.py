"""Records a bot's fight in the real window, as the README's animation.

    python -m tools.docs.capture_play

It needs Linux and Xvfb. It records the busiest stretch of one floor.
"""

import argparse
from pathlib import Path

from PIL import Image

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from tools.harness.scripted_window import BOT, bot_overrides, library, scripted_window

OUTPUT = Path(__file__).resolve().parents[2] / "docs" / "pictures" / "play.gif"

_WINDOW = (848, 464)
_BEATS = 16
_FRAME_MS = 40
"""This is a multiple of 10, because a GIF counts in hundredths of a second."""
_SKIP_SECONDS = 0.2
_SETTLING_BEATS = 2
_MAX_BEATS = 400
_NEAR_STEPS = 7


def liveliness(frame: Frame) -> int:
    """Scores how much there is to watch in a frame."""
    near = (b for b in frame.awake if steps_to(b.tile, b.size, frame.player.tile) <= _NEAR_STEPS)
    kinds = {b.traits.kind for b in near if not frame.sight or b.tile in frame.sight.visible}
    kills = sum(event.moment is Moment.DIED for event in frame.events)
    return 2 * len(kinds) + 2 * bool(kinds and frame.marks) + 6 * kills + frame.player.multiplier


def busiest_beat(run: Run) -> int:
    """Returns the beat on which the floor's busiest stretch starts."""
    attempt, bot, scores = run.attempt, bot_overrides().new_pilot(run), list[int]()
    while bot and not attempt.frame.outcome and attempt.frame.beat < _MAX_BEATS:
        scores.append(liveliness(attempt.step(bot(attempt.frame))))
    starts = range(_SETTLING_BEATS, len(scores) - _BEATS)
    return max(starts, key=lambda start: sum(scores[start : start + _BEATS]))


def capture_frames(config: RunConfig) -> list[Image.Image]:
    """Plays the floor in the window, and returns the pictures of its busiest stretch."""
    start = busiest_beat(Run(library(), config))
    run, pictures = Run(library(), config), []
    with scripted_window(_WINDOW) as game:
        game.router.runs.play(run, bot_overrides())
        while run.attempt.frame.beat < 1:
            game.advance(_SKIP_SECONDS)
        while run.attempt.frame.beat < start - _SETTLING_BEATS:
            game.update(_SKIP_SECONDS)
        while run.attempt.frame.beat < start + _BEATS:
            game.advance(_FRAME_MS / 1000)
            if run.attempt.frame.beat >= start:
                pictures.append(game.screenshot())
            game.present()
    return pictures


def save(pictures: list[Image.Image], path: Path) -> None:
    """Writes the pictures as a GIF. They share one palette, so that colours hold still."""
    samples, (width, height) = pictures[::10], pictures[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for row, picture in enumerate(samples):
        strip.paste(picture, (0, row * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--floor", type=int, default=7)
    parser.add_argument("--output", type=Path, default=OUTPUT)
    given = parser.parse_args()
    save(capture_frames(RunConfig(seed=given.seed, bot=BOT, first_floor=given.floor)), given.output)
    print(f"wrote {given.output}, {given.output.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
