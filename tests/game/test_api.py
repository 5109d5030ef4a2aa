"""The package's public API takes plain Python values, and lists its names before loading them."""

import rhythm_dungeon as rd


def test_a_setting_may_be_any_plain_value_of_pythons():
    changes = {"enemies.slime.accepts": ("bubble", "tornado"), "enemies.slime.contact": None}
    game = rd.load("starter", settings=changes)
    game.tune(3, "idle", "static")
    slime = game.settings("slime")
    assert (slime["accepts"].value, slime["contact"].value) == (("bubble", "tornado"), None)
    assert game.settings(3)["idle"].source == "tuned in play"


def test_its_names_can_be_listed_before_they_are_loaded():
    assert dir(rd) == sorted(rd.__all__)
