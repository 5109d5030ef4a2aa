"""On Normal, no blow of the game's own content takes more than two hearts."""

from xml.etree import ElementTree

import pytest
from pydantic import BaseModel

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.engine.definitions.action import BlowSettings, TrapDefinition
from rhythm_dungeon.engine.definitions.effects import EffectSettings
from tests.helpers.room import Room, enemy, library, thing

MOST_HEARTS = 2


def settings_within(value):
    """Yields all the settings inside a value, with those for each section and phase."""
    if isinstance(value, BaseModel):
        yield value
        fields = [getattr(value, name) for name in type(value).model_fields]
        value = [*fields, getattr(value, "overlays", None)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from settings_within(each)


def harms(definition):
    """Yields the damage of each blow, trap and harmful effect in a definition."""
    for each in settings_within(definition):
        if isinstance(each, BlowSettings | TrapDefinition):
            yield each.damage
        elif isinstance(each, EffectSettings):
            yield max(getattr(each, "hurt", 0), getattr(each, "blast", 0))


def test_the_search_reaches_follow_ups_contact_and_phases():
    changes = (
        "enemies.duelist.actions.quick_slash.attack.follow_ups=[{damage: 7}]",
        "enemies.acid_slime.contact.damage=7",
        "enemies.golem.during.chorus.actions.strike.attack.damage=7",
    )
    kinds = library(*changes).kinds
    assert [max(harms(kinds[name])) for name in ("duelist", "acid_slime", "golem")] == [7] * 3


def test_no_enemy_trap_barrel_or_status_deals_more():
    own = library()
    # The hero's bomb deals `own_bomb_damage` to the hero.
    barrels = {name: each for name, each in own.own_rules.throwables.items() if name != "bomb"}
    tables = (own.kinds, own.own_rules.traps, barrels, own.own_rules.statuses)
    worst = {name: max(harms(each), default=0) for table in tables for name, each in table.items()}
    assert max(worst.values()) == MOST_HEARTS, {n: d for n, d in worst.items() if d > MOST_HEARTS}
    assert own.own_rules.hero.own_bomb_damage <= MOST_HEARTS


def test_no_enemy_gives_a_status_that_makes_the_next_wound_worse():
    statuses = library().own_rules.statuses
    for each in settings_within(library().kinds):
        if isinstance(each, BlowSettings) and each.status:
            assert statuses[each.status].break_damage <= MOST_HEARTS


def test_no_zone_kind_or_map_multiplies_a_blow():
    for zone in library().zones.values():
        for each in (zone, *zone.forked.values()):
            assert (each.pressure.damage_percent, each.pressure.health_percent) == (100, 100)
    assert not [name for name, kind in library().kinds.items() if kind.difficulty]
    for path in (BUILT_IN / "maps").rglob("*.tmx"):
        for each in ElementTree.parse(path).iter("property"):
            setting, value = each.get("name").rpartition(".")[2], each.get("value")
            assert setting not in ("difficulty", "damage_percent"), path.name
            assert setting != "damage" or int(value) <= MOST_HEARTS, path.name


@pytest.mark.parametrize("kind", ["soldier", "heavy", "duelist"])
@pytest.mark.parametrize("weapon", ["club", "hammer"])
def test_no_weapon_that_an_enemy_picks_up_deals_more(kind, weapon):
    disarmed = enemy(kind, facing="left", idle="static")
    room = Room("@..a\n...w", a=disarmed, w=thing("weapon", kind=weapon))
    (body,) = room.attempt.world.enemies.values()
    body.weapon = ""
    events = [event for _ in range(30) for event in room.attempt.step(None).events]
    assert body.weapon == ("club" if weapon == "club" else "")
    assert max(event.amount for event in events if event.moment == "hurt") <= MOST_HEARTS
