"""The window shows what levers, gates, belts, blocks and teleporters do, and what is linked."""

from types import SimpleNamespace

import pytest

from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas
from rhythm_dungeon.ui.play.link_looks import LinkLooks
from rhythm_dungeon.ui.play.machines import Machines
from rhythm_dungeon.ui.play.poses import enemy_figures, hero_figure
from tests.helpers.presenter_harness import PresenterHarness
from tests.helpers.room import Room, enemy, thing


class Stage(PresenterHarness):
    """Lists the pictures that the machines and the links draw, as (name, x, y, colour)."""

    def __init__(self, picture, **legend):
        room = Room(picture, **legend)
        super().__init__(room)
        self._camera, self._drawn = Camera(16), []
        art = SimpleNamespace(picture=lambda name, progress=0: name.partition("/")[2])
        self._tile_canvas = TileCanvas(SimpleNamespace(put=self._note), self._camera, art)
        self._links = LinkLooks(room.loaded, self._tile_canvas)
        self._machines = Machines(room.loaded.level, self._links, self._tile_canvas)

    def _note(self, name, box, colour, _):
        self._drawn.append((name, *self._camera.spot_at(*box[:2]), colour))

    @property
    def hero(self):
        return hero_figure(self.presenter.timeline, self.presenter.position).spot

    def shown(self, *names):
        timeline, position = self.presenter.timeline, self.presenter.position
        frame = timeline.latest.frame
        self._camera.follow(self.hero, (1280, 720), 9)
        self._drawn.clear()
        self._machines.draw_flat(timeline, frame.things, position)
        self._machines.draw_standing(timeline, position)
        self._links.draw_sparks(frame, timeline.events_begun(position), position, 1280)
        return [each for each in self._drawn if each[0].startswith(names)]

    def names(self, *names):
        return [name for name, *_ in self.shown(*names)]


def test_a_lever_and_its_gate_share_a_rune_that_the_other_pair_has_not():
    levers = {"A": thing("lever", targets="G"), "B": thing("lever", targets="H")}
    stage = Stage("@AB.G.H", G=thing("gate"), H=thing("gate"), **levers)
    a, b, g, h = (colour for *_, colour in sorted(stage.shown("rune")))
    assert (a, b) == (g, h)
    assert a != b


def test_a_spark_runs_from_a_lever_to_its_gate_and_fades():
    stage = Stage("@L....G", L=thing("lever", targets="G"), G=thing("gate")).press("R", 1)
    [(_, lever, *_)], [(_, gate, *_)] = stage.shown("lever_on"), stage.shown("gate")
    [(_, spark, *_)] = stage.until(1.2).shown("link_spark")
    assert lever < spark < gate
    assert [x for _, x, *_ in stage.until(1.6).shown("link_end")] == [gate]
    assert stage.until(3).shown("link_") == []


def test_a_spark_for_a_target_out_of_view_ends_in_an_arrow_in_the_window():
    stage = Stage("@L" + "." * 40 + "G", L=thing("lever", targets="G"), G=thing("gate"))
    [(_, x, *_)] = stage.press("R", 1).until(1.6).shown("link_arrow")
    assert 5 < x - stage.hero[0] < 10


def test_a_timed_gate_warns_for_two_beats_while_its_lever_ticks():
    stage = Stage("@L.G", L=thing("lever", targets="G", for_beats=4), G=thing("gate"))
    stage.press("R", 1)
    looks = [stage.until(beat + 0.7).names("gate")[0] for beat in range(1, 6)]
    states = [name.removeprefix("gate").removeprefix("_side") for name in looks]
    assert states == ["_open", "_open", "_closing", "_closing", ""]
    assert [round(sound.beat) for sound in stage.heard("tock")] == [2, 3, 4]


def test_a_belt_lights_a_beat_before_it_moves():
    stage = Stage("@.c", c=thing("conveyor", rhythm="x.."))
    looks = [stage.until(beat + 0.9).names("conveyor") for beat in (1, 2, 3)]
    assert looks == [["conveyor"], ["conveyor_ready"], ["conveyor"]]


def test_a_carried_enemy_and_a_pushed_block_glide():
    stage = Stage("@B..", B=thing("block"))
    [(_, before, *_)] = stage.shown("block")
    [(_, gliding, *_)] = stage.press("R", 1).until(1.1).shown("block")
    assert before < gliding < before + 1 == stage.until(1.4).shown("block")[0][1]

    stage = Stage("@cs..", c=thing("conveyor"), s=enemy("dummy"))
    loaded = stage.session.loaded
    [belt], [placed] = loaded.level.conveyors.values(), loaded.level.placements
    loaded.level.conveyors[placed.tile] = belt
    stage.press("L", 1).until(1.1)
    timeline = stage.presenter.timeline
    [figure] = enemy_figures(timeline, 1.1, timeline.latest.frame.awake)
    assert placed.tile[0] < figure.spot[0] < placed.tile[0] + 1 == figure.body.tile[0]


def test_a_teleport_flashes_at_both_ends_and_the_hero_is_never_between_them():
    stage = Stage("@A.....B", A=thing("teleporter", to=3), B=thing("teleporter"))
    x, y = stage.hero
    stage.press("R", 0.9)
    places = [stage.until(0.9 + step / 20).hero[0] - x for step in range(10)]
    assert stage.until(1.35).tiles_of("parry") == [(x + 1, y), (x + 7, y)]
    assert all(place <= 1 or place == 7 for place in places)
    assert places[-1] == 7


@pytest.mark.parametrize("wall", [".", "X"])
def test_a_secret_room_shows_no_belt_lamp_or_rune(wall):
    stage = Stage(
        f"L@{wall}.cd",
        L=thing("lever", targets="c, d"),
        d=thing("light"),
        X=thing("cracked_wall"),
        c=thing("conveyor"),
    )
    assert len(stage.shown("conveyor", "lamp", "rune")) == (1 if wall == "X" else 5)
