"""Finds the beat in audio."""
