"""Each relic and each skill with a trigger has a picture that shows its rule."""

from typing import NamedTuple

import pytest

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.world.equipment import Kit
from tests.helpers.room import BLIND, Room, enemy, library, thing

LEGEND = {
    "d": enemy("dummy", health=20),
    "e": enemy("dummy", health=20),
    "w": enemy("dummy", health=1),
    "t": enemy("dummy", health=2),
    "c": enemy("cultist", health=20, poise=0),
    "u": enemy("cultist", health=20, poise=0, **BLIND),
    "v": enemy("cultist", health=1, **BLIND),
    "f": enemy("dummy", health=20, statuses="freeze"),
    "b": enemy("dummy", health=20, statuses="burn"),
    "a": enemy("dummy", health=1, statuses="burn"),
    "B": enemy("dummy", health=20, phase_percents="50"),
    "g": thing("item", kind="coin"),
    "s": thing("shop", kind="bomb", price=0),
}


def lost(letter):
    return lambda room: room[letter].full_health - room[letter].health


def statuses(letter):
    return lambda room: [status.name for status in room[letter].statuses]


def own_statuses(room):
    return [status.name for status in room.player.statuses]


def player(*fields):
    values = lambda room: tuple(getattr(room.player, field) for field in fields)  # noqa: E731
    return values if len(fields) > 1 else lambda room: values(room)[0]


def stance(letter):
    return lambda room: room[letter].stance


def tile(letter):
    return lambda room: room[letter].tile


class Rule(NamedTuple):
    """After the moves, `look` sees `without` for a plain hero, and `held` for one with the rule.

    Beat 4 is a downbeat. In the moves, `!` waits until a blow is about to land on the hero.
    """

    picture: str
    moves: str
    look: object
    without: object
    held: object
    kit: dict = {}  # noqa: RUF012


RELICS = {
    "war_drum": Rule("@w", "IIIR", player("cooldown_beats"), 1, 0),
    "tuning_fork": Rule("@d", "IRIR", lost("d"), 2, 3),
    "cymbal": Rule("@c", "IIIR", stance("c"), "open", "staggered"),
    "echo_shell": Rule("d.@w", "IIIR", lost("d"), 0, 1),
    "great_bell": Rule("d.@..e", "I" * 16, lambda r: (lost("d")(r), lost("e")(r)), (0, 0), (1, 0)),
    "baton": Rule("@.", "I" * 22, own_statuses, [], ["haste"]),
    "metronome": Rule("@.", "I" * 8, own_statuses, [], ["haste"]),
    "tambourine": Rule("@d", "R", player("streak"), 1, 5),
    "snapped_string": Rule("@u...", ".", tile("u"), (1, 0), (3, 0), {"streak": 10}),
    "glass_slipper": Rule(
        "@c", "R!I", lambda r: (lost("c")(r), r.player.health), (1, 5), (2, 4), {"streak": 60}
    ),
    "pipers_flute": Rule("d@www", "RRRRR", statuses("d"), [], ["charm"], {"streak": 24}),
    "fencers_glove": Rule("..@\n..c", "WE!G", player("guard_points"), 1, 3),
    "main_gauche": Rule("@c", "!G", lost("c"), 0, 1),
    "ring_of_embers": Rule("@c", "!G", statuses("c"), [], ["burn"]),
    "nutcracker": Rule("@c", "!GR", lost("c"), 1, 3),
    "thorn_crown": Rule("@c", "!I", lambda r: (lost("c")(r), r.player.full_health), (0, 6), (2, 5)),
    "tortoise_shell": Rule("@c", "!I!G", player("health", "armour"), (5, 0), (6, 1)),
    "spurs": Rule("@d.", "E", lost("d"), 0, 1),
    "ring_of_ages": Rule("@c.", "E", statuses("c"), [], ["slow"]),
    "winged_sandals": Rule("@..d", "ER", player("dodge_tiles"), 0, 2),
    "thunder_boots": Rule("@..u", "E", stance("u"), "open", "staggered"),
    "red_cape": Rule("@..d", "ER", lost("d"), 1, 2),
    "dancing_shoes": Rule("@...\n.ede", "RRR", lambda r: sum(20 - b.health for b in r.foes), 0, 1),
    "stiletto": Rule("@u", "R", lost("u"), 1, 4),
    "smoke_pouch": Rule("@c", "!I", statuses("c"), [], ["sleep"]),
    "sandmans_bag": Rule("@wwwwwd", "R" * 9, statuses("d"), [], ["sleep"]),
    "black_hood": Rule("@v", "R", own_statuses, [], ["haste"]),
    "owl_mask": Rule("@....c", "I", statuses("c"), [], ["slow"]),
    "tinderbox": Rule("@d", "RIRIRIR", statuses("d"), [], ["burn"]),
    "wildfire": Rule("@a.d", "R", statuses("d"), [], ["burn"]),
    "bellows": Rule("@b", "R", lost("b"), 1, 3),
    "snow_globe": Rule("@d", "RI" * 5 + "R", lost("d"), 6, 7),
    "icicle": Rule("@f.d", "R", lost("d"), 0, 1),
    "powder_horn": Rule("@wwwd", "RRRRRLLI", lost("d"), 0, 2),
    "dragon_tooth": Rule("@e.d", "HR", statuses("d"), [], ["burn"]),
    "midas_hand": Rule("@c", "!I", player("gold"), 50, 40, {"gold": 50}),
    "gilded_edge": Rule(
        "@d", "RIR", lambda r: (lost("d")(r), r.player.gold), (2, 12), (3, 2), {"gold": 12}
    ),
    "lucky_coin": Rule("@..d\n...g", "E", player("dodge_tiles"), 0, 2),
    "bribe_purse": Rule("@c", "IIII", statuses("c"), [], ["charm"], {"gold": 20}),
    "merchants_seal": Rule("@s", "P", player("health"), 3, 4, {"health": 3}),
}
SKILLS = {
    "haste": Rule("@d", "RIRIRR", lost("d"), 3, 4),
    "might": Rule("@d", "RIRIRIR", lost("d"), 4, 5),
    "bash": Rule("@p", "R", stance("p"), "open", "staggered"),
    "brawn": Rule("@d", "HR", lost("d"), 2, 3),
    "cleave": Rule("@wd", "R", lost("d"), 0, 1),
    "finisher": Rule("@t", "R", lambda room: len(room.foes), 1, 0),
    "interrupt": Rule("@c", "!R", lost("c"), 1, 2),
    "last_stand": Rule("@d", "R", lost("d"), 1, 2, {"health": 2}),
    "giant_slayer": Rule("@B", "RIR", lost("B"), 2, 3),
    "momentum": Rule("@www", "RRRRR", own_statuses, [], ["haste"]),
    "second_wind": Rule("@.", "I", player("health"), 3, 4, {"health": 3}),
    "shove": Rule("@c...", "GGGG", lambda room: bool(room.beats_of("pushed", "c")), False, True),
    "grit": Rule("@c", "!R", player("cooldown_beats"), 1, 0),
    "greed": Rule("@v", "R", player("gold"), 1, 3),
}
LEGEND["p"] = enemy("cultist", health=20, poise=2, **BLIND)
SONG = SongForm(loop_beats=64, sections=((0, Section.VERSE), (5, Section.CHORUS)))


def play(rule, **held):
    kit, properties = Kit(**rule.kit, **held), {"follows_song": True}
    room = Room(rule.picture, god=False, song=SONG, properties=properties, kit=kit, **LEGEND)
    for letter in rule.moves:
        if letter != "!":
            room.play(letter)
            continue
        for _ in range(20):
            if room.player.tile not in room.frame.danger:
                room.play("I")
    return room


def test_there_are_forty_relics_and_each_has_a_picture_here():
    relics = {name for name, item in library().own_rules.items.items() if item.is_relic}
    assert relics == set(RELICS)
    assert len(relics) == 40


@pytest.mark.parametrize("name", RELICS)
def test_a_relic_changes_its_rule_and_says_that_it_fired(name):
    rule = RELICS[name]
    room = play(rule, items=(name,))
    assert (rule.look(play(rule)), rule.look(room)) == (rule.without, rule.held)
    assert {e.name for frame in room.frames for e in frame.events if e.moment == "relic"} == {name}


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_changes_its_rule(name):
    rule = SKILLS[name]
    assert rule.look(play(rule)) == rule.without
    assert rule.look(play(rule, skills=(name,))) == rule.held


def test_one_relic_makes_the_trigger_of_another():
    """The leap strikes and slows, and so the next hit is fanned."""
    room = play(Rule("@d.", "EL", None, 0, 0), items=("spurs", "ring_of_ages", "bellows"))
    assert lost("d")(room) == (1 + 2) + (1 + 2)


def test_a_relic_with_nobody_to_act_on_does_not_show():
    assert not play(Rule("@.", "I" * 16, None, 0, 0), items=("great_bell",)).beats_of("relic")


def test_the_built_in_skills_and_relics_use_whole_numbers():
    rules = library().own_rules
    relics = [item for item in rules.items.values() if item.is_relic]
    for each in (*rules.skills.values(), *relics):
        assert all(value == int(value) for _, value in each.boons or ())
