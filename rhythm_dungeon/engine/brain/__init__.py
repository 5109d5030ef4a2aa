"""Enemies choose by utility: the action with the highest weight times considerations runs."""

from rhythm_dungeon.engine.brain import about_allies, about_self, about_target  # noqa: F401
