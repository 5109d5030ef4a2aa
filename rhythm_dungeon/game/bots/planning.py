"""A bot that plays well chooses a goal, and scores each press by what it gains toward that."""

from collections.abc import Collection, Iterator

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, disc
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.hero.commands import Command, MoveGroup
from rhythm_dungeon.engine.hero.options import healing_items
from rhythm_dungeon.engine.solver.errands import Move
from rhythm_dungeon.engine.world.frame import Body, Frame, Player
from rhythm_dungeon.game.bots.danger import BotOption, DangerForecast, EnemyKnowledge
from rhythm_dungeon.game.bots.fighting import is_shielded
from rhythm_dungeon.game.bots.navigation import Heading, HeadingPurpose, Navigator
from rhythm_dungeon.game.bots.valuation import Valuer

_DOUBLING_BEATS = 12
_WATCHING_BEATS = 6
"""This many beats are enough to see all that a trap or a rooted enemy does."""
_RUSH_BEATS = 8
_RUSH_MULTIPLIER = 15
"""This multiplier makes a step worth the chance of one missed beat."""


_FIGHT_STEPS = 12
_DETOUR_STEPS = 30
_SHORT_DETOUR_STEPS = 8
"""This is the longest detour on a level where the hero does not grow, and keeps nothing."""
_PUZZLE_SHARE = 2
"""A detour that works a puzzle, or leads to a secret room, may be this many times as long."""
_GIVE_UP_TILES = 3
"""The bot gives up this radius round a goal, as what lies beside it is as hard to reach."""
_DUEL_TILES = 3
"""The bot stands this far from an enemy that hides when approached."""
_MAX_OPTIONAL_BEATS = 1000
"""After this many beats on one level, the bot does only what it must."""


STEP_HEARTS = 0.004
UTILITY_HEARTS = 0.015
DODGE_HEARTS = 0.005
_OFF_COURSE_STEPS = 3
_COSTLY_GROUPS = (MoveGroup.DODGE, MoveGroup.ITEM)
_COSTLY_MOVE_STEPS = 4
"""A dodge or an item that a plan needs is worth this many steps, which is more than it costs."""
MEDDLING_HEARTS = 0.03
"""This is the cost of an unplanned push, pull or teleport, which may spoil a puzzle."""
_EARLY_EXIT_HEARTS = 0.1
_GIVE_UP_BEATS = 36
_LOW_HEALTH = 3


class _RiskTolerance:
    """Makes the bot take more risks the longer it gets nowhere, which is why it never stalls."""

    def __init__(self) -> None:
        self.idle_beats = 0
        self._rush_beats = 0
        self._revision = 0
        self._nearest: dict[HeadingPurpose, int] = {}
        self._weakest: dict[int, int] = {}

    @property
    def boldness(self) -> float:
        """Returns the multiplier on an option's progress."""
        idle = self.idle_beats / _DOUBLING_BEATS
        return 1 + idle * idle * idle

    @property
    def haste(self) -> float:
        """Returns the multiplier on a step toward the goal."""
        return max(self.boldness, _RUSH_MULTIPLIER if self._rush_beats else 1)

    def note(self, revision: int, bodies: list[Body], heading: Heading | None, still: bool) -> None:
        """Counts a beat as idle unless the bot has set a record, such as its nearest approach.

        So going to and fro, or wounding an enemy who is healed, is idling. If all nearby enemies
        keep `still`, waiting will bring no better chance.
        """
        self.idle_beats += 1
        if still and self.idle_beats >= _WATCHING_BEATS:
            self._rush_beats = _RUSH_BEATS
        else:
            self._rush_beats = max(0, self._rush_beats - 1) if still else 0
        if revision != self._revision:
            self._revision = revision
            self.reset()
        for body in bodies:
            if body.health < self._weakest.setdefault(body.id, body.full_health):
                self._weakest[body.id] = body.health
                self._rush_beats = _RUSH_BEATS if self._rush_beats else 0
                self.reset()
        if heading and heading.steps < self._nearest.get(heading.purpose, heading.steps + 1):
            self._nearest[heading.purpose], self.idle_beats = heading.steps, 0

    def reset(self) -> None:
        self.idle_beats, self._nearest = 0, {}


class _GoalPlanner:
    """Chooses what a bot does next: fight, explore, or move on."""

    def __init__(
        self, level: Level, navigator: Navigator, knowledge: EnemyKnowledge, valuer: Valuer
    ) -> None:
        self._level, self._navigator, self._knowledge, self._valuer = (
            level,
            navigator,
            knowledge,
            valuer,
        )
        self._spared: set[int] = set()
        self._abandoned: set[Tile] = set()
        self._wants: dict[bool, list[Thing]] = {}
        self._wants_for: object = None
        self._is_curious = True
        """The bot works puzzles for their loot, until one has got the better of it."""

    def heading(self, frame: Frame) -> Heading | None:
        navigator = self._navigator
        return (
            (self._optional_heading(frame) if frame.beat < _MAX_OPTIONAL_BEATS else None)
            or navigator.toward_exit(frame)
            or navigator.across_pits(frame)
            or self._to_enemies(
                HeadingPurpose.HUNT, frame, list(navigator.enemy_tracker.known(frame))
            )
            or navigator.steered(frame, navigator.last_resort(frame))
        )

    def give_up(self, frame: Frame, heading: Heading) -> None:
        """Abandons an optional fight or errand for good."""
        if heading.purpose is HeadingPurpose.FIGHT:
            self._spared.update(body.id for body in self._targets(frame))
        elif heading.advice:
            self._abandoned.update(disc(heading.advice.goal, 1, _GIVE_UP_TILES))
            self._is_curious = False
        elif heading.field:
            here = frame.player.tile
            self._abandoned.update(disc([here, *heading.field.path(here)][-1], 1, _GIVE_UP_TILES))

    def wanted(self, frame: Frame, leaving: bool) -> list[Thing]:
        """Returns the things that the bot has seen and would like to collect."""
        player, known_map = frame.player, self._navigator.known_map
        state = (known_map.revision, player.health, player.gold, player.weapon, player.skills)
        if state != self._wants_for:
            self._wants_for, self._wants = state, {}
        if leaving not in self._wants:
            things = list(known_map.all_things())
            doors = [t.key for t in things if t.role is Role.DOOR and t.shut and t.key]
            self._wants[leaving] = [
                thing
                for thing in self._valuer.wanted(things, player, leaving)
                if thing.role is not Role.CHEST  # A door has first call on a key.
                or thing.key not in doors
                or player.items.count(thing.key) > doors.count(thing.key)
            ]
        return self._wants[leaving]

    def _optional_heading(self, frame: Frame) -> Heading | None:
        fight = self._to_enemies(HeadingPurpose.FIGHT, frame, self._targets(frame))
        if fight:
            return fight
        if self._is_pursued(frame):
            return None
        furthest = _DETOUR_STEPS if self._level.grows else _SHORT_DETOUR_STEPS
        errand = self._errand(frame, leaving=False)
        if errand and (errand.steps <= furthest or (frame.sight and not self._navigator.to_exit())):
            return errand
        if self._is_curious:
            wanted = (t.tile for t in self.wanted(frame, False) if t.tile not in self._abandoned)
            if errand := self._navigator.to_cut_off(frame, wanted, _PUZZLE_SHARE * furthest):
                return errand
        errand = self._errand(frame, leaving=True)
        return errand if errand and errand.steps <= furthest else None

    def _is_pursued(self, frame: Frame) -> bool:
        """Says whether enemies will keep coming, so that it no longer pays to stay."""
        return frame.song_is_over and bool(self._level.song_end.pursuer)

    def _errand(self, frame: Frame, leaving: bool) -> Heading | None:
        things = tuple(thing.tile for thing in self.wanted(frame, leaving))

        def goals() -> Iterator[Tile]:
            return (
                t
                for t in (*things, *self._navigator.known_map.frontier())
                if t not in self._abandoned
            )

        navigator, given = self._navigator, (things, len(self._abandoned))
        return navigator.steered(frame, navigator.to(HeadingPurpose.EXPLORE, goals, given))

    def _targets(self, frame: Frame) -> list[Body]:
        """Returns the enemies to fight: all known ones where kills pay, and otherwise the alert."""
        enemy_tracker = self._navigator.enemy_tracker
        if self._level.grows and not self._is_pursued(frame):
            bodies = list(enemy_tracker.known(frame))
        else:
            bodies = [body for body in enemy_tracker.near if body.awareness == "alert"]
        ignored = self._spared | self._knowledge.hiders | self._knowledge.pursuers
        return [body for body in bodies if body.id not in ignored]

    def _to_enemies(
        self, purpose: HeadingPurpose, frame: Frame, bodies: list[Body]
    ) -> Heading | None:
        reach = frame.player.reach_tiles
        spans = (
            (body, (_DUEL_TILES, _DUEL_TILES) if body.id in self._knowledge.hiders else (1, reach))
            for body in bodies
        )
        attack_tiles = [
            (tile, body)
            for body, span in spans
            for tile in self._navigator.attack_tiles(body, *span)
        ]
        flanks = [tile for tile, body in attack_tiles if not is_shielded(body, tile)]
        heading = self._navigator.to_tiles(purpose, flanks)
        if heading is None and len(flanks) < len(attack_tiles):
            heading = self._navigator.to_tiles(purpose, [tile for tile, _ in attack_tiles])
        if heading and purpose is HeadingPurpose.FIGHT and heading.steps > _FIGHT_STEPS:
            return None
        return self._navigator.steered(frame, heading)


class Planner:
    """Follows a bot's progress from beat to beat, and scores its options in hearts."""

    def __init__(
        self, loaded: LoadedLevel, knowledge: EnemyKnowledge, moves: Collection[MoveGroup]
    ) -> None:
        self.navigator = Navigator(loaded, moves, wary=True)
        self.valuer = Valuer(loaded.rules, loaded.level)
        self.heading: Heading | None = None
        self._rules, self._knowledge = loaded.rules, knowledge
        self._pursuer = loaded.level.song_end.pursuer
        self._goals = _GoalPlanner(loaded.level, self.navigator, knowledge, self.valuer)
        self._tolerance = _RiskTolerance()
        self._noted_beat, self._here = -1, loaded.level.start

    def look(self, frame: Frame) -> None:
        """Takes in a frame and chooses a heading. A second look in one beat counts no idling."""
        self.navigator.look(frame)
        self._here = frame.player.tile
        near = self.navigator.enemy_tracker.near
        self._knowledge.update(frame, near)
        if frame.song_is_over:
            self._knowledge.pursuers.update(b.id for b in near if b.traits.kind == self._pursuer)
        if frame.player.struggles_left:
            return
        heading = self.heading = self._goals.heading(frame)
        if frame.beat == self._noted_beat:
            return
        self._noted_beat = frame.beat
        still = all(self._knowledge.is_rooted(body) or body.awareness != "alert" for body in near)
        self._tolerance.note(self.navigator.known_map.discoveries, near, heading, still)
        by_choice = heading and heading.purpose in (HeadingPurpose.FIGHT, HeadingPurpose.EXPLORE)
        if heading and by_choice and self._tolerance.idle_beats > _GIVE_UP_BEATS:
            self._goals.give_up(frame, heading)
            self._tolerance.reset()

    def score(self, option: BotOption, forecast: DangerForecast) -> float:
        """Returns what an option would gain, less the hearts that it may cost."""
        heading, tolerance = self.heading, self._tolerance
        boldness, haste = (tolerance.boldness, tolerance.haste) if heading else (1, 1)
        return (
            haste * STEP_HEARTS * self._steps_gained_by(option)
            + boldness * option.progress
            + option.readiness
            - forecast.expected_damage(option)
        )

    @property
    def planned(self) -> Move | None:
        """Returns the next move of the bot's plan, if its way takes one."""
        return self.heading.advice.move if self.heading and self.heading.advice else None

    def _steps_gained_by(self, option: BotOption) -> int:
        """Returns what an option gains toward the goal. Any idle press will do to wait."""
        planned, end = self.planned, option.carried_to or option.end
        if planned is None:
            return self.steps_gained(option.toward or option.end)
        if option.command is planned.command:
            return _COSTLY_MOVE_STEPS if planned.command.move.group in _COSTLY_GROUPS else 1
        if planned.command is Command.WAIT:
            return 1 if end == planned.end else -1
        return 0 if end == self._here else -1

    def steps_gained(self, tile: Tile) -> int:
        """Returns how much nearer to the goal a tile is than the hero's own."""
        if self.heading is None or self.heading.field is None:
            return 0
        steps = self.heading.field.steps(tile)
        return -_OFF_COURSE_STEPS if steps is None else self.heading.steps - steps

    def may_move(self, start: Tile, end: Tile) -> bool:
        """Says whether a move is allowed. One with no way back on foot must be the only way on."""
        must_leap = self.heading is not None and self.heading.leaps
        is_planned = self.planned is not None and self.planned.end == end
        return must_leap or is_planned or self.navigator.known_map.can_return(start, end)

    def waste(self, frame: Frame, tile: Tile) -> float:
        """Returns the cost of a step that leaves the floor too soon, or wastes food."""
        known_map, heading = self.navigator.known_map, self.heading
        if tile in known_map.exits and not (heading and heading.purpose is HeadingPurpose.LEAVE):
            return _EARLY_EXIT_HEARTS
        things = known_map.things.get(tile, ())
        wastes_food = any(self.valuer.is_wasted_food(thing, frame.player) for thing in things)
        return STEP_HEARTS / 2 if wastes_food else 0.0

    def wants_thing_at_hand(self, frame: Frame) -> bool:
        thing = frame.player.at_hand
        return thing is not None and thing in self._goals.wanted(frame, leaving=False)

    def healing_hearts(self, player: Player) -> float:
        """Returns the worth of healing now, which is nothing while the hero has health to spare."""
        heals = min(healing_items(player, self._rules).values(), default=0)
        fits = player.health + heals <= player.full_health
        is_low = player.health < _LOW_HEALTH or (fits and player.health == _LOW_HEALTH)
        return 2 * UTILITY_HEARTS / player.health if is_low else 0.0
