"""Tests and tools share this private display, sound server and scripted game."""
