"""A trigger, a use or a status that can never do anything gets one warning, at its line."""

from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.content.effect_warnings import ENEMY_MOMENTS, HERO_MOMENTS, PAIRED_MOMENTS
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.world.bodies import HERO
from tests.helpers.room import Room, enemy

HEAL = "do: {heal: 1}"
CASES = {
    "items": {
        "{triggers: {on: step, do: {give: slow, to: other}}}": "`on: step` has no `other`",
        "{triggers: {on: beat, when: {has: burn, of: other}, do: {gold: 1}}}": "has no `other`",
        f"{{triggers: {{on: died, {HEAL}}}}}": "nothing follows the hero's death",
        f"{{triggers: {{on: windup, {HEAL}}}}}": "happens only to enemies; add `whose: foe`",
        f"{{triggers: {{on: windup, whose: foe, {HEAL}}}}}": None,
        f"{{triggers: {{on: hit, when: boss, {HEAL}}}}}": "never holds; add `of: other`",
        f"{{triggers: {{on: hit, when: {{type: boss, of: other}}, {HEAL}}}}}": None,
        f"{{use: {{when: {{named: burn}}, {HEAL}}}}}": "there is no event to ask about",
        "{use: {do: {push: 2, to: self}}}": "`push` acts only on enemies",
        "{use: {do: {shoot: frost}}}": "`shoot` does nothing",
        "{use: {do: {shoot: frost, damage: 1, status_beats: 3}}}": "nothing without a status",
    },
    "enemies": {
        f"{{extends: slime, triggers: {{on: step, {HEAL}}}}}": "happens only to the hero",
        "{extends: enemies_0}": None,
        f"{{extends: slime, triggers: {{on: died, {HEAL}}}}}": "`self`, who has died",
        "{extends: slime, triggers: {on: died, do: {blast: 1}}}": None,
        "{extends: slime, team: plyer}": 'did you mean "player"?',
        "{extends: enemies_4}": None,
    },
    "statuses": {
        "{sign: commit, team: plyer}": 'did you mean "player"?',
        "{sign: commit, triggers: {on: beat, do: {hurt: 1, to: other}}}": None,
    },
}


def test_each_mistake_gets_one_warning_at_its_line_and_its_correction_gets_none(write):
    expected = {}
    for section, cases in CASES.items():
        lines = (f"{section}_{number}: {text}\n" for number, text in enumerate(cases))
        path = write(f"p/data/{section}.yaml", "".join(lines))
        causes = enumerate(cases.values(), 1)
        expected |= {f"{section}.yaml:{line}: ": cause for line, cause in causes if cause}
    warnings = list(library_warnings(Library(Packs.including([path.parents[1]]))))
    for place, cause in expected.items():
        [warning] = [each for each in warnings if place in each]
        assert cause in warning
    assert [each for each in warnings if not any(place in each for place in expected)] == []


def test_a_maps_trigger_is_checked_too():
    [warning] = Room("@.a", a=enemy(triggers=f"{{on: step, {HEAL}}}")).loaded.warnings
    assert "object 2 (cultist, tile 2,0): warning: `on: step` never fires here" in warning


def test_the_lists_of_moments_agree_with_a_fight():
    room = Room("a......b\n...@....\nc......d", a="soldier", b="duelist", c="mage", d="hound")
    room.let("careful", 80)
    events = [event for frame in room.frames for event in frame.events]
    assert len({event.moment for event in events}) > 10
    for event in events:
        assert event.moment not in (ENEMY_MOMENTS if event.who == HERO else HERO_MOMENTS), event
        assert event.by is None or event.moment in PAIRED_MOMENTS, event
