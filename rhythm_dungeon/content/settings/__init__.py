"""Settings are read in layers, and each value remembers where it was written."""
