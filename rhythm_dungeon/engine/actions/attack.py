"""The attack action marks its tiles, winds up, strikes and recovers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS, AttackAim, aim_at_target
from rhythm_dungeon.engine.basics.rhythm import EVERY_BEAT, Rhythm
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, toward
from rhythm_dungeon.engine.combat.tokens import can_take_token
from rhythm_dungeon.engine.definitions.action import ActionSettings, AnyAttack, AttackDefinition
from rhythm_dungeon.engine.movement.move_requests import movement_type
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import HERO, Awareness, Enemy, Gait
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.reasoning import ActionOutcome
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt, team_of
from rhythm_dungeon.engine.world.world import World


class AttackSettings(ActionSettings):
    attack: AnyAttack
    """By name, or written out."""
    max_combo: Annotated[int, Field(ge=1, le=32)] = 3
    """The most blows in one chain of follow-ups, before the difficulty adds to it."""
    must_leave_escape: bool = False
    """Whether a blow starts only when the player could step clear of it and of all other marks."""
    interruptible: bool = False
    cooldown_on_abort: bool = True

    @property
    def own_attack(self) -> AttackDefinition:
        return self.attack


@dataclass
class AttackMemory:
    """Holds the progress of one attack and its follow-ups."""

    aim: AttackAim
    chain: tuple[int, ...] = ()
    """These are the indexes of the follow-ups that have been taken so far."""
    due_beat: int = 0
    recovered_beat: int = 0
    blocked: bool = False


@ACTIONS.add_class("attack")
class Attack(Action[AttackSettings, AttackMemory]):
    """Marks its tiles, winds up, strikes, recovers, and perhaps follows up."""

    settings = AttackSettings
    memory = AttackMemory

    def cooldown_beats(self, world: World, enemy: Enemy, settings: AttackSettings) -> int:
        profile, attack = world.profile_of(enemy), settings.attack
        beats = settings.cooldown_beats + settings.attack.cooldown_beats
        extra = profile.extra_cooldown_beats + world.section_effects.extra_cooldown_beats
        extra += sum(status.extra_cooldown_beats for status in world.statuses_of(enemy))
        extra = 0 if settings.attack.bar_beats > 1 else extra
        extra += world.definition(enemy).extra_cooldown_beats
        # A wind-up that the sign lengthens starts sooner, so that the blows come as often.
        lengthened = profile.windup_beats(attack) - profile.own_windup_beats(attack)
        return max(0, max(min(beats, 1), beats + extra) - lengthened)

    def check_rules(
        self, world: World, enemy: Enemy, settings: AttackSettings
    ) -> ActionOutcome | None:
        attack = settings.attack
        if attack.token and not can_take_token(world, enemy):
            return ActionOutcome.NO_TOKEN
        motion = ATTACK_KINDS.of(world)[attack.type].motion(attack)
        return (
            None if motion in movement_type(world, enemy).permits else ActionOutcome.MOVEMENT_TYPE
        )

    def acting_beat(self, world: World, enemy: Enemy, settings: AttackSettings) -> int:
        return _due_beat(world, enemy, settings.attack, EVERY_BEAT)

    def prepare(self, world: World, enemy: Enemy, settings: AttackSettings) -> AttackMemory | None:
        if world.fighter(enemy.target) is None:  # It picks another on the next beat.
            return None
        aim = _aim_if_fair(world, enemy, settings.attack, settings)
        return None if aim is None else AttackMemory(aim)

    def start(
        self, world: World, enemy: Enemy, settings: AttackSettings, memory: AttackMemory
    ) -> None:
        enemy.busy = True
        if settings.attack.token:
            world.tokens.append(enemy.id)
        _wind_up(world, enemy, settings, memory)

    def update(
        self, world: World, enemy: Enemy, settings: AttackSettings, memory: AttackMemory
    ) -> Status:
        attack = settings.attack.after(memory.chain)
        if enemy.awareness is not Awareness.ALERT and world.beat < memory.due_beat:
            return Status.FAILED  # It has lost its target; the cooldown runs all the same.
        if world.beat < memory.due_beat and attack.tracking:
            _track(world, enemy, attack, memory)
        if enemy.blocked_beat == world.beat:
            memory.recovered_beat += attack.recoil_beats
            memory.blocked = True
        enemy.invulnerable = attack.invulnerable and world.beat < _last_beat(attack, memory)
        if world.beat >= memory.due_beat:
            _report_phase(world, enemy, attack, memory)
        if world.beat < memory.recovered_beat or _follow_up(world, enemy, settings, memory):
            return Status.RUNNING
        enemy.attack_beat = world.beat
        return Status.DONE

    def walk(self, steps: Steps, enemies: list[Enemy], settings: AttackSettings) -> None:
        for enemy in enemies:
            swing: AttackMemory = enemy.memory
            if swing.aim.landings and swing.due_beat == steps.beat:
                steps.leap(enemy, swing.aim.landings, Gait.DASH)


def _due_beat(world: World, enemy: Enemy, attack: AttackDefinition, rhythm: Rhythm) -> int:
    """Returns the beat on which a blow that began now would land, having waited for `rhythm`."""
    earliest = world.beat + world.profile_of(enemy).windup_beats(attack, bool(enemy.poised))
    return rhythm.next_beat(earliest + -earliest % attack.bar_beats)


def _last_beat(attack: AttackDefinition, swing: AttackMemory) -> int:
    return swing.due_beat + len(swing.aim.by_beat(attack.active_beats)) - 1


def _aim_if_fair(
    world: World, enemy: Enemy, attack: AttackDefinition, settings: AttackSettings
) -> AttackAim | None:
    """Returns the attack's aim, or None if it has none or would leave the player no escape."""
    aim, kind = aim_at_target(world, enemy, attack), ATTACK_KINDS.of(world)[attack.type]
    checked = settings.must_leave_escape or (attack.unblockable and kind.must_leave_escape)
    if aim is None or not checked:
        return aim
    if not can_hurt(world, team_of(world, enemy), world.rules.hero.team):
        return aim
    due_beat = _due_beat(world, enemy, attack, settings.timing)
    fair = _can_escape(world, kind.danger_by_beat(attack, aim), due_beat)
    return aim if fair else None


def _can_escape(world: World, by_beat: Sequence[tuple[Tile, ...]], due_beat: int) -> bool:
    """Tells whether plain steps could avoid these tiles and all marks, if nobody else moves."""
    danger: defaultdict[int, set[Tile]] = defaultdict(set)
    for _, tiles, beat, _ in threats_to_hero(world):
        danger[beat].update(tiles)
    for beat, tiles in enumerate(by_beat, start=due_beat):
        danger[beat].update(tiles)
    floor, places = world.floor(), [world.hero.tile]
    for beat in range(world.beat + 1, due_beat + len(by_beat)):
        reached = dict.fromkeys(tile for place in places for tile in (place, *neighbours(place)))
        places = [
            tile
            for tile in reached
            if tile not in danger[beat] and tile not in world.holders and tile in floor
        ]
    return bool(places)


def _wind_up(world: World, enemy: Enemy, settings: AttackSettings, swing: AttackMemory) -> None:
    attack = settings.attack.after(swing.chain)
    swing.due_beat = _due_beat(world, enemy, attack, settings.timing)
    swing.recovered_beat = _last_beat(attack, swing) + attack.recovery_beats
    enemy.invulnerable = attack.invulnerable
    if enemy.guard_points is None:  # A guard that is up lasts through the follow-ups.
        enemy.guard_points = attack.guard_points or None
    _announce(world, enemy, attack, swing)
    beats = swing.due_beat - world.beat
    world.events.append(Event(Moment.WINDUP, enemy.id, world.target_tile(enemy), amount=beats))
    ATTACK_KINDS.of(world)[attack.type].on_windup(world, enemy, attack)


def _report_phase(
    world: World, enemy: Enemy, attack: AttackDefinition, swing: AttackMemory
) -> None:
    """Tells the attack's kind of each active beat, and of the recovery that follows the last."""
    kind, last_beat = ATTACK_KINDS.of(world)[attack.type], _last_beat(attack, swing)
    if world.beat <= last_beat:
        kind.on_active(world, enemy, attack, world.beat - swing.due_beat)
    if world.beat == last_beat:
        kind.on_recovery(world, enemy, attack)


def _announce(world: World, enemy: Enemy, attack: AttackDefinition, swing: AttackMemory) -> None:
    enemy.facing = toward(enemy.tile, enemy.size, world.target_tile(enemy))
    ATTACK_KINDS.of(world)[attack.type].announce(world, enemy, attack, swing.aim, swing.due_beat)


def _track(world: World, enemy: Enemy, attack: AttackDefinition, swing: AttackMemory) -> None:
    """Aims again at a moving target, until the player would have too little time to step away."""
    min_warning_beats = world.profile.min_warning_beats
    fixed_beats = attack.fixed_aim_beats(min_warning_beats)
    if enemy.target != HERO:  # Marks that follow somebody else can come over the player.
        fixed_beats = max(fixed_beats, min_warning_beats)
    if swing.due_beat - world.beat >= fixed_beats and (aim := aim_at_target(world, enemy, attack)):
        world.withdraw_threats(enemy)
        swing.aim = aim
        _announce(world, enemy, attack, swing)


def _follow_up(world: World, enemy: Enemy, settings: AttackSettings, swing: AttackMemory) -> bool:
    """Tries to start the next blow of a combo, and tells whether it did."""
    attack = settings.attack.after(swing.chain)
    longest = settings.max_combo + world.profile_of(enemy).extra_combo_hits
    if swing.blocked or len(swing.chain) + 1 >= longest or enemy.awareness is not Awareness.ALERT:
        return False
    if not (attack.follow_ups and world.rng.chance(attack.follow_up_chance, enemy.id, "combo")):
        return False
    if not ATTACK_KINDS.of(world)[attack.type].can_follow_up(world, enemy, attack):
        return False
    for index in world.rng.shuffled(range(len(attack.follow_ups)), enemy.id, "follow-up"):
        if aim := _aim_if_fair(world, enemy, attack.follow_ups[index], settings):
            swing.aim, swing.chain = aim, (*swing.chain, index)
            _wind_up(world, enemy, settings, swing)
            return True
    return False
