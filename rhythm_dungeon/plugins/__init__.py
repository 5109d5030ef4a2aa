"""A plug-in may import only these names from the game. docs/extending.md is its manual.

A plug-in is a subclass of one of the seams below. Data names it by its class name in snake case,
its annotated attributes are settings that data can give, and its docstring describes it.
"""

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, neighbours
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import Crowd, Enemy, Fighter, Player, Scene
from rhythm_dungeon.plugins.seams import (
    Action,
    Aim,
    Attack,
    BatchConsideration,
    Condition,
    Consideration,
    Cue,
    Decider,
    Effect,
    FeedbackOutput,
    GroupRule,
    Hit,
    Idle,
    Interceptor,
    Listener,
    Movement,
    Projectile,
    Senses,
    Shot,
    Spawner,
    Step,
    TeamRule,
    Throwable,
    Weapon,
)

__all__ = [
    "Action",
    "Aim",
    "Attack",
    "BatchConsideration",
    "Beats",
    "Condition",
    "Consideration",
    "Crowd",
    "Cue",
    "Decider",
    "Direction",
    "Director",
    "Effect",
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
