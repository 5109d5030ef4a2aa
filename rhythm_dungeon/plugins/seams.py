"""Plug-ins extend these classes. An instance is frozen: it holds the settings that data gave."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self

from numpy.typing import ArrayLike
from pydantic import Field, ValidationError, model_validator

from rhythm_dungeon.engine.actions.attack_kinds.ranged import ProjectileSettings
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.action import (
    ActionSettings,
    AttackDefinition,
    ConsiderationSettings,
    InterceptorSettings,
)
from rhythm_dungeon.engine.definitions.effects import ConditionSettings, EffectSettings
from rhythm_dungeon.engine.definitions.feedback import CueSettings
from rhythm_dungeon.engine.definitions.items import PowerSettings
from rhythm_dungeon.engine.definitions.settings import Beats, Settings
from rhythm_dungeon.engine.world.state import Event
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.plugins.checks import PLUGIN_ERRORS, describe_fault, error_location
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import Crowd, Enemy, Fighter, Scene


@dataclass(frozen=True)
class Step:
    """Says where an enemy moves on the next beat. `Step()` stands still."""

    to: Tile | None = None
    by: Literal["walk", "dash", "teleport"] = "walk"
    """A walk takes one step of the way, on the enemy's own beats. A dash needs a clear line."""


@dataclass(frozen=True)
class Aim:
    """Says which tiles an attack covers, and where its attacker lands."""

    tiles: Iterable[Tile]
    """These tiles are marked, and then hurt."""
    landings: Iterable[Tile] = ()
    """The attacker leaps, as the blow falls, to the first of these that it can have."""


@dataclass(frozen=True, kw_only=True)
class Hit:
    """Describes a blow as it arrives. Change its first four fields with `dataclasses.replace`."""

    damage: int
    poise: int
    knockback_tiles: int
    blocked: bool
    """If this is true, the blow is shown as blocked, and a melee attacker recoils."""
    attacker: Fighter | None
    source: Tile
    style: str
    """The style is `melee`, `area`, `shot`, `blast` or `touch`."""
    unblockable: bool


@dataclass(frozen=True, kw_only=True)
class Shot:
    """Describes a projectile in flight."""

    id: int
    tile: Tile
    heading: Tile
    """The shot would end on this tile if it flew straight on."""
    flown_tiles: int


@dataclass(frozen=True, kw_only=True)
class Cue:
    """Holds an event, and one thing that the feedback data plays for it."""

    event: Event
    kind: str
    """This is the kind of the enemy that the event is about, or `hero`, or else empty."""
    settings: CueSettings
    """These are the cue's resolved settings, such as `sound`, `shake_tiles` and `tag`."""
    strength: float
    """The strength is from 0 to 1. It falls with distance, and in the dark."""


class Plugin(Settings):
    """Every class that a plug-in can extend derives from this one."""

    @classmethod
    def model_validate(cls, *args: Any, **options: Any) -> Self:
        """Validates settings, and reports a fault in the plug-in's own validators as bad input."""
        try:
            return super().model_validate(*args, **options)
        except (ValidationError, InputError):
            raise
        except PLUGIN_ERRORS as error:
            place = error_location(error) or cls.__name__
            raise InputError(f"{place}: the plug-in failed: {describe_fault(error)}") from error


class Action(Plugin, ActionSettings):
    """Adds an action that an enemy can choose."""

    interruptible: bool = False

    def can_start(self, scene: Scene, enemy: Enemy) -> bool:
        """Tells whether the action can start. If it cannot, the next best action is tried."""
        return True

    @abstractmethod
    def act(self, director: Director, enemy: Enemy, beats: int) -> Step | None:
        """Runs as the action starts, with `beats` at 0, and on each beat until it returns None."""


class Consideration(Plugin, ConsiderationSettings):
    """Adds a question for an action's `when`, which is asked of one enemy at a time."""

    @abstractmethod
    def score(self, scene: Scene, enemy: Enemy) -> float:
        """Returns a score from 0, which vetoes the action, to 1."""


class BatchConsideration(Plugin, ConsiderationSettings):
    """Adds a question for an action's `when`, which is asked of a whole crowd at once."""

    @abstractmethod
    def score(self, scene: Scene, crowd: Crowd) -> ArrayLike:
        """Returns a score from 0 to 1 for each enemy, or one score for all."""


class Decider(Plugin):
    """Adds a way to choose an action from the scores."""

    @abstractmethod
    def choose(self, scene: Scene, enemy: Enemy, scores: Mapping[str, float]) -> str:
        """Returns one of the scored actions. If it cannot start, the rest are tried, best first."""


class _BindingAttack(AttackDefinition):
    """An attack's class may give `bind_presses`, which is how version 0.1.0 said that it binds."""

    bind_presses: Beats = 0
    """Above 0, and unless data gives a `status`, it gives `bind` for this many presses."""

    @model_validator(mode="after")
    def _give_bind(self) -> Self:
        if "status" in self.model_fields_set or not self.bind_presses:
            vars(self)["bind_presses"] = (self.status_beats or 0) if self.status == "bind" else 0
        else:
            vars(self).update(status="bind", status_beats=self.bind_presses)
        return self


class AttackHooks(_BindingAttack):
    """Attacks and projectiles may override these hooks. An attack that is cut short calls no more
    of its phases.
    """

    def on_windup(self, director: Director, enemy: Enemy) -> None:
        """Runs when the attack has been marked, and begins to wind up."""

    def on_active(self, director: Director, enemy: Enemy, beats: int) -> None:
        """Runs after each active beat. `beats` is 0 when the blow has fallen, or the shot left."""

    def on_recovery(self, director: Director, enemy: Enemy) -> None:
        """Runs after the last active beat, as the attacker begins to recover."""

    def can_follow_up(self, scene: Scene, enemy: Enemy) -> bool:
        """Tells whether the attack may go on to one of its `follow_ups`."""
        return True

    def damage_to(self, scene: Scene, victim: Fighter, usual: int) -> int:
        """Returns the damage to one victim, before any guard or armour."""
        return usual

    def on_hit(
        self, director: Director, attacker: Fighter | None, victim: Fighter, result: str
    ) -> None:
        """Runs for each victim, who may now be dead. `attacker` is None if it has died.

        `result` is `landed`, `guard_broken`, `blocked`, `parried` or `evaded`.
        """


class Attack(Plugin, AttackHooks):
    """Adds a shape of attack. The game handles its timing, token, marks and blow."""

    style: ClassVar[Literal["melee", "area"]] = "area"
    """A melee blow gains from a weapon, and a parry staggers its attacker."""

    @abstractmethod
    def aim(self, scene: Scene, enemy: Enemy) -> Aim | None:
        """Aims at a player who is in range and in sight. The aim must cover the player to start."""


class Projectile(Plugin, ProjectileSettings, AttackHooks):
    """Adds a shot that is fired as usual, and then steers."""

    flight_tiles: Annotated[int, Field(ge=1, le=200)] = 12
    """How far it flies in all."""

    @abstractmethod
    def steer(self, scene: Scene, shot: Shot) -> Tile:
        """Returns the tile to head for, on each beat before the shot's next stretch is marked."""

    def on_impact(self, director: Director, shot: Shot, victim: Fighter | None) -> Tile | None:
        """Runs where the shot stops. Returning a tile bounces it that way, if it has flight left.

        `victim` is None at a wall, and at the end of its flight.
        """
        return None

    def can_reflect(self, scene: Scene, shot: Shot) -> bool:
        """Tells whether the player's guard sends the shot back, or only stops it."""
        return True

    def on_reflect(self, director: Director, shot: Shot) -> None:
        """Runs when the shot has been sent back. It no longer steers, and is the player's."""


class Throwable(Plugin, PowerSettings):
    """Adds a power for a throwable."""

    @abstractmethod
    def land(self, director: Director, tile: Tile) -> None:
        """Runs when the throwable lands after a throw, or is struck where it stands."""


class Weapon(Plugin, PowerSettings):
    """Adds a power for a weapon, whoever holds it."""

    @abstractmethod
    def strike(self, director: Director, wielder: Fighter, victim: Fighter, hit: Hit) -> Hit:
        """Returns the hit to land, when a melee blow has got past any guard."""


class Interceptor(Plugin, InterceptorSettings):
    """Adds a step that a blow passes through before it lands."""

    @abstractmethod
    def intercept(self, director: Director, victim: Fighter, hit: Hit) -> Hit:
        """Takes the hit as the previous interceptor left it, and returns the hit to pass on."""


class Effect(Plugin, EffectSettings):
    """Adds an effect for triggers, uses, statuses and `perform` actions."""

    @abstractmethod
    def apply(self, director: Director, owner: Fighter, other: Fighter | None) -> None:
        """Makes the effect happen. Either fighter may have died on this beat."""


class Condition(Plugin, ConditionSettings):
    """Adds a question for the `when` and `unless` of triggers and uses."""

    @abstractmethod
    def holds(self, scene: Scene, owner: Fighter, other: Fighter | None) -> bool:
        """Answers the question. A use has no `other`."""


class TeamRule(Plugin):
    """Decides who can hurt whom. An enemy fights only those of other teams whom it can hurt."""

    @abstractmethod
    def can_hurt(self, attacker: str, victim: str) -> bool:
        """Tells, once for each pair, whether a team hurts another. Explosions are `neutral`."""


class GroupRule(Plugin):
    """Decides whose turn it is to attack."""

    @abstractmethod
    def may_attack(
        self, scene: Scene, enemy: Enemy, attackers: Sequence[Enemy], tokens: int
    ) -> bool:
        """Tells whether an enemy may attack while `attackers` hold some of its group's `tokens`."""


class Senses(Plugin):
    """Adds a detection type."""

    like: ClassVar[Literal["sight", "radial"]] = "sight"
    """The plug-in starts from this type. One like `sight` also hears, and forgets."""

    @abstractmethod
    def notice(self, scene: Scene, enemy: Enemy, usual: float) -> float:
        """Returns this beat's gain in awareness, from 0 to 1. `usual` is what `like` would add."""


class Movement(Plugin):
    """Adds a movement type, for an enemy that has noticed the player."""

    @abstractmethod
    def steps(self, scene: Scene, enemy: Enemy) -> Iterable[Tile] | None:
        """Returns the neighbouring tiles to step to, best first, or None to hunt."""


class Idle(Plugin):
    """Adds an idle type. After a chase, its enemy first walks back to its spawn."""

    @abstractmethod
    def steps(self, scene: Scene, enemy: Enemy) -> Iterable[Tile]:
        """Returns the neighbouring tiles to step to, best first."""


class Spawner(Plugin):
    """Adds a rule for a spawner's waves."""

    @abstractmethod
    def wave(self, scene: Scene, number: int, drawn: Sequence[str]) -> Iterable[str]:
        """Returns the kinds in a wave, counted from 1. `drawn` are those that the map gives it.

        An empty first wave means "not yet", and an empty later one ends the fight.
        """


class Listener(Plugin):
    """Hears every event of every level that is loaded with it."""

    @abstractmethod
    def hear(self, director: Director, event: Event) -> None:
        """Handles an event, within the event's own beat."""


class FeedbackOutput(Plugin):
    """Plays cues somewhere new, such as a controller, lights or a log. It cannot change play."""

    replaces: ClassVar[Collection[Literal["sound", "picture", "jolt"]]] = ()
    """The game leaves these parts to the plug-in. `jolt` is shake, flash, glare and hit-stop."""

    @abstractmethod
    def play(self, cue: Cue) -> None:
        """Plays a cue. The window calls this in the frame in which the cue begins."""
