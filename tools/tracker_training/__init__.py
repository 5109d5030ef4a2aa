"""These scripts make music with known bars, and train the beat tracker's network on it."""
