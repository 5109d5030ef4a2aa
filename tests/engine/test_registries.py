"""Registry entries describe themselves, and have unique names."""

import pytest

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.vocabulary import REGISTRIES


def test_every_entry_describes_itself():
    entries = {(sort, name): e for sort, some in REGISTRIES.items() for name, e in some.items()}
    assert [key for key, entry in entries.items() if not entry.__doc__] == []


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(ValueError, match='"attack" is already registered'):
        ACTIONS.add("attack")(ACTIONS["idle"])
