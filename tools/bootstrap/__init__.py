"""Sets up what play.py and check.py need. It runs before any install, on the standard library."""
