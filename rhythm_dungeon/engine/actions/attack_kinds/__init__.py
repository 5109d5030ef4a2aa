"""Kinds of attack. Timing, tokens and combos are common to all, and live in `attack.py`."""

from rhythm_dungeon.engine.actions.attack_kinds import (  # noqa: F401 - each registers its kinds
    area,
    close,
    figures,
    jump,
    lines,
    ranged,
)
