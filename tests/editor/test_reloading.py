"""A level is loaded again whenever one of its files is saved."""

import os
import threading
import time

import pytest

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.editor.live_editor import Reloader
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.reloading import carried_over
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from tests.helpers.tmx import at, tmx

MAP = "pack/maps/a.tmx"
OWN_TILES = '<tileset firstgid="1" source="../../art/crypt.tsx"/>'


@pytest.fixture
def reloader(write):
    for name in ("crypt.tsx", "crypt.png"):
        write(f"art/{name}", (BUILT_IN / "maps/tiles" / name).read_bytes())
    write(MAP, tmx(at(2, "slime", 5, 2), tileset=OWN_TILES))
    return Reloader(lambda: LevelArt.of(LevelRequest(MAP).load()))


def poll_twice(reloader):
    reloader.poll()
    reloader.poll()
    return list(reloader.take_results())


def test_quitting_waits_for_the_load_that_follows_a_save():
    """Python aborts if it ends while a thread is inside pydantic."""
    begun, finished = threading.Event(), []

    def load():
        if threading.current_thread() is not threading.main_thread():
            begun.set()
            time.sleep(0.1)
            finished.append(threading.current_thread())

    reloader = Reloader(load)
    with reloader.polling():
        with reloader.own_save():
            pass
        assert begun.wait(30)
    assert [thread.is_alive() for thread in finished] == [False]


def test_only_a_save_that_has_finished_reloads(reloader, write):
    write("pack/data/.slime.yaml.swp", "x")
    write("pack/maps/other.tmx", "x")
    assert poll_twice(reloader) == []
    whole = tmx(title="New", tileset=OWN_TILES)
    for part in (whole[:50], whole[:90], whole):
        write(MAP, part)
        reloader.poll()
    assert [each.loaded.level.title for each in poll_twice(reloader)] == ["New"]
    assert poll_twice(reloader) == []


def test_a_new_data_file_and_then_its_removal_reload(reloader, write):
    path = write("pack/data/slow.yaml", "enemies: {slime: {move_per_beats: 7}}")
    assert poll_twice(reloader)[0].loaded.rules.enemies["slime"].move_per_beats == 7
    path.unlink()
    assert poll_twice(reloader)[0].loaded.rules.enemies["slime"].move_per_beats != 7


@pytest.mark.parametrize("name", [MAP, "art/crypt.tsx", "art/crypt.png"])
def test_a_half_written_or_missing_file_is_an_error_until_it_is_restored(reloader, tmp_path, name):
    path = tmp_path / name
    whole, status = path.read_bytes(), path.stat()
    for damage in (lambda: path.write_bytes(whole[: len(whole) // 2]), path.unlink):
        damage()
        [error] = poll_twice(reloader)
        assert isinstance(error, InputError)
        assert path.name in str(error)
        path.write_bytes(whole)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert [type(each) for each in poll_twice(reloader)] == [LevelArt]


@pytest.mark.parametrize(
    ("added", "pilot", "tile"),
    [("", None, (2, 1)), (at(3, "prop", 2, 1), None, (1, 1)), ("", Script("R"), (1, 1))],
    ids=["room", "no room", "a script"],
)
def test_the_hero_stays_put_if_there_is_room_and_the_music_runs_on(write, added, pilot, tile):
    def loaded(*objects):
        return LevelRequest(str(write(MAP, tmx(*objects)))).load()

    metronome = Metronome(BeatGrid.steady(120, 0, 60), SilentPlayback(0))
    session = LevelSession(loaded(), metronome, new_pilot=lambda _: pilot)
    session.start_attempt(0)
    session.conductor.attempt.step(Command.RIGHT)
    session.reload(loaded(at(2, "slime", 5, 2), added), 1.25)
    frame = session.conductor.attempt.frame
    assert (frame.player.tile, [body.id for body in frame.awake]) == (tile, [2])
    # A script starts from the top of the song again, so its count-in plays the song's last bar.
    assert metronome.beat_at(2.0) == (116 if pilot else 4)
    session.start_attempt(2.0)
    assert session.conductor.attempt.frame.player.tile == (1, 1)


@pytest.mark.parametrize(
    ("objects", "moves"),
    [
        ((at(2, "lever", 1, 2, targets=3), at(3, "block", 2, 1)), "DRR"),
        ((at(2, "trigger", 2, 1, targets=3), at(3, "speaker", 1, 3, text="Hi.")), "RR"),
        (
            (at(2, "trigger", 5, 1, targets=3, when="start"), at(3, "speaker", 1, 3, text="Hi.")),
            "R",
        ),
        ((at(2, "teleporter", 2, 1, to=3), at(3, "teleporter", 5, 3, to=2)), "RI"),
        ((at(2, "lever", 1, 2, targets=3, delay_beats=4), at(3, "gate", 5, 3)), "DI"),
        ((at(2, "lever", 1, 2, targets=3, delay_beats=3, for_beats=2), at(3, "gate", 5, 3)), "DII"),
    ],
    ids=["a reset lever", "narration", "an opening", "a pad", "a delay", "a short late signal"],
)
def test_a_level_that_is_reloaded_unchanged_goes_on_as_it_would_have(write, objects, moves):
    def seen(frame):
        speakers = [event.who for event in frame.events if event.moment == "speak"]
        return frame.player.tile, {(t.id, t.tile, t.opened) for t in frame.things}, speakers

    loaded = LevelRequest(str(write(MAP, tmx(*objects)))).load()
    played = again = Attempt(loaded)
    for letter in moves:
        played.step(Command(letter))
    for _ in range(2):
        again = Attempt(carried_over(loaded, loaded.level, again.frame))
    for _ in range(6):
        assert seen(again.frame) == seen(played.frame)
        again.step(None), played.step(None)


def test_a_once_source_that_has_gone_off_again_stays_spent_after_a_reload(write):
    objects = at(2, "lever", 1, 2, targets=3, once=True, for_beats=2), at(3, "gate", 5, 3)
    loaded = LevelRequest(str(write(MAP, tmx(*objects)))).load()
    played = Attempt(loaded)
    opened = [played.step(Command(letter)).signals.source(2).on for letter in "DLL"]
    again = Attempt(carried_over(loaded, loaded.level, played.frame))
    assert opened == [True, True, False]
    assert not again.step(Command.DOWN).signals.source(2).on


def test_a_reload_repeats_narration_whose_words_have_changed(write):
    def loaded(text):
        objects = at(2, "trigger", 2, 1, targets=3), at(3, "speaker", 1, 3, text=text)
        return LevelRequest(str(write(MAP, tmx(*objects)))).load()

    played = Attempt(before := loaded("Old."))
    played.step(Command.RIGHT), played.step(Command.RIGHT)
    again = Attempt(carried_over(loaded("New."), before.level, played.frame))
    assert [event.who for event in again.frame.events if event.moment == "speak"] == [3]


def test_a_reload_keeps_the_state_of_the_wiring_and_a_restart_does_not(write):
    def loaded(*more):
        objects = (
            at(2, "lever", 1, 2, targets=4, for_beats=9, delay_beats=1),
            at(3, "block", 2, 1),
            at(4, "gate", 2, 2),
            at(5, "door", 3, 2, targets="far"),
            at(6, "gate", 6, 3, name="far"),
        )
        return LevelRequest(str(write(MAP, tmx(*objects, *more)))).load()

    def state():
        frame = session.conductor.attempt.frame
        things = {each.id: (each.tile, each.opened) for each in frame.things if each.id < 7}
        return frame.player.tile, things, frame.signals.beats_left(2, frame.beat)

    session = LevelSession(loaded(), Metronome(BeatGrid.steady(120, 0, 60), SilentPlayback(0)))
    session.start_attempt(0)
    fresh = state()
    for letter in "DRDR":
        session.conductor.attempt.step(Command(letter))
    worked = state()
    assert [id_ for id_, (_, opened) in sorted(worked[1].items()) if opened] == [2, 4, 5, 6]
    assert worked[1][3] != fresh[1][3]
    for now in (1, 2):
        session.reload(loaded(at(7, "prop", 6, now)), now)
        assert state() == worked
    session.start_attempt(3)
    assert state() == fresh
