"""Brings a floor's enemies to the number that its zone asks for."""

from rhythm_dungeon.content.floors.draft import Draft, Wing
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.roles import ROLES
from rhythm_dungeon.content.floors.rooms import Purpose, setting
from rhythm_dungeon.content.floors.waves import waves_of, waves_text
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.names import match


def muster(draft: Draft, wanted: int, draws: Draws) -> None:
    """Side rooms keep their guards, and a room keeps every enemy whose kind it names."""
    wings = draws.shuffled(
        w for w in draft.wings if w.room.purpose in (Purpose.ORDINARY, Purpose.EXIT)
    )
    spare = sum(map(_strength, draft.wings)) - wanted
    for _ in range(-spare):
        if roomy := [wing for wing in wings if wing.inner_spots()]:
            wing = max(roomy, key=lambda wing: len(wing.spots) // (1 + _strength(wing)))
            draft.add(wing, "enemy", draws.one_of(wing.inner_spots()))
    for _ in range(spare):
        wing = max(wings, key=_expendable)
        # Every room keeps one for as long as the waves can be thinned instead.
        if (len(_extras(wing)) > 1 or not _thin_a_wave(draft)) and _extras(wing):
            wing.remove(_extras(wing)[-1])


def _strength(wing: Wing) -> int:
    waves = (wave for spawner in wing.having("spawner") for wave in waves_of(spawner))
    return len(wing.having("enemy")) + sum(map(len, waves))


def _extras(wing: Wing) -> list[MapObject]:
    return [entry for entry in wing.left_open("enemy") if not setting(entry, "drops")]


def _expendable(wing: Wing) -> tuple[bool, int]:
    """The stairs lose theirs first, as the player need not stay to fight there."""
    extras = len(_extras(wing))
    return wing.room.purpose is Purpose.EXIT and extras > 1, extras


def _thin_a_wave(draft: Draft) -> bool:
    for wing in draft.wings:
        for spawner in wing.having("spawner"):
            waves = waves_of(spawner)
            open_waves = [wave for wave in waves if any(match(name, ROLES) for name in wave)]
            if len(largest := max(open_waves, key=len, default=[])) > 1:
                del largest[max(n for n, name in enumerate(largest) if match(name, ROLES))]
                wing.change(spawner, waves=waves_text(waves))
                return True
    return False
