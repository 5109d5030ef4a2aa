"""Tiled's files as plain data, read through pytmx. Nothing here knows the game's vocabulary."""
