"""A whole run as the commands print it."""

from collections import Counter
from dataclasses import replace

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.errors import one_line
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.reports import json_line, listed


def journey_line(journey: Journey, frame: Frame, **more: object) -> str:
    """Only the last floor's stairs are an outcome."""
    goes_on = frame.outcome is Outcome.WON and journey.floor < len(journey.stops)
    return json_line(
        replace(frame, outcome=None) if goes_on else frame, floor=journey.floor, **more
    )


def journey_summary(journey: Journey) -> str:
    player, totals, terms = journey.run.frame.player, journey.totals, journey.terms
    endings = {Outcome.WON: "won", Outcome.DEAD: f"killed by {totals.killer}", None: "stopped"}
    where = f"floor {journey.floor} of {len(journey.stops)} ({journey.run.stage.level.title})"
    ending = f"Seed {terms.seed}, {terms.difficulty}: {endings[journey.outcome]} on {where}"
    return (
        f"{one_line(ending)}, after {totals.beats:,} beats\n"
        f"  hero    level {player.level}, health {player.health} of {player.full_health}, "
        f"{player.gold} gold\n"
        f"  gear    {listed(Counter(filter(None, (player.weapon, *player.items))))}\n"
        f"  skills  {listed(Counter(player.skills))}\n"
        f"  score   {journey.score}, longest groove {totals.best_streak} beats\n"
        f"  kills   {listed(Counter(totals.kills))}\n"
        f"  damage  {listed(Counter(totals.wounds))}"
    )
