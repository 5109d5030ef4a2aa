"""The novice, average and expert bots are this one model of a player, with different limits."""

import math
from dataclasses import replace
from decimal import Decimal
from statistics import NormalDist

from rhythm_dungeon.content.bot_limits import BotLimits
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.hero.commands import STEP, Command, MoveGroup, directions_of
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots.danger import DangerForecast
from rhythm_dungeon.game.bots.foresight import Foresight, Sightings
from rhythm_dungeon.game.bots.options import OptionFinder, PredictedOption
from rhythm_dungeon.game.bots.perception import Perception
from rhythm_dungeon.game.bots.planning import Planner
from rhythm_dungeon.game.bots.wounds import Intent
from rhythm_dungeon.game.conductor import PlayedBeat

_DRAW_STEPS = 1 << 32
_UNTIMED_BEAT_SECONDS = 0.5


class HumanBot:
    """Plays within a person's limits. It is a `TimedPilot`, so the conductor judges its presses.

    It aims each press at the beat, and decides from what it has reacted to by then. If a new mark
    has appeared where that would leave it, and it can react before the window closes, it waits.
    """

    def __init__(
        self,
        loaded: LoadedLevel,
        limits: BotLimits,
        seed: int,
        sightings: Sightings | None = None,
        miss: Decimal = Decimal(0),
    ) -> None:
        """The bot adds to `sightings`, and misses a share `miss` of beats on top of its slips."""
        self.acts_at = math.inf
        self.intent = Intent(None)
        """This is what the bot meant to do on the latest beat that it decided."""
        self._limits, self._seed, self._miss = limits, seed, miss
        predictor = Predictor(loaded.level, loaded.rules)
        known = Sightings() if sightings is None else sightings
        self._perception = Perception(loaded.level, predictor, limits)
        self._foresight = Foresight(loaded.rules, predictor, limits, known)
        self._planner = Planner(loaded, self._foresight, limits.moves)
        self._finder = OptionFinder(predictor, self._planner, self._foresight, limits.moves)
        self._watched: Frame | None = None
        self._rng = Rng(seed, 0)
        self._error_beats = 0.0
        self._held = False

    def __call__(self, frame: Frame) -> Command | None:
        """Chooses a command with all the time in the world, as in no-beat play."""
        if frame is not self._watched:
            self.watch(PlayedBeat(frame, frame.beat), _UNTIMED_BEAT_SECONDS)
        self._decide(math.inf)
        return self._with_slips(self.intent.command)

    def aim(self, frame: Frame) -> str:
        """Says in words what the bot is trying to do, or what bars its way."""
        return self._planner.navigator.aim(frame, self._planner.heading)

    def watch(self, played: PlayedBeat, beat_seconds: float) -> None:
        """Takes in a beat that has run, and aims a press at the next."""
        frame = self._watched = played.frame
        self._perception.watch(played, self.intent.command, beat_seconds)
        self._rng, self._held = Rng(self._seed, frame.beat + 1), False
        share = (self._rng.below(_DRAW_STEPS, HERO, "press time") + 0.5) / _DRAW_STEPS
        error_seconds = NormalDist().inv_cdf(share) * self._limits.press_spread_ms / 1000
        self._error_beats = error_seconds / beat_seconds
        self.acts_at = max(frame.beat + 1 + self._error_beats, played.ran_at, frame.beat)

    def act(self, closes_at: float) -> Command | None:
        """Presses, or puts the press off in order to react."""
        position, self.acts_at = min(self.acts_at, closes_at), math.inf
        frame, best = self._decide(position)
        known = {mark.tile for mark in frame.marks if mark.in_beats == 1}
        alarms = [
            ready
            for mark, ready in self._perception.pending_marks(position).items()
            if mark.in_beats == 1 and mark.tile == best.option.end and mark.tile not in known
        ]
        if alarms and min(alarms) < closes_at and not self._held:
            self._held, self.acts_at = True, min(alarms) + abs(self._error_beats)
            return None
        if position >= closes_at:
            self.intent = self.intent._replace(overdue=self._held)
            return None
        return self._with_slips(self.intent.command)

    def _decide(self, position: float) -> tuple[Frame, PredictedOption]:
        """Sets `intent`, and returns the frame that the bot acted on and the option it chose."""
        perception, foresight, planner = self._perception, self._foresight, self._planner
        reacted = perception.reacted_frames(position)
        for each in reacted:
            foresight.learn(each)
        frame = foresight.attend(
            perception.belief(position), planner.navigator.known_map.traps.values()
        )
        planner.look(replace(frame, events=tuple(e for each in reacted for e in each.events)))
        options, forecast = list(self._finder.options(frame)), self._forecast(frame)

        def score(each: PredictedOption) -> float:
            own = (
                self._forecast(replace(frame, marks=frame.marks + each.marks))
                if each.marks
                else forecast
            )
            return planner.score(each.option, own) - each.hits

        best = max(options, key=score)
        self.intent = Intent(
            best.option.command,
            self._finder.commands,
            noticed={mark.by for mark in frame.marks},
            reacting_to={mark.by for mark in perception.pending_marks(position)},
            reacting=perception.is_reacting(position),
            overloaded=bool(foresight.ignored),
            accepted=bool(best.hits) and not all(each.hits for each in options),
            lookahead_beats=self._limits.lookahead_beats,
        )
        return frame, best

    def _forecast(self, frame: Frame) -> DangerForecast:
        """Returns a forecast that counts on no move that the bot does not use."""
        player, navigator, moves = frame.player, self._planner.navigator, self._limits.moves
        able = replace(
            player,
            dodge_tiles=player.dodge_tiles if MoveGroup.DODGE in moves else 0,
            guard_points=player.guard_points if MoveGroup.GUARD in moves else -1,
        )
        return DangerForecast(
            replace(frame, player=able),
            navigator.known_map,
            navigator.enemy_tracker,
            self._foresight,
            lookahead_beats=self._limits.lookahead_beats,
            knows_traps=False,
        )

    def _with_slips(self, command: Command | None) -> Command | None:
        """Returns what the fingers do. Half of the slips press nothing, and half a wrong way."""
        rng = self._rng
        if command is None or rng.chance(self._miss, HERO, "miss"):
            return None
        if not rng.chance(self._limits.slip_chance, HERO, "slip"):
            return command
        if rng.below(2, HERO, "slip is missing"):
            return None
        ways = directions_of(STEP if command.direction is None else command.move)
        others = [other for other in ways if other is not command]
        return others[rng.below(len(others), HERO, "wrong way")]
