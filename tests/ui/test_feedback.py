"""Cues are heard on the beat, and drawn where they hide nothing and give nothing away."""

from itertools import combinations
from math import inf

import pytest

from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.ui.play.feedback.effects import MAX_PARTICLES, format_words
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from rhythm_dungeon.ui.workbench.rhythm_cells import RhythmTicks
from tests.helpers.presenter_harness import PresenterHarness
from tests.helpers.room import BLIND, Room, enemy, library, thing

RING = ".a.\na@a\n.a."


def test_a_swing_goes_to_the_mixer_ahead_of_its_beat_though_the_player_stands_still():
    (swing,) = PresenterHarness(Room("@a", a="cultist")).until(3).heard("swing")
    assert (swing.beat, 1.7 <= swing.sent_at < 1.8) == (2, True)


@pytest.mark.parametrize(("pressed_at", "beat", "sent_at"), [(0.6, 1, 0.725), (1.2, None, 1.2)])
def test_a_wind_up_sounds_on_its_beat_if_it_is_known_by_then_and_else_at_once(
    pressed_at, beat, sent_at
):
    show = PresenterHarness(Room("@.a", a="cultist")).press("G", pressed_at).until(1.5)
    (windup,), (guard,) = show.heard("windup"), show.heard("guard")
    assert (windup.beat, windup.sent_at) == (beat, pytest.approx(sent_at, abs=0.03))
    assert (guard.beat, guard.sent_at) == (None, pytest.approx(pressed_at))


def test_a_blow_that_is_stopped_in_time_is_neither_heard_nor_seen():
    early, late = (
        PresenterHarness(Room("@a", a="slime")).press("R", at).until(2.1) for at in (1.6, 1.9)
    )
    assert (early.heard("bite"), early.tiles_of("bite"), late.tiles_of("bite")) == ([], [], [])
    assert PresenterHarness(Room("@a", a="slime")).until(2.1).tiles_of("bite") == [(0, 0)]


def test_only_an_unblockable_wind_up_has_the_warning():
    grab, stab = (PresenterHarness(Room("@a", a=kind)).until(0.4) for kind in ("golem", "cultist"))
    assert {"windup_grab", "warning"} <= {sound.name for sound in grab.sounds}
    assert stab.heard("windup")
    assert not stab.heard("warning")


def test_a_follow_up_winds_up_to_its_own_sound():
    show = PresenterHarness(Room("...\n.@a\n...", a=enemy("wraith"))).until(3)
    windups = [sound.name for sound in show.sounds if sound.name.startswith("windup")]
    assert windups == ["windup_hush", "windup_blade"]


def test_a_crowd_is_no_louder_than_one():
    def power(picture):
        show = PresenterHarness(Room(picture, a="cultist", b="slime")).until(2.2)
        return sum(sound.gain**2 for sound in show.sounds if sound.beat == 2)

    assert power("@a") == power(RING) == pytest.approx(power(".b.\na@a")) == 1


def test_a_far_enemy_is_quieter_and_to_one_side_and_a_very_far_one_is_silent():
    near, far, gone = (
        PresenterHarness(Room(f"a{'.' * gap}@", a="cultist")).until(0.4).heard("alert")
        for gap in (1, 11, 20)
    )
    assert (near[0].gain, near[0].pan, far[0].gain, gone) == (1, 0, pytest.approx(0.5), [])
    assert far[0].pan < -0.5


@pytest.mark.parametrize("dark", [False, True])
def test_the_dark_keeps_an_unseen_enemys_steps_to_itself(dark):
    walker = enemy(idle="roam", **BLIND)
    show = PresenterHarness(Room("@#...\n.#.a.\n.#...", a=walker, properties={"dark": dark}))
    drawn = [each for beat in range(1, 9) for each in show.until(beat + 0.1).drawn()]
    assert (bool(show.sounds), bool(drawn)) == (not dark, not dark)


@pytest.mark.parametrize(
    ("weapon", "picture", "tiles"),
    [
        ("sword", "slash", [(1, 1)]),
        ("broadsword", "sweep", [(1, 0), (1, 1), (1, 2)]),
        ("whip", "lash", [(1, 1), (2, 1), (3, 1)]),
    ],
)
def test_a_weapons_arc_covers_what_it_hits(weapon, picture, tiles):
    room = Room("....\nPa..\n....", P=thing("player", weapon=weapon), a="dummy")
    assert PresenterHarness(room).press("R", 1).tiles_of(picture) == tiles


def test_particles_are_few_and_on_the_arts_pixels_and_stand_still_in_a_pause():
    room = Room("aaa\naPa\naaa", P=thing("player", weapon="flail"), a=enemy(health=1))
    show = PresenterHarness(room).press("R", 1).until(1.2)
    show.conductor.pause(show.now)
    bits = [box for name, box in show.drawn() if name.startswith("bit_")]
    assert MAX_PARTICLES / 2 < len(bits) <= MAX_PARTICLES
    assert all(16 * at == pytest.approx(round(16 * at)) for box in bits for at in box)
    before = show.drawn()
    assert show.until(3).drawn() == before


def test_words_keep_off_each_other_and_the_hero():
    room = Room("aaa\naPa\naaa", P=thing("player", weapon="flail"), a=enemy(health=1))
    show = PresenterHarness(room).press("D", 1)
    for position in (1, 1.5, 2.5):
        words = [box for name, box in show.until(position).drawn() if name.startswith("+")]
        assert len(words) == 4
        for (x, y, w, h), (a, b, c, d) in combinations([*words, (1, 1, 1, 1)], 2):
            assert min(x + w - a, a + c - x, y + h - b, b + d - y) < 1e-9


def test_words_are_text_and_are_left_out_if_the_event_has_nothing_to_say():
    assert format_words("{name}: {amount} {0.x}", "gold_key\n", 3) == "Gold key : 3 {0.x}"
    assert format_words("+{amount}", "dummy", 0) == ""


def test_a_hit_stop_holds_two_pictures_and_neither_the_music_nor_the_rules():
    show = PresenterHarness(Room("@a.b", a="dummy", b="dummy")).press("R", 1).until(1.05)
    screen_shake = show.presenter.screen_shake
    assert (screen_shake.stopped_at, list(screen_shake.flashes)) == ({HERO: 1, 2: 1}, [2])
    assert screen_shake.shake_tiles != (0, 0)
    assert show.conductor.position(show.now) == pytest.approx(1.05)
    assert (show.until(2.5).presenter.screen_shake, show.conductor.attempt.frame.beat) == (
        ScreenShake(),
        2,
    )


def test_the_workbench_sends_one_tick_ahead_of_each_beat_on_which_a_rhythm_acts():
    harness, ticks = PresenterHarness(Room("@..")).press("R", 1), RhythmTicks()
    for sixteenth in range(24, 16 * 8):
        harness.until(sixteenth / 16)
        ticks.play(harness.conductor, Rhythm("xx..", 1), harness.now)
    sent = harness.heard("blip")
    assert [round(tick.beat) for tick in sent] == [2, 5, 6]
    assert all(tick.sent_at < tick.beat for tick in sent)


def cue_changes(key, settings):
    return (f"feedback.default.cues.{key}={settings}",)


VARYING = cue_changes("step", "{sounds: [bell, pop], pitch_semitones: 5}")
LOOPING = (
    *cue_changes("windup.loop", "{sound: bell}"),
    *cue_changes("status/slow.loop", "{sound: bell}"),
    *cue_changes("hurt.loop", "{sound: bell}"),
    "throwables.barrel.fuse_beats=3",
)


def test_a_cue_varies_in_clip_pitch_and_volume_and_does_so_the_same_way_each_time():
    def steps():
        show = PresenterHarness(Room("@" + "." * 12, changes=VARYING))
        for beat in range(1, 13):
            show.press("R", beat)
        return [sound for sound in show.sounds if sound.name in ("bell", "pop", "step")]

    heard = steps()
    assert (len(heard), {sound.name for sound in heard}) == (12, {"bell", "pop"})
    pitches, gains = {sound.semitones for sound in heard}, {sound.gain for sound in heard}
    assert 3.5 <= min(pitches) < 4.5 < 5.5 < max(pitches) <= 6.5
    assert 0.75 <= min(gains) < 0.85 < max(gains) <= 1
    assert steps() == heard


def test_sound_and_sounds_replace_each_other_across_profiles():
    feedback = library(*VARYING).feedback
    (plain,), (stone,) = feedback.cues("step", ""), feedback.cues("step", "", "stone")
    assert (plain.sound, plain.sounds) == (None, ("bell", "pop"))
    assert (stone.sound, stone.sounds) == ("thud", ())


def loop_beats(show):
    looped = [sound for sound in show.sounds if sound.max_seconds < inf]
    assert all(sound.max_seconds == pytest.approx(0.5) for sound in looped)
    return [sound.beat for sound in looped]


SLOW_STAB = enemy(actions__strike__attack__windup_beats=4, actions__strike__cooldown_beats=99)
CASTER = enemy("mage", actions__summon_swarm__when="is_alert", actions__summon_swarm__weight=9)


@pytest.mark.parametrize(("picture", "who"), [("@a", SLOW_STAB), ("@" + "." * 11 + "a", CASTER)])
def test_a_loop_plays_on_each_beat_while_its_cause_lasts(picture, who):
    room = Room(picture, changes=LOOPING, a=who)
    assert loop_beats(PresenterHarness(room).until(6)) == [1, 2, 3]


def test_a_fuse_hisses_and_sparks_until_the_blast():
    show = PresenterHarness(Room("@b", changes=LOOPING, b=thing("barrel")))
    assert any(name == "bit_ember" for name, _ in show.press("R", 1).until(3.2).drawn())
    assert loop_beats(show.until(8)) == [2, 3]


def test_a_loop_ends_with_a_pause_and_with_its_owners_death():
    room = Room("@a", changes=LOOPING, a=enemy("dummy", health=1, statuses="slow"))
    show = PresenterHarness(room).until(2.3)
    show.conductor.pause(show.now)
    for seconds in range(1, 9):
        show.presenter.catch_up(show.now + seconds)
    assert loop_beats(show) == [1, 2]
    assert loop_beats(PresenterHarness(room).press("R", 3).until(6)) == [1, 2, 3]


def test_a_loop_on_a_moment_that_does_not_last_is_reported():
    (warning,) = library_warnings(library(*LOOPING))
    assert 'the loop of "hurt" never plays' in warning


def test_haste_quickens_the_strikes_picture_and_raises_its_sound():
    def strike(*changes):
        show = PresenterHarness(Room("@a", changes=changes, a="dummy")).press("R", 1)
        return [bool(show.until(at).tiles_of("slash")) for at in (1.1, 1.3)], show.heard("strike")

    plain, (low,) = strike()
    hasty, (high,) = strike("hero.items=[boots]", "items.boots.boons.haste_beats=1")
    assert (plain, hasty) == ([True, True], [True, False])
    assert high.semitones - low.semitones == pytest.approx(4)
