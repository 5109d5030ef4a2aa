"""What the games of one setting add up to. The order in which they arrive changes nothing."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.game.balance.choices import add_choices
from rhythm_dungeon.game.balance.sweeps import Setting
from rhythm_dungeon.game.balance.trials import Ending, Playthrough
from rhythm_dungeon.game.balance.workers import play_all

_Z_95 = 1.959964


class Figures:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.courses: dict[int, bytes] = {}
        """By seed."""
        self.seeds: dict[Ending, list[int]] = {ending: [] for ending in Ending}
        self.hurt_at: Counter[Tile] = Counter()
        self.lost_on: Counter[tuple[int, str]] = Counter()
        """Whole runs, by the number and the title of the floor."""
        self.faults: set[str] = set()
        self._damage: Counter[str] = Counter()
        self._actions: dict[str, dict[str, bool]] = {}
        self._beats = self._health_left = 0

    def add(self, game: Playthrough) -> None:
        self.courses[game.seed] = game.course
        self.seeds[game.ending].append(game.seed)
        self.faults |= game.faults
        self._beats += game.beats
        self._health_left += game.health_left
        for (source, tile), amount in game.wounds.items():
            self._damage[source] += amount
            if game.floor is None:
                self.hurt_at[tile] += amount
        add_choices(self._actions, game.actions)
        if game.floor and game.ending is not Ending.WON:
            self.lost_on[game.floor] += 1

    @property
    def runs(self) -> int:
        return len(self.courses)

    def count(self, ending: Ending) -> int:
        return len(self.seeds[ending])

    @property
    def win_rate(self) -> float:
        return self.count(Ending.WON) / self.runs

    @property
    def different_games(self) -> int:
        return len(set(self.courses.values()))

    @property
    def interval(self) -> tuple[float, float] | None:
        """None if the seed made no difference: one game many times over is no sample."""
        if self.runs > 1 and self.different_games == 1:
            return None
        return wilson_interval(self.count(Ending.WON), self.runs)

    @property
    def mean_beats(self) -> float:
        return self._beats / self.runs

    @property
    def mean_health_left(self) -> float:
        return self._health_left / self.runs

    @property
    def damage(self) -> dict[str, float]:
        """In the mean run, by source, the worst first."""
        ranked = sorted(self._damage.items(), key=lambda pair: (-pair[1], pair[0]))
        return {source: amount / self.runs for source, amount in ranked}

    @property
    def kinds(self) -> list[str]:
        """Those that ever woke."""
        return sorted(self._actions)

    @property
    def never_chosen(self) -> dict[str, list[str]]:
        """By kind."""
        unused = {
            kind: [name for name, chosen in self._actions[kind].items() if not chosen]
            for kind in self.kinds
        }
        return {kind: names for kind, names in unused.items() if names}

    def as_json(self) -> dict[str, Any]:
        return {
            "settings": {key: _typed(value) for key, value in self.setting.values.items()},
            "runs": self.runs,
            "wins": self.count(Ending.WON),
            "deaths": self.count(Ending.DEAD),
            "timeouts": self.count(Ending.TIMED_OUT),
            "win_rate": round(self.win_rate, 4),
            "interval": self.interval and [round(end, 4) for end in self.interval],
            "different_games": self.different_games,
            "mean_beats": round(self.mean_beats, 2),
            "mean_health_left": round(self.mean_health_left, 2),
            "mean_damage": {source: round(mean, 4) for source, mean in self.damage.items()},
            "never_chosen": self.never_chosen,
            "hurt_at": [[*tile, amount] for tile, amount in sorted(self.hurt_at.items())],
            "lost_on": {title: runs for (_, title), runs in sorted(self.lost_on.items())},
            "death_seeds": sorted(self.seeds[Ending.DEAD]),
            "timeout_seeds": sorted(self.seeds[Ending.TIMED_OUT]),
            "faults": sorted(self.faults),
        }


def measure(
    settings: Sequence[Setting],
    seeds: range,
    workers: int = 1,
    after_each: Callable[[], object] = lambda: None,
) -> list[Figures]:
    figures = [Figures(setting) for setting in settings]
    distinct = dict.fromkeys(setting.conditions for setting in settings)
    jobs = ((conditions, seed) for conditions in distinct for seed in seeds)
    with closing(play_all(jobs, workers)) as games:
        for conditions, game in games:
            for each in figures:
                if each.setting.conditions == conditions:
                    each.add(game)
                    after_each()
    return figures


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """At 95%. Unlike the usual mean and error, it stays honest near 0 and 1."""
    squared = _Z_95**2
    middle = (wins + squared / 2) / (runs + squared)
    spread = _Z_95 * math.sqrt(wins * (runs - wins) / runs + squared / 4) / (runs + squared)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def _typed(value: str) -> str | float:
    """A number as a number, so that a reader can plot against it."""
    for number in (int, float):
        with suppress(ValueError, OverflowError):
            if math.isfinite(found := number(value)):
                return found
    return value
