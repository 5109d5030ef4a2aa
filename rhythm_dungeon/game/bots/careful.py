"""The bot that stands in for a skilled player."""

from collections.abc import Iterator

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile, ahead
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.hero.commands import DODGES, SKILLS, STEPS, Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots.agenda import Agenda
from rhythm_dungeon.game.bots.fighting import Fighting
from rhythm_dungeon.game.bots.foresight import Foresight
from rhythm_dungeon.game.bots.lore import Lore
from rhythm_dungeon.game.bots.option import Option
from rhythm_dungeon.game.bots.patience import Patience
from rhythm_dungeon.game.bots.valuation import Valuer
from rhythm_dungeon.game.bots.wayfinding import Heading, Purpose, Wayfinder

_STEP_HEARTS = 0.004
_CHORE_HEARTS = 0.015
_DODGE_HEARTS = 0.005
_OFF_COURSE_STEPS = 3
_EARLY_EXIT_HEARTS = 0.1
_GIVING_UP_BEATS = 36
_LOW_HEALTH = 3


class Careful:
    """On each beat it sets what every press would gain against the hearts that it may cost."""

    def __init__(self, stage: Stage) -> None:
        self._rules = stage.rules
        self._way = Wayfinder(stage.level, wary=True)
        self._lore, self._valuer = Lore(stage.rules), Valuer(stage.rules)
        self._agenda = Agenda(stage.level, self._way, self._lore, self._valuer)
        self._patience = Patience()

    def __call__(self, frame: Frame) -> Command | None:
        chart, lookout = self._way.chart, self._way.lookout
        self._way.look(frame)
        self._lore.update(frame, lookout.near)
        if frame.player.struggles_left:
            return Command.UP
        heading = self._heading(frame)
        foresight = Foresight(frame, chart, lookout, self._lore)
        fighting = Fighting(frame, self._rules, chart, lookout, self._lore, foresight)
        boldness, haste = (self._patience.boldness, self._patience.haste) if heading else (1, 1)

        def merit(option: Option) -> float:
            ground = haste * _STEP_HEARTS * _steps_gained(option, heading)
            return ground + boldness * option.progress + option.prudence - foresight.peril(option)

        options = (
            *self._moves(frame, fighting, heading),
            *fighting.standing_options(),
            *self._chores(frame),
        )
        return max(options, key=merit).command

    def _heading(self, frame: Frame) -> Heading | None:
        heading = self._agenda.heading(frame)
        near = self._way.lookout.near
        still = all(self._lore.is_rooted(body) or body.awareness != "alert" for body in near)
        self._patience.note(self._way.chart.edition, near, heading, still)
        by_choice = heading and heading.purpose in (Purpose.FIGHT, Purpose.BROWSE)
        if heading and by_choice and self._patience.idle_beats > _GIVING_UP_BEATS:
            self._agenda.give_up(frame, heading)
            self._patience.renew()
        return heading

    def _moves(self, frame: Frame, fighting: Fighting, heading: Heading | None) -> Iterator[Option]:
        chart, here = self._way.chart, frame.player.tile
        for command, direction in STEPS.items():
            tile = ahead(here, direction)
            if strike := fighting.strike(command, direction):
                yield strike
            elif tile in chart.floor:
                yield Option(command, tile, prudence=-self._waste(frame, tile, heading))
            elif any(t.shut or t.role is Role.RACK for t in chart.things.get(tile, ())):
                # In a fight it opens no door that is not on its way.
                yield Option(command, here, prudence=-_STEP_HEARTS / 2, toward=tile)
        for command, direction in DODGES.items() if frame.player.dodge_tiles else ():
            *over, end = (ahead(here, direction, n + 1) for n in range(frame.player.dodge_tiles))
            if fighting.foresight.is_free(end) and chart.can_leap(here, over, end):
                yield Option(
                    command, end, prudence=-_DODGE_HEARTS - self._waste(frame, end, heading)
                )

    def _waste(self, frame: Frame, tile: Tile, heading: Heading | None) -> float:
        """Of leaving the floor too soon, or of treading on food when unhurt."""
        chart, player = self._way.chart, frame.player
        if tile in chart.exits and not (heading and heading.purpose is Purpose.LEAVE):
            return _EARLY_EXIT_HEARTS
        food = any(map(self._valuer.is_food, chart.things.get(tile, ())))
        return _STEP_HEARTS / 2 * (food and player.health == player.full_health)

    def _chores(self, frame: Frame) -> Iterator[Option]:
        player, here = frame.player, frame.player.tile
        if player.offer:
            yield Option(SKILLS[self._valuer.best_skill(player)], here, _CHORE_HEARTS)
        else:  # A key that does nothing holds it still, and keeps the groove.
            yield Option(SKILLS[0], here)
        if player.at_hand and player.at_hand in self._agenda.wanted(frame, leaving=False):
            yield Option(Command.PICK_UP, here, _CHORE_HEARTS)
        if player.potions and not player.healing and player.health < player.full_health:
            heals = self._rules.hero.potion_heals + self._valuer.healing(player)
            fits = player.health + heals <= player.full_health
            if player.health < _LOW_HEALTH or (fits and player.health == _LOW_HEALTH):
                yield Option(Command.HEAL, here, prudence=2 * _CHORE_HEARTS / player.health)


def _steps_gained(option: Option, heading: Heading | None) -> int:
    if heading is None:
        return 0
    steps = heading.field.steps(option.toward or option.end)
    return -_OFF_COURSE_STEPS if steps is None else heading.steps - steps
