"""Utility scoring: an action scores its weight times its considerations, and the best one runs."""

from rhythm_dungeon.engine.brain import about_allies, about_self, about_target  # noqa: F401
