"""The manual's plug-in hears a trigger, and sends a signal."""

import re

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.plugin_loader import PackCode, allow_code
from rhythm_dungeon.plugins import Director
from tests.helpers.room import Room, area, thing


def test_the_plug_in_of_the_manual_opens_its_vault(home, write):
    page = (BUILT_IN / "docs/wiring.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    pack = write("pack/plugins/unscathed.py", code).parents[1].resolve()
    allow_code(PackCode.read(pack))
    altar = area("trigger", 2, 0, 1, 1, named="altar")
    room = Room("@...G", altar, G=thing("gate", named="vault"), packs=(pack,))
    room.play("RRRR")
    assert (room.beats_of("gate"), room.player.tile) == ([3], (4, 0))
    director = Director(room.attempt.world, "test")
    assert director.is_signalled("Vault")
    assert not director.signal("nothing")
