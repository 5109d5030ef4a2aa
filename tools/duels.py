"""Each bot against each zone of the showcase, shut in with it and with no way out.

python tools/duels.py --seeds 20
"""

import argparse
from dataclasses import replace
from functools import cache

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots import bot_named
from rhythm_dungeon.game.run import Run

_MOST_BEATS = 600


@cache
def _showcase() -> Stage:
    return Recipe("showcase").stage()


@cache
def _zone_alone(name: str) -> Stage:
    stage = _showcase()
    level = stage.level
    start = next(zone.tile for zone in level.zones if zone.name == name)
    doors = Region.of(thing.tile for thing in level.things if thing.role is Role.DOOR)
    rings = DistanceField(level.open_tiles - doors, [start]).rings()
    room = Region.of(tile for _, ring in rings for tile in ring)
    placements = tuple(placement for placement in level.placements if placement.tile in room)
    level = replace(
        level, start=start, exits=(), placements=placements, open_tiles=level.open_tiles & room
    )
    return replace(stage, level=level)


def play_zone(name: str, bot: str, seed: int, difficulty: str = "normal") -> Frame:
    """The last frame, on which the hero or every enemy is dead unless the fight stalled."""
    stage = _zone_alone(name)
    run = Run(stage, seed, difficulty=difficulty)
    for frame in run.play_out(bot_named(bot)(stage.level), _MOST_BEATS):
        if not frame.enemies:
            break
    return run.frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--difficulty", default="normal")
    arguments = parser.parse_args()
    print(f"{'zone':14}{'bot':9}{'won':>4}{'died':>6}{'stalled':>9}{'health left':>13}")
    for zone in _showcase().level.zones[:-1]:  # The last is empty until its spawner starts.
        for bot in ("careful", "masher"):
            ends = [
                play_zone(zone.name, bot, s, arguments.difficulty) for s in range(arguments.seeds)
            ]
            died = sum(end.outcome == "dead" for end in ends)
            won = sum(not end.enemies and end.outcome != "dead" for end in ends)
            health = sum(end.player.health for end in ends) / len(ends)
            print(f"{zone.name:14}{bot:9}{won:4}{died:6}{len(ends) - won - died:9}{health:13.1f}")


if __name__ == "__main__":
    main()
