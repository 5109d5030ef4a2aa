"""From `--sweep KEY=V1,V2` to the conditions of every combination of values."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.balance.trials import Conditions, Trial
from rhythm_dungeon.game.bots.missing import miss_share

MOST_SETTINGS = 100
_OPTIONS = ("bot", "difficulty", "miss")
"""What can be swept besides the data."""


@dataclass(frozen=True)
class Setting:
    values: Mapping[str, str]
    """By key, both as they were typed."""
    conditions: Conditions


def swept(base: Conditions, sweeps: Sequence[str]) -> list[Setting]:
    """Every one is loaded here, so that a bad value is refused before any game is played.
    The last sweep varies fastest.
    """
    axes = _axes(sweeps)
    count = math.prod(map(len, axes.values()))
    if count > MOST_SETTINGS:
        raise InputError(f"--sweep: gives {count:,} settings; the limit is {MOST_SETTINGS}")
    settings, problems = [], Problems()
    for combination in product(*axes.values()):
        values = dict(zip(axes, combination, strict=True))
        with problems.noting():
            settings.append(_checked(base, values))
    problems.raise_any()
    return settings


def _axes(sweeps: Sequence[str]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for sweep in sweeps:
        key, _, text = (part.strip() for part in sweep.partition("="))
        values = [value for value in dict.fromkeys(_split(text)) if value]
        if not key or not values:
            example = "enemies.slime.move_per_beats=1,2,3"
            raise InputError(f"--sweep {sweep}: should look like {example}")
        if match(key, axes):
            raise InputError(f"--sweep {sweep}: {key} is swept twice; give its values together")
        axes[key] = values
    return axes


def _split(text: str) -> Iterator[str]:
    """At the commas outside brackets, as a value may be a list."""
    depth = start = 0
    for found in re.finditer(r"[\[\]{},]", text):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if found[0] == "," and depth <= 0:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def _checked(base: Conditions, values: Mapping[str, str]) -> Setting:
    options = {name: value for key, value in values.items() if (name := match(key, _OPTIONS))}
    changes = [f"{key}={value}" for key, value in values.items() if not match(key, _OPTIONS)]
    try:
        conditions = replace(
            base,
            recipe=replace(base.recipe, changes=(*base.recipe.changes, *changes)),
            bot=options.get("bot", base.bot),
            difficulty=options.get("difficulty", base.difficulty),
            miss=miss_share(options["miss"]) if "miss" in options else base.miss,
        )
        Trial(conditions)
    except InputError as error:
        places = {f"--set {change}:": f"--sweep {change}:" for change in changes}
        places |= {f"--{name}:": f"--sweep {name}:" for name in options}
        raise InputError(*(_placed(problem, places) for problem in error.problems)) from error
    return Setting(values, conditions)


def _placed(problem: str, places: Mapping[str, str]) -> str:
    """Names the option that the user typed, rather than the one that it stands for."""
    wrong = next((place for place in places if problem.startswith(place)), None)
    return places[wrong] + problem.removeprefix(wrong) if wrong else problem
