"""A sweep's games are added up here, and reported to a designer in words and pictures."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from PIL import Image

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.game.balance.trials import (
    STALLED_BEATS,
    Conditions,
    Ending,
    Playthrough,
    Stall,
    SweepSetting,
    add_choices,
)
from rhythm_dungeon.game.balance.workers import play_all
from rhythm_dungeon.game.bots.wounds import WoundCause
from rhythm_dungeon.picture.charts import Result, heat_map, results_chart

_Z_95 = 1.959964
_MAX_STALL_ROWS = 8


Rows = list[list[str]]


class SweepStats:
    """Adds up the games of one sweep setting. The order in which they arrive changes nothing."""

    def __init__(self, setting: SweepSetting) -> None:
        self.setting = setting
        self.courses: dict[int, bytes] = {}
        """This maps each seed to the digest of its game."""
        self.seeds: dict[Ending, list[int]] = {ending: [] for ending in Ending}
        self.hurt_at: Counter[Tile] = Counter()
        self.lost_on: Counter[tuple[int, str]] = Counter()
        """This counts the whole runs that were lost, by the number and the title of the floor."""
        self.stalls: dict[int, Stall] = {}
        """This maps the seed of each game that timed out to where it did."""
        self.faults: set[str] = set()
        self._damage: Counter[str] = Counter()
        self._causes: Counter[WoundCause] = Counter()
        self._actions: dict[str, dict[str, bool]] = {}
        self._beats = self._health_left = 0

    def add(self, game: Playthrough) -> None:
        self.courses[game.seed] = game.course
        self.seeds[game.ending].append(game.seed)
        self.faults |= game.faults
        if game.stall:
            self.stalls[game.seed] = game.stall
        self._beats += game.beats
        self._health_left += game.health_left
        for (source, tile), amount in game.wounds.items():
            self._damage[source] += amount
            if game.floor is None:
                self.hurt_at[tile] += amount
        self._causes += game.causes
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
        """Returns the 95% interval of the win rate, or None if every seed gave the same game."""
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
        """Returns the mean damage of a game by its source, the worst first."""
        ranked = sorted(self._damage.items(), key=lambda pair: (-pair[1], pair[0]))
        return {source: amount / self.runs for source, amount in ranked}

    @property
    def causes(self) -> dict[WoundCause, float]:
        """Returns the mean damage of a game by why the bot did not avoid it."""
        return {cause: self._causes[cause] / self.runs for cause in WoundCause}

    @property
    def kinds(self) -> list[str]:
        """Returns the kinds of enemy that ever woke."""
        return sorted(self._actions)

    @property
    def never_chosen(self) -> dict[str, list[str]]:
        """Returns the actions that no enemy ever chose, by kind."""
        unused = {
            kind: [name for name, chosen in self._actions[kind].items() if not chosen]
            for kind in self.kinds
        }
        return {kind: names for kind, names in unused.items() if names}

    def as_json(self) -> dict[str, Any]:
        return {
            "settings": {key: _as_number(value) for key, value in self.setting.values.items()},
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
            "wound_causes": {c.name.lower(): round(mean, 4) for c, mean in self.causes.items()},
            "never_chosen": self.never_chosen,
            "hurt_at": [[*tile, amount] for tile, amount in sorted(self.hurt_at.items())],
            "lost_on": {title: runs for (_, title), runs in sorted(self.lost_on.items())},
            "death_seeds": sorted(self.seeds[Ending.DEAD]),
            "timeout_seeds": sorted(self.seeds[Ending.TIMED_OUT]),
            "stalls": [{"seed": s, **each._asdict()} for s, each in sorted(self.stalls.items())],
            "faults": sorted(self.faults),
        }


def measure(
    settings: Sequence[SweepSetting],
    seeds: range,
    workers: int = 1,
    after_each: Callable[[], object] = lambda: None,
) -> list[SweepStats]:
    """Plays every seed under every setting, and returns the figures of each setting."""
    figures = [SweepStats(setting) for setting in settings]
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
    """Returns Wilson's 95% interval for a win rate, which stays accurate near 0 and 1."""
    squared = _Z_95**2
    middle = (wins + squared / 2) / (runs + squared)
    spread = _Z_95 * math.sqrt(wins * (runs - wins) / runs + squared / 4) / (runs + squared)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def _as_number(value: str) -> str | float:
    """Returns a numeric value as a number, so that a reader of the JSON can plot against it."""
    for number in (int, float):
        with suppress(ValueError, OverflowError):
            if math.isfinite(found := number(value)):
                return found
    return value


class BalanceReport:
    """Lays out the figures of a sweep as tables, notes and charts."""

    def __init__(self, loaded: LoadedLevel | None, figures: Sequence[SweepStats]) -> None:
        """`loaded` is None for whole runs, which have no single level."""
        self._loaded = loaded
        self._figures = figures
        self._keys = list(figures[0].setting.values)
        self.headings = _shorten_keys(self._keys)
        """These are short names for the swept keys, whose values start each row."""

    @property
    def title(self) -> str:
        if self._loaded is None:
            return f"Whole runs of {self._figures[0].setting.conditions.campaign}"
        level, typed = self._loaded.level, self._figures[0].setting.conditions.zone
        zone = typed and match(typed, (each.name for each in level.zones))
        return f"{level.title}, {zone}" if zone else level.title

    @property
    def method(self) -> str:
        """Returns, in words, the conditions that all the settings share."""
        first, *others = (_describe(each.setting.conditions) for each in self._figures)
        shared = [words for words in first if all(words in other for other in others)]
        seeds = sorted(self._figures[0].courses)
        span = f"seeds {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else f"seed {seeds[0]}"
        return ", ".join([*shared, span])

    def outcomes(self) -> Rows:
        """Returns the table of wins, deaths and timeouts, with a row of headings first."""
        names = ["won", "95% interval", "died", "timed out", "beats", "health", "different games"]
        return [
            [*self.headings, *names],
            *(
                [
                    *each.setting.values.values(),
                    f"{each.win_rate:.0%}",
                    "{:.0%} to {:.0%}".format(*each.interval) if each.interval else "none",
                    str(each.count(Ending.DEAD)),
                    str(each.count(Ending.TIMED_OUT)),
                    f"{each.mean_beats:.0f}",
                    f"{each.mean_health_left:.1f}",
                    f"{each.different_games} of {each.runs}",
                ]
                for each in self._figures
            ),
        ]

    def damage(self) -> Rows:
        return [
            [
                self._label(each),
                ", ".join(f"{source} {mean:.2f}" for source, mean in each.damage.items()) or "none",
            ]
            for each in self._figures
        ]

    def causes(self) -> Rows:
        """Returns the table of damage by cause, with a row of headings first."""
        rows = (
            [*each.setting.values.values(), *(f"{mean:.2f}" for mean in each.causes.values())]
            for each in self._figures
        )
        return [[*self.headings, *WoundCause], *rows]

    def losses(self) -> Rows:
        """Returns a row for each setting that lost whole runs, with their number on each floor."""
        return [
            [
                self._label(each),
                ", ".join(f"{title}: {n}" for (_, title), n in sorted(each.lost_on.items())),
            ]
            for each in self._figures
            if each.lost_on
        ]

    def stalls(self) -> Rows:
        """Returns the table of where games timed out, with its headings, or no rows if none did.

        Games that stalled for one reason share the row of their first seed.
        """
        rows = []
        for each in self._figures:
            alike: dict[tuple[str, str], list[int]] = {}
            for seed, stall in sorted(each.stalls.items()):
                alike.setdefault((stall.level, stall.aim), []).append(seed)
            for seeds in sorted(alike.values(), key=len, reverse=True)[:_MAX_STALL_ROWS]:
                level, (x, y), beat, aim = each.stalls[seeds[0]]
                figures = str(len(seeds)), str(seeds[0]), level, f"{x},{y}", str(beat), aim
                rows.append([*each.setting.values.values(), *figures])
        names = ["games", "seed", "level", "tile", "since beat", "the bot"]
        return [[*self.headings, *names], *rows] if rows else []

    def never_chosen(self) -> Rows:
        """Returns rows of unused actions: those common to all settings, then the rest."""
        unused = [
            [(kind, name) for kind, names in each.never_chosen.items() for name in names]
            for each in self._figures
        ]
        always = [pair for pair in unused[0] if all(pair in other for other in unused)]
        more = (
            [f"also at {self._label(each)}", _by_kind(own)]
            for each, pairs in zip(self._figures, unused, strict=True)
            if (own := [pair for pair in pairs if pair not in always])
        )
        return [["all runs", _by_kind(always) or "none"], *more]

    def notes(self) -> Iterator[str]:
        """Yields warnings about ways in which the figures could be misread."""
        first, *others = self._figures
        if alike := [self._label(each) for each in self._figures if each.interval is None]:
            yield (
                f"Every seed gave the same game{self._at_labels(alike)}, so there is no interval. "
                "A bot that misses beats, as with --miss 10%, plays a different one each time."
            )
        if others and all(each.courses == first.courses for each in others):
            yield f"The sweep changed no game. {self._why_unchanged()}"
        zones = ", ".join(zone.name for zone in self._loaded.level.zones) if self._loaded else ""
        if zones and not (first.setting.conditions.zone or any(f.damage for f in self._figures)):
            yield f"A bot walks past what it need not fight. --zone shuts it in one of: {zones}."
        timed_out = any(each.count(Ending.TIMED_OUT) for each in self._figures)
        if timed_out and self._loaded is None:
            yield f"A run times out after --beats, or after {STALLED_BEATS:,} beats on one floor."
        elif timed_out:
            beats = first.setting.conditions.max_beats
            yield f"A game times out after {beats} beats, and is not won; --beats gives it longer."

    def chart(self) -> Image.Image:
        results = [
            Result(self._label(each), each.win_rate, each.interval, each.damage)
            for each in self._figures
        ]
        return results_chart(self.title, self.method, " / ".join(self.headings), results)

    def heat_map(self) -> Image.Image:
        assert self._loaded is not None, "each run has floors of its own"
        panels = {
            self._caption(each): {tile: total / each.runs for tile, total in each.hurt_at.items()}
            for each in self._figures
        }
        return heat_map(self._loaded, self.title, self.method, panels)

    def _why_unchanged(self) -> str:
        met = self._figures[0].kinds
        for section, kind, *_ in (f"{key}.".split(".") for key in self._keys):
            if match(section, ["enemies"]) and not match(kind, met):
                return f"No {kind} took part; those that did are: {', '.join(met) or 'none'}."
        return "The bot may walk past what it changes, or the map's objects may overrule it."

    def _label(self, figures: SweepStats) -> str:
        return " / ".join(figures.setting.values.values()) or "all runs"

    def _caption(self, figures: SweepStats) -> str:
        values = zip(self.headings, figures.setting.values.values(), strict=True)
        return ", ".join(f"{key} = {value}" for key, value in values)

    def _at_labels(self, labels: Sequence[str]) -> str:
        return "" if len(labels) == len(self._figures) else f" (at {'; '.join(labels)})"


def _by_kind(actions: Sequence[tuple[str, str]]) -> str:
    kinds = groupby(actions, itemgetter(0))
    return "\n".join(f"{kind}: {', '.join(name for _, name in own)}" for kind, own in kinds)


def _describe(conditions: Conditions) -> list[str]:
    misses = [f"missing {float(conditions.miss * 100):g}% of beats"] if conditions.miss else []
    music = [f"to {conditions.music}"] if conditions.music else []
    hero = [f"as the {conditions.request.hero}"] if conditions.request.hero else []
    return [
        f"the {conditions.bot} bot",
        *hero,
        *([f"on rung {conditions.rung}"] if conditions.rung else []),
        *misses,
        *music,
        f"{conditions.difficulty} difficulty",
    ]


def _shorten_keys(keys: Sequence[str]) -> list[str]:
    """Returns the keys, cut to the fewest last parts that tell them apart and name an owner."""
    for parts in range(2, max((key.count(".") for key in keys), default=0) + 1):
        ends = [".".join(key.split(".")[-parts:]) for key in keys]
        if len(set(ends)) == len(keys):
            return ends
    return list(keys)
