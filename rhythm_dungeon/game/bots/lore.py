"""What a practised player knows of each kind of enemy, and reads from its pose."""

from typing import NamedTuple

from rhythm_dungeon.engine.actions.attack import AttackSettings
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Body, Frame, Stance

_STUNNED = (Stance.STAGGERED, Stance.BUBBLED)


class Menace(NamedTuple):
    """An attack that may begin."""

    nearest: int
    furthest: int
    damage: int
    sudden: bool
    """Whether one missed beat is enough to be hit by it."""


class Lore:
    """It knows a kind's own settings, and nothing of what a map changes in one enemy."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._menaces: dict[str, list[Menace]] = {}
        self._busy_until: dict[int, int] = {}
        self._stepped_beats: dict[int, int] = {}
        self._haste_beats = 0
        self.hiders: set[int] = set()
        """Those that have been seen to duck."""

    def update(self, frame: Frame, bodies: list[Body]) -> None:
        self._haste_beats = -self._rules.difficulties[frame.difficulty].extra_windup_beats
        last_blows: dict[int, int] = {}
        for mark in frame.marks if bodies else ():
            last_blows[mark.by] = max(mark.in_beats, last_blows.get(mark.by, 0))
        for body in bodies:
            attack = self.attack_in_hand(body)
            if body.stance is Stance.HIDDEN:
                self.hiders.add(body.id)
            if body.tile != body.next:
                self._stepped_beats[body.id] = frame.beat
            if attack is None:
                self._busy_until.pop(body.id, None)
            elif body.id in last_blows:
                rest = attack.recovery_beats + (0 if attack.follow_ups else attack.cooldown_beats)
                self._busy_until[body.id] = frame.beat + last_blows[body.id] + rest

    def kind(self, body: Body) -> EnemyDefinition:
        return self._rules.enemies[body.traits.kind]

    def is_rooted(self, body: Body) -> bool:
        return self.kind(body).movement == "static"

    def is_coming(self, body: Body, beat: int) -> bool:
        """One that has missed its step is kept off by something, and is not worth waiting for."""
        kind, stepped_beat = self.kind(body), self._stepped_beats.get(body.id)
        action = kind.actions.get(body.action or "")
        on_the_move = stepped_beat is not None and beat - stepped_beat <= kind.move_per_beats
        return on_the_move and action is not None and action.type == "pursue"

    def attack_in_hand(self, body: Body) -> AttackDefinition | None:
        action = self.kind(body).actions.get(body.action or "")
        return action.attack if isinstance(action, AttackSettings) else None

    def is_busy(self, body: Body, beat: int) -> bool:
        """Whether it could not begin an attack as that beat ends."""
        return body.stance in _STUNNED or beat < self._busy_until.get(body.id, 0)

    def menaces(self, body: Body) -> list[Menace]:
        if body.traits.kind not in self._menaces:
            actions = self.kind(body).actions.values()
            attacks = (each.attack for each in actions if isinstance(each, AttackSettings))
            self._menaces[body.traits.kind] = [self._menace(attack) for attack in attacks]
        return self._menaces[body.traits.kind]

    def _menace(self, attack: AttackDefinition) -> Menace:
        sudden = attack.windup_beats - self._haste_beats <= 1 and attack.bar_beats == 1
        return Menace(attack.min_range_tiles, attack.range_tiles, max(1, attack.damage), sudden)
