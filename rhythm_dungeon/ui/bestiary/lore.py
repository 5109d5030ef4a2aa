"""A kind of enemy in the player's words. All is read from its data, so a pack's is true too."""

from collections.abc import Iterator

from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.ui.play.wares import titled

_MOST_NAMED = 2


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
    unblockable = [_words(name) for name, attack in attacks.items() if attack.unblockable]
    if not (attacks or kind.contact):
        yield "It never strikes back."
    if attacks:
        name = max(attacks, key=lambda name: attacks[name].recovery_beats)
        if beats := attacks[name].recovery_beats:
            yield f"It stands open for {_beats(beats)} after its {_words(name)}."
    if unblockable:
        few = len(unblockable) <= _MOST_NAMED
        named = f"its {' or '.join(unblockable)}" if few else f"{len(unblockable)} of its attacks"
        yield f"No guard stops {named}, so step away."
    elif attacks:
        yield "A guard stops all that it does."
    if any(each.type == "guard" for each in kind.interceptors):
        yield "It guards its front, so strike its flank."
    if kind.disarmable:
        yield "A parry disarms it."
    if kind.accepts:
        yield f"A {' or a '.join(kind.accepts)} works on it."


def _attacks(kind: EnemyDefinition) -> dict[str, AttackDefinition]:
    return {name: attack for name, action in kind.actions.items() if (attack := action.own_attack)}


def _blow(attack: AttackDefinition) -> str:
    harm = f"{attack.damage} damage" if attack.damage else "binds" if attack.bind_presses else ""
    parts = (harm, f"wind-up {attack.windup_beats}", "unblockable" * attack.unblockable)
    return ", ".join(filter(None, parts))


def _beats(count: int) -> str:
    return f"{count} beat{'s' * (count != 1)}"


def _words(name: str) -> str:
    return name.replace("_", " ")
