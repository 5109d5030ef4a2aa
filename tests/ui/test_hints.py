"""Hints are shown once each, when they come up, and every find gets its card."""

from pathlib import Path

import pytest
from arcade import key

from rhythm_dungeon.content.hints import Situation
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.game.sessions import RunOverrides, RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.drawing.placement import is_clear
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play.hint_queue import HintQueue, reading_seconds
from rhythm_dungeon.ui.play.hud import notes
from rhythm_dungeon.ui.play.hud.notes import FindCards
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import RunView
from tests.helpers.room import Room, enemy, library, thing
from tests.helpers.tmx import at, tmx
from tests.ui.test_input_screens import FakeApp
from tools.screens.layout_checks import text_boxes_of


def progress():
    return stored_progress(pytest.fail)


def due(room, frame):
    now = Situation(frame, room.loaded.level, room.loaded.rules)
    return {name for name, hint in room.loaded.library.hints.items() if hint.is_due(now)}


def queue_for(room):
    stored = progress()
    stored.change(lambda old: old.with_play({}, {}, taught=True))
    return HintQueue(room.loaded, stored, no_beat=False)


def grabber():
    return enemy(**{"actions.strike.attack.unblockable": True})


SONG = SongForm(1, 4, ((2, Section.CHORUS), (3, Section.BREAK)))
SCENES = {
    "ring_marks": (lambda: Room("...\n.@a\n...", a=grabber()), ".."),
    "parry_cost": (lambda: Room("@a", a="cultist"), "G.G..G.G"),
    "slow_potions": (lambda: Room("@a", a="cultist", god=False), "." * 10),
    "sneaking": (
        lambda: Room("@.......a", a=enemy("soldier", facing="right", detection="sight")),
        "RRR",
    ),
    "poised_enemies": (lambda: Room("@....a", a="cultist"), "." * 6),
    "groove_gain": (lambda: Room("@."), "I" * 8),
    "groove_loss": (lambda: Room("@."), "I" * 8 + "."),
    "groove_top": (lambda: Room("@.", changes=("hero.groove_beats=[3]",)), "II"),
    "chorus": (lambda: Room("@.", song=SONG, properties={"follows_song": "true"}), "."),
    "break": (lambda: Room("@.", song=SONG, properties={"follows_song": "true"}), "..."),
    "prize": (lambda: Room("@.>", properties={"par_bars": "2", "song_end.prize_gold": "5"}), "."),
    "pursuer": (
        lambda: Room("@.>", properties={"par_bars": "1", "song_end.pursuer": "timekeeper"}),
        "....",
    ),
    "heavy_strikes": (lambda: Room("@a", a="slime"), "R"),
    "shopping": (lambda: Room("@....s", s=thing("shop", kind="apple")), "RR"),
    "lifting": (lambda: Room("@....p", p=thing("barrel", kind="pot")), "RR"),
    "trap_timing": (lambda: Room("@....t.", t=thing("trap", kind="spikes")), "RR"),
    "item_choice": (lambda: Room("@b", b=thing("item", kind="bomb")), "R"),
    "frozen": (lambda: Room("@.a", a="dummy", kit=Kit(charges={"frost_wand": 1})), "R4"),
    "charmed": (lambda: Room("@.a", a="dummy", kit=Kit(charges={"love_charm": 1})), "R4"),
    "put_to_sleep": (lambda: Room("@a", a="dummy", kit=Kit(charges={"music_box": 1})), "4"),
    "hastened": (lambda: Room("@.", kit=Kit(charges={"quicksilver": 1})), "4"),
    "slowed": (lambda: Room("@a.", a="dummy", kit=Kit(items=("ring_of_ages",))), "E"),
    "burning": (lambda: Room("@a", a="cultist", kit=Kit(items=("ring_of_embers",))), ".G"),
    "locks": (lambda: Room("@d.", d=thing("door", locked=True)), "R"),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_hint_is_due_when_its_subject_comes_up_and_not_in_an_empty_room(name):
    make, moves = SCENES[name]
    room, empty = make(), Room("@.")
    assert any(name in due(room, room.step(None if m == "." else Command(m))) for m in moves)
    assert due(empty, empty.frame) == set()


def test_every_hints_picture_is_a_sprite():
    sprites = Packs().sprites()
    assert [name for name, hint in library().hints.items() if hint.sprite not in sprites] == []


def test_a_hint_takes_its_numbers_from_the_rules():
    changed = library("hero.potion_beats=5", "hero.parry_guard_points=3")
    assert "takes 5 beats" in changed.hints["slow_potions"].words(changed.own_rules)
    assert "costs 3 " in changed.hints["parry_cost"].words(changed.own_rules)


def test_a_hint_is_remembered_only_once_it_has_been_up_long_enough_to_read():
    room = Room("@.s", s=thing("shop", kind="apple"))
    for seconds, remembered in ((3, ()), (8, ("shopping",))):
        queue = queue_for(room)
        queue.notice(room.frame)
        queue.advance(0)
        assert 4 < reading_seconds(queue.shown.words) < 8
        queue.advance(seconds)
        assert progress().value.hints_read == remembered
    later = queue_for(room)
    later.notice(room.frame)
    later.advance(60)
    assert (later.shown, [hint.name for hint in later.history()]) == (None, ["shopping"])


def test_a_fight_holds_back_calm_hints_and_an_urgent_one_interrupts_without_using_them_up():
    room = Room("s........\n@.......a\n.........", s=thing("shop", kind="apple"), a=grabber())
    queue = queue_for(room)
    queue.notice(room.frame)
    queue.advance(0, may_begin=False)
    assert queue.shown is None
    queue.advance(0)
    assert queue.shown.name == "shopping"
    while not room.frame.marks:
        queue.notice(room.step(Command.RIGHT))
    queue.advance(0)
    needed = reading_seconds(queue.shown.words)
    queue.advance(1.5 * needed)
    assert queue.shown.name == "ring_marks"  # A player in a fight needs longer.
    queue.advance(needed)
    assert progress().value.hints_read == ("ring_marks",)
    for _ in range(3):
        queue.advance(60)
    assert (queue.shown, "shopping" in progress().value.hints_read) == (None, False)


def test_a_pack_adds_changes_and_removes_hints(write):
    write(
        "pack/data/hints.yaml",
        "hounds: {conditions: Enemy/Hound, text: '{enemies.hound.health} health. {guard}!'}\n"
        "shopping: {conditions: []}",
    )
    hints = Library(Packs.including([Path("pack")])).hints
    for kind, expected in (("hound", True), ("slime", False)):
        room = Room("@s.a", a=kind, s=thing("shop", kind="apple"))
        now = Situation(room.frame, room.loaded.level, room.loaded.rules)
        assert (hints["hounds"].is_due(now), hints["shopping"].is_due(now)) == (expected, False)
    assert hints["hounds"].words(room.loaded.rules) == "3 health. {guard}!"


def test_mistakes_in_hints_are_reported_with_their_lines(write):
    def problems(text):
        write("pack/data/hints.yaml", text)
        with pytest.raises(InputError) as error:
            Library(Packs.including([Path("pack")]))
        return str(error.value)

    found = problems(
        "a: {conditions: [parryed], text: A}\nb: {conditions: [enemy/hond], text: B}\n"
        "c: {conditions: [dark/very], text: C}\nd: {text: D}"
    )
    for words in ('did you mean "parried"', 'did you mean "hound"', "no name after", "needs cond"):
        assert words in found
    found = problems("a: {conditions: [], text: '{hero.helth} {hero.heavy}'}")
    assert 'hints.yaml:1: in {hero.helth}, "helth" is unknown; did you mean "health"?' in found
    assert "not one number or name" in found


FINDS = {
    "stepped on": (lambda: Room("@i", i=thing("item", kind="boots")), "R", ["Boots"]),
    "in a chest": (lambda: Room("@c", c=thing("chest", item="lantern")), "R", ["Lantern"]),
    "a weapon": (lambda: Room("@w", w=thing("weapon", kind="axe")), "P", ["Axe"]),
    "dropped": (lambda: Room("@a", a=enemy("slime", drops="key")), "RR", ["Key"]),
    "bought": (
        lambda: Room("s@t", s=thing("shop", kind="bomb"), t=thing("shop", kind="axe"), kit=RICH),
        "LPRRP",
        ["Bomb", "Axe"],
    ),
    "gold and pots": (
        lambda: Room("@ip", i=thing("item", kind="coins"), p=thing("barrel", kind="pot")),
        "RP",
        [],
    ),
}
RICH = Kit(gold=999)


@pytest.mark.parametrize("way", FINDS)
def test_every_find_gets_its_card_in_turn(way):
    make, moves, names = FINDS[way]
    room = make()
    cards, shown = FindCards(room.loaded.rules), []
    for letter in moves:
        cards.notice(room.step(Command(letter)))
    while label := cards.shown:
        cards.advance(2, hurried=True)
        assert cards.shown is label
        cards.advance(10, hurried=False)
        shown.append(label.name)
    assert shown == names


def play_run(window, write, objects, pilot=None):
    """Begins a run of one floor without the beat, and returns the app and the view."""
    write("pack/data/a.yaml", "campaigns: {short: {stops: [one]}}")
    write("pack/maps/one.tmx", tmx(at(2, "exit", 1, 3) + objects))
    app = FakeApp(window, None)
    run = Run(Library(Packs.including([Path("pack")])), RunConfig(Mode.NO_BEAT, campaign="short"))
    loaded, view = run.attempt.loaded, RunView(app.context)
    art = LevelArt.of(loaded), Art(loaded.packs.sprites())
    session = RunSession(run, RunOverrides(new_pilot=lambda _: pilot))
    view.begin(session, Autosave(run, pytest.fail, None), art, Exits(pytest.fail), pytest.fail)
    return app, app.show(view), run


def watch(app, view, seconds):
    for _ in range(2 * seconds):
        app.wait(0.5)
        view.on_draw()


def test_a_run_counts_no_paused_time_and_its_menu_lists_and_resets_the_hints(window, write):
    app, view, run = play_run(window, write, "")
    app.type(key.ESCAPE)
    watch(app, view, 5)
    assert progress().value.hints_read == ()
    app.type(key.ESCAPE, *[key.E] * 9)
    watch(app, view, 5)
    assert progress().value.hints_read == ("first_step",)
    assert (run.attempt.commands, run.attempt.frame.player.multiplier) == ([Command.WAIT] * 9, 2)
    app.type(key.ESCAPE, key.LEFT)
    words = {box.text for box in text_boxes_of(view.on_draw)}
    assert {"First step", "Show all hints again"} <= words
    app.type(key.DOWN, key.ENTER)
    view.on_draw()
    assert progress().value.hints_read == ()


def test_a_bot_is_shown_no_hint_and_a_card_leaves_the_sign_up(window, write, monkeypatch):
    boxes, draw_frame = [], notes.draw_frame
    monkeypatch.setattr(notes, "draw_frame", lambda *a: (boxes.append(a[1]), draw_frame(*a)))
    things = at(3, "sign", 1, 2, text="Read me") + at(4, "item", 2, 1, kind="boots")
    app, view, _ = play_run(window, write, things, Script("R"))
    watch(app, view, 1)
    boxes.clear()
    view.on_draw()
    assert (len(boxes), is_clear(boxes[0], boxes[1:])) == (2, True)
    assert (view._hud.notes.hints, progress().value.hints_read) == (None, ())


def test_a_hint_and_a_card_move_aside_for_marks_and_the_hero(window, write, monkeypatch):
    boxes, draw_frame = [], notes.draw_frame
    monkeypatch.setattr(notes, "draw_frame", lambda *a: (boxes.append(a[1]), draw_frame(*a)))
    _, view, _ = play_run(window, write, at(4, "item", 2, 1, kind="boots"))
    mark = (*boxes[-2][:2], 20, 20)
    view._hud_canvas.keep_clear.append(mark)
    boxes.clear()
    view.on_draw()
    obstacles = [mark, *view._scene.keep_clear]
    assert [is_clear(box, obstacles) for box in boxes] == [True, True]


def test_waiting_keeps_the_groove_in_a_save_where_no_press_loses_it():
    run = Run(library(), RunConfig(Mode.NO_BEAT, seed=1))
    list(run.play_out(lambda *_: Script("I" * 9), 9))
    autosave = Autosave(run, pytest.fail, None)
    autosave.save_now()
    autosave.close()
    attempt = run_files.resume(autosave.save, pytest.fail).attempt
    assert (attempt.commands, attempt.frame.player.multiplier) == ([Command.WAIT] * 9, 2)
    assert attempt.step(None).player.multiplier == 1
