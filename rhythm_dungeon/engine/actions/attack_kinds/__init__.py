"""Each attack kind picks its own tiles. `attack.py` handles timing, tokens and combos for all."""

from rhythm_dungeon.engine.actions.attack_kinds import (  # noqa: F401 - each registers its kinds
    area,
    close,
    drawn,
    figures,
    jump,
    lines,
    ranged,
)
