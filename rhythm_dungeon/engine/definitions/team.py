"""A team's definition says whom its members spare, and how the player tells them apart."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.feedback import ColourName
from rhythm_dungeon.engine.definitions.settings import Reach, Settings, name_in

ENEMY_TEAM = "enemy"
"""An enemy is of this team unless it says otherwise."""

_LIKENESS = 0.7


def _respell(name: str, info: ValidationInfo) -> str:
    """Returns a listed team's own spelling. Any other name stands for a team with no settings."""
    return match(name, info.context["team"] if info.context else ()) or name


def team_warnings(name: str, listed: Collection[str]) -> Iterator[str]:
    """Yields a warning if a team is not listed, but is spelt nearly like one that is."""
    for near in () if name in listed else get_close_matches(name.lower(), listed, 1, _LIKENESS):
        yield f'team "{name}" is a new team; did you mean "{near}"? If not, list it in teams.yaml'


TeamName = Annotated[str, AfterValidator(_respell)]
_TeamNames = Annotated[
    tuple[Annotated[str, name_in("team")], ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


class TeamDefinition(Settings):
    """A side in a fight. It fights every team that it can hurt: see factions.md."""

    description: str = ""
    colour: ColourName | None = None
    """Of its members' flag and outline. By default each team but `enemy` is given one."""
    friends: _TeamNames = ()
    """It and these teams never hurt each other, whatever the team rule says."""
    ignores: _TeamNames = ()
    """It starts no fight with these teams, but each member turns on whoever hits it."""
    follow_tiles: Reach = 0
    """How near its members keep to a player whose friend they are; with 0 they stay behind."""
