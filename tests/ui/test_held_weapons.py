"""Every hero shows the weapon that is in hand."""

import shutil

import pytest
from PIL import Image

from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.picture.held_weapons import armed_sprite
from rhythm_dungeon.ui.drawing.sprites import Art, Pose
from tests.helpers.room import library

SPRITES = library().packs.sprites()


def looks(art, sprite, weapon, pose=Pose.IDLE, facing=Direction.DOWN):
    return art.character(armed_sprite(sprite, weapon), pose, facing, 0).image.tobytes()


def test_every_weapon_looks_different_in_hand():
    art, weapons = Art(SPRITES), ["", *library().own_rules.weapons]
    for pose in (Pose.IDLE, Pose.STRIKE):
        assert len({looks(art, "hero", weapon, pose) for weapon in weapons}) == len(weapons)


@pytest.mark.parametrize("hero", library().own_rules.heroes.values(), ids=lambda hero: hero.title)
def test_a_hero_holds_the_weapon_in_every_living_pose(hero):
    art = Art(SPRITES)
    for pose in set(Pose) - {Pose.DEATH}:
        for facing in Direction:
            bare = looks(art, hero.sprite, "", pose, facing)
            assert looks(art, hero.sprite, "spear", pose, facing) != bare


def test_a_packs_weapon_is_drawn_from_its_icon_and_a_redrawn_hero_is_left_alone(tmp_path):
    Image.new("RGBA", (16, 16), "red").save(icon := tmp_path / "sword.png")
    art = Art({**SPRITES, "things/sword": icon, "things/pike": SPRITES["things/spear"]})
    assert looks(art, "hero", "sword") not in (
        looks(Art(SPRITES), "hero", w) for w in ("", "sword")
    )
    assert looks(art, "hero", "pike") == looks(art, "hero", "spear")
    redrawn = Art({**SPRITES, "hero": shutil.copy(SPRITES["soldier"], tmp_path / "hero.png")})
    assert looks(redrawn, "hero", "axe") == looks(redrawn, "hero", "")
