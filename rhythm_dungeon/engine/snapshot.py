"""A snapshot is a world's state as JSON text. It does not include the level or the rules."""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.world import World

_STATE = TypeAdapter(State)


def snapshot(world: World) -> str:
    return _STATE.dump_json(world).decode()


def restore(text: str, level: Level, rules: Rules) -> World:
    """Rebuilds a world from its snapshot, and the level and rules that it was played with."""
    world = World(level, rules, _STATE.validate_json(text))
    for enemy in world.enemies.values():
        if enemy.action is not None and enemy.memory is not None:
            action = ACTIONS.of(world)[world.definition(enemy).actions[enemy.action].type]
            memory: type = action.memory
            enemy.memory = _memory_adapter(memory).validate_python(enemy.memory)
    return world


@lru_cache(maxsize=64)
def _memory_adapter(memory: type) -> TypeAdapter[Any]:
    """Returns a cached adapter, since making one takes longer than reading a whole world."""
    return TypeAdapter(memory)
