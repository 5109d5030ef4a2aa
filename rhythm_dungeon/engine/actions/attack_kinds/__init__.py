"""Kinds of attack. Timing, tokens and combos are common to all, and live in `attack.py`."""

from rhythm_dungeon.engine.actions.attack_kinds import area, close, ranged  # noqa: F401
