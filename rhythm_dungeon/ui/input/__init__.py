"""This package names the keys and controller buttons, and binds them to the game's controls."""
