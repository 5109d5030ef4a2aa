"""Sprites, text and the camera: what any screen draws with."""
