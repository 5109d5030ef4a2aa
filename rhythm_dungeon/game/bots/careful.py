"""The careful bot stands in for a skilled player."""

from collections.abc import Iterator

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, disc
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.hero.abilities import can_drink, dodge_path
from rhythm_dungeon.engine.hero.commands import DODGES, SKILLS, STEPS, Command
from rhythm_dungeon.engine.items import potion_heals
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.bots.danger import Foresight, Lore, Option
from rhythm_dungeon.game.bots.fighting import Fighting, is_shielded
from rhythm_dungeon.game.bots.navigation import Heading, Purpose, Wayfinder
from rhythm_dungeon.game.bots.valuation import Valuer

# MERGED patience: The longer a bot gets nowhere, the more it will risk. This is why it never stalls.  # noqa: E501

_DOUBLING_BEATS = 12
_WATCHING_BEATS = 6
"""Enough to have seen all that a trap or a rooted enemy does."""
_RESOLVE_BEATS = 8
_RESOLVE = 15
"""Makes a step worth the chance of one missed beat."""


class Patience:
    def __init__(self) -> None:
        self.idle_beats = 0
        self._resolve_beats = 0
        self._edition = 0
        self._nearest: dict[Purpose, int] = {}
        self._weakest: dict[int, int] = {}

    @property
    def boldness(self) -> float:
        """What progress is multiplied by."""
        idle = self.idle_beats / _DOUBLING_BEATS
        return 1 + idle * idle * idle

    @property
    def haste(self) -> float:
        """The same for a step."""
        return max(self.boldness, _RESOLVE if self._resolve_beats else 1)

    def note(self, edition: int, bodies: list[Body], heading: Heading | None, still: bool) -> None:
        """Only records count, so going to and fro, or wounding one who is healed, is idling.

        If all that is near keeps `still`, waiting will bring no better chance.
        """
        self.idle_beats += 1
        if still and self.idle_beats >= _WATCHING_BEATS:
            self._resolve_beats = _RESOLVE_BEATS
        else:
            self._resolve_beats = max(0, self._resolve_beats - 1) * still
        if edition != self._edition:
            self._edition = edition
            self.renew()
        for body in bodies:
            if body.health < self._weakest.setdefault(body.id, body.full_health):
                self._weakest[body.id] = body.health
                self._resolve_beats = self._resolve_beats and _RESOLVE_BEATS
                self.renew()
        if heading and heading.steps < self._nearest.get(heading.purpose, heading.steps + 1):
            self._nearest[heading.purpose], self.idle_beats = heading.steps, 0

    def renew(self) -> None:
        self.idle_beats, self._nearest = 0, {}


# MERGED agenda: What the careful bot does next: fight, look round, or move on.

_FIGHT_STEPS = 12
_DETOUR_STEPS = 30
_STROLL_STEPS = 8
"""The detour on a level where the hero does not grow, and takes nothing away."""
_FORGONE_TILES = 3
"""Round a goal that it gives up, as what lies beside it is as hard to reach."""
_DUEL_TILES = 3
"""How far it stands from an enemy that hides when approached."""
_LINGERING_BEATS = 1000
"""After so long on one level it does only what it must."""


class Agenda:
    def __init__(self, level: Level, way: Wayfinder, lore: Lore, valuer: Valuer) -> None:
        self._level, self._way, self._lore, self._valuer = level, way, lore, valuer
        self._spared: set[int] = set()
        self._forgone: set[Tile] = set()
        self._wants: dict[bool, list[Thing]] = {}
        self._wants_for: object = None

    def heading(self, frame: Frame) -> Heading | None:
        way = self._way
        return (
            (self._by_choice(frame) if frame.beat < _LINGERING_BEATS else None)
            or way.way_on(frame)
            or self._to_enemies(Purpose.HUNT, frame, list(way.lookout.known(frame)))
            or way.last_resort(frame)
        )

    def give_up(self, frame: Frame, heading: Heading) -> None:
        """On a fight or an errand of its own choosing."""
        if heading.purpose is Purpose.FIGHT:
            self._spared.update(body.id for body in self._quarry(frame))
        else:
            here = frame.player.tile
            self._forgone.update(disc([here, *heading.field.path(here)][-1], 1, _FORGONE_TILES))

    def wanted(self, frame: Frame, leaving: bool) -> list[Thing]:
        player, chart = frame.player, self._way.chart
        state = (chart.edition, player.health, player.gold, player.weapon, player.skills)
        if state != self._wants_for:
            self._wants_for, self._wants = state, {}
        if leaving not in self._wants:
            things = list(chart.all_things())
            doors = [t.key for t in things if t.role is Role.DOOR and t.shut and t.key]
            self._wants[leaving] = [
                thing
                for thing in self._valuer.wanted(things, player, leaving)
                if thing.role is not Role.CHEST  # A door has first call on a key.
                or thing.key not in doors
                or player.items.count(thing.key) > doors.count(thing.key)
            ]
        return self._wants[leaving]

    def _by_choice(self, frame: Frame) -> Heading | None:
        fight = self._to_enemies(Purpose.FIGHT, frame, self._quarry(frame))
        if fight and fight.steps <= _FIGHT_STEPS:
            return fight
        furthest = _DETOUR_STEPS if self._level.grows else _STROLL_STEPS
        errand = self._errand(frame, leaving=False)
        if errand and (errand.steps <= furthest or (frame.sight and not self._way.way_out())):
            return errand
        errand = self._errand(frame, leaving=True)
        return errand if errand and errand.steps <= furthest else None

    def _errand(self, frame: Frame, leaving: bool) -> Heading | None:
        things = tuple(thing.tile for thing in self.wanted(frame, leaving))

        def goals() -> Iterator[Tile]:
            return (t for t in (*things, *self._way.chart.frontier()) if t not in self._forgone)

        return self._way.to(Purpose.BROWSE, goals, (things, len(self._forgone)))

    def _quarry(self, frame: Frame) -> list[Body]:
        """Where kills pay it takes on all that it finds, and elsewhere only the alert."""
        lookout = self._way.lookout
        if self._level.grows:
            bodies = list(lookout.known(frame))
        else:
            bodies = [body for body in lookout.near if body.awareness == "alert"]
        return [b for b in bodies if b.id not in self._spared and b.id not in self._lore.hiders]

    def _to_enemies(self, purpose: Purpose, frame: Frame, bodies: list[Body]) -> Heading | None:
        reach = frame.player.reach_tiles
        spans = (
            (body, (_DUEL_TILES, _DUEL_TILES) if body.id in self._lore.hiders else (1, reach))
            for body in bodies
        )
        posts = [(tile, body) for body, span in spans for tile in self._way.posts(body, *span)]
        flanks = [tile for tile, body in posts if not is_shielded(body, tile)]
        heading = self._way.to_posts(purpose, flanks)
        if heading is None and len(flanks) < len(posts):
            return self._way.to_posts(purpose, [tile for tile, _ in posts])
        return heading


# MERGED careful: The bot that stands in for a skilled player.

_STEP_HEARTS = 0.004
_CHORE_HEARTS = 0.015
_DODGE_HEARTS = 0.005
_OFF_COURSE_STEPS = 3
_EARLY_EXIT_HEARTS = 0.1
_GIVING_UP_BEATS = 36
_LOW_HEALTH = 3


class Careful:
    """On each beat it sets what every press would gain against the hearts that it may cost."""

    def __init__(self, loaded: LoadedLevel) -> None:
        self._rules = loaded.rules
        self._way = Wayfinder(loaded.level, wary=True)
        self._lore, self._valuer = Lore(loaded.rules), Valuer(loaded.rules)
        self._agenda = Agenda(loaded.level, self._way, self._lore, self._valuer)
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
            path = dodge_path(here, direction, frame.player.dodge_tiles, chart.air)
            if (
                path
                and fighting.foresight.is_free(end := path[-1])
                and chart.can_return(here, path)
            ):
                yield Option(
                    command, end, prudence=-_DODGE_HEARTS - self._waste(frame, end, heading)
                )

    def _waste(self, frame: Frame, tile: Tile, heading: Heading | None) -> float:
        """Of leaving the floor too soon, or of treading on food when unhurt."""
        chart, player = self._way.chart, frame.player
        if tile in chart.exits and not (heading and heading.purpose is Purpose.LEAVE):
            return _EARLY_EXIT_HEARTS
        things = chart.things.get(tile, ())
        return _STEP_HEARTS / 2 * any(self._valuer.is_wasted_food(t, player) for t in things)

    def _chores(self, frame: Frame) -> Iterator[Option]:
        player, here = frame.player, frame.player.tile
        if player.offer:
            yield Option(SKILLS[self._valuer.best_skill(player)], here, _CHORE_HEARTS)
        else:  # A key that does nothing holds it still, and keeps the groove.
            yield Option(SKILLS[0], here)
        if player.at_hand and player.at_hand in self._agenda.wanted(frame, leaving=False):
            yield Option(Command.PICK_UP, here, _CHORE_HEARTS)
        if can_drink(player.potions, player.full_health - player.health, player.healing):
            fits = player.health + potion_heals(self._rules, player) <= player.full_health
            if player.health < _LOW_HEALTH or (fits and player.health == _LOW_HEALTH):
                yield Option(Command.HEAL, here, prudence=2 * _CHORE_HEARTS / player.health)


def _steps_gained(option: Option, heading: Heading | None) -> int:
    if heading is None:
        return 0
    steps = heading.field.steps(option.toward or option.end)
    return -_OFF_COURSE_STEPS if steps is None else heading.steps - steps
