"""This package holds the changing state, its events, and the frames that show it."""
