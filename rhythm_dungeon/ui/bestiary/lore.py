"""A kind of enemy in the player's words. All is read from its data, so a pack's is true too."""

from collections.abc import Iterator, Mapping

from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.ui.wording import titled

_MOST_NAMED = 2


def is_foe(kind: EnemyDefinition) -> bool:
    """A training dummy is none: it does no harm, and is worth nothing."""
    return bool(kind.points or kind.contact or _attacks(kind))


def pace_of(kind: EnemyDefinition) -> str:
    if kind.movement == "static":
        return "Stays put"
    beats = "beat" if kind.move_per_beats == 1 else f"{kind.move_per_beats} beats"
    return f"{'Flies' if kind.flies else 'Steps'} every {beats}"


def attacks_of(kind: EnemyDefinition) -> list[tuple[str, str]]:
    """Each one's name, and what it does."""
    attacks = [(titled(name), _blow(attack)) for name, attack in _attacks(kind).items()]
    return attacks + ([("Touch", f"{kind.contact.damage} damage")] if kind.contact else [])


def tactics_against(kind: EnemyDefinition) -> Iterator[str]:
    attacks = _attacks(kind)
    if not (attacks or kind.contact):
        yield "It never strikes back."
    else:
        if any(attack.recovery_beats for attack in attacks.values()):
            yield _when_to_strike(attacks)
        yield _when_to_guard(kind)
    if any(each.type == "guard" for each in kind.interceptors):
        yield "It guards its front, so strike its flank."
    if kind.disarmable:
        yield "A parry disarms it."
    if kind.accepts:
        yield f"A {' or a '.join(kind.accepts)} works on it."


def _when_to_strike(attacks: Mapping[str, AttackDefinition]) -> str:
    name = max(attacks, key=lambda name: attacks[name].recovery_beats)
    beats = attacks[name].recovery_beats
    after = f"its {titled(name)} attack" if len(attacks) > 1 else "it attacks"
    return f"After {after}, you have {beats} beat{'s' * (beats > 1)} to strike."


def _when_to_guard(kind: EnemyDefinition) -> str:
    blockable = {titled(name): _is_blockable(each) for name, each in _attacks(kind).items()}
    if kind.contact:
        blockable["Touch"] = not kind.contact.unblockable
    to_dodge = [name for name in blockable if not blockable[name]]
    if not to_dodge:
        return "You can guard against it."
    if len(to_dodge) == len(blockable):
        return "Guarding is no use, so step away."
    if len(to_dodge) > _MOST_NAMED:
        return "Step away: a guard often fails."
    return f"Step away from its {' and '.join(to_dodge)}: a guard fails."


def _is_blockable(attack: AttackDefinition) -> bool:
    return not attack.unblockable and all(map(_is_blockable, attack.follow_ups))


def _attacks(kind: EnemyDefinition) -> dict[str, AttackDefinition]:
    return {name: attack for name, action in kind.actions.items() if (attack := action.own_attack)}


def _blow(attack: AttackDefinition) -> str:
    harm = f"{attack.damage} damage" if attack.damage else "binds" if attack.bind_presses else ""
    parts = (harm, f"wind-up {attack.windup_beats}", "unblockable" * attack.unblockable)
    return ", ".join(filter(None, parts))
