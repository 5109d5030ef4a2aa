"""The hero gains levels and skills, and carries a kit from floor to floor."""

from pydantic import TypeAdapter

from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from tests.helpers.room import Room, enemy, library, thing

GROWS = {"grows": True}
OWN, SKILLS = library().own_rules.hero, library().own_rules.skills


def after_a_kill(experience, properties=GROWS, **more):
    room = Room(".@a", a=enemy(health=1, experience=experience), properties=properties, **more)
    room.play("R")
    return room


def test_a_level_offers_three_skills_until_one_is_taken():
    room = after_a_kill(OWN.level_experience + 1)
    offer = room.player.offer
    assert (room.player.level, room.player.experience, len(offer)) == (2, 1, 3)
    room.play("LR2")
    assert (room.player.skills, room.player.offer, room.player.streak) == ((offer[1],), (), 4)
    room.play("2")
    assert room.beats_of("not_ready") == [5]


def test_a_second_level_waits_for_the_first_choice():
    room = after_a_kill(2 * OWN.level_experience + OWN.level_experience_step)
    room.play("11")
    assert (room.beats_of("level_up"), len(room.player.skills)) == ([1, 2], 2)


def test_nobody_grows_where_the_map_does_not_say_so():
    player = after_a_kill(100, properties={}).player
    assert (player.level, player.experience, player.next_level_experience) == (1, 0, 0)


def test_offers_differ_by_seed_and_run_out_with_the_ranks():
    assert len({after_a_kill(100, seed=seed).player.offer for seed in range(4)}) > 1
    room = after_a_kill(100_000)
    room.play("1" * 30)
    assert len(room.player.skills) == sum(skill.ranks for skill in SKILLS.values())


def test_nothing_that_the_hero_can_gain_adds_to_every_strike_without_a_condition():
    rules = library().own_rules
    skills = tuple(name for name, skill in SKILLS.items() for _ in range(skill.ranks))
    room = Room("@", kit=Kit(items=tuple(rules.items), skills=skills))
    assert room.player.damage == OWN.damage


def test_a_kit_carries_everything_but_keys():
    kit = Kit(
        3,
        {"potion": 1, "bomb": 2},
        "axe",
        "pot",
        ("boots",),
        9,
        70,
        5,
        4,
        3,
        ("vigour",),
        ("haste",),
        ("bard",),
    )
    room = Room("@k", k=thing("item", kind="key"), god=False, kit=kit)
    assert kit_of(room.attempt.world) == kit
    room.play("R")
    assert (room.player.items, room.player.full_health) == (("boots", "key"), 7)
    carried, stored = kit_of(room.attempt.world), TypeAdapter(Kit)
    assert carried.items == ("boots",)
    assert stored.validate_json(stored.dump_json(carried)) == carried


def test_a_kit_does_without_what_the_data_no_longer_has():
    gone = ("gone",)
    kit = Kit(health=50, weapon="gone", carrying="gone", items=gone, skills=gone, offer=gone)
    assert Room("@", kit=kit).player == Room("@").player


def test_bare_hands_stay_bare():
    assert Room("@", kit=Kit(weapon="")).player.weapon == ""
