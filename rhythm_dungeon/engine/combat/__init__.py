"""Hits, threats and the groove. Combat moves nobody: it records pushes for movement."""
