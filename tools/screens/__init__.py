"""A walk through every screen, for tools/capture_screens.py."""
