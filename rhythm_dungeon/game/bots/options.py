"""A bot with human limits learns what each command would do by asking the engine to predict it.

It values only the results, such as wounds dealt, ground gained and things used up. So a new move,
item or hero needs no code here.
"""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import ahead, steps_to
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, STEP, Command, MoveGroup, has_command
from rhythm_dungeon.engine.hero.four_directions import SPIN_TURNS
from rhythm_dungeon.engine.hero.options import healing_items
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.frame import Frame, Mark
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.danger import BotOption, EnemyKnowledge
from rhythm_dungeon.game.bots.fighting import BLOW_HEARTS, KILL_HEARTS, PARRY_HEARTS, WOUND_HEARTS
from rhythm_dungeon.game.bots.planning import (
    DODGE_HEARTS,
    MEDDLING_HEARTS,
    STEP_HEARTS,
    UTILITY_HEARTS,
    Planner,
)

_SETTLING_BEATS = 4
"""The bot follows a move for this long, to see a fuse burn down or a potion work."""
_LATER_SHARE = 0.25
"""The bot counts this share of what a move only prepares, as enemies may not wait for it."""
_CALM_TILES = 3
"""With nothing to mind within this many tiles, the bot walks on without trying other moves."""
_GROOVE_HEARTS = 0.0005
_GUARD_POINT_HEARTS = 0.001
_CONSUMABLE_HEARTS = 0.006
_WEAPON_HEARTS = 0.048
_CARRY_HEARTS = 0.003
_RIDES = {Moment.CARRIED, Moment.TELEPORTED}


class PredictedOption(NamedTuple):
    """Holds an option, and what the engine predicts that it would do to the hero."""

    option: BotOption
    hits: int
    """This many blows would land on the hero on the next beat."""
    marks: tuple[Mark, ...]
    """The press itself would make these marks. They count their beats from before it."""


def hits_on_hero(frame: Frame) -> list[Event]:
    """Returns the events of the blows that hurt the hero, dented its armour or held it."""
    holding = {status.name for status in frame.player.statuses if status.presses}
    return [
        event
        for event in frame.events
        if event.who == HERO
        and (
            event.moment in (Moment.HURT, Moment.ABSORBED, Moment.MISSED_BEAT)
            or (event.moment is Moment.STATUS and event.name in holding)
        )
    ]


class OptionFinder:
    """Tries the commands that a bot uses on the frame that it believes, and values the results."""

    def __init__(
        self,
        predictor: Predictor,
        planner: Planner,
        knowledge: EnemyKnowledge,
        groups: Sequence[MoveGroup],
    ) -> None:
        self._rules = predictor.rules
        self._predictor, self._planner, self._knowledge = predictor, planner, knowledge
        own = (command for command in Command if has_command(self._rules.hero, command))
        self.commands = tuple(command for command in own if command.move.group in groups)

    def options(self, frame: Frame) -> Iterator[PredictedOption]:
        """Yields an option for each command that would do something, and for pressing nothing."""
        if step := self._plain_step(frame):
            yield step
            return
        world = self._predictor.world(frame)
        world.next_beat()
        idle = () if frame.player.offer else SKILLS
        for command in (*(c for c in self.commands if c not in idle and c.move.ready(world)), None):
            if predicted := self.option(frame, command):
                yield predicted

    def _plain_step(self, frame: Frame) -> PredictedOption | None:
        """Returns a step toward the goal if there is nothing else to weigh, which saves time."""
        planner, player = self._planner, frame.player
        busy = player.offer or player.at_hand or planner.healing_hearts(player)
        here, near = player.tile, planner.navigator.enemy_tracker.near
        if (
            busy
            or any(steps_to(mark.tile, 1, here) <= _CALM_TILES for mark in frame.marks)
            or any(body.awareness is Awareness.ALERT for body in near)
            or any(steps_to(b.next, b.size, here) <= _CALM_TILES + player.reach_tiles for b in near)
        ):
            return None
        if (planned := planner.planned) and planned.command.move is STEP:
            step = self.option(frame, planned.command)
            return step if step and step.option.end == planned.end and not step.hits else None
        for command in self.commands:
            way = command.direction if command.move is STEP else None
            if way is not None and planner.steps_gained(there := ahead(player.tile, way)) > 0:
                step = self.option(frame, command)
                if step and step.option.end == there and step.option.readiness >= 0:
                    return step
        return None

    def option(self, frame: Frame, command: Command | None) -> PredictedOption | None:
        """Returns what one command would bring, or None if it would do nothing."""
        after = self._predictor.after(frame, command)
        moments = {event.moment for event in after.events if event.who == HERO}
        here, end = frame.player.tile, after.player.tile
        chose_to = command and (command.direction or not moments & _RIDES)
        strands = chose_to and end != here and not self._planner.may_move(here, end)
        if command and (Moment.NOT_READY in moments or strands):
            return None
        pursuers = self._knowledge.pursuers
        progress = _fight_hearts(self._rules, frame, after, pursuers)
        progress += BLOW_HEARTS if _returns_shot(frame, after) else 0
        readiness = self._upkeep_hearts(frame, after)
        readiness -= meddling_hearts(self._planner, command, after)
        toward = None
        readiness -= self._planner.waste(frame, end) if end != here else 0
        if command and frame.player.spin[:1] == (command.direction,):
            if self._planner.wants_thing_at_hand(frame):
                progress += UTILITY_HEARTS
            elif len(frame.player.spin) == SPIN_TURNS:  # It must turn before it can walk that way.
                toward = ahead(here, frame.player.spin[0])
            else:
                readiness -= UTILITY_HEARTS
        elif end == here and command and command.direction is not None:
            # In a fight it opens no door, and strikes no pursuer, that is not on its way.
            if Moment.OPEN in moments or any(
                event.by == HERO and event.who in pursuers for event in after.events
            ):
                toward, readiness = ahead(here, command.direction), readiness - STEP_HEARTS / 2
        elif command and command.direction is None and (end == here or moments & _RIDES):
            progress += self._kit_hearts(frame, after)
            readiness += 0 if progress > 0 else self._later_hearts(frame, command, after)
        owners = {mark.by for mark in frame.marks}
        marks = tuple(
            Mark(m.tile, m.by, m.in_beats + 1, m.style, m.unblockable, m.guard_damage)
            for m in after.marks
            if m.by not in owners
        )
        option = BotOption(command, end, progress, readiness, _stopped(after), True, toward)
        return PredictedOption(option, len({hit.by for hit in hits_on_hero(after)}), marks)

    def _upkeep_hearts(self, frame: Frame, after: Frame) -> float:
        """Returns the worth of keeping the groove, less the dodge and guard that are used up."""
        before, now = frame.player, after.player
        return (
            (_GROOVE_HEARTS if now.streak >= max(1, before.streak) else 0)
            - (DODGE_HEARTS if now.dodge_tiles < before.dodge_tiles else 0)
            - _GUARD_POINT_HEARTS * max(0, before.guard_points - now.guard_points)
            - (_GUARD_POINT_HEARTS if now.guarding else 0)
        )

    def _kit_hearts(self, frame: Frame, after: Frame) -> float:
        """Returns the worth of what the hero would take, less what it would give up."""
        before, now, planner = frame.player, after.player, self._planner
        if now.skills != before.skills:
            best = before.offer[planner.valuer.best_skill(before)]
            return UTILITY_HEARTS if now.skills.count(best) > before.skills.count(best) else 0
        if before.at_hand and before.at_hand not in after.things:
            if planner.wants_thing_at_hand(frame):
                return UTILITY_HEARTS
            throws = Command.THROW in self.commands and planner.navigator.enemy_tracker.near
            return _CARRY_HEARTS if throws and now.carrying != before.carrying else -UTILITY_HEARTS
        spent = sum(before.charges.values()) - sum(now.charges.values())
        spent += len(before.items) - len(now.items) + (now.carrying != before.carrying)
        # A weapon that is given up is missed in the fight with each enemy that is left.
        foes = sum(not body.is_friend for body in after.awake)
        unarmed_fights = 1 + foes if now.weapon != before.weapon else 0
        return -_CONSUMABLE_HEARTS * max(0, spent) - _WEAPON_HEARTS * unarmed_fights

    def _later_hearts(self, frame: Frame, command: Command, after: Frame) -> float:
        """Returns the worth of what a move prepares: a repeat, a status, a blast or health."""
        before, now = frame.player, after.player
        healing = self._planner.healing_hearts(before)
        near = self._planner.navigator.enemy_tracker.near
        if now.health > before.health or command in healing_items(before, self._rules):
            return healing + _CONSUMABLE_HEARTS if healing else -UTILITY_HEARTS
        if not near or now.guarding or now.weapon != before.weapon:
            return 0
        if _gains_status(frame, after):
            close = (body for body in near if body.awareness is Awareness.ALERT)
            in_fight = any(steps_to(b.next, b.size, now.tile) <= now.reach_tiles + 1 for b in close)
            return _CONSUMABLE_HEARTS + WOUND_HEARTS if in_fight else 0
        if any(mark.by not in {m.by for m in frame.marks} for mark in after.marks):
            rooted = {body.id for body in near if self._knowledge.is_rooted(body)}
            rooted -= self._knowledge.hiders
            frames = self._predictor.play(frame, [command, *[None] * _SETTLING_BEATS])
            wounds = (e for each in frames for e in each.events if e.moment is Moment.HURT)
            return WOUND_HEARTS * sum(e.amount or 0 for e in wounds if e.who in rooted)
        if min(steps_to(body.next, body.size, now.tile) for body in near) > now.reach_tiles + 1:
            return 0
        later = self._predictor.after(after, command)
        return _LATER_SHARE * _fight_hearts(self._rules, after, later, self._knowledge.pursuers)


def meddling_hearts(planner: Planner, command: Command | None, after: Frame) -> float:
    """Returns the cost of a press that would work a piece of a puzzle, unless it is planned."""
    meddles = command is not None and any(
        (event.moment in (Moment.LEVER, Moment.BLOCK_PUSHED) and command.direction is not None)
        or (event.moment is Moment.TELEPORTED and event.who == HERO)
        for event in after.events
    )
    is_planned = planner.planned is not None and planner.planned.command is command
    return MEDDLING_HEARTS if meddles and not is_planned else 0.0


def _fight_hearts(rules: Rules, before: Frame, after: Frame, ignored: Container[int]) -> float:
    """Returns the worth of the harm that comes to enemies between two frames."""
    foes = (body for body in before.awake if not body.is_friend)
    health = {body.id: body.health for body in foes if body.id not in ignored}
    had = {(body.id, status.name) for body in before.awake for status in body.statuses}
    hearts, struck = 0.0, False
    for event in after.events:
        if event.who not in health:
            continue
        if event.moment is Moment.HURT:
            hearts += WOUND_HEARTS * min(event.amount or 0, health[event.who])
            struck |= event.by == HERO
        elif event.moment is Moment.DIED:
            hearts += KILL_HEARTS
        elif event.moment is Moment.STATUS and (event.who, event.name) not in had:
            stops = rules.statuses[event.name or ""].stops_action
            hearts += (BLOW_HEARTS + KILL_HEARTS if stops else BLOW_HEARTS) * (event.by == HERO)
        elif event.moment is Moment.STAGGERED:
            hearts += PARRY_HEARTS
        elif event.moment is Moment.BLOCKED and event.by == HERO:
            hearts += WOUND_HEARTS if before.next_strike_is_heavy else -STEP_HEARTS
        elif event.moment is Moment.EVADED and event.by == HERO:
            hearts -= STEP_HEARTS
    return hearts + (BLOW_HEARTS if struck else 0)


def _returns_shot(before: Frame, after: Frame) -> bool:
    """Says whether a guard would meet a shot. That may send it back, which no frame foretells."""
    due = (m for m in before.marks if m.tile == after.player.tile and m.in_beats == 1)
    shot_at = any(mark.style is Style.SHOT for mark in due)
    return shot_at and after.player.guarding and not hits_on_hero(after)


def _gains_status(before: Frame, after: Frame) -> bool:
    """Says whether the hero would give itself a status that it lacks, which is taken to be good."""
    had = {status.name for status in before.player.statuses}
    return any(each.by == HERO and each.name not in had for each in after.player.statuses)


def _stopped(after: Frame) -> tuple[int, ...]:
    """Returns the enemies whose attacks would end, as they die or are stunned or pushed."""
    stunned = {body.id for body in after.awake if body.is_stunned}
    moved = {e.who for e in after.events if e.moment in (Moment.DIED, Moment.PUSHED)}
    return tuple(sorted((stunned | moved) - {HERO}))
