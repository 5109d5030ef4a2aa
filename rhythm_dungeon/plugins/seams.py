"""Plug-ins extend these classes. An instance is frozen: it holds the settings that data gave."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self

from numpy.typing import ArrayLike
from pydantic import Field, ValidationError

from rhythm_dungeon.engine.actions.attack_kinds.ranged import ProjectileSettings
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.action import (
    ActionSettings,
    AttackDefinition,
    ConsiderationSettings,
    InterceptorSettings,
)
from rhythm_dungeon.engine.definitions.feedback import CueSettings
from rhythm_dungeon.engine.definitions.hero import PowerSettings
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.engine.world.state import Event
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.plugins.checks import MISTAKES, cause_of, place_of
from rhythm_dungeon.plugins.scene import Crowd, Director, Enemy, Fighter, Scene

# MERGED values: What the game and a plug-in hand to each other.


@dataclass(frozen=True)
class Step:
    """What an enemy's feet do on the next beat. `Step()` stands still."""

    to: Tile | None = None
    by: Literal["walk", "dash", "teleport"] = "walk"
    """A walk takes one step of the way, on the enemy's own beats. A dash needs a clear line."""


@dataclass(frozen=True)
class Aim:
    tiles: Iterable[Tile]
    """To mark, and then to hurt."""
    landings: Iterable[Tile] = ()
    """The attacker leaps, as the blow falls, to the first of these that it can have."""


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A blow as it arrives. Change its first four fields with `dataclasses.replace`."""

    damage: int
    poise: int
    knockback_tiles: int
    blocked: bool
    """Whether it is seen to be blocked, which makes a melee attacker recoil."""
    attacker: Fighter | None
    source: Tile
    style: str
    """`melee`, `area`, `shot`, `blast` or `touch`."""
    unblockable: bool


@dataclass(frozen=True, kw_only=True)
class Shot:
    """A projectile in flight."""

    id: int
    tile: Tile
    heading: Tile
    """Where it would end up if it flew straight on."""
    flown_tiles: int


@dataclass(frozen=True, kw_only=True)
class Cue:
    """An event, and one thing that the feedback data plays for it."""

    event: Event
    kind: str
    """Of the enemy that the event is about, or `hero`; otherwise empty."""
    settings: CueSettings
    """As they were resolved: `sound`, `shake_tiles`, `tag` and the rest."""
    strength: float
    """From 0 to 1. It falls with distance, and in the dark."""


# MERGED seams: The classes that plug-ins extend. An instance is frozen: it is the settings that data gave.  # noqa: E501


class Plugin(Settings):
    @classmethod
    def model_validate(cls, *args: Any, **options: Any) -> Self:
        """A plug-in's own validators are its code too."""
        try:
            return super().model_validate(*args, **options)
        except (ValidationError, InputError):
            raise
        except MISTAKES as error:
            place = place_of(error) or cls.__name__
            raise InputError(f"{place}: the plug-in failed: {cause_of(error)}") from error


class Action(Plugin, ActionSettings):
    """Something new that a brain can choose."""

    interruptible: bool = False

    def can_start(self, scene: Scene, enemy: Enemy) -> bool:
        """If not, the next best action is tried."""
        return True

    @abstractmethod
    def act(self, director: Director, enemy: Enemy, beats: int) -> Step | None:
        """Called as it starts, with `beats` at 0, and on each beat until it returns None."""


class Consideration(Plugin, ConsiderationSettings):
    """A new question for an action's `when`, asked of one enemy at a time."""

    @abstractmethod
    def score(self, scene: Scene, enemy: Enemy) -> float:
        """From 0, a veto, to 1."""


class BatchConsideration(Plugin, ConsiderationSettings):
    """The same, asked of a whole crowd at once."""

    @abstractmethod
    def score(self, scene: Scene, crowd: Crowd) -> ArrayLike:
        """From 0 to 1 for each, or one number for all."""


class Decider(Plugin):
    """A new way to get from scores to a choice."""

    @abstractmethod
    def choose(self, scene: Scene, enemy: Enemy, scores: Mapping[str, float]) -> str:
        """One of the actions that scored above 0. If it cannot start, the best are tried."""


class Attack(Plugin, AttackDefinition):
    """A new shape of attack. Its timing, token, marks and blow are the game's business."""

    style: ClassVar[Literal["melee", "area"]] = "area"
    """A melee blow gains from a weapon, and a parry staggers its attacker."""

    @abstractmethod
    def aim(self, scene: Scene, enemy: Enemy) -> Aim | None:
        """Asked with the player in range and in sight. It starts only if it covers the player."""


class Projectile(Plugin, ProjectileSettings):
    """A shot that is fired as usual, and then steers."""

    flight_tiles: Annotated[int, Field(ge=1, le=200)] = 12
    """How far it flies in all."""

    @abstractmethod
    def steer(self, scene: Scene, shot: Shot) -> Tile:
        """The tile to head for. Asked on each beat, before its next stretch is marked."""


class Throwable(Plugin, PowerSettings):
    """A throwable's power."""

    @abstractmethod
    def land(self, director: Director, tile: Tile) -> None:
        """It has come down after a throw, or been struck where it stood."""


class Weapon(Plugin, PowerSettings):
    """A weapon's power, in anyone's hands."""

    @abstractmethod
    def strike(self, director: Director, wielder: Fighter, victim: Fighter, hit: Hit) -> Hit:
        """A melee blow has got past any guard, and is about to land."""


class Interceptor(Plugin, InterceptorSettings):
    """Something that a blow passes through before it lands."""

    @abstractmethod
    def intercept(self, director: Director, victim: Fighter, hit: Hit) -> Hit:
        """It sees the hit as the one before it left it."""


class TeamRule(Plugin):
    """Who can hurt whom. Enemies notice only a player whom they can hurt."""

    @abstractmethod
    def can_hurt(self, attacker: str, victim: str) -> bool:
        """Asked once for each pair of teams. Explosions are of the team `neutral`."""


class GroupRule(Plugin):
    """Whose turn it is to attack."""

    @abstractmethod
    def may_attack(
        self, scene: Scene, enemy: Enemy, attackers: Sequence[Enemy], tokens: int
    ) -> bool:
        """`attackers` hold its group's tokens now, and the group is meant to have `tokens`."""


class Senses(Plugin):
    """A new detection type."""

    like: ClassVar[Literal["sight", "radial"]] = "sight"
    """The type that it starts from. One like `sight` also hears, and forgets."""

    @abstractmethod
    def notice(self, scene: Scene, enemy: Enemy, usual: float) -> float:
        """What this beat adds to its meter, from 0 to 1; `usual` is what `like` would add."""


class Movement(Plugin):
    """A new movement type, for an enemy that has noticed the player."""

    @abstractmethod
    def steps(self, scene: Scene, enemy: Enemy) -> Iterable[Tile] | None:
        """The neighbours that it would step to, best first. With None it hunts."""


class Idle(Plugin):
    """A new idle type. After a chase its enemy first walks back to its spawn."""

    @abstractmethod
    def steps(self, scene: Scene, enemy: Enemy) -> Iterable[Tile]:
        """The neighbours that it would step to, best first."""


class Spawner(Plugin):
    """A new rule for a spawner's waves."""

    @abstractmethod
    def wave(self, scene: Scene, number: int, drawn: Sequence[str]) -> Iterable[str]:
        """The kinds of a wave, from 1; `drawn` are those that the map gives it, if any.

        An empty first wave means "not yet", and an empty later one ends the fight.
        """


class Listener(Plugin):
    """Hears every event of every level that is loaded with it."""

    @abstractmethod
    def hear(self, director: Director, event: Event) -> None:
        """Within the event's own beat."""


class FeedbackOutput(Plugin):
    """Plays cues somewhere new: on a controller, on lights, in a log. It cannot change a run."""

    replaces: ClassVar[Collection[Literal["sound", "picture", "jolt"]]] = ()
    """What the game leaves to it. A jolt is shake, flash, glare and hit-stop."""

    @abstractmethod
    def play(self, cue: Cue) -> None:
        """Called by the window, in the frame in which the cue begins."""
