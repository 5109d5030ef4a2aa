"""Recorded fights are drawn by the real screen, and what must be seen is counted in pixels."""

from pathlib import Path
from types import SimpleNamespace

import arcade
import numpy as np
import pytest

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.song_job import SongResult
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas, boxes_overlap
from rhythm_dungeon.ui.drawing.placement import place_clear
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play import characters
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import ReplayView
from tests.helpers.fake_mixer import Machine, song
from tests.helpers.room import library
from tools.screens.layout_checks import text_boxes_of

RECORDED = Path(__file__).parents[1] / "game" / "recorded"
MARKS = "marks"
DUE_MARK_SPRITES = [
    f"signals/{part}{kind}"
    for part in ("mark", "mark_corners", "hero_mark")
    for kind in ("", "_unblockable")
]
CHANNELS = ((255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255))
BLACK = (0, 0, 0, 255)


def read(path):
    return SimpleNamespace(
        path=path, share=0, result=lambda: SongResult(song()), close=lambda: None
    )


def pixels():
    return np.array(arcade.get_image().convert("RGB")).astype(int)


@pytest.fixture(scope="module")
def art():
    return Art(library().packs.sprites())


class Replay(Machine):
    """Shows a floor of a recorded run, and can paint chosen things in flat colours."""

    def __init__(self, window, art, monkeypatch, name, floor):
        super().__init__("Speakers")
        self.window, self.colours, self.pictures = window, {}, {}
        self.context = AppContext({}, clock=lambda: self.now, read=read, start=self.start)
        self.context.settings.change(lambda old: old.changed(zoom_percent=150, flashing=False))
        self.context.music_player.request(Path("a.ogg"))
        self.run(1, self.context.music_player.update)
        self.session = ReplaySession(run_files.read_run(RECORDED / f"{name}.json"))
        self.session.go_to_floor(floor)
        self.frames = list(self.session.recording.floor_records[floor].frames())
        self.view = ReplayView(self.context)
        self.view.begin(self.session, (LevelArt.of(self.session.loaded), art), Exits(None), None)
        marks, owners = {id(art.picture(name)) for name in DUE_MARK_SPRITES}, {}
        picture, put = characters._picture, Canvas.put

        def note_picture(tile_canvas, figure, *more):
            texture, box = self.pictures[figure.id] = picture(tile_canvas, figure, *more)
            owners[box] = figure.id
            return texture, box

        def paint(canvas, texture, box, colour=palette.WHITE, degrees=0, wash=0):
            owner = MARKS if id(texture) in marks else owners.get(box)
            if owner in self.colours and not wash:
                colour, wash = self.colours[owner], 1
            put(canvas, texture, box, colour, degrees, wash)

        monkeypatch.setattr(characters, "_picture", note_picture)
        monkeypatch.setattr(Canvas, "put", paint)

    def go_to(self, position):
        """Plays up to a time in beats. Only its last steps are drawn, for the camera to follow."""
        while (left := position - self.session.conductor.position(self.now)) > 0.02:
            self.run(0.3 if left > 1 else 0.02, lambda _: None)
            self.view.on_update(0)
        self.view.on_draw()

    def visible(self, owners):
        """Returns for each owner the mask of the pixels that are more than half its own."""

        def draw(colours):
            self.colours = dict.fromkeys(owners, BLACK) | colours
            self.view.on_draw()
            return pixels()

        dark, masks = draw({}), {}
        for first in range(0, len(owners), 3):
            three = owners[first : first + 3]
            lit = draw(dict(zip(three, CHANNELS, strict=False))) - dark > 127
            masks |= {owner: lit[..., channel] for channel, owner in enumerate(three)}
        self.colours = {}
        return masks

    def alone(self, owner):
        """Returns how many pixels a character has when nothing else is drawn."""
        self.window.clear(BLACK)
        (canvas := Canvas()).put(*self.pictures[owner], palette.WHITE, wash=1)
        canvas.draw()
        return (pixels()[..., 0] > 127).sum()

    def in_window(self, box):
        (width, height), (left, top, wide, high) = self.window.get_size(), box
        return 0 <= left <= width - wide and 0 <= top <= height - high


def busyness(frame):
    near = sum(steps_to(b.tile, b.size, frame.player.tile) <= 3 for b in frame.awake)
    marked = any(mark.tile == frame.player.tile for mark in frame.marks)
    return (4 * near + min(len(frame.marks), 40) / 5 + 4 * marked) * bool(frame.danger)


@pytest.mark.parametrize(("name", "floor"), [("belfry", 0), ("belfry", 1), ("forge", 0)])
def test_a_busy_fight_shows_the_hero_every_enemy_and_every_due_mark(
    window, art, monkeypatch, name, floor
):
    replay = Replay(window, art, monkeypatch, name, floor)
    scene, enemies_seen, marks_seen = replay.view._scene, 0, 0
    busiest = sorted(replay.frames[4:-2], key=busyness)[-2:]
    for frame in sorted(busiest, key=lambda frame: frame.beat):
        for phase in (0.1, 0.45, 0.85):  # Blows and words, then rest, then the enemies' hops.
            replay.go_to(frame.beat + phase)
            replay.context.notices.say("A notice that wants the middle of the window")
            where, box = (frame.beat, phase), scene.camera.box
            enemies = [f.id for f in scene.figures[1:] if replay.in_window(box(f.spot, f.size))]
            masks = replay.visible([HERO, MARKS, *enemies])
            assert masks[HERO].sum() >= 0.9 * replay.alone(HERO) > 500, where
            for enemy in enemies:
                assert masks[enemy].sum() >= 0.15 * replay.alone(enemy), (where, enemy)
            for tile in frame.danger:
                if replay.in_window(box(tile)) and (not frame.sight or tile in frame.sight.visible):
                    left, top, side, _ = map(round, box(tile))
                    out = side // 4 if tile == frame.player.tile else 0
                    part = np.s_[top - out : top + side + out, left - out : left + side + out]
                    assert masks[MARKS][part].sum() >= 0.04 * side**2, (where, tile)
                    marks_seen += 1
            enemies_seen += len(enemies)
    assert min(enemies_seen, marks_seen) >= 6


def test_a_notice_keeps_off_a_pages_heading_and_its_keys(window, art, monkeypatch):
    replay = Replay(window, art, monkeypatch, "masher_dies", 0)
    replay.view._input_router.pause(replay.now)
    replay.context.notices.say("Saved\nin three\nlines")
    for _ in range(2):
        replay.run(0.3, lambda _: replay.view.on_update(0))
        words = text_boxes_of(replay.view.on_draw)
    boxes = {w.text: (w.left, w.top, w.right - w.left, w.bottom - w.top) for w in words}
    for kept in ("Paused", "Menu", "Go on", "go on"):
        assert not boxes_overlap(boxes["Saved\nin three\nlines"], boxes[kept])


@pytest.mark.parametrize(
    ("obstacles", "corner"),
    [
        ([(0, 0, 40, 40)], (40, 40)),
        ([(0, 0, 100, 45)], (40, 45)),
        ([(0, 30, 100, 70)], (40, 20)),
        ([(0, 0, 100, 90), (0, 90, 80, 10)], (80, 90)),
        ([(0, 0, 100, 96)], (40, 90)),
    ],
)
def test_a_note_moves_the_least_that_clears_everything_or_else_covers_least(obstacles, corner):
    assert place_clear((40, 40, 20, 10), obstacles, (0, 0, 100, 100)) == (*corner, 20, 10)


def test_a_note_that_has_moved_stays_while_it_shows(window):
    canvas, home, places = Canvas(), (40, 40, 20, 10), []
    for obstacles in ([(0, 0, 100, 45)], [], None, []):
        if obstacles is not None:
            canvas.keep_clear += obstacles
            places.append(canvas.place(home, (0, 0, 100, 100))[1])
        canvas.draw()
    assert places == [45, 45, 40]


@pytest.mark.parametrize(("best_clear", "top"), [((0, 30, 100, 25), 55), ((0, 0, 100, 100), 45)])
def test_a_note_leaves_the_hero_elbow_room_if_it_can(window, best_clear, top):
    canvas = Canvas()
    canvas.keep_clear, canvas.best_clear = [(0, 0, 100, 45)], [best_clear]
    assert canvas.place((40, 40, 20, 10), (0, 0, 100, 100))[1] == top
