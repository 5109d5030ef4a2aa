"""Bots know what a practised player knows: the rules, and what the frames have shown."""

from collections.abc import Callable, Mapping

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.game.bots.careful import Careful
from rhythm_dungeon.game.bots.simple import Masher, Runner
from rhythm_dungeon.game.run import Pilot

Bot = Callable[[Stage], Pilot]

BOTS: Mapping[str, Bot] = {"careful": Careful, "masher": Masher, "runner": Runner}


def bot_named(name: str) -> Bot:
    found = match(name, BOTS)
    if found is None:
        raise InputError(f'--bot: "{name}" is unknown; {suggestion(name, BOTS)}')
    return BOTS[found]
