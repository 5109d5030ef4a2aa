"""A walk through every screen, for tools/screens/capture.py."""
