"""A bot estimates how many hearts the next few beats would cost after each press."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rhythm_dungeon.engine.actions.attack import AttackSettings
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, neighbours, ray, steps_to
from rhythm_dungeon.engine.combat.interceptors import guard_holds
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import Difficulty, Rules, definition_name
from rhythm_dungeon.engine.hero.abilities import dodge_path
from rhythm_dungeon.engine.hero.commands import DODGES, Command
from rhythm_dungeon.engine.movement.step_shapes import attack_steps
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Player, Stance
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.known_map import EnemyTracker, KnownMap

_LOOKAHEAD_BEATS = 5
_MISS_CHANCE = 0.05
"""The bot expects to miss this share of beats, however many it really misses."""
_GUARDED_SHARE = 0.2
"""The bot counts only this share of a later blow if a guard could stop it."""
_SUDDEN_HEARTS = 0.018
_SLOW_HEARTS = 0.002
_CORNERED_HEARTS = (0.12, 0.012, 0.001, 0, 0)
"""Standing within an enemy's range costs this much more, by the number of ways out."""


class BotOption(NamedTuple):
    """Describes a press that a bot could make. Its gains are in hearts, like its danger."""

    command: Command | None
    end: Tile
    """The press leaves the hero on this tile."""
    progress: float = 0
    """This is the press's worth toward the goal. It counts for more the longer the bot idles."""
    readiness: float = 0
    """This is the worth of what the press readies or, below 0, of what it uses up."""
    stopped: tuple[int, ...] = ()
    """The press ends the attacks of these enemies."""
    guarded: bool = False
    """This says whether the press blocks the blow that falls on the hero."""
    toward: Tile | None = None
    """The hero presses against the door, chest or rack on this tile."""
    carried_to: Tile | None = None
    """The ground then takes the hero to this tile, once the beat's blows have fallen."""


class AttackProfile(NamedTuple):
    """Gives the range and the damage of an attack that an enemy may begin."""

    action: str
    nearest: int
    furthest: int
    damage: int
    sudden: bool
    """This says whether one missed beat is enough to be hit by the attack."""


class _TrackingAttack(NamedTuple):
    """Describes an attack whose marks still follow the hero."""

    body: Body
    range_tiles: int
    """The range is 0 for a pattern that spares the hero's own tile."""
    following_beats: int


class EnemyKnowledge:
    """Holds what a practised player knows of each kind of enemy, and can read from its pose.

    It knows a kind's own settings, and nothing of what a map changes in one enemy.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._profiles: dict[str, list[AttackProfile]] = {}
        self._busy_until: dict[int, int] = {}
        self._stepped_beats: dict[int, int] = {}
        self.difficulty = Difficulty()
        self.hiders: set[int] = set()
        """These are the ids of the enemies that have been seen to hide."""
        self.pursuers: set[int] = set()
        """These enemies came after the song's end. Others replace them, so a kill gains nothing."""

    def update(self, frame: Frame, bodies: list[Body]) -> None:
        self.difficulty = self._rules.difficulties[frame.difficulty]
        last_blows: dict[int, int] = {}
        for mark in frame.marks if bodies else ():
            last_blows[mark.by] = max(mark.in_beats, last_blows.get(mark.by, 0))
        for body in bodies:
            attack = self.current_attack(body)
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
        return self._rules.enemies[body.traits.kind].under(body.traits.overlay)

    def is_rooted(self, body: Body) -> bool:
        return self.kind(body).movement == "static"

    def is_coming(self, body: Body, beat: int) -> bool:
        """Says whether an enemy is pursuing. One that missed its step is blocked, so it is not."""
        kind, stepped_beat = self.kind(body), self._stepped_beats.get(body.id)
        action = kind.actions.get(body.action or "")
        gap_beats = body.traits.rhythm.longest_gap_beats
        on_the_move = stepped_beat is not None and beat - stepped_beat <= gap_beats
        return on_the_move and action is not None and action.type == "pursue"

    def current_attack(self, body: Body) -> AttackDefinition | None:
        action = self.kind(body).actions.get(body.action or "")
        return action.attack if isinstance(action, AttackSettings) else None

    def is_busy(self, body: Body, beat: int) -> bool:
        """Says whether an enemy will be unable to begin an attack as that beat ends."""
        return body.is_stunned or beat < self._busy_until.get(body.id, 0)

    def attack_profiles(self, body: Body) -> list[AttackProfile]:
        key = definition_name(body.traits.kind, "", body.traits.overlay)
        if key not in self._profiles:
            self._profiles[key] = [
                self._profile(name, action.attack)
                for name, action in self.kind(body).actions.items()
                if isinstance(action, AttackSettings)
            ]
        return self._profiles[key]

    def _profile(self, action: str, attack: AttackDefinition) -> AttackProfile:
        sudden = self.difficulty.windup_beats(attack, poised=True) <= 1 and attack.bar_beats == 1
        return AttackProfile(
            action, attack.min_range_tiles, attack.range_tiles, max(1, attack.damage), sudden
        )


def can_stop(mark: Mark, player: Player, parries: bool) -> bool:
    """Says whether the hero's guard, or a parry, would stop a marked blow."""
    return not mark.unblockable and guard_holds(player.guard_points, mark.guard_damage, parries)


class DangerForecast:
    """Estimates the hearts that the next few beats will cost a player who may miss any of them.

    It supposes that enemies stay where they are about to land.
    """

    def __init__(
        self,
        frame: Frame,
        known_map: KnownMap,
        enemy_tracker: EnemyTracker,
        knowledge: EnemyKnowledge,
        more: Iterable[Mark] = (),
        *,
        lookahead_beats: int = _LOOKAHEAD_BEATS,
        knows_traps: bool = True,
    ) -> None:
        """A bot that `knows_traps` counts their firings before they are marked."""
        self._lookahead_beats = lookahead_beats
        self._traps = known_map.traps if knows_traps else {}
        self._frame, self._known_map, self._enemy_tracker, self._knowledge = (
            frame,
            known_map,
            enemy_tracker,
            knowledge,
        )
        self._marks: dict[tuple[Tile, int], list[Mark]] = {}
        self._risks: dict[tuple[Tile, int, Collection[int], int], float] = {}
        self._damage: dict[int, int] = {}
        self._following: dict[int, _TrackingAttack] = {}
        """The marks of these attacks will still follow the hero, so avoiding them is no use."""
        self._read_attacks()
        for mark in (*frame.marks, *more):
            if mark.by not in self._following:
                self._marks.setdefault((mark.tile, mark.in_beats), []).append(mark)

    def due(self, tile: Tile) -> list[Mark]:
        """Returns the blows that fall on a tile on the next beat."""
        return self._marks.get((tile, 1), [])

    def is_free(self, tile: Tile) -> bool:
        return tile in self._known_map.floor and tile not in self._enemy_tracker.taken

    def expected_damage(self, option: BotOption) -> float:
        """Returns the hearts that an option is expected to cost."""
        tile, stopped = option.end, option.stopped
        now = 0 if option.guarded else self._harm(tile, 1, stopped)
        tile = option.carried_to or tile
        dodge_tiles = 0 if option.command in DODGES else self._frame.player.dodge_tiles
        unmarked = self._exposure(tile, stopped) + self._tracking_cost(tile, stopped)
        return now + self._risk(tile, 1, stopped, dodge_tiles) + unmarked

    def _read_attacks(self) -> None:
        for body in self._enemy_tracker.near:
            if attack := self._knowledge.current_attack(body):
                self._damage[body.id] = max(1, attack.damage)
                own = [m for m in self._frame.marks if m.by == body.id] if attack.tracking else []
                fixed_beats = attack.fixed_aim_beats(self._knowledge.difficulty.min_warning_beats)
                beats = min((mark.in_beats for mark in own), default=0) - fixed_beats
                if beats > 0:
                    at_hero = any(mark.tile == self._frame.player.tile for mark in own)
                    range_tiles = attack.range_tiles if at_hero else 0
                    self._following[body.id] = _TrackingAttack(body, range_tiles, beats)

    def _tracking_cost(self, tile: Tile, stopped: Collection[int]) -> float:
        """Returns the cost of tracking attacks on a tile in their range that has no step aside."""
        hearts = 0.0
        for body, range_tiles, beats in self._following.values():
            if body.id in stopped or steps_to(body.next, body.size, tile) > range_tiles:
                continue
            line = [body.next, *ray(body.next, tile, range_tiles)]
            if not any(side not in line and self.is_free(side) for side in neighbours(tile)):
                hearts += self._damage[body.id] * _MISS_CHANCE ** (beats - 1)
        return hearts

    def _harm(self, tile: Tile, in_beats: int, stopped: Collection[int]) -> float:
        """Returns the damage due on a tile on one beat. Traps keep time, so unmarked ones count."""
        trap = self._traps.get(tile)
        harm = float(bool(trap and trap.fires_on(self._frame.beat + in_beats, self._frame.song)))
        for mark in self._marks.get((tile, in_beats), ()):
            if mark.by not in stopped and not (harm and mark.style is Style.TRAP):
                harm += self._damage.get(mark.by, 2 if mark.style is Style.BLAST else 1)
        return harm

    def _risk(
        self, tile: Tile, after_beats: int, stopped: Collection[int], dodge_tiles: int
    ) -> float:
        """Returns the expected damage from a tile after `after_beats`, given the best moves."""
        if after_beats >= self._lookahead_beats:
            return 0
        key, beat = (tile, after_beats, stopped, dodge_tiles), after_beats + 1
        if key not in self._risks:
            harm = self._harm(tile, beat, stopped)
            later = self._risk(tile, beat, stopped, dodge_tiles)
            best = later + (harm * _GUARDED_SHARE if harm and self._can_guard(tile, beat) else harm)
            for end, dodge_left in self._escapes(tile, dodge_tiles) if best else ():
                if (hit := self._harm(end, beat, stopped)) < best:
                    best = min(best, hit + self._risk(end, beat, stopped, dodge_left))
                if not best:
                    break
            self._risks[key] = _MISS_CHANCE * (harm + later) + (1 - _MISS_CHANCE) * best
        return self._risks[key]

    def _escapes(self, tile: Tile, dodge_tiles: int) -> Iterator[tuple[Tile, int]]:
        """Yields the tile on which each move would end, and the dodge that would be left."""
        yield from ((side, dodge_tiles) for side in neighbours(tile) if self.is_free(side))
        for direction in Direction if dodge_tiles else ():
            path = dodge_path(tile, direction, dodge_tiles, self._known_map.air)
            if path and self.is_free(path[-1]):
                yield path[-1], 0

    def _can_guard(self, tile: Tile, in_beats: int) -> bool:
        marks = self._marks.get((tile, in_beats), [])
        return len(marks) == 1 and can_stop(marks[0], self._frame.player, parries=True)

    def _exposure(self, tile: Tile, stopped: Collection[int]) -> float:
        """Returns the cost of standing in range of attacks that have yet to be marked."""
        bodies = (body for body in self._enemy_tracker.near if body.id not in stopped)
        hearts = sum(self._exposure_to(body, tile) for body in bodies)
        if not hearts:
            return 0
        ways_out = sum(self.is_free(s) and not self._harm(s, 2, stopped) for s in neighbours(tile))
        return hearts + _CORNERED_HEARTS[ways_out] * min(1, hearts / _SUDDEN_HEARTS)

    def _exposure_to(self, body: Body, tile: Tile) -> float:
        if self._knowledge.is_busy(body, self._frame.beat + 1):
            return 0
        steps = attack_steps(body.traits.steps, body.next, body.size, tile, self._known_map.air)
        slow_hearts = _SLOW_HEARTS if steps == 1 else 0.0
        return max(
            (
                damage * (_SUDDEN_HEARTS / steps if sudden or body.poised else slow_hearts)
                for _, nearest, furthest, damage, sudden in self._knowledge.attack_profiles(body)
                if max(1, nearest) <= steps <= furthest
            ),
            default=0,
        )
