"""The screen on which the player changes their settings."""
