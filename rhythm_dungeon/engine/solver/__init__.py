"""The solver finds a way through a level's wiring, terrain and blocks, for `check` and the bots.

It plays the real rules in a sandbox without enemies. Start reading at `Solver` in `search.py`.
"""
