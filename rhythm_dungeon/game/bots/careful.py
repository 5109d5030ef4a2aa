"""The careful bot plays with no limit on how fast it reacts, or on how much it reads."""

from collections.abc import Iterator, Sequence

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import ahead
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.hero.abilities import dodge_path
from rhythm_dungeon.engine.hero.commands import DODGES, SKILLS, STEPS, Command, MoveGroup
from rhythm_dungeon.engine.hero.options import healing_items, usable_items
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.bots.danger import BotOption, DangerForecast, EnemyKnowledge
from rhythm_dungeon.game.bots.fighting import CombatOptions
from rhythm_dungeon.game.bots.options import OptionFinder, meddling_hearts
from rhythm_dungeon.game.bots.planning import DODGE_HEARTS, STEP_HEARTS, UTILITY_HEARTS, Planner


class Careful:
    """Plays each beat by weighing what every press would gain against the hearts it may cost."""

    def __init__(self, loaded: LoadedLevel) -> None:
        self._rules = loaded.rules
        self._knowledge = EnemyKnowledge(loaded.rules)
        self._planner = Planner(loaded, self._knowledge, tuple(MoveGroup))
        self._predictor = predictor = Predictor(loaded.level, loaded.rules)
        self._finder = OptionFinder(predictor, self._planner, self._knowledge, ())

    def __call__(self, frame: Frame) -> Command | None:
        planner = self._planner
        known_map, enemy_tracker = planner.navigator.known_map, planner.navigator.enemy_tracker
        planner.look(frame)
        if frame.player.struggles_left:
            return Command.UP
        forecast = DangerForecast(frame, known_map, enemy_tracker, self._knowledge)
        fighting = CombatOptions(
            frame, self._rules, known_map, enemy_tracker, self._knowledge, forecast
        )
        options: Sequence[BotOption] = (
            *self._moves(frame, fighting),
            *fighting.standing_options(),
            *self._item_options(frame, forecast),
            *self._utility_options(frame),
        )
        if planner.navigator.guide.is_needed:
            options = tuple(self._with_pieces(frame, options))
        if self._rules.hero.directions_only:
            options = tuple(self._on_directions(frame, options))
        return max(options, key=lambda option: planner.score(option, forecast)).command

    def aim(self, frame: Frame) -> str:
        """Says in words what the bot is trying to do, or what bars its way."""
        return self._planner.navigator.aim(frame, self._planner.heading)

    def _on_directions(self, frame: Frame, options: Sequence[BotOption]) -> Iterator[BotOption]:
        """Yields the options of a hero who has no buttons.

        The engine says what a direction does if it is neither a plain step nor a strike.
        """
        player = frame.player
        plain = {
            option.command: option
            for option in options
            if option.command in STEPS
            and option.readiness > -1
            and player.spin[:1] != (STEPS[option.command],)
        }
        yield from plain.values()
        yield from (option for option in options if player.offer and option.command in SKILLS)
        yield BotOption(None, player.tile, readiness=-STEP_HEARTS / 4)
        for command in (each for each in STEPS if each not in plain):
            if (predicted := self._finder.option(frame, command)) and not predicted.hits:
                yield predicted.option

    def _with_pieces(self, frame: Frame, options: Sequence[BotOption]) -> Iterator[BotOption]:
        """Yields the options and the plan's next move. The engine says where each leads."""
        planner, here = self._planner, frame.player.tile
        uneven, planned = planner.navigator.guide.uneven, planner.planned
        if planned and all(option.command is not planned.command for option in options):
            yield self._as_predicted(frame, BotOption(planned.command, here))
        for option in options:
            is_plain = here not in uneven and option.end not in uneven
            yield option if is_plain else self._as_predicted(frame, option)

    def _as_predicted(self, frame: Frame, option: BotOption) -> BotOption:
        after = self._predictor.after(frame, option.command)
        own = (e for e in after.events if e.who == HERO and e.moment in (Moment.STEP, Moment.DODGE))
        return option._replace(
            end=next((event.tile for event in own if event.tile), frame.player.tile),
            carried_to=after.player.tile,
            readiness=option.readiness - meddling_hearts(self._planner, option.command, after),
        )

    def _moves(self, frame: Frame, fighting: CombatOptions) -> Iterator[BotOption]:
        planner, here = self._planner, frame.player.tile
        known_map = planner.navigator.known_map
        for command, direction in STEPS.items():
            tile = ahead(here, direction)
            if strike := fighting.strike(command, direction):
                yield strike
            elif tile in known_map.floor:
                yield BotOption(command, tile, readiness=-planner.waste(frame, tile))
            elif any(t.shut or t.role is Role.RACK for t in known_map.things.get(tile, ())):
                # In a fight it opens no door that is not on its way.
                yield BotOption(command, here, readiness=-STEP_HEARTS / 2, toward=tile)
        for command, direction in DODGES.items() if frame.player.dodge_tiles else ():
            path = dodge_path(here, direction, frame.player.dodge_tiles, known_map.air)
            if path and fighting.forecast.is_free(end := path[-1]) and planner.may_move(here, end):
                yield BotOption(command, end, readiness=-DODGE_HEARTS - planner.waste(frame, end))

    def _utility_options(self, frame: Frame) -> Iterator[BotOption]:
        planner, player, here = self._planner, frame.player, frame.player.tile
        if player.offer:
            yield BotOption(SKILLS[planner.valuer.best_skill(player)], here, UTILITY_HEARTS)
        else:  # A key that does nothing holds it still, and keeps the groove.
            yield BotOption(SKILLS[0], here)
        if planner.wants_thing_at_hand(frame):
            yield BotOption(Command.PICK_UP, here, UTILITY_HEARTS)
        if hearts := planner.healing_hearts(player):
            for command in healing_items(player, self._rules):
                yield BotOption(command, here, readiness=hearts)

    def _item_options(self, frame: Frame, forecast: DangerForecast) -> Iterator[BotOption]:
        """Yields each use of an item that the engine predicts to gain something in a fight."""
        navigator, healing = self._planner.navigator, healing_items(frame.player, self._rules)
        for item in usable_items(frame.player) if navigator.enemy_tracker.near else ():
            tries = item.ready and item.command not in healing
            predicted = self._finder.option(frame, item.command) if tries else None
            if (
                predicted is None
                or predicted.option.progress + predicted.option.readiness <= STEP_HEARTS
            ):
                continue
            # A shot flies after the beat's swings, so it stops none that is due.
            stopped = () if predicted.hits else predicted.option.stopped
            option = predicted.option._replace(guarded=False, stopped=stopped)
            if predicted.marks:
                known = navigator.known_map, navigator.enemy_tracker, self._knowledge
                marked = DangerForecast(frame, *known, predicted.marks)
                risk = marked.expected_damage(option) - forecast.expected_damage(option)
                option = option._replace(readiness=option.readiness - risk)
            yield option
