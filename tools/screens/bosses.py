"""Takes pictures of each boss's fight in the real window, and of the ending and the summary.

    python -m tools.screens.bosses FOLDER [--zone NAME]...

A bot fights with a made-up build. The tool needs Linux and Xvfb.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from rhythm_dungeon.engine.world import deeds
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from tools.harness.scripted_window import (
    BOT,
    ScriptedWindow,
    bot_overrides,
    library,
    scripted_window,
)

_SIZE = (1280, 720)
_STEP_SECONDS = 0.2
_RELICS = 12


def at_arena(zone: str) -> Run:
    """Returns a run that has come to a zone's arena, with relics, bargains and rescues."""
    run = Run(library(), RunConfig(god=True, bot=BOT, first_stop=zone))
    world, items = run.attempt.world, library().own_rules.items
    relics = [name for name, item in items.items() if item.is_relic]
    world.hero.items += ["ring_of_might", *relics[:: len(relics) // _RELICS]]
    world.hero.skills += list(library().own_rules.skills)[:3]
    world.hero.rescued.append("bard")
    deeds.note_deed(world, deeds.BARGAIN)
    while not run.floor_spec.boss:
        run.descend()
    return run


def _sights(frame: Frame) -> Iterator[str]:
    """Yields the name of each sight that a beat shows."""
    boss = next((body for body in frame.awake if body.traits.boss), None)
    for event in frame.events:
        if event.moment is Moment.ENTRANCE:
            yield "entrance"
        elif event.moment is Moment.ROAR and boss:
            yield f"phase {boss.phase}"
        elif event.moment is Moment.GATE:
            yield "death"
    if boss and frame.bar_beat == 1 and (frame.marks or frame.section == "break"):
        yield f"phase {boss.phase} {frame.section}"


def visit(game: ScriptedWindow, zone: str) -> Iterator[str]:
    """Plays an arena, and yields the name of each sight while it is showing."""
    from tools.screens.navigator import Navigator  # It needs the window's arcade.

    run, navigator, seen = at_arena(zone), Navigator(game), set[str]()
    attempt = run.attempt
    game.router.runs.play(run, bot_overrides())
    while not attempt.frame.outcome:
        navigator.lay_out()
        game.update(_STEP_SECONDS)
        for name in sorted(set(_sights(attempt.frame)) - seen):
            seen.add(name)
            game.update(_STEP_SECONDS)
            yield name
    if run.outcome:
        navigator.wait_until(navigator.screen_has_a_menu)
        page = 0
        while navigator.label is None:
            navigator.settle()
            game.now += 1
            yield f"ending {(page := page + 1)}"
            game.now += 60  # A bot's pages turn by themselves, in time.
            navigator.wait()
            navigator.wait()
        for label in ("Another run", "Your build", "Timing"):
            navigator.select(label)
            navigator.settle()
            yield f"summary, {label.lower()}"


def main() -> None:
    zones = [name for name, zone in library().zones.items() if zone.boss]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--zone", choices=zones, action="append")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with scripted_window(_SIZE) as game:
        for zone in arguments.zone or zones:
            for name in visit(game, zone):
                game.advance(0)
                path = arguments.folder / f"{zone} {name}.png"
                game.screenshot().save(path, compress_level=1)
                print(f"wrote {path}")


if __name__ == "__main__":
    main()
