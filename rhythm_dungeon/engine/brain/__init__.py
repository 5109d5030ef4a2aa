"""Utility scoring: an action scores its weight times its considerations, and the best one runs."""
