"""A bot with human limits learns attacks by seeing them, and attends to only a few threats."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rhythm_dungeon.content.bot_limits import BotLimits
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.level import Trap
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.danger import AttackProfile, EnemyKnowledge
from rhythm_dungeon.game.bots.perception import NEAR_TILES, Belief

Sightings = Counter[tuple[str, str]]
"""This counts how often a bot has seen each attack, by kind and action. It lasts a whole run."""

_CONTACT, _TRAP = "(contact)", "(trap)"
_BLOW_MOMENTS = (Moment.SWING, Moment.SHOOT, Moment.BLAST)


class Foresight(EnemyKnowledge):
    """Holds what a bot has learned of attacks, and which threats it is attending to."""

    def __init__(
        self, rules: Rules, predictor: Predictor, limits: BotLimits, sightings: Sightings
    ) -> None:
        super().__init__(rules)
        self._predictor, self._limits, self._sightings = predictor, limits, sightings
        self._earlier: Frame | None = None
        self.attended: frozenset[int] = frozenset()
        """These are the ids of the threats that the bot is attending to."""
        self.ignored: frozenset[int] = frozenset()
        """The bot has reacted to these threats, but has no attention left for them."""

    def learn(self, frame: Frame) -> None:
        """Counts the blows that were seen to fall on a frame. Frames must come in order."""
        earlier, self._earlier = self._earlier or frame, frame
        bodies = {body.id: body for body in earlier.awake}
        marked, seen = {mark.by for mark in earlier.marks}, set()
        for event in frame.events:
            body = bodies.get(event.who)
            if body and event.moment in _BLOW_MOMENTS:
                seen.add((body.id, body.traits.kind, body.action or ""))
            elif body and event.moment is Moment.TOUCH:
                seen.add((body.id, body.traits.kind, _CONTACT))
            elif event.moment is Moment.TRAP and event.who in marked:
                seen.add((0, event.name or "", _TRAP))
        self._sightings.update((kind, action) for _, kind, action in seen)

    def foresees(self, kind: str, action: str) -> bool:
        return self._sightings[kind, action] >= self._limits.sightings_to_learn

    def current_attack(self, body: Body) -> AttackDefinition | None:
        known = self.foresees(body.traits.kind, body.action or "")
        return super().current_attack(body) if known else None

    def attack_profiles(self, body: Body) -> list[AttackProfile]:
        profiles = super().attack_profiles(body) if body.id in self.attended else []
        return [each for each in profiles if self.foresees(body.traits.kind, each.action)]

    def attend(self, belief: Belief, traps: Iterable[Trap]) -> Frame:
        """Returns the believed frame with the marks, seen or foreseen, of the nearest threats."""
        frame, here = belief.frame, belief.frame.player.tile
        foreseen = (*self._enemy_marks(belief), *belief.flights, *self._trap_marks(frame, traps))
        marks = list(dict.fromkeys((*frame.marks, *foreseen)))
        urgency: dict[int, tuple[int, float]] = {
            body.id: (steps_to(body.next, body.size, here), 2 if body.poised else float("inf"))
            for body in frame.awake
            if body.hunts_player
        }
        for mark in marks:
            own = steps_to(mark.tile, 1, here), mark.in_beats
            urgency[mark.by] = min(own, urgency.get(mark.by, own))
        nearest = sorted(urgency, key=lambda id_: (urgency[id_], id_))
        self.attended = frozenset(nearest[: self._limits.attended_threats])
        self.ignored = frozenset(nearest) - self.attended
        return replace(frame, marks=tuple(mark for mark in marks if mark.by in self.attended))

    def _enemy_marks(self, belief: Belief) -> Iterator[Mark]:
        """Yields the marks that the bot expects of enemies that it has yet to react to."""
        frame = belief.frame
        able = {body.id: body for body in frame.awake if not body.is_stunned}
        for body in belief.stale:
            if body.poised and body.id in able:
                yield from self._poised_marks(frame, able[body.id])
        touchers = {
            body.id
            for body in belief.stale
            if self.kind(body).contact and self.foresees(body.traits.kind, _CONTACT)
        }
        if touchers:
            yield from (m for m in self._predictor.contact_marks(frame) if m.by in touchers)

    def _poised_marks(self, frame: Frame, body: Body) -> list[Mark]:
        """Returns the blow that a sign promised. An unknown one is taken to aim at the hero."""
        known = [
            attack
            for name, action in self.kind(body).actions.items()
            if (attack := action.own_attack) and self.foresees(body.traits.kind, name)
        ]
        for attack in sorted(known, key=lambda attack: attack.windup_beats):
            if marks := self._predictor.attack_marks(frame, body.id, attack):
                return marks
        here = frame.player.tile
        in_reach = steps_to(body.next, body.size, here) <= (1 if known else NEAR_TILES)
        return [Mark(here, body.id, 1, Style.MELEE, False, 1)] if in_reach else []

    def _trap_marks(self, frame: Frame, traps: Iterable[Trap]) -> Iterator[Mark]:
        """Yields the coming firings of the nearby traps whose rhythm the bot has learned."""
        beats = range(1, self._limits.lookahead_beats + 1)
        for trap in traps:
            near = steps_to(trap.tile, 1, frame.player.tile) <= NEAR_TILES
            for in_beats in beats if near and self.foresees(trap.kind, _TRAP) else ():
                if trap.fires_on(frame.beat + in_beats, frame.song):
                    yield Mark(trap.tile, trap.id, in_beats, Style.TRAP, True, 0)
