"""These tests check a drawn level's pixels, on a fake clock."""

from dataclasses import replace

import arcade
import numpy as np
import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.senses.detection import watched_tiles
from rhythm_dungeon.engine.world.frame import Mark, Stance
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome, Timing
from rhythm_dungeon.rhythm.playback import SilentPlayback
from rhythm_dungeon.storage.settings import stored_settings
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas, TileRect
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.quads import renderer_for
from rhythm_dungeon.ui.drawing.sprites import Art, Pose
from rhythm_dungeon.ui.play.badges import draw_badges
from rhythm_dungeon.ui.play.characters import Verdict
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from rhythm_dungeon.ui.play.poses import Figure
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.scene import LevelRenderer
from rhythm_dungeon.ui.play.telegraphs import MarkSelector
from tests.helpers.room import Room, enemy, library
from tests.helpers.tmx import YARD, at, layer, properties, tmx
from tools.screens.layout_checks import text_boxes_of

HALL = ["#" * 26, *["#" + "." * 24 + "#"] * 7, "#" * 26]
TWO_ROOMS = ["#########", *["#...#...#"] * 3, "#########"]


@pytest.fixture(scope="module")
def art():
    return Art(library().packs.sprites())


class Show:
    def __init__(self, window, art, path):
        loaded = build_level(read_map(path), library())
        self.window, self.settings, self.now = window, stored_settings(pytest.fail), 0
        metronome = Metronome(BeatGrid.steady(120, 0, 12), SilentPlayback(0))
        self.session = LevelSession(loaded, metronome, god=True, no_beat=True)
        self.session.start_attempt(0)
        self.scene = LevelRenderer(loaded, LevelArt.of(loaded).picture, art, self.settings)
        self.presenter = Presenter(self.session, 0)

    def play(self, *commands):
        for command in commands:
            self.look(1)
            self.session.conductor.press(command, self.now)

    def look(self, seconds=0, music_beat=0.5):
        self.now += seconds
        self.presenter.catch_up(self.now)
        for _ in range(2):  # The darkness lifts one frame late.
            self.window.clear()
            self.scene.draw(self.presenter, self.now, music_beat, 0, overlay=False)
        self.pixels = np.array(arcade.get_image().convert("RGB")).astype(int)
        return self.pixels

    def tile(self, x, y):
        left, top, side, _ = map(round, self.scene.camera.box((x, y)))
        return self.pixels[top : top + side, left : left + side]

    def switch_off(self, name):
        self.settings.change(lambda settings: settings.changed(**{name: False}))


@pytest.fixture
def show(window, art, write):
    return lambda *objects, **values: Show(window, art, write("a.tmx", tmx(*objects, **values)))


def test_the_dark_hides_all_of_an_unseen_room(show):
    level = show(at(2, "cultist", 6, 2), at(3, "chest", 5, 1), rows=TWO_ROOMS, dark=True)
    level.look(1)
    hidden = np.array([level.tile(x, y) for x in (5, 6, 7) for y in (1, 2, 3)])
    assert abs(hidden - palette.INK[:3]).max() <= 1
    assert level.tile(3, 2).mean() > 2 * hidden.mean()


def test_what_is_only_remembered_is_dim(show):
    level = show(rows=HALL, start=(1, 4), dark=True)
    level.look(1)
    lit = level.tile(2, 2).mean()
    level.play(*[Command.RIGHT] * 12)
    level.look(1), level.look(1)
    assert (2, 2) not in level.session.conductor.attempt.frame.sight.visible
    assert 1.5 * np.mean(palette.INK[:3]) < level.tile(2, 2).mean() < 0.7 * lit


def test_a_light_brightens_the_floor_round_it(show):
    level = show(at(2, "light", 22, 4, radius_tiles=3), rows=HALL, start=(12, 4))
    level.look(1)
    assert level.tile(22, 4).mean() > 1.2 * level.tile(2, 4).mean()


def test_the_floor_pulses_with_the_groove_unless_flashing_is_off(show):
    def swing():
        level.look(1), level.look(1, music_beat=0.2)
        on_the_beat = level.tile(3, 3).mean()
        level.look(music_beat=1.2)
        return abs(on_the_beat - level.tile(3, 3).mean())

    level = show(rows=HALL, start=(6, 4))
    at_first = swing()
    level.play(*[Command.LEFT, Command.RIGHT] * 5)
    assert swing() > 1.5 * at_first > 0
    level.switch_off("flashing")
    assert swing() == 0


@pytest.mark.parametrize(
    ("switch", "screen_shake"),
    [
        ("shake", ScreenShake(shake_tiles=(0.3, 0.2))),
        ("flashing", ScreenShake(glare=palette.RED)),
        ("flashing", ScreenShake(flashes={0: palette.WHITE})),
    ],
)
def test_screen_shake_shows_unless_it_is_switched_off(show, monkeypatch, switch, screen_shake):
    def shows():
        pictures = []
        for each in (ScreenShake(), screen_shake):
            monkeypatch.setattr(Presenter, "screen_shake", each)
            pictures.append(level.look())
        return not np.array_equal(*pictures)

    level = show()
    assert shows()
    level.switch_off(switch)
    assert not shows()


def test_a_struck_enemy_leaves_remains_that_fade(show):
    level = show(at(2, "slime", 2, 1, health=1, movement="static", gold=0), rows=HALL)
    level.switch_off("flashing")
    level.play(Command.RIGHT)
    level.look(), level.look(0.6)
    remains = np.array([level.tile(x, 1) for x in (2, 3)])
    level.look(5)
    assert not level.session.conductor.attempt.frame.enemies
    assert abs(remains - [level.tile(x, 1) for x in (2, 3)]).max() > 40


@pytest.mark.parametrize(("closed", "middle", "corner"), [(0.5, False, True), (1, True, True)])
def test_the_iris_closes_on_the_hero(show, closed, middle, corner):
    level, canvas = show(), Canvas()
    level.look()
    level.window.clear(palette.WHITE)
    level.scene.draw_transition(canvas, closed)
    canvas.draw()
    dark = (np.array(arcade.get_image().convert("RGB")) == palette.INK[:3]).all(axis=2)
    assert (dark[len(dark) // 2, dark.shape[1] // 2], dark[0, 0]) == (middle, corner)
    assert dark.all() == (closed == 1)


def test_the_dark_hides_no_mark_that_the_hero_could_reach():
    frame = Room("#@#.......#", properties={"dark": True}).frame
    marks = tuple(Mark((x, 0), 9, 1, Style.AREA, False, 1) for x in range(1, 10))
    frame = replace(frame, marks=marks)
    shown = MarkSelector().select(frame, frame, [], [], TileRect(0, 0, 12, 1))
    assert (3, 0) not in frame.sight.visible
    assert [x for x, _ in shown] == list(range(1, 2 + frame.player.dodge_tiles)) == [1, 2, 3]


def test_a_kind_or_a_difficulty_tints_a_sprite_and_a_kind_may_stand_still(show):
    def looks(difficulty="normal", **settings):
        level = show(at(2, "slime", 5, 2, detection_radius=0, idle="static", **settings))
        level.switch_off("flashing")
        level.session.difficulty = difficulty
        level.session.start_attempt(0)
        level.presenter = Presenter(level.session, 0)
        return [(level.look(music_beat=beat), level.tile(5, 2))[1] for beat in (0, 0.5)]

    plain, still = looks(), looks(animates_idle=False)
    assert not np.array_equal(*plain)
    assert np.array_equal(*still)
    for tinted in (looks(tint="red"), looks("elite")):
        assert tinted[0][..., 0].mean() > plain[0][..., 0].mean() + 3


def test_a_tornado_flings_what_it_kills(show):
    tornado = at(3, "item", 2, 6, kind="tornado")
    level = show(at(2, "cultist", 4, 6, detection_radius=0), tornado, rows=HALL, start=(1, 6))
    level.switch_off("flashing")
    level.play(Command.RIGHT, Command.TORNADO)
    assert not level.session.conductor.attempt.frame.enemies
    level.look(), level.look(0.3)
    overhead = level.tile(4, 4)
    level.look(5)
    assert abs(overhead - level.tile(4, 4)).max() > 40


def test_the_camera_leans_toward_a_boss(show):
    boss = at(2, "bellringer", 12, 1, detection="radial", detection_radius=20)
    level = show(boss, rows=HALL, start=(12, 7))
    level.look(), level.look(3)
    assert level.scene.camera.middle[1] < 5.5


@pytest.mark.parametrize("tile_pixels", [8, 16, 24, 32, 48, 64, 100])
@pytest.mark.parametrize("size", [(480, 320), (854, 480), (1280, 720), (1920, 1080)])
def test_no_tileset_shows_less_of_a_level_than_the_games_own(tile_pixels, size):
    own, other = Camera(16), Camera(tile_pixels)
    for camera in (own, other):
        camera.follow((0, 0), size, 0)
    assert own.tile_pixels / 2 < other.tile_pixels <= own.tile_pixels


def test_the_hero_shows_through_a_roof(show):
    roof = layer("roof", YARD, ".#", properties({"above": "true"}))
    level = show(layers=layer("floor", YARD, ".#") + layer("walls", YARD, "#") + roof)
    level.switch_off("flashing")
    level.look(1)
    assert np.array_equal(level.tile(3, 1), level.tile(5, 1))
    assert abs(level.tile(1, 1) - level.tile(5, 1)).max() > 40


def test_tidying_frees_an_old_floors_pictures_and_changes_no_other(show, window):
    def pictures_after_tidying():
        renderer_for(window).free_unused_textures()
        return len(window.ctx.default_atlas.images)

    level = show()
    before = level.look(1)
    (other := show(rows=HALL)).look()
    with_the_other = pictures_after_tidying()
    del other
    assert pictures_after_tidying() < with_the_other
    assert np.array_equal(level.look(), before)


def changed(before, after):
    return abs(before - after).max(axis=2) > 20


def test_a_cone_shows_what_an_unaware_enemy_would_see_and_stops_at_walls(show):
    rows = ["#########", "#.......#", "#...#...#", "#.......#", "#########"]

    def tiles(**settings):
        guard = at(2, "soldier", 2, 2, facing="right", idle="static", **settings)
        level = show(guard, rows=rows, start=(1, 1))
        level.look(1)
        return {(x, y): level.tile(x, y) for x in range(1, 8) for y in (1, 2, 3)}

    blind, watching = tiles(detection_radius=0), tiles(detection_radius=4)
    hatched = {tile for tile in blind if changed(blind[tile], watching[tile]).mean() > 0.08}
    assert {(3, 1), (3, 3), (4, 1), (4, 3)} <= hatched
    assert hatched.isdisjoint({(1, 3), (2, 3), (4, 2), (5, 2), (6, 2), (7, 1)})


@pytest.mark.parametrize("detection", ["sight", "radial"])
def test_a_cone_holds_exactly_the_tiles_on_which_the_hero_is_noticed(detection):
    rows = [".....", "a.#..", "....#", ".#..."]
    guard = enemy("soldier", facing="right", idle="static", detection=detection, detection_radius=3)
    floor = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "."}
    noticed = set()
    for x, y in floor:
        drawn = [row[:x] + "@" + row[x + 1 :] if at == y else row for at, row in enumerate(rows)]
        room = Room("\n".join(drawn), a=guard)
        (body,) = room.frame.enemies
        if body.awareness != "idle":
            noticed.add((x, y))
    watched = watched_tiles(body._replace(tile=(0, 1), facing=Direction.RIGHT), floor)
    assert floor > noticed == floor.intersection(watched) > set()


@pytest.mark.parametrize("stance", ["guarding", "invulnerable", "staggered", "dozing"])
@pytest.mark.parametrize("facing", Direction)
def test_badges_stay_inside_their_owners_tile(window, art, stance, facing):
    body = Room("@.a", a="soldier").frame.enemies[0]
    body = body._replace(stance=Stance(stance), facing=facing, health=1)
    figure = Figure(1, "soldier", (0, 0), 1, facing, Pose.IDLE, body=body)
    (camera := Camera(16)).follow((0, 0), window.get_size(), 0, zoom_percent=150)
    for hero_spot in ((0, 1), (3, 3)):
        window.clear((0, 0, 0, 255))
        tile_canvas = TileCanvas(Canvas(), camera, art)
        draw_badges(tile_canvas, [figure], figure._replace(spot=hero_spot), 0)
        tile_canvas.canvas.draw()
        left, top, right, bottom = arcade.get_image().convert("RGB").getbbox()
        x, y, side, _ = camera.box((0, 0))
        assert x <= left < right <= x + side
        assert y <= top < bottom <= y + side


def test_the_hero_shows_an_early_or_a_late_press_on_that_side(show):
    level = show(rows=HALL, start=(6, 4))

    def sides(error_seconds, age_beats=0.1):
        plain = level.look(1)
        verdict = Verdict(Timing(1, 2 * error_seconds, error_seconds), age_beats)
        level.scene.draw(level.presenter, level.now, 0.5, 0, False, verdict)
        level.pixels = changed(plain, np.array(arcade.get_image().convert("RGB")))
        return [level.tile(x, 4).sum() > 10 for x in (5, 7)]

    level.switch_off("flashing")
    assert (sides(-0.15), sides(0.15)) == ([True, False], [False, True])
    assert sides(0.01) == sides(0.15, age_beats=2) == [False, False]


def test_the_hero_shows_whether_its_weapon_is_ready(show, monkeypatch, art):
    level, drawn = show(at(2, "dummy", 2, 1)), []
    picture = art.picture
    monkeypatch.setattr(
        art, "picture", lambda name, *more: (drawn.append(name), picture(name, *more))[1]
    )
    badges = []
    for command in (None, Command.RIGHT, None):
        level.play(command)
        level.look()
        badges.append([name for name in drawn if "weapon_" in name][-1])
    assert badges == ["signals/weapon_ready", "signals/weapon_resting", "signals/weapon_ready"]


def test_digits_are_written_on_later_marks_only_if_they_are_switched_on(show):
    level = show(at(2, "bellringer", 8, 3, detection="radial"), rows=HALL, start=(6, 4))
    while not any(mark.in_beats == 2 for mark in level.session.conductor.attempt.frame.marks):
        level.play(None)
    assert "2" not in [each.text for each in text_boxes_of(lambda: level.look(1))]
    level.settings.change(lambda settings: settings.changed(mark_digits=True))
    assert "2" in [each.text for each in text_boxes_of(level.look)]


def test_an_alert_enemy_beyond_the_window_has_a_pointer_at_its_edge(show):
    def boxes_at_the_right(radius):
        slime = at(2, "slime", 12, 4, movement="static", idle="static", detection_radius=radius)
        level = show(slime, rows=HALL, start=(1, 4))
        level.settings.change(lambda settings: settings.changed(zoom_percent=150))
        level.look(1)
        assert level.scene.camera.box((12, 4))[0] > 480
        return [box for box in level.scene.keep_clear if 400 < box[0] < 480 - box[2]]

    assert (len(boxes_at_the_right(0)), len(boxes_at_the_right(20))) == (0, 1)


def test_the_hud_gives_way_to_a_trap_only_when_it_is_near(show):
    level = show(at(2, "trap", 16, 4, size=(2, 1), kind="geyser"), rows=HALL, start=(12, 4))
    attempt, scene = level.session.conductor.attempt, level.scene
    while len(attempt.frame.marks) < 2 and attempt.frame.beat < 16:
        level.play(Command.WAIT)
    level.look(1)
    assert {mark.tile for mark in attempt.frame.marks} == {(16, 4), (17, 4)}
    assert [scene.camera.box((x, 4)) in scene.keep_clear for x in (16, 17)] == [True, False]


@pytest.mark.parametrize("start", [(11, 5), (12, 5), (13, 5), (12, 3), (11, 4), (12, 6), (12, 4)])
def test_a_price_shows_wherever_the_hero_stands(show, start):
    level = show(at(2, "shop", 12, 4, kind="apple", price=140), rows=HALL, start=start)
    level.look(1)
    assert "140" in [each.text for each in text_boxes_of(level.look)]


def test_notes_keep_off_the_stairs_but_do_not_betray_unseen_ones(show):
    level = show(at(2, "exit", 3, 3), at(3, "exit", 7, 3), rows=TWO_ROOMS, dark=True)
    level.look(1)
    assert level.scene.best_clear[1:] == [level.scene.camera.box((3, 3))]


def test_notices_keep_clear_of_a_portal(show):
    level = show(at(2, "spawner", 1, 3, size=(4, 3), waves="slime"), rows=HALL, start=(1, 4))
    level.play(Command.WAIT)
    level.look(1)
    (portal,) = level.session.conductor.attempt.frame.portals
    assert level.scene.camera.box(portal) in level.scene.keep_clear


@pytest.mark.parametrize(("percent", "columns"), [(50, 40), (100, 20), (150, 40 / 3)])
def test_the_zoom_gives_the_same_view_at_720p_and_1080p(percent, columns):
    for size in ((1280, 720), (1920, 1080)):
        (camera := Camera(16)).follow((0, 0), size, 0, zoom_percent=percent)
        assert (camera.tile_pixels % 16, size[0] / camera.tile_pixels) == (0, columns)


def test_text_that_is_no_character_is_written_as_a_question_mark(window):
    text = Canvas().text
    assert text.measure("日 \udcff\x07", 2) == text.measure("日 ??", 2)
