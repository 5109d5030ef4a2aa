"""A run of a level, the bots that can play one, and the join between metronome and engine."""
