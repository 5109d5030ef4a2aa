"""What the careful bot does next: fight, look round, or move on."""

from collections.abc import Iterator

from rhythm_dungeon.engine.basics.patterns import disc
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.bots.fighting import is_shielded
from rhythm_dungeon.game.bots.lore import Lore
from rhythm_dungeon.game.bots.valuation import Valuer
from rhythm_dungeon.game.bots.wayfinding import Heading, Purpose, Wayfinder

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
