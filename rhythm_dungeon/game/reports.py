"""The commands print frames as lines of JSON, and sum up a level or a run in a few lines."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Body, Frame, Player, TrapState
from rhythm_dungeon.engine.world.reasoning import Mind
from rhythm_dungeon.engine.world.state import Moment, Outcome
from rhythm_dungeon.errors import one_line
from rhythm_dungeon.game.run import Run

_ENDINGS = {Outcome.WON: "won on", Outcome.DEAD: "dead on", None: "stopped after"}


def json_line(frame: Frame, **more: object) -> str:
    """Returns a frame as `simulate --json` prints it, with `more` as extra fields."""
    return json.dumps(
        {
            "beat": frame.beat,
            "bar_beat": frame.bar_beat,
            "section": frame.section,
            "end_beat": frame.end_beat,
            "outcome": frame.outcome,
            "player": _player_json(frame.player),
            "enemies": [_enemy_json(body) for body in frame.enemies],
            "marks": frame.danger,
            "threats": [asdict(mark) for mark in frame.marks],
            "missiles": [asdict(missile) for missile in frame.missiles],
            "portals": frame.portals,
            "tokens": frame.tokens,
            "wares": [_ware_json(thing) for thing in frame.things if thing.role is Role.SHOP],
            "rerolls": [_price_json(t) for t in frame.things if t.role is Role.REROLL],
            "shrines": [_shrine_json(t) for t in frame.things if t.role is Role.SHRINE],
            "traps": [trap._asdict() for trap in frame.traps if trap.stage is not TrapState.REST],
            "terrain_changes": [change._asdict() for change in frame.terrain_changes],
            "slides": [{"id": id_, "facing": way} for id_, way in frame.slides],
            "shown": frame.sight and frame.sight.shown,
            "events": [
                {name: value for name, value in asdict(event).items() if value is not None}
                for event in frame.events
            ],
            **more,
        }
    )


def explanation_json(mind: Mind | None, settings: Mapping[str, Setting]) -> dict[str, Any]:
    """Returns the JSON fields for an enemy's reasoning and its settings."""
    fields: dict[str, Any] = {"mind": mind and asdict(mind)}
    if settings:
        fields["settings"] = {
            key: {"value": setting.text, "origin": setting.source}
            for key, setting in settings.items()
        }
    return fields


def _player_json(player: Player) -> dict[str, Any]:
    derived = ("charges", "potions", "struggles_left")
    return asdict(player) | {name: getattr(player, name) for name in derived}


def _ware_json(shop: Thing) -> dict[str, Any]:
    return _price_json(shop) | {"kind": shop.item}


def _shrine_json(shrine: Thing) -> dict[str, Any]:
    prize = {"item": shrine.item, "gold": shrine.gold}
    return _price_json(shrine) | {"kind": shrine.bargain, **prize, "spent": shrine.opened}


def _price_json(seller: Thing) -> dict[str, Any]:
    hearts = {"hearts": seller.hearts} if seller.hearts else {}
    return {"id": seller.id, "tile": seller.tile, "price": seller.price, **hearts}


def _enemy_json(body: Body) -> dict[str, Any]:
    return {
        "id": body.id,
        "kind": body.traits.kind,
        "tile": body.tile,
        "next": body.next,
        "size": body.size,
        "facing": body.facing,
        "health": body.health,
        "team": body.traits.team,
        "target": body.target if body.awareness == "alert" else None,
        "state": body.awareness,
        "action": body.action,
        "stance": body.stance,
        "phase": body.phase,
        "poised": body.poised,
        "statuses": [asdict(status) for status in body.statuses],
    }


class Tally:
    """Counts the kills, the damage and the best streak of one attempt, for its summary."""

    def __init__(self) -> None:
        self.kills: Counter[str] = Counter()
        self.wounds: Counter[str] = Counter()
        self.best_streak = 0

    def add(self, frame: Frame) -> None:
        self.best_streak = max(self.best_streak, frame.player.streak)
        for event in frame.events:
            if event.moment is Moment.DIED and event.who != HERO:
                self.kills[event.name or ""] += 1
            elif event.moment is Moment.HURT and event.who == HERO:
                self.wounds[event.name or ""] += event.amount or 0

    def summary(self, title: str, frame: Frame) -> str:
        player = frame.player
        return (
            f"{one_line(title)}: {_ENDINGS[frame.outcome]} beat {frame.beat}\n"
            f"  hero    tile {player.tile[0]},{player.tile[1]}, "
            f"health {player.health} of {player.full_health}\n"
            f"  score   {player.score}, longest groove {self.best_streak} beats\n"
            f"  kills   {_format_counts(self.kills)}\n"
            f"  damage  {_format_counts(self.wounds)}"
        )


def _format_counts(counts: Counter[str]) -> str:
    """Returns names with their counts, the commonest first, or "none"."""
    return ", ".join(f"{one_line(name)} {count}" for name, count in counts.most_common()) or "none"


def run_json_line(run: Run, frame: Frame, **more: object) -> str:
    """Returns a frame of a whole run as JSON. Only the end of the whole run has an outcome."""
    goes_on = run.outcome is None
    return json_line(replace(frame, outcome=None) if goes_on else frame, floor=run.floor, **more)


def run_summary(run: Run) -> str:
    player, totals, config = run.attempt.frame.player, run.totals, run.config
    endings = {Outcome.WON: "won", Outcome.DEAD: f"killed by {totals.killer}", None: "stopped"}
    where = f"floor {run.floor} of {run.floor_count} ({run.attempt.loaded.level.title})"
    retries = (
        f" and {totals.retries} {'retry' if totals.retries == 1 else 'retries'}"
        if totals.retries
        else ""
    )
    ending = f"Seed {config.seed}, {config.difficulty}: {endings[run.outcome]} on {where}"
    return (
        f"{one_line(ending)}, after {totals.beats:,} beats{retries}\n"
        f"  hero    level {player.level}, health {player.health} of {player.full_health}, "
        f"{player.gold} gold\n"
        f"  gear    {_format_counts(Counter(filter(None, (player.weapon, *player.items))))}\n"
        f"  skills  {_format_counts(Counter(player.skills))}\n"
        f"  score   {run.score}, longest groove {totals.best_streak} beats\n"
        f"  kills   {_format_counts(Counter(totals.kills))}\n"
        f"  damage  {_format_counts(Counter(totals.wounds))}"
    )
