"""The referee judges a game from its frames alone. It imports nothing from the game, on purpose.

Its rules are in a file for each topic, and `Referee.judge` calls them all.
"""

from types import SimpleNamespace

from tests.helpers.referee_carriers import check_carriers
from tests.helpers.referee_combat import CombatRules
from tests.helpers.referee_movement import MovementRules
from tests.helpers.referee_terrain import TerrainReferee
from tests.helpers.referee_wiring import WiringRules


def newcomer(level, spawner, tile, kind):
    """Returns the placement of an enemy that came from a spawner or, without one, a plug-in."""
    variants = dict(each for wave in spawner.waves for each in wave) if spawner else {}
    around = sorted((len(area), id_) for id_, area in level.boundaries.items() if tile in area)
    boundary = (spawner and spawner.links.boundary) or (around[0][1] if around else None)
    links = SimpleNamespace(boundary=boundary, group=spawner and spawner.id)
    return SimpleNamespace(variant=variants.get(kind, ""), tile=tile, links=links)


class Referee(MovementRules, CombatRules, WiringRules):
    """Asserts that each frame follows fairly from the one before."""

    def __init__(self, loaded, frame):
        self.level = loaded.level
        self.terrain = TerrainReferee(loaded, frame)
        self.rules = loaded.rules
        self.origins = {
            placement.id: placement for placement in (*self.level.placements, *self.level.hidden)
        }
        self.settled, self.extra_tokens = set(), {}
        self.last, self.before_last = frame, None
        self.sources_on = {}
        self.note_spawns(frame)
        self.check_places(frame)
        self.check_wiring(frame)

    @property
    def open(self):
        return self.terrain.open

    @property
    def pits(self):
        return self.terrain.pits

    def settings(self, body):
        """Returns an enemy's definition. A merged enemy has the overrides of its first part."""
        variant = self.origins[body.id].variant
        kind = body.traits.kind
        plain = self.rules.enemies[f"{kind}({variant})" if variant else kind]
        return plain.overlays[body.traits.overlay] if body.traits.overlay else plain

    def note_spawns(self, frame):
        for event in frame.events:
            if event.moment == "merge":
                self.origins.setdefault(event.by, self.origins[event.who])
            elif event.moment == "appear":
                self.origins[event.who] = self.origins.get(event.by) or newcomer(
                    self.level,
                    self.level.spawners.get(event.by),
                    event.tile,
                    self.kind_of(frame, event.who),
                )

    def kind_of(self, frame, id_):
        return next((body.traits.kind for body in frame.enemies if body.id == id_), None)

    def judge(self, frame):
        self.terrain.judge(self.last, frame)
        self.note_spawns(frame)
        self.check_places(frame)
        self.check_steps(frame)
        flyers = {body.id for body in frame.enemies if self.settings(body).flies}
        check_carriers(self.level, self.last, frame, flyers)
        self.check_sections(frame)
        self.check_harm(frame)
        self.check_signs(frame)
        self.check_poise(frame)
        self.check_escape(frame)
        self.check_tokens(frame)
        self.check_statuses(frame)
        self.check_sides(frame)
        self.check_player_stats(frame)
        self.check_sight(frame)
        self.check_wiring(frame)
        self.last, self.before_last = frame, self.last

    def blocked(self, frame):
        return {thing.tile for thing in frame.things if thing.blocks}

    def statuses_of(self, fighter):
        return [self.rules.statuses[status.name] for status in fighter.statuses]

    def check_player_stats(self, frame):
        player = frame.player
        signs = {"coin": 1, "buy": -1, "reroll": -1, "bargain": -1, "spend": -1}
        gained = sum(signs[e.moment] * e.amount for e in frame.events if e.moment in signs)
        assert player.gold == self.last.player.gold + gained >= 0, "gold without an event"
        assert 0 <= player.health <= player.full_health
        assert 0 <= player.armour <= player.full_armour
        assert 0 <= player.guard_points <= player.full_guard_points
        assert len(set(player.offer)) == len(player.offer) <= 3
        for skill in (*player.skills, *player.offer):
            assert (*player.skills, *player.offer).count(skill) <= self.rules.skills[skill].ranks

    def check_sight(self, frame):
        sight = frame.sight
        assert (sight is not None) == self.level.dark
        if sight is None:
            return
        assert frame.player.tile in sight.visible
        assert not sight.visible - sight.seen
        assert not self.last.sight.seen - sight.seen, "a tile was forgotten"
        threats = {m.by for m in frame.marks if m.style != "touch" or m.tile == frame.player.tile}
        for body in frame.enemies:
            if body.id in threats or body.awareness == "alert" or body.tile in sight.visible:
                assert body.id in sight.shown, f"beat {frame.beat}: {body} is not shown"
