"""Snapshots of a run now and then, from which its inputs lead to any of its beats."""

from dataclasses import dataclass

from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.world import World

_EVERY_BEATS = 32
_ENEMIES_A_BEAT = 4
"""A level with many takes them further apart, so that each beat's share stays small."""
_MOST_KEPT = 64


@dataclass(frozen=True)
class _Checkpoint:
    beat: int
    state: str
    rules: Rules


class History:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._checkpoints: list[_Checkpoint] = []

    def note(self, world: World) -> None:
        last_beat = self._checkpoints[-1].beat if self._checkpoints else 0
        if world.beat - last_beat >= max(_EVERY_BEATS, len(world.enemies) // _ENEMIES_A_BEAT):
            self._checkpoints.append(_Checkpoint(world.beat, snapshot(world), world.rules))
            if len(self._checkpoints) > _MOST_KEPT:
                del self._checkpoints[: _MOST_KEPT // 2 : 2]  # The distant past thins out.

    def rewind(self, beat: int) -> World | None:
        """The latest world before `beat`, if it has one. It forgets all that came after."""
        while self._checkpoints and self._checkpoints[-1].beat >= beat:
            self._checkpoints.pop()
        if not self._checkpoints:
            return None
        latest = self._checkpoints[-1]
        return restore(latest.state, self._level, latest.rules)
