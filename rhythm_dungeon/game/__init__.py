"""This package plays levels and whole runs, records them, and keeps them in time with music."""
