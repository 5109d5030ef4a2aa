"""What a room can ask of an enemy without naming its kind. Each is read off the kind's data."""

from collections.abc import Callable, Mapping

from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition

Test = Callable[[EnemyDefinition], bool]

BOSS = "boss"
_SHOOTING_TILES = 5
_NO_SHOTS = ("melee", "charge", "jump", "throw")
"""They reach far only by closing in, or with a barrel that may not be there."""
_SMALL_HEALTH = 2
_TOUGH_HEALTH = 4


def walks(kind: EnemyDefinition) -> bool:
    return kind.movement != "static"


def comes_to_fight(kind: EnemyDefinition) -> bool:
    return kind.movement not in ("static", "repelled")


def _shoots(kind: EnemyDefinition) -> bool:
    attacks = filter(None, (action.own_attack for action in kind.actions.values()))
    return any(a.type not in _NO_SHOTS and a.range_tiles >= _SHOOTING_TILES for a in attacks)


def _can_keep_a_key(kind: EnemyDefinition) -> bool:
    merges = any(action.type == "merge" for action in kind.actions.values())
    return comes_to_fight(kind) and not (merges or kind.flies or _shoots(kind))


ROLES: Mapping[str, Test] = {
    "any": lambda _: True,
    "melee": lambda kind: walks(kind) and not _shoots(kind),
    "ranged": _shoots,
    "flyer": lambda kind: kind.flies,
    "turret": lambda kind: not walks(kind),
    "small": lambda kind: kind.health <= _SMALL_HEALTH,
    "tough": lambda kind: walks(kind) and kind.health >= _TOUGH_HEALTH,
    "guard": _can_keep_a_key,
}
"""Each is a wish: where the mix has no such kind, any other that fits will do."""
