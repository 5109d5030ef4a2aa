"""All that a plug-in may import from the game. docs/extending.md is its manual.

A plug-in is a subclass of one of the seams below. Data names it by its class name in snake case,
its annotated attributes are settings that data can give, and its docstring describes it.
"""

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, neighbours
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.fighters import Crowd, Enemy, Fighter, Player
from rhythm_dungeon.plugins.scene import Scene
from rhythm_dungeon.plugins.seams import (
    Action,
    Attack,
    BatchConsideration,
    Consideration,
    Decider,
    FeedbackOutput,
    GroupRule,
    Idle,
    Interceptor,
    Listener,
    Movement,
    Projectile,
    Senses,
    Spawner,
    TeamRule,
    Throwable,
    Weapon,
)
from rhythm_dungeon.plugins.values import Aim, Cue, Hit, Shot, Step

__all__ = [
    "Action",
    "Aim",
    "Attack",
    "BatchConsideration",
    "Beats",
    "Consideration",
    "Crowd",
    "Cue",
    "Decider",
    "Direction",
    "Director",
    "Enemy",
    "Event",
    "FeedbackOutput",
    "Fighter",
    "GroupRule",
    "Hit",
    "Hits",
    "Idle",
    "Interceptor",
    "Listener",
    "Moment",
    "Movement",
    "Player",
    "Projectile",
    "Reach",
    "Scene",
    "Senses",
    "Shot",
    "Spawner",
    "Step",
    "TeamRule",
    "Throwable",
    "Tile",
    "Weapon",
    "ahead",
    "neighbours",
]
