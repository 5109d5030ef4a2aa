"""Any fighter's triggers can have these effects. They give statuses, heal, hurt and push."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.combat.resolution import light_fuse
from rhythm_dungeon.engine.combat.statuses import can_give, end_status, find_status, give_status
from rhythm_dungeon.engine.definitions.effects import (
    EffectSettings,
    Party,
    PartyName,
    Target,
    TargetedSettings,
    TargetName,
)
from rhythm_dungeon.engine.definitions.settings import Amount, Beats, Reach, StatusName
from rhythm_dungeon.engine.effects.effect import EFFECTS, Cause, Effect, TargetedEffect
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.signals import send_by_name
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Noise, Style, Threat
from rhythm_dungeon.engine.world.world import World


def _can_be_touched(world: World, target: Fighter) -> bool:
    return not (isinstance(target, Enemy) and hits.is_untouchable(world, target))


def _source(cause: Cause, target: Fighter) -> Tile:
    """Returns the tile that an effect comes from, which decides which way it pushes."""
    origin = cause.other if target is cause.owner and cause.other else cause.owner
    return edge_toward(origin.tile, origin.size, target.tile)


class GiveSettings(TargetedSettings):
    give: StatusName
    """The effect gives this status."""
    beats: Beats | None = None
    """For which it lasts, if not for its own time."""


@EFFECTS.add_class("give")
class Give(TargetedEffect[GiveSettings]):
    """Gives a status."""

    settings = GiveSettings

    def suits(self, world: World, target: Fighter, settings: GiveSettings) -> bool:
        return _can_be_touched(world, target) and can_give(world, target, settings.give)

    def affect(self, world: World, cause: Cause, target: Fighter, settings: GiveSettings) -> None:
        if _can_be_touched(world, target):
            give_status(world, target, settings.give, cause.by, settings.beats)


class CureSettings(TargetedSettings):
    cure: StatusName
    """The effect ends this status."""
    to: TargetName = Target.SELF


@EFFECTS.add_class("cure")
class Cure(TargetedEffect[CureSettings]):
    """Ends a status."""

    settings = CureSettings

    def suits(self, world: World, target: Fighter, settings: CureSettings) -> bool:
        return find_status(target, settings.cure) is not None

    def affect(self, world: World, cause: Cause, target: Fighter, settings: CureSettings) -> None:
        end_status(world, target, settings.cure, cause.by)


class HealSettings(TargetedSettings):
    heal: Amount
    """The target regains this much health."""
    to: TargetName = Target.SELF
    boosted: bool = False
    """Whether the hero's `healing` boon adds to it, as it does to food."""


@EFFECTS.add_class("heal")
class Heal(TargetedEffect[HealSettings]):
    """Restores health."""

    settings = HealSettings

    def suits(self, world: World, target: Fighter, settings: HealSettings) -> bool:
        return target.health < world.full_health_of(target)

    def affect(self, world: World, cause: Cause, target: Fighter, settings: HealSettings) -> None:
        boost = world.boons.healing if settings.boosted and target is world.hero else 0
        hits.heal(world, target, settings.heal + boost)


class HurtSettings(TargetedSettings):
    hurt: Amount
    """In hits, at every difficulty."""


@EFFECTS.add_class("hurt")
class Hurt(TargetedEffect[HurtSettings]):
    """Wounds an enemy at once, through any guard. For the hero, it marks the tile underfoot."""

    settings = HurtSettings

    def suits(self, world: World, target: Fighter, settings: HurtSettings) -> bool:
        return _can_be_touched(world, target)

    def affect(self, world: World, cause: Cause, target: Fighter, settings: HurtSettings) -> None:
        blow = Blow(cause.by, cause.name, NEUTRAL, Style.EFFECT, target.tile, settings.hurt)
        blow = replace(blow, unblockable=True)
        if not isinstance(target, Enemy):
            due_beat = world.beat + world.profile.min_warning_beats
            world.threats.append(Threat(world.new_id(), (target.tile,), due_beat, blow))
        elif _can_be_touched(world, target):
            giver = world.participant(cause.by)
            hits.hit(world, target, replace(blow, team=team_of(world, giver)) if giver else blow)


class PushSettings(TargetedSettings):
    push: Annotated[Reach, Field(ge=1)]
    """The target is thrown back this many tiles."""


@EFFECTS.add_class("push")
class PushAway(TargetedEffect[PushSettings]):
    """Throws an enemy back, which stops its swing. It never moves the hero."""

    settings = PushSettings

    def suits(self, world: World, target: Fighter, settings: PushSettings) -> bool:
        return isinstance(target, Enemy) and _can_be_touched(world, target)

    def affect(self, world: World, cause: Cause, target: Fighter, settings: PushSettings) -> None:
        if isinstance(target, Enemy) and _can_be_touched(world, target):
            world.wake([target])
            tiles = hits.thrown_tiles(settings.push, world.definition(target).knockback_percent)
            hits.push(world, target, _source(cause, target), tiles)


class StaggerSettings(TargetedSettings):
    stagger: Annotated[Beats, Field(ge=1)]
    """The target is staggered for this many beats."""


@EFFECTS.add_class("stagger")
class Stagger(TargetedEffect[StaggerSettings]):
    """Staggers an enemy, whatever its poise."""

    settings = StaggerSettings

    def suits(self, world: World, target: Fighter, settings: StaggerSettings) -> bool:
        return isinstance(target, Enemy) and _can_be_touched(world, target)

    def affect(
        self, world: World, cause: Cause, target: Fighter, settings: StaggerSettings
    ) -> None:
        if isinstance(target, Enemy) and _can_be_touched(world, target):
            world.wake([target])
            hits.stagger(world, target, settings.stagger)


class BlastSettings(EffectSettings):
    risky = True

    blast: Amount
    """Its damage, at every difficulty."""
    around: PartyName = Party.SELF
    """On whom it is centred."""
    radius_tiles: Reach = 1
    """With 1 it takes in the corners, and with 0 it is one tile."""
    fuse_beats: Annotated[Beats, Field(ge=1)] = 2
    """For which it is marked, if `min_warning_beats` is no more."""
    knockback_tiles: Reach = 0
    """How far it throws its victims."""
    status: StatusName | None = None
    """The status that it gives them."""
    spares_allies: bool = False
    """Whether its owner's side is safe from it."""

    @property
    def needs_other(self) -> bool:
        return self.around is Party.OTHER


@EFFECTS.add_class("blast")
class Blast(Effect[BlastSettings]):
    """Marks a blast, which no guard stops."""

    settings = BlastSettings

    def apply(self, world: World, cause: Cause, settings: BlastSettings) -> None:
        if centre := cause.party(settings.around):
            team = team_of(world, cause.owner) if settings.spares_allies else NEUTRAL
            blow = Blow(cause.by, cause.name, team, Style.BLAST, centre.tile, settings.blast)
            blow = replace(blow, knockback_tiles=settings.knockback_tiles, status=settings.status)
            light_fuse(world, world.new_id(), blow, settings.radius_tiles, settings.fuse_beats)


class NoiseSettings(EffectSettings):
    noise: Annotated[Reach, Field(ge=1)]
    """How many tiles away it is heard."""


@EFFECTS.add_class("noise")
class MakeNoise(Effect[NoiseSettings]):
    """Makes a noise where its owner stands."""

    settings = NoiseSettings

    def apply(self, world: World, cause: Cause, settings: NoiseSettings) -> None:
        world.noises.append(Noise(cause.owner.tile, settings.noise))


class SignalSettings(EffectSettings):
    signal: Annotated[str, Field(min_length=1, max_length=60)]
    """The signal goes to the map's objects of this name."""
    ends: bool = False
    """If true, the signal goes off instead of coming on."""


@EFFECTS.add_class("signal")
class SendSignal(Effect[SignalSettings]):
    """Signals the map's objects of a name, or works the levers and triggers of that name."""

    settings = SignalSettings

    def can_apply(self, world: World, cause: Cause, settings: SignalSettings) -> bool:
        return bool(world.level.wiring.named(settings.signal, _home(cause.owner)))

    def apply(self, world: World, cause: Cause, settings: SignalSettings) -> None:
        send_by_name(world, settings.signal, not settings.ends, _home(cause.owner))


def _home(fighter: Fighter) -> Tile:
    """Returns a tile of the room whose names a fighter means, on a generated floor."""
    return fighter.spawn if isinstance(fighter, Enemy) else fighter.tile


class AnnounceSettings(EffectSettings):
    announce: Annotated[str, Field(min_length=1, max_length=60)]
    """The event's name."""


@EFFECTS.add_class("announce")
class Announce(Effect[AnnounceSettings]):
    """Reports a `custom` event, for a cue, a plug-in or another trigger."""

    settings = AnnounceSettings

    def apply(self, world: World, cause: Cause, settings: AnnounceSettings) -> None:
        owner, other = cause.owner, cause.other.id if cause.other else None
        world.events.append(
            Event(Moment.CUSTOM, owner.id, owner.tile, other, name=settings.announce)
        )
