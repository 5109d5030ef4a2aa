"""Stages scenes that are hard to read, and takes their pictures in the real window.

    python -m tools.screens.fights FOLDER [--size 1280x720]... [--scene NAME]...

A bot plays each scene's floors, and the picture is of the beat that fits the scene best. So the
tool goes on working as the rules change. It needs Linux and Xvfb.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame, Stance
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.sessions import RunOverrides
from tools.harness.scripted_window import (
    BOT,
    ScriptedWindow,
    bot_overrides,
    library,
    scripted_window,
)
from tools.screens.capture import Size, resize, size_of

_SIZES = [(1280, 720), (1920, 1080)]
_MAX_BEATS = 260
_LEAD_IN_BEATS = 4
_NEAR_STEPS = 4
_STEP_SECONDS = 0.08


class Scene(NamedTuple):
    """A scene is the beat that `score` rates highest, on one floor of a few seeds."""

    floor: int
    seeds: Sequence[int]
    score: Callable[[Frame], float]


def _is_near(frame: Frame, tile: Tile) -> bool:
    return steps_to(tile, 1, frame.player.tile) <= _NEAR_STEPS


def _near(frame: Frame) -> list[Body]:
    return [body for body in frame.awake if _is_near(frame, body.tile)]


def _is_marked(frame: Frame) -> bool:
    return any(mark.tile == frame.player.tile for mark in frame.marks)


def _field_of_marks(frame: Frame) -> float:
    return len(frame.marks) * (1 + _is_marked(frame)) * bool(frame.danger)


def _guarding_beetle(frame: Frame) -> float:
    near = _near(frame)
    guards = any(b.traits.kind == "beetle" and b.stance is Stance.GUARDING for b in near)
    return 20 * guards + 3 * len(near) + min(sum(_is_near(frame, m.tile) for m in frame.marks), 10)


def _crowd(frame: Frame) -> float:
    near = _near(frame)
    signs = sum(body.stance is Stance.GUARDING or body.poised for body in near)
    return 2 * len(near) + signs + 4 * (frame.player.tile in frame.danger) + _is_marked(frame)


def _gates_and_spikes(frame: Frame) -> float:
    gates = sum(
        t.role is Role.BARRIER and t.blocks and _is_near(frame, t.tile) for t in frame.things
    )
    return bool(gates) * sum(_is_near(frame, trap.tile) for trap in frame.traps)


def _cultist_below(frame: Frame) -> float:
    (x, y), due = frame.player.tile, frame.player.tile in frame.danger
    return max(
        (
            (1 + 2 * due) * (1 + (b.tile == (x, y + 1))) + (b.health < b.full_health)
            for b in _near(frame)
            if b.traits.kind == "cultist"
        ),
        default=0,
    )


def _unaware(frame: Frame) -> float:
    if any(body.awareness is Awareness.ALERT for body in frame.awake) or not frame.sight:
        return 0
    in_view = (body for body in frame.enemies if body.tile in frame.sight.visible)
    return sum(
        (1 + 2 * (body.traits.detection == "sight"))
        / (1 + abs(body.tile[1] - frame.player.tile[1]))
        for body in in_view
    )


def _in_section(now: Section, in_a_bar: Section) -> Callable[[Frame], float]:
    """Returns a score for the beats of one section that have many enemies and traps in view."""

    def score(frame: Frame) -> float:
        later = frame.song.section(frame.beat + frame.song.beats_per_bar)
        if (frame.section, later) != (now, in_a_bar):
            return 0
        dozing = sum(body.stance is Stance.DOZING for body in _near(frame))
        return 1 + len(_near(frame)) + dozing + any(_is_near(frame, t.tile) for t in frame.traps)

    return score


def _heavy_downbeat(frame: Frame) -> float:
    return (frame.next_strike_is_heavy and not frame.player.charged) * (1 + len(_near(frame)))


def _pulse_of(kind: str) -> Callable[[Frame], float]:
    """Returns a score for the beats on which an enemy of a kind has marked the ground near by."""

    def score(frame: Frame) -> float:
        ids = {body.id for body in _near(frame) if body.traits.kind == kind}
        return sum(mark.by in ids for mark in frame.marks) * (1 + _is_marked(frame))

    return score


def _evasive_duelist(frame: Frame) -> float:
    near = _near(frame)
    return sum(body.stance is Stance.EVASIVE for body in near) / (1 + len(near))


SCENES = {
    "a_field_of_marks": Scene(4, (1,), _field_of_marks),
    "a_guarding_beetle": Scene(5, (1, 2, 3, 4), _guarding_beetle),
    "a_crowd_round_the_hero": Scene(10, (1, 2), _crowd),
    "gates_and_spikes": Scene(1, range(1, 13), _gates_and_spikes),
    "a_cultist_below_the_hero": Scene(1, range(1, 9), _cultist_below),
    "unaware_enemies": Scene(3, (1, 2, 3), _unaware),
    "a_chorus_announced": Scene(2, (1,), _in_section(Section.VERSE, Section.CHORUS)),
    "a_chorus": Scene(2, (1,), _in_section(Section.CHORUS, Section.CHORUS)),
    "a_break": Scene(2, (1, 2), _in_section(Section.BREAK, Section.BREAK)),
    "an_acid_slime": Scene(1, (1, 2), _pulse_of("acid_slime")),
    "a_thorny_tank": Scene(5, (1, 2), _pulse_of("thorny_tank")),
    "a_fire_elemental": Scene(9, (4, 7, 8), _pulse_of("fire_elemental")),
    "an_evasive_duelist": Scene(9, (1,), _evasive_duelist),
    "a_heavy_downbeat": Scene(1, (1,), _heavy_downbeat),
}


def _new_run(scene: Scene, seed: int) -> Run:
    config = RunConfig(seed=seed, god=True, bot=BOT, first_floor=scene.floor)
    return Run(library(), config, recorded=False)


def _beats(scene: Scene) -> Iterator[tuple[float, int, list[Command | None]]]:
    """Yields each beat's score, its seed, and the commands that lead to it."""
    for seed in scene.seeds:
        run, commands = _new_run(scene, seed), list[Command | None]()
        attempt, bot = run.attempt, bot_overrides().new_pilot(run)
        while bot and not attempt.frame.outcome and attempt.frame.beat < _MAX_BEATS:
            commands.append(bot(attempt.frame))
            yield scene.score(attempt.step(commands[-1])), seed, list(commands)


def stage(game: ScriptedWindow, scene: Scene) -> None:
    """Plays the scene in the window, up to a little after its beat."""
    _, seed, commands = max(_beats(scene), key=lambda beat: beat[0])
    run = Run(library(), _new_run(scene, seed).config)
    for command in commands[:-_LEAD_IN_BEATS]:
        run.attempt.step(command)

    def pilot(frame: Frame) -> Command | None:
        return commands[frame.beat] if frame.beat < len(commands) else None

    from tools.screens.navigator import Navigator  # It needs the window's arcade.

    game.router.runs.play(run, RunOverrides(lambda _: pilot))
    navigator = Navigator(game)
    while run.attempt.frame.beat < len(commands):
        navigator.lay_out()
        game.update(_STEP_SECONDS)
    for _ in range(2):
        navigator.lay_out()
        game.update(_STEP_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=size_of, action="append")
    parser.add_argument("--scene", choices=SCENES, action="append")
    arguments = parser.parse_args()
    sizes: list[Size] = arguments.size or _SIZES
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with scripted_window((max(w for w, _ in sizes), max(h for _, h in sizes))) as game:
        for name in arguments.scene or SCENES:
            stage(game, SCENES[name])
            for size in sizes:
                resize(game, size)
                game.advance(0)
                game.advance(0)  # The darkness and the map follow one frame late.
                path = arguments.folder / f"{name}_{size[1]}p.png"
                game.screenshot().save(path, compress_level=1)
                print(f"wrote {path}")


if __name__ == "__main__":
    main()
